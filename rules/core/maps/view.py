"""All of a map that one viewer may see. Pictures and lists are made from this and nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.character import Side
from rules.core.combat import lineup
from rules.core.hooks.map_rules import Hazard, Intent
from rules.core.maps.field import Field
from rules.core.maps.state import DoorState, Spot
from rules.core.sides import side_of
from rules.core.visibility import is_public
from rules.geometry.squares import Square, as_bits, from_bits
from rules.geometry.walls import Wall, walls_of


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
    # Only the parts in or around `known` squares may show.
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


def view_of(field: Field, sees_all: bool = False) -> View:
    """The party's, or else the GM's."""
    floor, board, in_sight = field.floor, field.board, field.in_sight()
    knows_all = sees_all or not board.fog
    known = field.everywhere if knows_all else int(board.known, 16) | in_sight
    solid, every = int(floor.solid, 16), walls_of(floor.walls)
    walls = every.every
    if not knows_all:
        squares = list(from_bits(known))
        walls = sorted({wall for each in squares for wall in every.at.get(each, ())})
        # A solid square is never seen into, but its face is.
        solid &= (
            as_bits(e for each in squares for e in each.around() if floor.has(e)) if solid else 0
        )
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
