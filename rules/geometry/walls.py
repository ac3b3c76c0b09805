"""Walls, and whether a line gets past them.

A line that so much as touches a wall is blocked. So sight is the same both ways, and nobody slips
through a corner.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rules.geometry.squares import NEIGHBOURS, UNIT, Point, Square

# Its two ends: x, y, x, y.
Wall = tuple[int, int, int, int]

# Each is a few megabytes at most.
_MAPS_KEPT = 32


def touches(wall: Wall, start: Point, end: Point) -> bool:
    (ax, ay, bx, by), (cx, cy), (dx, dy) = wall, start, end
    ex, ey = dx - cx, dy - cy
    a_side, b_side = ex * (ay - cy) - ey * (ax - cx), ex * (by - cy) - ey * (bx - cx)
    if a_side * b_side > 0:
        return False
    fx, fy = bx - ax, by - ay
    c_side, d_side = fx * (cy - ay) - fy * (cx - ax), fx * (dy - ay) - fy * (dx - ax)
    if c_side * d_side > 0:
        return False
    if a_side or b_side or c_side or d_side:
        return True
    # All four are in a line.
    across = max(min(ax, bx), min(cx, dx)) <= min(max(ax, bx), max(cx, dx))
    return across and max(min(ay, by), min(cy, dy)) <= min(max(ay, by), max(cy, dy))


def squares_touched(line: Wall) -> Iterator[tuple[int, int]]:
    """Every square that has a point of the line in it or on its edge."""
    (ax, ay), (bx, by) = sorted((line[:2], line[2:]))
    for x in range((ax - 1) // UNIT, bx // UNIT + 1):
        one, other = ay, by
        if ax != bx:
            one = ay + (max(x * UNIT, ax) - ax) * (by - ay) // (bx - ax)
            other = ay + (min(x * UNIT + UNIT, bx) - ax) * (by - ay) // (bx - ax)
        if one > other:
            one, other = other, one
        for y in range((one - 1) // UNIT, other // UNIT + 1):
            yield x, y


def length(wall: Wall) -> float:
    """In squares."""
    return math.dist(wall[:2], wall[2:]) / UNIT


def edge_between(one: Square, other: Square) -> Wall:
    """They must be side by side."""
    x, y = max(one.x, other.x) * UNIT, max(one.y, other.y) * UNIT
    return (x, y, x, y + UNIT) if one.y == other.y else (x, y, x + UNIT, y)


def outline(squares: Iterable[Square]) -> list[Wall]:
    """Around blocks of squares, with each straight run as one wall."""
    inside = set(squares)
    sides = ((each, beside) for each in inside for beside in each.around()[:4])
    runs: dict[tuple[Point, bool], Point] = {}
    for ax, ay, bx, by in sorted(edge_between(a, b) for a, b in sides if b not in inside):
        runs[(bx, by), ax == bx] = runs.pop(((ax, ay), ax == bx), (ax, ay))
    return sorted((*start, *end) for (end, _), start in runs.items())


def with_gap(wall: Wall, start: Point, end: Point) -> list[Wall]:
    """What is left of it once a square's width is cut out where a line crosses it."""
    if not touches(wall, start, end):
        return [wall]
    (ax, ay, bx, by), (cx, cy), (dx, dy) = wall, start, end
    if not (slant := (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)):
        return []
    at, half = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / slant, 0.5 / length(wall)

    def point(part: float) -> Point:
        return round(ax + (bx - ax) * part), round(ay + (by - ay) * part)

    kept = [(ax, ay, *point(max(at - half, 0))), (*point(min(at + half, 1)), bx, by)]
    return [each for each in kept if length(each)]


def as_text(walls: Iterable[Wall]) -> str:
    """Thousands of them are stored with a map, which is read at every move made on it."""
    return " ".join(",".join(map(str, wall)) for wall in walls)


def from_text(text: str) -> list[Wall]:
    ends = (map(int, wall.split(",")) for wall in text.split())
    return [(ax, ay, bx, by) for ax, ay, bx, by in ends]


class Walls:
    """Filed by square, so that a line is tried against only the walls near it."""

    def __init__(self, every: Sequence[Wall]) -> None:
        self.every = every
        self.at: dict[tuple[int, int], list[Wall]] = {}
        for wall in every:
            for square in squares_touched(wall):
                self.at.setdefault(square, []).append(wall)
        self._barred: dict[tuple[int, int], int] = {}

    def block(self, start: Point, end: Point) -> bool:
        near = map(self.at.get, squares_touched((*start, *end))) if self.at else ()
        return any(touches(wall, start, end) for walls in near if walls for wall in walls)

    def barred_steps(self, x: int, y: int) -> int:
        """A bit for each of `NEIGHBOURS` that can't be stepped to."""
        if (barred := self._barred.get((x, y))) is None:
            barred, here = 0, self.at.get((x, y), [])
            start = cx, cy = x * UNIT + UNIT // 2, y * UNIT + UNIT // 2
            for bit, (dx, dy) in enumerate(NEIGHBOURS):
                for wall in (*here, *self.at.get((x + dx, y + dy), ())):
                    if touches(wall, start, (cx + dx * UNIT, cy + dy * UNIT)):
                        barred |= 1 << bit
                        break
            self._barred[x, y] = barred
        return barred


@lru_cache(maxsize=_MAPS_KEPT)
def walls_of(text: str) -> Walls:
    return Walls(from_text(text))
