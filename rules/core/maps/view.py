"""All of a map that one viewer may see. Pictures and lists are made from this and nothing else."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from rules.core.character import Side
from rules.core.combat import lineup
from rules.core.hooks.map_rules import Hazard, Intent
from rules.core.maps.field import Field
from rules.core.maps.state import DoorState, Spot
from rules.core.sides import side_of
from rules.core.visibility import is_public
from rules.geometry.squares import UNIT, Square, as_bits, from_bits
from rules.geometry.walls import Wall, Walls, squares_touched, walls_of


@dataclass(frozen=True)
class Token:
    character: int
    name: str
    initials: str
    square: Square
    side: Side
    # A link, whose picture the campaign may have kept.
    portrait: str = ""
    is_down: bool = False
    is_awaited: bool = False
    # In the GM's view: whether the party can't see them.
    is_unseen: bool = False


@dataclass(frozen=True)
class View:
    name: str
    width: int
    height: int
    yards: float
    # The key of the picture behind it, of which only the `known` squares may show.
    picture: str
    # Sets of squares, as bits: all that may be drawn, what the party sees now, and solid wall.
    known: int
    in_sight: int
    solid: int
    # Cut off where they leave the `known` squares.
    walls: tuple[Wall, ...]
    doors: tuple[tuple[Wall, DoorState], ...]
    spots: tuple[tuple[Square, Spot], ...]
    hazards: tuple[Hazard, ...]
    tokens: tuple[Token, ...]
    arrows: tuple[Intent, ...]


def _tokens(field: Field, in_sight: int, sees_all: bool) -> Iterator[Token]:
    fight = lineup.fight_in(field.table, field.board.channel)
    awaited = fight.prompt.who if fight and fight.prompt else ()
    for person, square in field.figures():
        is_seen = is_public(person) and (side_of(person) == "ally" or square.is_in(in_sight))
        if is_seen or sees_all:
            yield Token(
                person.id,
                person.name,
                field.board.figures[person.id].initials,
                square,
                side_of(person),
                person.portrait,
                is_down=field.is_out(person),
                is_awaited=person.id in awaited,
                is_unseen=not is_seen,
            )


def _arrows(field: Field, tokens: tuple[Token, ...], lit: int, known: int) -> Iterator[Intent]:
    """A foe's leads only where the party could watch them go."""
    fight, sides = (
        lineup.fight_in(field.table, field.board.channel),
        {e.character: e.side for e in tokens},
    )
    for each in field.table.game.maps.intents(field.table, fight) if fight else ():
        if each.who in sides and each.target in (None, *sides) and each.start != each.end:
            shown = known if sides[each.who] == "ally" else lit
            if each.start.is_in(shown) and each.end.is_in(shown):
                yield each


def _parts_in(wall: Wall, squares: Container[tuple[int, int]]) -> Iterator[Wall]:
    """Those in the squares or along their edges. Where the rest of it goes makes no difference."""
    (ax, ay), (bx, by) = sorted((wall[:2], wall[2:]))
    dx, dy = bx - ax, by - ay
    # It is measured in this many parts, so that it crosses every edge at a whole number of them.
    parts, runs = (dx or 1) * (abs(dy) or 1), list[list[int]]()

    def between(edge: int, start: int, change: int) -> list[int]:
        edges = (edge * UNIT, (edge + 1) * UNIT)
        return sorted((e - start) * parts // change for e in edges) if change else [0, parts]

    spans = (
        (between(x, ax, dx), between(y, ay, dy))
        for x, y in squares_touched(wall)
        if (x, y) in squares
    )
    for first, last in sorted((max(a[0], b[0], 0), min(a[1], b[1], parts)) for a, b in spans):
        if runs and first <= runs[-1][1]:
            runs[-1][1] = max(runs[-1][1], last)
        elif first < last:
            runs.append([first, last])
    for run in runs:
        start, end = ((ax + dx * each // parts, ay + dy * each // parts) for each in run)
        yield (*start, *end)


def _walls_in(walls: Walls, known: Container[tuple[int, int]]) -> list[Wall]:
    near, leaving = set[Wall](), set[Wall]()
    for square, here in walls.at.items():
        (near if square in known else leaving).update(here)
    whole = (min(each, (*each[2:], *each[:2])) for each in near - leaving)
    return sorted({*whole, *(part for each in near & leaving for part in _parts_in(each, known))})


def view_of(field: Field, sees_all: bool = False) -> View:
    """The party's, or else the GM's."""
    floor, board, in_sight = field.floor, field.board, field.in_sight()
    knows_all = sees_all or not board.fog
    known = field.everywhere if knows_all else int(board.known, 16) | in_sight
    solid, every = int(floor.solid, 16), walls_of(floor.walls)
    walls = every.every if knows_all else _walls_in(every, set(from_bits(known)))
    if solid and not knows_all:
        # A solid square is never seen into, but its face is. Corner to corner may be past a door.
        beside = (e for each in from_bits(known & ~solid) for e in each.around()[:4])
        solid &= known | as_bits(each for each in beside if floor.has(each))
    states = board.doors if sees_all else board.doors_as_seen
    tokens = tuple(_tokens(field, in_sight, sees_all))
    lit = known if sees_all else in_sight
    return View(
        name=floor.name,
        width=floor.width,
        height=floor.height,
        yards=floor.yards,
        picture=floor.picture,
        known=known,
        in_sight=in_sight,
        solid=solid,
        walls=tuple(walls),
        doors=tuple(
            (door.ends, state)
            for door, state in zip(floor.doors, states, strict=True)
            if any(floor.has(each) and each.is_in(known) for each in door.sides)
        ),
        spots=tuple(
            (square, spot)
            for name, spot in floor.spots.items()
            if (square := Square.named(name)).is_in(known)
        ),
        hazards=tuple(
            each
            for each in field.hazards
            if sees_all or (each.square.is_in(known) and not each.secret)
        ),
        tokens=tokens,
        arrows=tuple(_arrows(field, tokens, lit, known)),
    )
