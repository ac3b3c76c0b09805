"""Small smooth pictures to stamp on a canvas, and the kept pictures that go with them."""

import math
from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from bot.ui.kit.canvas import Point

Box = tuple[float, float, float, float]

_FINE = 3
_MOST_PIXELS = 4096**2


def opened(data: bytes | None) -> Image.Image | None:
    """A map is still drawn when one of its pictures can't be."""
    try:
        picture = Image.open(BytesIO(data or b""), formats=("WEBP",))
        if picture.width * picture.height > _MOST_PIXELS:
            return None
        picture.load()
    except (OSError, ValueError, EOFError, Image.DecompressionBombError):
        return None
    return picture


def ring(corners: int, radius: float, turn: float = 0) -> list[Point]:
    """The corners of a regular shape, from the top. `turn` is in parts of a side."""
    angles = (math.tau * (each + turn) / corners for each in range(corners))
    return [(radius * math.sin(each), -radius * math.cos(each)) for each in angles]


class Sketch:
    """It is measured from its centre, with `size` pixels to 100, as far as `reach` each way."""

    def __init__(self, size: int, reach: int = 50) -> None:
        side = max(round(size * reach / 50), 1) * _FINE
        self._picture = Image.new("RGBA", (side, side))
        self._pen = ImageDraw.Draw(self._picture)
        self._scale, self._middle = size * _FINE / 100, (side - 1) / 2

    def _at(self, *numbers: float) -> list[float]:
        return [self._middle + each * self._scale for each in numbers]

    def _wide(self, width: float) -> int:
        return max(round(width * self._scale), 1)

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self._pen.ellipse(self._at(x - radius, y - radius, x + radius, y + radius), fill)

    def slab(self, box: Box, fill: str, rounding: float = 0) -> None:
        left, top, right, foot = map(round, self._at(*box))
        radius = max(min(self._wide(rounding), (min(right - left, foot - top) - 2) // 2), 0)
        self._pen.rounded_rectangle((left, top, right, foot), radius, fill)

    def shape(self, points: Sequence[Point], fill: str) -> None:
        self._pen.polygon(self._at(*(each for point in points for each in point)), fill)

    def line(self, points: Sequence[Point], fill: str, width: float) -> None:
        flat = self._at(*(each for point in points for each in point))
        self._pen.line(flat, fill, self._wide(width))
        for x, y in points:
            self.disc(x, y, width / 2, fill)

    def done(self) -> Image.Image:
        return self._picture.reduce(_FINE)
