"""Every square that can be seen from one, found by casting each wall's shadow."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import chain
from math import atan2, pi
from operator import itemgetter

from rules.geometry.squares import UNIT, Square, as_bits
from rules.geometry.walls import Wall, touches, walls_of

# Angles only pick out the squares to try, so their rounding need only err on the wide side.
_SLACK = 1e-9
_FIRST = itemgetter(0)


def _arcs(wall: Wall) -> list[tuple[float, float]]:
    """The angles that it hides from the origin."""
    one, other = atan2(wall[1], wall[0]), atan2(wall[3], wall[2])
    if one > other:
        one, other = other, one
    return [(one, other)] if other - one < pi else [(-pi, one), (other, pi)]


def _nearest(wall: Wall) -> int:
    """No point of it is nearer to the origin than the root of this."""
    ax, ay, bx, by = wall
    x = 0 if ax * bx <= 0 else min(abs(ax), abs(bx))
    y = 0 if ay * by <= 0 else min(abs(ay), abs(by))
    return x * x + y * y


def _walls_within(layers: tuple[str, ...], xs: range, ys: range, whole: bool) -> set[Wall]:
    if whole:
        return {wall for each in layers for wall in walls_of(each).every}
    filed = [walls_of(each).at for each in layers]
    return set(chain(*(at.get((x, y), ()) for at in filed for x in xs for y in ys)))


@lru_cache(maxsize=256)
def view(layers: tuple[str, ...], size: tuple[int, int], eye: Square, reach: int | None) -> int:
    """The bits of those whose centres it sees, up to `reach` steps away.

    Each layer is the text of some walls. The nearest go first, which leaves the rest little to try.
    """
    far = max(size) if reach is None else reach
    xs = range(max(eye.x - far, 0), min(eye.x + far + 1, size[0]))
    ys = range(max(eye.y - far, 0), min(eye.y + far + 1, size[1]))
    offsets = [((x - eye.x) * UNIT, (y - eye.y) * UNIT) for x in xs for y in ys]
    lit = [(atan2(y, x), x * x + y * y, (x, y)) for x, y in offsets if x or y]
    lit.sort(key=_FIRST)
    (cx, cy), origin = eye.centre, (0, 0)
    near = _walls_within(layers, xs, ys, reach is None)
    walls = ((ax - cx, ay - cy, bx - cx, by - cy) for ax, ay, bx, by in near)
    for nearest, wall in sorted(((_nearest(each), each) for each in walls), key=_FIRST):
        if not nearest and touches(wall, origin, origin):
            return eye.bit
        for first, last in _arcs(wall):
            start, end = bisect_left(lit, (first - _SLACK,)), bisect_right(lit, (last + _SLACK,))
            if start < end:
                lit[start:end] = [
                    each
                    for each in lit[start:end]
                    if each[1] < nearest or not touches(wall, origin, each[2])
                ]
    return eye.bit | as_bits((eye.x + x // UNIT, eye.y + y // UNIT) for _, _, (x, y) in lit)
