"""Squares by name and by number. A1 is at the top left."""

import math
import re
from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

# Walls are kept to a hundredth of a square.
UNIT = 100
MOST_SIDE = 100
COLUMNS = (*ascii_uppercase, *(a + b for a in "ABC" for b in ascii_uppercase))[:MOST_SIDE]
NAME = r"^([A-Z]|[AB][A-Z]|C[A-V])([1-9][0-9]?|100)$"
NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

Point = tuple[int, int]

_COLUMN_NUMBERS = {letters: number for number, letters in enumerate(COLUMNS)}


class Square(NamedTuple):
    x: int
    y: int

    @classmethod
    def named(cls, name: str) -> "Square":
        letters = name.rstrip("0123456789")
        return cls(_COLUMN_NUMBERS[letters], int(name[len(letters) :]) - 1)

    @classmethod
    def typed(cls, text: str) -> "Square | None":
        """As people write one: `c5`, `C 5`, `C-05`."""
        found = re.fullmatch(r"\s*([A-Z]{1,2})[\s,-]*0*([0-9]{1,3})[\s.]*", text.upper())
        name = "".join(found.groups()) if found else ""
        return cls.named(name) if re.match(NAME, name) else None

    @property
    def name(self) -> str:
        return f"{COLUMNS[self.x]}{self.y + 1}"

    @property
    def centre(self) -> Point:
        return self.x * UNIT + UNIT // 2, self.y * UNIT + UNIT // 2

    @property
    def bit(self) -> int:
        """A set of squares is a number with these bits, whatever the map's size."""
        return 1 << (self.y * MOST_SIDE + self.x)

    def is_in(self, bits: int) -> bool:
        return bool(bits >> (self.y * MOST_SIDE + self.x) & 1)

    def distance(self, other: "Square") -> float:
        """Straight, from centre to centre."""
        return math.dist(self, other)

    def steps_to(self, other: "Square") -> int:
        """A diagonal counts as one."""
        return max(abs(self.x - other.x), abs(self.y - other.y))

    def around(self) -> list["Square"]:
        """Some may be off the map."""
        return [Square(self.x + x, self.y + y) for x, y in NEIGHBOURS]


def box(one: Square, other: Square) -> list[Square]:
    """Those of the rectangle with these corners, row by row."""
    (left, right), (top, bottom) = sorted((one.x, other.x)), sorted((one.y, other.y))
    return [Square(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def as_bits(squares: Iterable[tuple[int, int]]) -> int:
    rows = [0] * MOST_SIDE
    for x, y in squares:
        rows[y] |= 1 << x
    return sum(row << (y * MOST_SIDE) for y, row in enumerate(rows))


def from_bits(bits: int) -> Iterator[Square]:
    ones = (each.start() for each in re.finditer("1", f"{bits:b}"[::-1]))
    return (Square(at % MOST_SIDE, at // MOST_SIDE) for at in ones)


def crossed(start: Square, end: Square) -> list[Square]:
    """The squares that a line between two centres passes through, leaving out both ends."""
    steps = start.steps_to(end)

    def at(a: int, b: int, step: int) -> int:
        return (2 * (a * (steps - step) + b * step) + steps) // (2 * steps)

    return [Square(at(start.x, end.x, n), at(start.y, end.y, n)) for n in range(1, steps)]
