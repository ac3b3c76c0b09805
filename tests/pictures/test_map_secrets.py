"""Whatever the party can't see or know may change, and no byte of their picture does."""

import random
from dataclasses import replace

import pytest
from shapely import LineString, unary_union
from shapely import box as rectangle

from bot.ui.kit.maps.picture import draw_map
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.moves import StartFight
from rules.core.hooks.map_rules import Hazard, Intent, MapRules
from rules.core.maps import figures
from rules.core.maps.moves import NewMap
from rules.core.maps.state import Door, Floor, Spot
from rules.core.maps.view import view_of
from rules.games import DEFAULT_GAME
from rules.geometry import walls
from rules.geometry.squares import UNIT, Square, as_bits, box, from_bits
from tests.support.map_pictures import noise, webp
from tests.support.maps import field, lay
from tests.support.tabletop import ANN, GM, Tabletop

WIDTH, HEIGHT = 26, 20
EVERY = box(Square(0, 0), Square(WIDTH - 1, HEIGHT - 1))


def party_of_one(game=DEFAULT_GAME):
    top = Tabletop(game)
    top.create(ANN, "Ann", next(iter(game.sheets.heroes)))
    return top


def random_walls(rng):
    """A long one parts the map, so that there is always somewhere unknown. Others cross it."""
    found = [(1500, 0, 1500, HEIGHT * UNIT)]
    for _ in range(30):
        x, y = rng.randrange(4, WIDTH - 4) * UNIT, rng.randrange(4, HEIGHT - 4) * UNIT
        slanting = rng.randint(-390, 390), rng.randint(-390, 390)
        dx, dy = rng.choice([(300, 0), (0, 300), slanting])
        found.append((x, y, x + dx, y + dy))
    # Each of these runs on far into the unknown.
    return [*found, (1200, 300, 2100, 300), (1300, 1010, 1300 + 7 * 100, 1010 + 7 * 37)]


