"""Draws the nine sections, with lettering large enough for a phone."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rules.chain_reaction.ground import SECTIONS, Ground

_CELL, _EDGE, _TOKEN, _TOKENS_TOP = 250, 50, 78, 86
_SIDE = 3 * _CELL
_IN_A_ROW, _MOST_TOKENS = 3, 6
_PAPER, _CHALK, _INK, _TREE, _SLOPE = "#2b2d31", "#ffffff", "#1b1b1b", "#2f7040", "#b08a4f"
_GROUNDS = {"clear": "#e3ebc0", "hill": "#e6c88f", "woods": "#9ccb90", "wooded hill": "#b7bd78"}
# Each kind's fill and lettering.
_PAINTS = {
    "company": ("#ffd23f", _INK),
    "enemy": ("#6a2c91", _CHALK),
    "red": ("#c62828", _CHALK),
    "white": (_CHALK, _INK),
    "blue": ("#1559c0", _CHALK),
    "more": ("#cccccc", _INK),
}


class Token(NamedTuple):
    # A side, or a PEF's colour.
    kind: str
    label: str


def _scenery(canvas: ImageDraw.ImageDraw, left: int, top: int, terrain: str) -> None:
    foot = top + _CELL - 6
    if "hill" in terrain:
        canvas.chord((left + 20, foot - 60, left + _CELL - 20, foot + 60), 180, 360, _SLOPE)
    if "wood" in terrain:
        for middle in (left + 55, left + 125, left + 195):
            canvas.polygon([(middle - 26, foot), (middle + 26, foot), (middle, foot - 70)], _TREE)


def _token(canvas: ImageDraw.ImageDraw, x: float, y: float, token: Token) -> None:
    """Shapes and letters tell them apart, as well as colours."""
    (fill, ink), half = _PAINTS[token.kind], _TOKEN / 2 - 4
    box = (x - half, y - half, x + half, y + half)
    if token.kind == "company":
        canvas.ellipse(box, fill, _INK, 3)
    elif token.kind in ("enemy", "more"):
        canvas.rectangle(box, fill, _CHALK, 3)
    else:
        canvas.regular_polygon((x, y, half + 5), 6, fill=fill, outline=_INK, width=3)
    size = 40 if len(token.label) < 3 else 30
    canvas.text((x, y), token.label, ink, ImageFont.load_default(size), anchor="mm")


def draw_map(ground: Ground, tokens: Mapping[int, Sequence[Token]]) -> bytes:
    image = Image.new("RGB", (_SIDE, _SIDE + 2 * _EDGE), _PAPER)
    canvas, font = ImageDraw.Draw(image), ImageFont.load_default(34)
    canvas.text((_SIDE / 2, _EDGE / 2), "North", _CHALK, font, anchor="mm")
    canvas.text((_SIDE / 2, _SIDE + 1.5 * _EDGE), "South: the way in", _CHALK, font, anchor="mm")
    for section, terrain in zip(SECTIONS, ground, strict=True):
        row, column = divmod(section - 1, 3)
        left, top = column * _CELL, _EDGE + row * _CELL
        canvas.rectangle((left, top, left + _CELL, top + _CELL), _GROUNDS[terrain], _PAPER, 3)
        _scenery(canvas, left, top, terrain)
        canvas.text((left + 12, top + 54), str(section), _INK, ImageFont.load_default(56), "ls")
        canvas.text((left + 54, top + 54), terrain, _INK, font, "ls")
        here = list(tokens.get(section, ()))
        if len(here) > _MOST_TOKENS:
            here[_MOST_TOKENS - 1 :] = [Token("more", f"+{len(here) - _MOST_TOKENS + 1}")]
        for index, token in enumerate(here):
            down, across = divmod(index, _IN_A_ROW)
            x, y = (
                left + _CELL / 2 + (across - 1) * _TOKEN,
                top + _TOKENS_TOP + (down + 0.4) * _TOKEN,
            )
            _token(canvas, x, y, token)
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
