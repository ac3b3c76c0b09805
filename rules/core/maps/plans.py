"""Reads a typed floor plan: a character to a square, and then a line for each named place."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules.core.maps.plan_text import sorted_out
from rules.core.maps.state import (
    MOST_HEIGHT,
    MOST_STRENGTH,
    CoverLevel,
    Door,
    DoorState,
    Floor,
    Spot,
    require_within_limits,
)
from rules.geometry import walls
from rules.geometry.squares import MOST_SIDE, Square, as_bits
from rules.names import valid_name
from rules.refusal import Refusal
from rules.text import listed, quoted, within

LEGEND = (
    "# is wall, . floor, + a door, ' an open one, * a locked one, % low cover, & high cover, "
    "@ where the party starts and ! the foes. A letter or digit is a place: T = Teacher's desk"
)
_MOST_STARTS = 100


class Reading(NamedTuple):
    floor: Floor
    # For the GM: what had to be guessed, or was left out.
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Meaning:
    kind: Literal["floor", "wall", "party", "foes", "door"] = "floor"
    state: DoorState = "shut"
    name: str = ""
    cover: CoverLevel = "none"
    strength: int | None = None
    height: int = 0

    @property
    def spot(self) -> Spot:
        return Spot(cover=self.cover, strength=self.strength, height=self.height)


_MARKS = {
    " ": _Meaning(),
    ".": _Meaning(),
    "#": _Meaning("wall"),
    "@": _Meaning("party"),
    "!": _Meaning("foes"),
    "+": _Meaning("door"),
    "'": _Meaning("door", "open"),
    "*": _Meaning("door", "locked"),
    "%": _Meaning(cover="low"),
    "&": _Meaning(cover="high"),
}
# What a legend may say of a mark, besides a name.
_WORDS = {
    "walls?": {"kind": "wall"},
    "floor|empty": {},
    "(where )?(the )?(party|players?|pcs?)( starts?)?": {"kind": "party"},
    "(where )?(the )?(foes?|enemy|enemies)( starts?)?": {"kind": "foes"},
    "(a )?(shut |closed )?doors?": {"kind": "door"},
    "(an )?open( doors?)?": {"kind": "door", "state": "open"},
    "(a )?locked( doors?)?": {"kind": "door", "state": "locked"},
    "(?P<cover>low|high|full)( cover)?": {},
    "strength (?P<strength>[0-9]{1,9})": {},
    "height (?P<height>[0-9]{1,9})": {},
}
_PARTS = re.compile(r"[,;\t()]|(?<=\w) (?=(?:low|high|full) cover\b)", re.I)


def _with_words(meaning: _Meaning, words: str) -> _Meaning | None:
    for pattern, said in _WORDS.items():
        if found := re.fullmatch(pattern, words.lower()):
            more = {key: int(e) if e.isdigit() else e for key, e in found.groupdict().items()}
            return replace(meaning, **said, **more)  # type: ignore[arg-type]
    return None


def _meaning(mark: str, said: str) -> _Meaning:
    """`Truck, high cover, strength 3`, or `wall`."""
    meaning, name = _Meaning(), list[str]()
    if not (parts := [" ".join(each.split()) for each in _PARTS.split(said) if each.strip()]):
        raise Refusal(f"Nothing follows {quoted(mark + ' =')}. Name it, as in T = Teacher's desk.")
    for number, part in enumerate(parts):
        if more := _with_words(meaning, part):
            meaning = more
        elif number and re.search(r"\b(cover|strength|height|door)\b", part, re.I):
            raise Refusal(
                f"I can't read {quoted(part)}. After a name can come low, high or full cover, "
                "strength 3, height 1, door, open door or locked door."
            )
        else:
            name.append(part)
    within(meaning.strength or 0, 0, MOST_STRENGTH, "Strength")
    within(meaning.height, 0, MOST_HEIGHT, "Height")
    if not name:
        return meaning
    if mark in _MARKS and meaning == _Meaning():
        # `# = stone walls` only repeats what the mark means.
        if (own := _MARKS[mark]).kind in said.lower() and own.cover == "none":
            return own
        raise Refusal(f"{quoted(mark)} has a meaning already, so use a letter there. {LEGEND}.")
    if meaning.kind == "wall":
        return meaning
    return replace(meaning, name=valid_name(", ".join(name)))


def _legend(entries: list[tuple[str, str]]) -> dict[str, _Meaning]:
    legend: dict[str, _Meaning] = {}
    for mark, said in entries:
        if legend.setdefault(mark, meaning := _meaning(mark, said)) != meaning:
            raise Refusal(f"{quoted(mark)} is named twice. Give one of them another letter.")
    return legend


def _unknown(mark: str, square: Square) -> Refusal:
    if mark.isalnum():
        return Refusal(
            f"{quoted(mark)} at {square.name} has no name. Add a line such as "
            f"“{mark} = Teacher's desk” or “{mark} = wall”. Leave out any row numbers and headings."
        )
    shown = quoted(mark) if mark.isprintable() else "A tab" if mark == "\t" else "A hidden mark"
    return Refusal(f"{shown} at {square.name} means nothing. {LEGEND}.")


def _squares(rows: list[str], legend: dict[str, _Meaning]) -> dict[_Meaning, list[Square]]:
    # A phone puts a capital at the start of a line.
    meanings = {mark.swapcase(): each for mark, each in legend.items()} | _MARKS | legend
    found: dict[_Meaning, list[Square]] = defaultdict(list)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark not in meanings:
                raise _unknown(mark, Square(x, y))
            found[meanings[mark]].append(Square(x, y))
    if unused := [mark for mark, each in legend.items() if each.name and each not in found]:
        raise Refusal(f"{quoted(unused[0])} is named, but is not in the plan. Put it on a square.")
    return found


def _require_clear_spaces(rows: list[str]) -> None:
    """Beside dots, a space may be floor or may be a slip, which would shift the rest of its row."""
    dots = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."}
    for y, row in enumerate(rows):
        for x in range(len(row) - len(row.lstrip()), len(row)):
            if row[x] == " " and not dots.isdisjoint(Square(x, y).around()[:4]):
                raise Refusal(
                    f"Row {y + 1} has a space at {Square(x, y).name}, among dots, so I can't tell "
                    "if it is a square. Take it out, or put . for floor."
                )


def _door(square: Square, state: DoorState, jambs: set[Square]) -> Door:
    """It hangs on the far edge of its square, across the way through."""
    up, right, down, left = square.around()[:4]
    is_across = len({left, right} & jambs) >= len({up, down} & jambs)
    return Door(ends=walls.edge_between(square, down if is_across else right), state=state)


def _middle(squares: list[Square]) -> Square:
    x, y = (sum(each) / len(squares) for each in zip(*squares, strict=True))
    return min(squares, key=lambda each: (each.x - x) ** 2 + (each.y - y) ** 2)


def _spots(found: dict[_Meaning, list[Square]]) -> dict[str, Spot]:
    spots: dict[str, Spot] = {}
    for meaning, squares in found.items():
        if (spot := meaning.spot) != Spot():
            spots |= {each.name: spot for each in squares}
        if meaning.name:
            spots[_middle(squares).name] = spot.model_copy(update={"name": meaning.name})
    return spots


def _floor(rows: list[str], found: dict[_Meaning, list[Square]], name: str) -> Floor:
    def of_kind(kind: str) -> list[Square]:
        return [each for meaning in found if meaning.kind == kind for each in found[meaning]]

    if len(solid := of_kind("wall")) == sum(map(len, rows)):
        raise Refusal(f"That plan is all wall, with nowhere to stand. {LEGEND}.")
    jambs = {*solid, *of_kind("door")}
    # Shut, then open, then locked.
    doors = [
        _door(square, state, jambs)
        for state in ("shut", "open", "locked")
        for meaning in found
        if (meaning.kind, meaning.state) == ("door", state)
        for square in found[meaning]
    ]
    every, spots = walls.outline(solid), _spots(found)
    require_within_limits(every, len(doors), spots)
    return Floor(
        name=name,
        width=max(map(len, rows)),
        height=len(rows),
        walls=walls.as_text(every),
        solid=f"{as_bits(solid):x}",
        doors=tuple(doors),
        spots=spots,
        party_starts=tuple(each.name for each in of_kind("party")[:_MOST_STARTS]),
        foes_start=tuple(each.name for each in of_kind("foes")[:_MOST_STARTS]),
    )


def reading_of(text: str, name: str = "") -> Reading:
    typed = sorted_out(text)
    if not (rows := typed.rows):
        raise Refusal(f"That plan has no rows. {LEGEND}.")
    if max(len(rows), width := max(map(len, rows))) > MOST_SIDE:
        raise Refusal(
            f"That plan is {width:,} squares across and {len(rows):,} down, and the most is "
            f"{MOST_SIDE} each way. Split it in two."
        )
    found = _squares(rows, _legend(typed.legend))
    _require_clear_spaces(rows)
    short = [str(number) for number, row in enumerate(rows, 1) if len(row) < width]
    which = f"Row {listed(short)} is" if len(short) == 1 else f"Rows {listed(short)} are"
    remarks = (
        typed.title and f"I took {quoted(typed.title)} for a title, and left it out.",
        short and f"{which} shorter than the longest, so I made up the rest with floor.",
    )
    return Reading(_floor(rows, found, name), tuple(each for each in remarks if each))


def read_plan(text: str, name: str = "") -> Floor:
    return reading_of(text, name).floor