class World:
    """A fight on a random map. Its methods each change one secret."""

    def __init__(self, seed):
        self.rng, self.intents, self.hazards = random.Random(seed), [], []
        rules = MapRules(intents=lambda *_: self.intents, hazards=lambda *_: self.hazards)
        top = party_of_one(replace(DEFAULT_GAME, maps=rules))
        top.play(GM, AddNpcs(template=next(iter(DEFAULT_GAME.sheets.foes)), count=3))
        top.play(GM, StartFight())
        every = walls.as_text(random_walls(self.rng))
        floor = Floor(
            width=WIDTH, height=HEIGHT, walls=every, picture="floor", party_starts=("O11",)
        )
        top.play(GM, NewMap(floor=floor))
        self.field = here = field(top)
        self.ann, self.seen, self.lurker, self.hidden = here.table.characters
        self.hidden.hidden = True
        figures.remember(here, here.view(self.ann, Square(14, 2)))
        view = view_of(here)
        self.lit = list(from_bits(view.in_sight))
        self.remembered = list(from_bits(view.known & ~view.in_sight))
        self.unknown = [each for each in EVERY if not each.is_in(view.known)]
        # Just behind the long wall, where a slip would show.
        self.behind = [each for each in self.unknown if each.x == 15]
        for who, squares in ((self.seen, self.lit), (self.hidden, self.lit)):
            figures.put(here, who, squares[0])
        figures.put(here, self.lurker, self.unknown[-1])
        # No square is a whole number of its pixels.
        self.scenery = noise(self.rng, *self.rng.choice([(211, 163), (37, 29), (1003, 771)]))
        self.pictures = {"floor": webp(self.scenery)} if seed % 3 else {}

    def drawn(self, sees_all=False, whole=False):
        vars(self.field).pop("hazards", None)
        return draw_map(view_of(self.field, sees_all), self.pictures, whole)

    def rebuild(self, **changes):
        self.field.ground.floor = self.field.floor.model_copy(update=changes)

    def add_walls(self, more):
        self.rebuild(walls=f"{self.field.floor.walls} {walls.as_text(more)}")

    def a_foe_moves(self):
        figures.put(self.field, self.lurker, self.rng.choice(self.remembered or self.behind))

    def someone_hidden_stands_with_the_party(self):
        figures.put(self.field, self.hidden, self.field.at(self.ann.id))

    def foes_declare(self):
        ann, seen, lurker = (self.field.at(e.id) for e in (self.ann, self.seen, self.lurker))
        self.intents += [
            Intent("move", self.lurker.id, lurker, self.lit[-1]),
            Intent("attack", self.lurker.id, lurker, ann, self.ann.id),
            Intent("attack", self.ann.id, ann, lurker, self.lurker.id),
            *(Intent("move", self.seen.id, seen, e) for e in self.remembered[:1] + self.behind[:1]),
        ]

    def walls_are_built_up_to_the_known(self):
        self.add_walls((1500, y * UNIT, 1650, y * UNIT + 30) for y in range(1, HEIGHT))

    def long_walls_run_further(self):
        *rest, _, _ = walls.from_text(self.field.floor.walls)[:33]
        others = walls.from_text(self.field.floor.walls)[33:]
        longer = [(2500, 300, 1200, 300), (1300, 1010, 1300 + 12 * 100, 1010 + 12 * 37)]
        self.rebuild(walls=walls.as_text([*longer, *rest, *others]))

    def a_door_is_hung(self):
        door = Door(ends=walls.edge_between(Square(15, 9), Square(16, 9)))
        self.rebuild(doors=(door,))
        self.field.board.doors.append("locked")
        self.field.board.doors_as_seen.append("shut")

    def blocks_are_built(self):
        self.rebuild(solid=f"{as_bits(box(Square(16, 12), Square(17, 15))):x}")

    def cover_is_put_down(self):
        spot = Spot(name="Hoard", cover="high", height=2)
        self.rebuild(spots={each.name: spot for each in self.behind})

    def hazards_are_laid(self):
        self.hazards += [Hazard("gas", each) for each in self.behind]
        self.hazards += [Hazard("mine", self.lit[-1], secret=True)]

    def the_scenery_is_repainted(self):
        """Every pixel that has any part in an unknown square."""
        width, height = self.scenery.size
        for x, y in self.unknown:
            right, foot = -(-(x + 1) * width // WIDTH), -(-(y + 1) * height // HEIGHT)
            self.scenery.paste("magenta", (x * width // WIDTH, y * height // HEIGHT, right, foot))
        self.pictures = {"floor": webp(self.scenery)}


CHANGES = (
    World.a_foe_moves,
    World.someone_hidden_stands_with_the_party,
    World.foes_declare,
    World.long_walls_run_further,
    World.walls_are_built_up_to_the_known,
    World.a_door_is_hung,
    World.blocks_are_built,
    World.cover_is_put_down,
    World.hazards_are_laid,
    World.the_scenery_is_repainted,
)


@pytest.mark.parametrize("seed", range(9))
def test_no_secret_changes_the_partys_picture(seed):
    world = World(seed)
    before = world.drawn(), world.drawn(whole=True)
    for change in CHANGES if world.pictures else CHANGES[:-1]:
        change(world)
    assert (world.drawn(), world.drawn(whole=True)) == before


def test_each_of_them_changes_the_gms():
    world = World(1)
    last = world.drawn(sees_all=True, whole=True)
    for change in CHANGES:
        change(world)
        last, before = world.drawn(sees_all=True, whole=True), last
        assert last != before, change.__name__


def test_a_foe_in_sight_changes_the_partys():
    world = World(1)
    before = world.drawn()
    figures.put(world.field, world.lurker, world.lit[-1])
    assert world.drawn() != before


@pytest.mark.parametrize("seed", range(9))
def test_a_view_has_the_walls_in_known_squares_and_no_more(seed):
    here = World(seed).field
    view = view_of(here)
    corners = ((x * UNIT, y * UNIT) for x, y in from_bits(view.known))
    known = unary_union([rectangle(x, y, x + UNIT, y + UNIT) for x, y in corners])
    every, shown = (
        unary_union([LineString([wall[:2], wall[2:]]) for wall in each])
        for each in (walls.from_text(here.floor.walls), view.walls)
    )
    parts = [each for each in every.intersection(known).geoms if each.length]
    assert unary_union(parts).buffer(2).covers(shown)
    assert shown.buffer(2).covers(unary_union(parts))


def test_the_walls_behind_a_shut_door_are_unknown():
    def drawn(beyond):
        lay(top := party_of_one(), f"#####/#.@.#/##+##/{beyond}/#####")
        return draw_map(view_of(field(top)), {})

    assert drawn("##.##") == drawn("#...#")
