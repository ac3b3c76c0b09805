"""Reads a typed floor plan: a character to a square, and then a line for each named place."""

import re
from collections import defaultdict

from rules.core.maps.state import CoverLevel, Door, DoorState, Floor, Spot, require_within_limits
from rules.geometry import walls
from rules.geometry.squares import MOST_SIDE, Square, as_bits
from rules.names import valid_name
from rules.refusal import Refusal
from rules.text import quoted

WALL, FLOOR, PARTY, FOES = "#", ".", "@", "!"
DOORS: dict[str, DoorState] = {"+": "shut", "'": "open", "*": "locked"}
COVER: dict[str, CoverLevel] = {"%": "low", "&": "high"}
LEGEND = (
    "# is wall, . floor, + a door, ' an open one, * a locked one, % low cover, & high cover, "
    "@ where the party starts and ! the foes. A letter or digit is a place: T = Teacher's desk"
)
_NAMING = re.compile(r"\s*(\w)\s*[=:]\s*(.+?)(?:\s*,\s*(low|high|full)(?: cover)?)?\s*", re.I)

Marks = dict[str, list[Square]]


def _marks(rows: list[str]) -> Marks:
    if not rows:
        raise Refusal(f"That plan has no rows. {LEGEND}.")
    if max(len(rows), *map(len, rows)) > MOST_SIDE:
        raise Refusal(f"A map is {MOST_SIDE} squares each way at most. Split the plan in two.")
    marks: Marks = defaultdict(list)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if not (mark.isalnum() or mark in (WALL, FLOOR, PARTY, FOES, *DOORS, *COVER)):
                raise Refusal(f"{quoted(mark)} at {Square(x, y).name} means nothing. {LEGEND}.")
            marks[mark].append(Square(x, y))
    return marks


def _doors(marks: Marks) -> list[Door]:
    """Each hangs on the far edge of its square, across the way through."""
    jambs = {square for mark in (WALL, *DOORS) for square in marks[mark]}
    found = []
    for mark, state in DOORS.items():
        for square in marks[mark]:
            up, right, down, left = square.around()[:4]
            is_across = len({left, right} & jambs) >= len({up, down} & jambs)
            ends = walls.edge_between(square, down if is_across else right)
            found.append(Door(ends=ends, state=state))
    return found


def _middle(squares: list[Square]) -> Square:
    x, y = (sum(each) / len(squares) for each in zip(*squares, strict=True))
    return min(squares, key=lambda each: (each.x - x) ** 2 + (each.y - y) ** 2)


def _spots(marks: Marks, namings: list[re.Match[str]]) -> dict[str, Spot]:
    spots = {e.name: Spot(cover=level) for mark, level in COVER.items() for e in marks[mark]}
    named = {each[1]: each for each in namings}
    if unused := [mark for mark in named if not marks.get(mark)]:
        raise Refusal(f"{quoted(unused[0])} is named, but is not in the plan. Capitals matter.")
    for mark, squares in marks.items():
        if mark.isalnum() and squares:
            _, name, level = named[mark].groups() if mark in named else (mark, mark, None)
            covered = Spot.model_validate({"cover": (level or "none").lower()})
            spots |= {each.name: covered for each in squares if level}
            spots[_middle(squares).name] = covered.model_copy(update={"name": valid_name(name)})
    return spots


def read_plan(text: str, name: str = "") -> Floor:
    """A command's option is one line, so `/`, `;` or a space can part the rows too."""
    rows, namings = list[str](), []
    for part in re.split(r"[\n/;]", text):
        if naming := _NAMING.fullmatch(part):
            namings.append(naming)
        else:
            rows += part.split()
    marks = _marks(rows)
    every, doors, spots = walls.outline(marks[WALL]), _doors(marks), _spots(marks, namings)
    require_within_limits(every, len(doors), spots)
    return Floor(
        name=name,
        width=max(map(len, rows)),
        height=len(rows),
        walls=walls.as_text(every),
        solid=f"{as_bits(marks[WALL]):x}",
        doors=tuple(doors),
        spots=spots,
        party_starts=tuple(each.name for each in marks[PARTY][:100]),
        foes_start=tuple(each.name for each in marks[FOES][:100]),
    )
