"""What the maps and charts share: dark paper, the built-in font, and a file at the end."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

PAPER, CHALK, INK = "#2b2d31", "#ffffff", "#1b1b1b"
MOST_BYTES = 500_000

Point = tuple[float, float]

# Pillow's lines are jagged, so they are drawn this many times too large.
_FINE = 2
_PLAIN = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "“": '"', "”": '"', "\u2013": "-", "—": "-", "ß": "ss"}
    | dict(zip("øØłŁđĐ\u0131", "oOlLdDi", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe"}
)


def lettering(text: str) -> str:
    """What the font can show of someone's words, on one line. It has no accents."""
    plain = unicodedata.normalize("NFKD", text).translate(_PLAIN)
    return " ".join("".join(e for e in plain if " " <= e <= "~" or e.isspace()).split())


class Canvas(ImageDraw.ImageDraw):
    def __init__(self, width: int, height: int, paper: str = PAPER) -> None:
        self.picture = Image.new("RGB", (width, height), paper)
        super().__init__(self.picture)
        self.font_of = cache(ImageFont.load_default)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        ink: str,
        size: float,
        anchor: str = "mm",
        bold: bool = False,
    ) -> None:
        """Centred on the point, unless given another of Pillow's anchors."""
        weight = max(round(size / 36), 1) * bold
        self.text((x, y), text, ink, self.font_of(size), anchor, stroke_width=weight)

    def width_of(self, text: str, size: float) -> float:
        return self.textlength(text, self.font_of(size))

    def stamp(self, x: float, y: float, sprite: Image.Image) -> None:
        """Centred on the point."""
        corner = round(x - sprite.width / 2), round(y - sprite.height / 2)
        self.picture.paste(sprite, corner, sprite)

    def strokes(self, paths: Sequence[Sequence[Point]], *pens: tuple[str, float]) -> None:
        """Smooth lines with round ends, gone over with each colour and width in turn."""
        if not paths:
            return
        xs, ys = zip(*(point for path in paths for point in path), strict=True)
        spare = max(width for _, width in pens)
        left, top = max(int(min(xs) - spare), 0), max(int(min(ys) - spare), 0)
        right = min(int(max(xs) + spare) + 1, self.picture.width)
        foot = min(int(max(ys) + spare) + 1, self.picture.height)
        if left >= right or top >= foot:
            return
        fine = [
            [(round((x - left) * _FINE), round((y - top) * _FINE)) for x, y in e] for e in paths
        ]
        joints = {point for path in fine for point in path}
        for colour, width in pens:
            mask = Image.new("L", ((right - left) * _FINE, (foot - top) * _FINE))
            pen, half = ImageDraw.Draw(mask), round(width * _FINE / 2)
            for path in fine:
                pen.line(path, 255, 2 * half + 1)
            for x, y in joints:
                pen.ellipse((x - half, y - half, x + half, y + half), 255)
            self.picture.paste(colour, (left, top), mask.reduce(_FINE))

    def png(self) -> bytes:
        self.picture.save(file := BytesIO(), "PNG")
        return file.getvalue()

    def webp(self) -> bytes:
        """For what may hold a photograph. Only one that is all noise needs a second try."""
        for quality in (82, 40, 0):
            self.picture.save(file := BytesIO(), "WEBP", quality=quality, method=0)
            if file.tell() < MOST_BYTES:
                break
        return file.getvalue()
