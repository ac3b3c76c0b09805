"""Putting figures on a map, and keeping up what the party has seen of it."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import Any

from rules.core.combat import lineup
from rules.core.maps.field import Field, Person, field_in
from rules.core.maps.state import MOST_FIGURES, Figure
from rules.core.sides import side_of
from rules.core.table import Table
from rules.core.visibility import is_public
from rules.geometry.paths import Search
from rules.geometry.squares import Square
from rules.names import fold

# Enough for a big fight around one square.
_ROOM_LOOKED_FOR = 600


def _candidate_initials(name: str) -> Iterator[str]:
    """`De1` for Demon 1, as `D1` is a square. They are plain letters, which every font has."""
    words = ["".join(c for c in fold(word) if c.isascii() and c.isalnum()) for word in name.split()]
    first, *rest = list(filter(None, words)) or ["x"]
    if rest and rest[-1].isdigit() and len(rest[-1]) < 3:
        number = rest[-1]
        yield from (first[0].upper() + e + number for e in first[1:] * (len(number) == 1))
        yield number + first[0].upper()
    yield from (first[0].upper() + each[0].upper() for each in rest if each[0].isalpha())
    yield from (first[0].upper() + letter for letter in first[1:] or [""])
    yield from (f"{n}{first[0].upper()}"[:3] for n in count(1))


def _initials(field: Field, person: Person) -> str:
    """Nobody in the open gives way to someone hidden."""
    rivals = (
        e for e, _ in field.figures() if e.id != person.id and is_public(e) >= is_public(person)
    )
    taken = {field.board.figures[each.id].initials for each in rivals}
    return next(each for each in _candidate_initials(person.name) if each not in taken)


def put(field: Field, person: Person, square: Square) -> None:
    if figure := field.board.figures.get(person.id):
        figure.square = square.name
    else:
        initials = _initials(field, person)
        field.board.figures[person.id] = Figure(
            square=square.name, initials=initials, name=person.name
        )


def free_squares_near(field: Field, starts: list[Square], person: Person) -> Iterator[Square]:
    """Those first, then the nearest to the first of them on this side of any door."""
    # Someone hidden takes no square from anyone in the open.
    others = ((e, at) for e, at in field.figures() if e.id != person.id)
    taken = {at for each, at in others if is_public(each) or not is_public(person)}
    near = (at for at, _ in islice(Search(field.barriers, field.size, starts[0]), _ROOM_LOOKED_FOR))
    return (each for each in chain(starts, near) if each not in taken)


def _starts(field: Field, person: Person) -> list[Square]:
    """Beside the party if it is there already. With no word from the map, in opposite corners."""
    floor, is_ally = field.floor, side_of(person) == "ally"
    named = [*map(Square.named, floor.party_starts if is_ally else floor.foes_start)]
    friends = [at for _, at in field.lookouts()] * is_ally
    if friends and not set(friends) <= set(named):
        return friends[:1]
    order = 1 if is_ally else -1
    every = (
        Square(x, y) for y in range(floor.height)[::order] for x in range(floor.width)[::order]
    )
    usable = (each for each in named or every if not field.is_in_a_wall(each))
    return list(islice(usable, len(named) or 1)) or [Square(0, 0)]


def bring_on(field: Field, people: Iterable[Person]) -> None:
    for person in people:
        if person.id not in field.board.figures:
            starts = _starts(field, person)
            put(field, person, next(free_squares_near(field, starts, person), starts[0]))


def bring_on_if_room(field: Field, people: Iterable[Person]) -> None:
    """The party first."""
    room = max(MOST_FIGURES - len(field.board.figures), 0)
    bring_on(field, sorted(people, key=lambda each: each.is_npc)[:room])


def remember(field: Field, seen: int) -> None:
    board = field.board
    board.known = f"{int(board.known, 16) | seen:x}"
    for number, door in enumerate(field.floor.doors):
        # Whether it is locked is learnt by trying it.
        looks = "open" if board.doors[number] == "open" else "shut"
        if (looks == "open") != (board.doors_as_seen[number] == "open") and any(
            field.floor.has(each) and each.is_in(seen) for each in door.sides
        ):
            board.doors_as_seen[number] = "open" if looks == "open" else "shut"


def take_stock(table: Table[Any], channel: int, newer_than: int | None = None) -> None:
    """Before a fight is played on: everyone in it has a square, and nobody who has gone does.

    Characters made here since the id `newer_than` are brought on too.
    """
    if (field := field_in(table, channel)) is None:
        return
    here = {each.id: each for each, _ in field.figures()}
    figures = field.board.figures = {e: at for e, at in field.board.figures.items() if e in here}
    for each, figure in figures.items():
        if figure.name != here[each].name:
            figure.name, figure.initials = here[each].name, _initials(field, here[each])
    for fight in table.fights:
        if fight.channel == channel:
            bring_on(field, lineup.members(table, fight))
            field.board.fight = max(field.board.fight, fight.id)
    if newer_than is not None:
        new = (each for each in table.characters if each.id > newer_than)
        bring_on_if_room(field, (each for each in new if each.in_party or each.channel == channel))
