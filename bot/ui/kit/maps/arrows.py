"""Declared moves are dashed arrows, and attacks solid ones."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.kit.canvas import Canvas, Point
from bot.ui.kit.maps.style import ATTACK, MOVE, NIGHT, PT

_STEP, _HEAD = 3.5 * PT, 8 * PT


class Arrow(NamedTuple):
    kind: str
    start: Point
    end: Point
    # How far short of its end it stops, so as not to go under a token.
    short: float = 0


def _paths(arrow: Arrow) -> list[list[Point]]:
    """It bows a little, so that two who shoot at each other have an arrow each."""
    (ax, ay), (bx, by) = arrow.start, arrow.end
    if not (length := math.dist(arrow.start, arrow.end)):
        return []
    bow = min(0.07, 9 * PT / length)

    def at(along: float) -> Point:
        part = along / length
        aside = 4 * part * (1 - part) * bow
        return ax + (bx - ax) * part + (by - ay) * aside, ay + (by - ay) * part - (bx - ax) * aside

    reach = max(length - arrow.short, length * 0.6)
    (x, y), (back_x, back_y) = at(reach), at(reach - _HEAD)
    angle = math.atan2(back_y - y, back_x - x)
    one, other = (
        (x + _HEAD * math.cos(angle + e), y + _HEAD * math.sin(angle + e)) for e in (-0.5, 0.5)
    )
    if arrow.kind == "move":
        ends = (reach - each * 2.4 * _STEP for each in range(int(reach / 2.4 / _STEP) + 1))
        return [[one, (x, y), other], *([at(e), at(max(e - _STEP, 0))] for e in ends)]
    head = [(x, y), one, other, (x, y), ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)]
    return [head, [at(reach * each / 12) for each in range(13)]]


def draw_arrows(canvas: Canvas, arrows: Sequence[Arrow]) -> None:
    for kind, colour in (("move", MOVE), ("attack", ATTACK)):
        paths = [path for each in arrows if each.kind == kind for path in _paths(each)]
        canvas.strokes(paths, (NIGHT, 4.2 * PT), (colour, 2.4 * PT))
