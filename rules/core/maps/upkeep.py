"""A campaign's maps through an import, a repair, or a person's being forgotten."""

from collections.abc import Collection
from typing import Any

from rules.core.maps import figures
from rules.core.maps.state import Board, Floor, Ground
from rules.core.table import Table
from rules.geometry.squares import Square, from_bits
from rules.names import valid_name
from rules.refusal import Refusal


def require_playable(floor: Floor) -> None:
    """All that reading a stored one leaves unchecked."""
    if not all(map(floor.has, from_bits(int(floor.solid, 16)))):
        raise Refusal("Part of that map lies off its edge.")
    floor.require_sound()
    for name in filter(None, (floor.name, *(each.name for each in floor.spots.values()))):
        if valid_name(name) != name:
            raise Refusal("A name on that map is untidy.")


def floor_under(board: Board, ground: Ground | None) -> Floor:
    """Refuses unless the two belong together."""
    if ground is None:
        raise Refusal("Its board has no ground.")
    floor = ground.floor
    if len(board.doors) != len(floor.doors):
        raise Refusal("Its board and its ground have different doors.")
    squares = [Square.named(each.square) for each in board.figures.values()]
    if not all(map(floor.has, (*squares, *from_bits(int(board.known, 16))))):
        raise Refusal("A figure, or a square that has been seen, is off its edge.")
    if not all(e.initials.isascii() and e.initials.isalnum() for e in board.figures.values()):
        raise Refusal("A figure's initials are not letters and digits.")
    return floor


def _fit(board: Board, floor: Floor) -> None:
    """One of the two may have gone back to before a door was built."""
    count, kept = len(floor.doors), len(board.doors)
    board.doors = [*board.doors[:count], *(each.state for each in floor.doors[kept:])]
    board.doors_as_seen = board.doors_as_seen[:count]
    board.doors_as_seen += ["shut" for _ in floor.doors[kept:]]
    board.figures = {i: e for i, e in board.figures.items() if floor.has(Square.named(e.square))}


def set_right(table: Table[Any]) -> None:
    """Leaves only whole maps, one to a channel, with everyone on them who should be."""
    shown: dict[int, int] = {}
    for board in table.all(Board):
        ground = table.get(Ground, board.id)
        if ground and shown.setdefault(board.channel, board.id) == board.id:
            _fit(board, ground.floor)
        else:
            table.drop(board)
    for ground in table.all(Ground):
        if ground.id not in shown.values():
            table.drop(ground)
    for channel in shown:
        figures.take_stock(table, channel)


def pictures_in_use(table: Table[Any]) -> set[str]:
    grounds = (table.get(Ground, each.id) for each in table.all(Board))
    return {each.floor.picture for each in grounds if each} - {""}


def do_without(table: Table[Any], pictures: Collection[str]) -> None:
    """The walls stay, and are drawn on a plain floor."""
    for ground in table.all(Ground):
        if ground.floor.picture in pictures:
            ground.floor = ground.floor.model_copy(update={"picture": ""})


def take_off_every_map(table: Table[Any], character: int) -> None:
    for board in table.all(Board):
        board.figures.pop(character, None)
