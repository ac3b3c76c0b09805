"""Which squares a picture shows, how large they are, and the letters and numbers around them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from bot.ui.kit.canvas import CHALK, Canvas, Point
from bot.ui.kit.maps.style import PALE, PT, WIDTH
from rules.core.maps.view import View
from rules.geometry.squares import COLUMNS, UNIT, Square, from_bits
from rules.geometry.walls import Wall

RULER, RIM = round(20 * PT), round(4 * PT)
_ACROSS = WIDTH - RULER - RIM
# Any taller, and Discord shrinks the picture to fit.
_DOWN = round(400 * PT)
_LARGEST_CELL = round(46 * PT)
# In squares: around the action, the least that is shown, and the most that leaves a token its size.
_MARGIN, _LEAST, _ROOMY = 2, (10, 6), 16
_LETTERS = round(12 * PT)


@dataclass(frozen=True)
class Frame:
    """Its pixels are counted from the corner of its first square."""

    xs: range
    ys: range

    @cached_property
    def cell(self) -> int:
        return min(_ACROSS // len(self.xs), _DOWN // len(self.ys), _LARGEST_CELL)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.xs) * self.cell, len(self.ys) * self.cell

    @property
    def corner(self) -> tuple[int, int]:
        """Where it goes in the picture."""
        return RULER + (_ACROSS - self.size[0]) // 2, RULER

    def has(self, square: Square) -> bool:
        return square.x in self.xs and square.y in self.ys

    def centre(self, square: Square) -> Point:
        return self._point(*square.centre)

    def in_picture(self, square: Square) -> Point:
        """Its centre, counted from the picture's corner."""
        (left, top), (x, y) = self.corner, self.centre(square)
        return left + x, top + y

    def box(self, square: Square) -> tuple[int, int, int, int]:
        left, top = (square.x - self.xs.start) * self.cell, (square.y - self.ys.start) * self.cell
        return left, top, left + self.cell, top + self.cell

    def _point(self, x: int, y: int) -> Point:
        return (x / UNIT - self.xs.start) * self.cell, (y / UNIT - self.ys.start) * self.cell

    def line(self, wall: Wall) -> tuple[Point, Point] | None:
        """Unless it is all to one side. One on the very edge is moved in, to show whole."""
        (ax, ay), (bx, by) = self._point(*wall[:2]), self._point(*wall[2:])
        width, height = self.size
        if max(ax, bx) < 0 or max(ay, by) < 0 or min(ax, bx) > width or min(ay, by) > height:
            return None
        inset = self.cell * 0.08
        xs, ys = {0.0: inset, width: width - inset}, {0.0: inset, height: height - inset}
        return (xs.get(ax, ax), ys.get(ay, ay)), (xs.get(bx, bx), ys.get(by, by))

    @property
    def step(self) -> int:
        """How many squares there are to each one that is lettered."""
        room = (19.5 if self.xs.stop > 26 else 12) * PT
        return next(each for each in (1, 2, 3, 5, 10) if each * self.cell >= room)


def _span(numbers: Collection[int], margin: int, within: range) -> range:
    return range(
        max(min(numbers) - margin, within.start), min(max(numbers) + margin + 1, within.stop)
    )


def _widened(span: range, length: int, within: range) -> range:
    length = min(max(length, len(span)), len(within))
    start = span.start - (length - len(span)) // 2
    start = max(min(start, within.stop - length), within.start)
    return range(start, start + length)


def _around(squares: Collection[Square], margin: int, within: Frame) -> Frame:
    xs, ys = zip(*squares, strict=True)
    return Frame(_span(xs, margin, within.xs), _span(ys, margin, within.ys))


def _grown(frame: Frame, across: int, down: int, within: Frame) -> Frame:
    return Frame(_widened(frame.xs, across, within.xs), _widened(frame.ys, down, within.ys))


def frame_of(view: View, whole: bool) -> Frame:
    floor = Frame(range(view.width), range(view.height))
    ends = (square for each in view.arrows for square in (each.start, each.end))
    action = [*filter(floor.has, (*(each.square for each in view.tokens), *ends))]
    known = [*filter(floor.has, from_bits(view.known)), *action]
    frame = everything = _around(known, 1, floor) if known else floor
    if action and not whole and max(len(frame.xs), len(frame.ys)) > _ROOMY:
        frame = _around(action, _MARGIN, everything)
        # As much of what they see as there is room for.
        lit = _around([*filter(floor.has, from_bits(view.in_sight)), *action], 1, everything)
        both = _around([Square(e.xs[n], e.ys[n]) for e in (frame, lit) for n in (0, -1)], 0, floor)
        frame = _grown(_grown(frame, _ROOMY, _ROOMY * 3 // 4, both), *_LEAST, everything)
    frame = _grown(frame, *_LEAST, floor)
    # A tall one has room to spare at its sides.
    is_tall = frame.cell < _ACROSS // len(frame.xs)
    return _grown(frame, _ACROSS // frame.cell, 0, floor) if is_tall else frame


def draw_rulers(canvas: Canvas, frame: Frame) -> None:
    (left, top), step = frame.corner, frame.step
    for x in frame.xs:
        at = frame.in_picture(Square(x, 0))[0]
        if (x + 1) % step == 0:
            canvas.write(min(at, WIDTH - 9 * PT), top - 10 * PT, COLUMNS[x], CHALK, _LETTERS)
        if step > 1:
            canvas.line((at, top - (1.5 if (x + 1) % step else 4) * PT, at, top), PALE, 2)
    for y in frame.ys:
        at = frame.in_picture(Square(0, y))[1]
        if (y + 1) % step == 0:
            size = _LETTERS if y < 99 else round(9 * PT)
            canvas.write(left - 11 * PT, at, str(y + 1), CHALK, size)
        if step > 1:
            canvas.line((left - (1.5 if (y + 1) % step else 3) * PT, at, left, at), PALE, 2)
