"""Finds room for every token, though they share a square or outgrow it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.kit.canvas import Point
from bot.ui.kit.maps.frame import RIM, Frame
from bot.ui.kit.maps.sketch import ring
from bot.ui.kit.maps.style import PT, WIDTH
from rules.core.maps.view import Token, View
from rules.geometry.squares import Square

LEAST_SIZE, _LEAST_IN_A_HUDDLE = round(23 * PT), round(20 * PT)
_MOST_IN_A_HUDDLE = 4
# Where a token may go when its square is covered, in tokens from it, nearest first.
_NUDGES = [(0.0, 0.0), *(each for n in range(1, 21) for each in ring(8 + 4 * (n // 2), n / 4))]


class Placed(NamedTuple):
    token: Token
    at: Point
    size: int


def _huddles(view: View, frame: Frame) -> Iterator[list[Token]]:
    """Those who share a square, a few at a time. The standing come first."""
    squares: dict[Square, list[Token]] = {}
    for each in sorted(view.tokens, key=lambda e: (e.is_down, e.is_unseen, e.side, e.character)):
        squares.setdefault(each.square, []).append(each)
    for square, here in squares.items():
        for start in range(0, len(here) * frame.has(square), _MOST_IN_A_HUDDLE):
            yield here[start : start + _MOST_IN_A_HUDDLE]


def place_tokens(view: View, frame: Frame) -> list[Placed]:
    # Where no other's centre may go.
    taken = Image.new("1", (WIDTH, frame.corner[1] + frame.size[1] + RIM))
    pen, placed = ImageDraw.Draw(taken), list[Placed]()
    left, top = (each + RIM for each in frame.corner)

    def is_free(x: float, y: float) -> bool:
        is_inside = left <= x < taken.width - 2 * RIM and top <= y < taken.height - 2 * RIM
        return is_inside and not taken.getpixel((int(x), int(y)))

    for huddle in sorted(_huddles(view, frame), key=len, reverse=True):
        size, seats = max(round(frame.cell * 0.86), LEAST_SIZE), [(0.0, 0.0)]
        if (count := len(huddle)) > 1:
            size = max(round(frame.cell * 0.56), _LEAST_IN_A_HUDDLE)
            seats = ring(count, size * 0.45 / math.sin(math.pi / count), -0.5)
        x, y = frame.in_picture(huddle[0].square)
        tries = ([(x + dx * size + a, y + dy * size + b) for a, b in seats] for dx, dy in _NUDGES)
        free = (each for each in tries if all(is_free(*seat) for seat in each))
        found = next(free, [(x + a, y + b) for a, b in seats])
        apart = min(size, LEAST_SIZE) * 0.9
        for token, (x, y) in zip(huddle, found, strict=True):
            pen.rounded_rectangle((x - apart, y - apart, x + apart, y + apart), apart * 0.6, 1)
            placed.append(Placed(token, (x, y), size))
    return placed
