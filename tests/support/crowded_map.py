"""A big fight on a big map, for timing."""

import random

from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import AddNpcs, SetSide
from rules.core.combat.moves import StartFight
from rules.core.maps.moves import NewMap, Place
from rules.core.maps.state import Door, Floor
from rules.geometry import walls
from rules.geometry.squares import Square, box
from tests.support.tabletop import GM, Tabletop

SIDE = 60


def warren(rng, segments):
    """Walls along the edges of squares, at random, and forty doors."""
    every = box(Square(0, 0), Square(SIDE - 2, SIDE - 2))
    edges = [walls.edge_between(each, beside) for each in every for beside in each.around()[1:3]]
    rng.shuffle(edges)
    doors = tuple(Door(ends=each) for each in edges[segments : segments + 40])
    return Floor(width=SIDE, height=SIDE, walls=walls.as_text(edges[:segments]), doors=doors)


def crowded(game, template, segments=2000, allies=10, seed=0):
    """Thirty NPCs who play themselves by post, scattered, with the first round to resolve."""
    top, rng = Tabletop(game), random.Random(seed)
    top.dice.seed(seed)
    for setting, value in (("pace", "post"), ("npcs", "on")):
        top.play(GM, ChangeSetting(setting=setting, value=value))
    top.play(GM, AddNpcs(template=template, name="Friend", count=allies))
    top.play(GM, SetSide(who="Friend", side="ally"))
    top.play(GM, AddNpcs(template=template, name="Foe", count=30 - allies))
    top.play(GM, NewMap(floor=warren(rng, segments)))
    squares = rng.sample(box(Square(0, 0), Square(SIDE - 1, SIDE - 1)), 30)
    for person, square in zip(top.table.characters, squares, strict=True):
        top.play(GM, Place(character=person.id, square=square.name))
    top.play(GM, StartFight())
    return top
