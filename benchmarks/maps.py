"""What a move and a picture cost on a big map. It is all in processor time."""

import random
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from math import inf
from statistics import median
from time import process_time
from typing import Any

from PIL import Image

from benchmarks.report import report
from bot.ui.kit.maps.picture import draw_map
from rules.core.characters.moves import CreateCharacter
from rules.core.characters.npcs import AddNpcs
from rules.core.engine import run
from rules.core.hooks.map_rules import Intent
from rules.core.maps.field import require_field
from rules.core.maps.moves import NewMap, Place
from rules.core.maps.state import Floor
from rules.core.maps.view import View, view_of
from rules.core.maps.walking import Explore
from rules.core.play import Actor, Move
from rules.core.table import State, Table
from rules.dice import SystemDice
from rules.games import DEFAULT_GAME
from rules.geometry import sight
from rules.geometry.paths import Search
from rules.geometry.squares import UNIT, Square
from rules.geometry.walls import Wall, as_text, walls_of

GM, CHANNEL, HEROES, FOES, SAMPLES = 1, 100, 6, 24, 25
# In squares: about how far each move goes.
WALK = 12


def _walls(rng: random.Random, side: int, count: int) -> list[Wall]:
    """Half are along the grid, as rooms' are, and half are short and slanting, as furniture's."""
    found = set[Wall]()
    while len(found) < count:
        x, y = rng.randrange(side) * UNIT, rng.randrange(side) * UNIT
        if len(found) % 2:
            found.add((x, y, x + UNIT, y) if rng.random() < 0.5 else (x, y, x, y + UNIT))
        else:
            x, y = x + rng.randint(-20, 20), y + rng.randint(-20, 20)
            found.add((x, y, x + rng.randint(-40, 40), y + rng.randint(10, 40)))
    return sorted(found)


def _photograph(rng: random.Random, side: int) -> bytes:
    """It has detail at every scale, down to the grain."""
    picture = Image.new("RGB", (side, side), "tan")
    for grain, weight in ((12, 0.7), (80, 0.35), (400, 0.25), (side, 0.15)):
        noise = Image.frombytes("RGB", (grain, grain), rng.randbytes(3 * grain**2))
        picture = Image.blend(picture, noise.resize(picture.size), weight)
    picture.save(file := BytesIO(), "WEBP")
    return file.getvalue()


class Battle:
    """Everyone is scattered over the whole map, so that no two see the same."""

    def __init__(self, side: int, walls: int) -> None:
        self.rng, self.state = random.Random(side), State(DEFAULT_GAME, GM)
        sheets = DEFAULT_GAME.sheets
        for user in range(GM + 1, GM + 1 + HEROES):
            self.play(
                user, CreateCharacter(name=f"Hero {user}", template=next(iter(sheets.heroes)))
            )
        for name in ("Demon", "Imp"):
            self.play(GM, AddNpcs(template=next(iter(sheets.foes)), count=FOES // 2, name=name))
        every = as_text(_walls(random.Random(walls), side, walls))
        self.play(GM, NewMap(floor=Floor(width=side, height=side, walls=every, picture="floor")))
        for each in self.table.characters:
            square = Square(self.rng.randrange(side), self.rng.randrange(side))
            self.play(GM, Place(character=each.id, square=square.name))

    @property
    def table(self) -> Table[Any]:
        return Table(self.state)

    def play(self, user: int, move: Move) -> None:
        outcome = run(move, self.state, Actor(user, CHANNEL), SystemDice())
        self.state = replace(self.state.changed(outcome.changes), last_id=outcome.last_id)

    def view(self, sees_all: bool = False) -> View:
        return view_of(require_field(self.table, CHANNEL), sees_all)

    def move(self, number: int, cold: bool) -> float:
        """The milliseconds that a hero's walk takes, with the party's view afterwards."""
        table = self.table
        field, hero = require_field(table, CHANNEL), table.characters[number % HEROES]
        ways = Search(field.barriers, field.size, field.at(hero.id))
        near = (at for at, cost in ways if field.party_knows(at) and 0 < cost <= 10 * WALK)
        goal = self.rng.choice([at for at in near if at not in field.standing()][-20:])
        if cold:
            walls_of.cache_clear()
            sight.view.cache_clear()
        start = process_time()
        self.play(table.controller(hero), Explore(character=hero.id, typed=goal.name))
        self.view()
        return (process_time() - start) * 1000


def _timed(work: Callable[[], bytes]) -> tuple[float, float]:
    """In milliseconds and kilobytes."""
    times = []
    for _ in range(5):
        start = process_time()
        size = len(work())
        times.append((process_time() - start) * 1000)
    return median(times), size / 1000


def _pictures(battle: Battle, pictures: dict[str, bytes]) -> dict[str, tuple[float, float]]:
    """Everyone has a portrait and a target."""

    def dressed(view: View) -> View:
        pairs = zip(view.tokens, reversed(view.tokens), strict=True)
        arrows = (Intent("attack", a.character, a.square, b.square, b.character) for a, b in pairs)
        tokens = (replace(each, portrait="face") for each in view.tokens)
        return replace(view, tokens=tuple(tokens), arrows=tuple(arrows))

    party, gm = dressed(battle.view()), dressed(battle.view(sees_all=True))
    return {
        "the party's": _timed(lambda: draw_map(party, pictures)),
        "the GM's": _timed(lambda: draw_map(gm, pictures, whole=True)),
    }


def _measured(side: int, walls: int, pictures: dict[str, bytes]) -> dict[str, float]:
    battle, found = Battle(side, walls), {}
    where, has_targets = f"{side}x{side}, {walls:,} walls", (side, walls) == (60, 2000)
    for caches in ("warm", "cold"):
        times = [battle.move(number, caches == "cold") for number in range(SAMPLES)]
        name, detail = f"a move, {caches}", f"the slowest took {max(times):.0f}"
        found[name] = median(times)
        report(f"{where}: {name}, ms", found[name], detail, at_most=100 if has_targets else inf)
    for whose, (time, size) in _pictures(battle, pictures).items():
        found[name := f"{whose} picture"] = time
        report(f"{where}: {name}, ms", time, at_most=300 if has_targets else inf)
        report(f"{where}: {name}, KB", size, at_most=500)
    return found


async def maps() -> None:
    rng = random.Random(0)
    pictures = {"floor": _photograph(rng, 1600), "face": _photograph(rng, 128)}
    for side, walls in ((60, 2000), (100, 5000)):
        few, many = (_measured(side, each, pictures) for each in (walls // 10, walls))
        for name in few:
            title = f"{side}x{side}, ten times the walls: {name}, times as long"
            report(title, many[name] / few[name], at_most=10)
