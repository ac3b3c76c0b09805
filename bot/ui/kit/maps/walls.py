"""Walls, blocks and doors."""

import math
from collections.abc import Sequence

from bot.ui.kit.canvas import Canvas, Point
from bot.ui.kit.maps.frame import Frame
from bot.ui.kit.maps.style import DOOR, NIGHT, PT, WALL
from bot.ui.kit.maps.symbols import symbol
from rules.core.maps.state import DoorState
from rules.core.maps.view import View
from rules.geometry.squares import Square, from_bits

_AJAR = math.radians(65)


def _blocks(view: View) -> set[Square]:
    """With the corners of rooms, which nobody can see into but which would look like holes."""
    solid = set(from_bits(view.solid))
    corners = {
        corner
        for x, y in solid
        for dx in (-1, 1)
        if x + dx >= 0 and (x + dx, y + 1) in solid
        for corner, inside in (
            (Square(x + dx, y), Square(x, y + 1)),
            (Square(x, y + 1), Square(x + dx, y)),
        )
        if inside.is_in(view.known) and inside not in solid and not corner.is_in(view.known)
    }
    return solid | corners


def draw_doors(
    canvas: Canvas, doors: Sequence[tuple[tuple[Point, Point], DoorState]], cell: float
) -> None:
    """A shut one is a bar, a locked one has a padlock too, and an open one's leaves are ajar."""
    thick, bars, leaves = max(cell * 0.2, 2.4 * PT), [], []
    for ((ax, ay), (bx, by)), state in doors:
        angle, length = math.atan2(by - ay, bx - ax), math.dist((ax, ay), (bx, by))
        if state == "open":
            leaf = min(length, cell) * 0.42
            for x, y, way in ((ax, ay, angle - _AJAR), (bx, by, angle + math.pi + _AJAR)):
                leaves.append([(x, y), (x + leaf * math.cos(way), y + leaf * math.sin(way))])
        else:
            inset = min(thick * 0.6, length / 2)
            dx, dy = inset * math.cos(angle), inset * math.sin(angle)
            bars.append([(ax + dx, ay + dy), (bx - dx, by - dy)])
    canvas.strokes(leaves, (NIGHT, thick * 0.55 + 1.6 * PT), (DOOR, thick * 0.55))
    canvas.strokes(bars, (NIGHT, thick + 1.6 * PT), (DOOR, thick))
    for ((ax, ay), (bx, by)), state in doors:
        if state == "locked":
            lock = symbol("lock", round(max(cell * 0.55, 10 * PT)))
            canvas.stamp((ax + bx) / 2, (ay + by) / 2, lock)


def draw_walls(canvas: Canvas, view: View, frame: Frame) -> None:
    for square in filter(frame.has, _blocks(view)):
        canvas.stamp(*frame.centre(square), symbol("solid", frame.cell))
    thick = max(frame.cell * 0.085, 0.8 * PT)
    lines = [*filter(None, map(frame.line, view.walls))]
    canvas.strokes(lines, (NIGHT, max(thick * 2, 2.4 * PT)), (WALL, thick))
    doors = [(line, state) for ends, state in view.doors if (line := frame.line(ends))]
    draw_doors(canvas, doors, frame.cell)
