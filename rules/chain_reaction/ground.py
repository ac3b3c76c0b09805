"""The table's nine sections. A figure is simply in one of them (R31 to R34)."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import Annotated, Literal, get_args

from pydantic import Field

Terrain = Literal["clear", "hill", "woods", "wooded hill"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
# Each section's terrain, from section 1.
Ground = Sequence[Terrain]

SECTIONS = range(1, 10)
OFF_TABLE = 0
ENTRANCES = (8, 7, 9)
Section = Annotated[int, Field(ge=OFF_TABLE, le=SECTIONS[-1])]
COMPASS = dict(zip(SECTIONS, ("NW", "N", "NE", "W", "centre", "E", "SW", "S", "SE"), strict=True))

SECTION_INCHES, INCHES_WITHIN = 12, 6
Facing = Literal["north", "east", "south", "west"]
_HEADINGS: dict[Facing, tuple[int, int]] = {
    "north": (0, -1),
    "south": (0, 1),
    "east": (1, 0),
    "west": (-1, 0),
}
FACINGS = tuple(_HEADINGS)


def _offset(start: int, end: int) -> tuple[int, int]:
    """Sections to the east, and to the south."""
    return (end - 1) % 3 - (start - 1) % 3, (end - 1) // 3 - (start - 1) // 3


def inches(start: int, end: int) -> int:
    return round(SECTION_INCHES * hypot(*_offset(start, end))) or INCHES_WITHIN


def steps(start: int, end: int) -> int:
    return sum(map(abs, _offset(start, end)))


def neighbours(section: int) -> list[int]:
    return [each for each in SECTIONS if steps(section, each) == 1]


def nearest(start: int, sections: Iterable[int]) -> int:
    """With none to choose from, where it is."""
    return min(sections, key=lambda each: (inches(start, each), each), default=start)


def step_towards(ground: Ground, start: int, goal: int) -> int:
    """Of two ways that are as short, the one with cover."""
    options = [start, *neighbours(start)]
    return min(options, key=lambda each: (inches(each, goal), ground[each - 1] == "clear"))


def step_away(start: int, threat: int) -> int:
    return max([start, *neighbours(start)], key=lambda each: inches(each, threat))


def _touching(start: int, end: int) -> bool:
    return max(map(abs, _offset(start, end))) <= 1


def _between(start: int, end: int) -> list[int]:
    """The sections that the line from centre to centre crosses."""
    east, south = _offset(start, end)
    if east % 2 == south % 2 == 0:
        return [(start + end) // 2]
    return [each for each in SECTIONS if _touching(start, each) and _touching(each, end)]


def is_wooded(ground: Ground, section: int) -> bool:
    return ground[section - 1] in ("woods", "wooded hill")


def in_sight(ground: Ground, start: int, end: int) -> bool:
    if OFF_TABLE in (start, end):
        return False
    if _touching(start, end):
        return True
    if is_wooded(ground, start) or is_wooded(ground, end):
        return False
    return all(ground[each - 1] == "clear" for each in _between(start, end))


def gives_cover(ground: Ground, section: int, against: int = OFF_TABLE) -> bool:
    """A hill's crest is no help against someone on the same hill."""
    return is_wooded(ground, section) or (ground[section - 1] == "hill" and against != section)


def _ahead(facing: Facing, start: int, end: int) -> int:
    return sum(a * b for a, b in zip(_HEADINGS[facing], _offset(start, end), strict=True))


def turned(facing: Facing, start: int, towards: int) -> Facing:
    return max((facing, *FACINGS), key=lambda each: _ahead(each, start, towards))


def is_in_front(facing: Facing, section: int, other: int) -> bool:
    return section == other or _ahead(facing, section, other) > 0
