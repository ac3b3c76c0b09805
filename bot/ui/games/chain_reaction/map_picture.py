"""Draws the nine sections, with lettering large enough for a phone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.ui.kit.canvas import CHALK, INK, PAPER, Canvas
from rules.chain_reaction.ground import SECTIONS, Ground

_CELL, _EDGE, _TOKEN, _TOKENS_TOP, _LETTERS = 250, 50, 78, 86, 34
_SIDE = 3 * _CELL
_IN_A_ROW, _MOST_TOKENS = 3, 6
_TREE, _SLOPE = "#2f7040", "#b08a4f"
_GROUNDS = {"clear": "#e3ebc0", "hill": "#e6c88f", "woods": "#9ccb90", "wooded hill": "#b7bd78"}
# Each kind's fill and lettering.
_PAINTS = {
    "company": ("#ffd23f", INK),
    "enemy": ("#6a2c91", CHALK),
    "bystander": (CHALK, INK),
    "red": ("#c62828", CHALK),
    "white": (CHALK, INK),
    "blue": ("#1559c0", CHALK),
    "more": ("#cccccc", INK),
}


class Token(NamedTuple):
    # A side, or a PEF's colour.
    kind: str
    label: str


def _scenery(canvas: Canvas, left: int, top: int, terrain: str) -> None:
    foot = top + _CELL - 6
    if "hill" in terrain:
        canvas.chord((left + 20, foot - 60, left + _CELL - 20, foot + 60), 180, 360, _SLOPE)
    if "wood" in terrain:
        for middle in (left + 55, left + 125, left + 195):
            canvas.polygon([(middle - 26, foot), (middle + 26, foot), (middle, foot - 70)], _TREE)


def _token(canvas: Canvas, x: float, y: float, token: Token) -> None:
    """Shapes and letters tell them apart, as well as colours."""
    (fill, ink), half = _PAINTS[token.kind], _TOKEN / 2 - 4
    box = (x - half, y - half, x + half, y + half)
    if token.kind == "company":
        canvas.ellipse(box, fill, INK, 3)
    elif token.kind == "bystander":
        canvas.polygon(
            [(x, y - half - 4), (x + half + 4, y), (x, y + half + 4), (x - half - 4, y)], fill
        )
    elif token.kind in ("enemy", "more"):
        canvas.rectangle(box, fill, CHALK, 3)
    else:
        canvas.regular_polygon((x, y, half + 5), 6, fill=fill, outline=INK, width=3)
    size = 40 if len(token.label) < 3 else 30
    canvas.write(x, y, token.label, ink, size)


def draw_map(ground: Ground, tokens: Mapping[int, Sequence[Token]]) -> bytes:
    canvas = Canvas(_SIDE, _SIDE + 2 * _EDGE)
    canvas.write(_SIDE / 2, _EDGE / 2, "North", CHALK, _LETTERS)
    canvas.write(_SIDE / 2, _SIDE + 1.5 * _EDGE, "South: the way in", CHALK, _LETTERS)
    for section, terrain in zip(SECTIONS, ground, strict=True):
        row, column = divmod(section - 1, 3)
        left, top = column * _CELL, _EDGE + row * _CELL
        canvas.rectangle((left, top, left + _CELL, top + _CELL), _GROUNDS[terrain], PAPER, 3)
        _scenery(canvas, left, top, terrain)
        canvas.write(left + 12, top + 54, str(section), INK, 56, "ls")
        canvas.write(left + 54, top + 54, terrain, INK, _LETTERS, "ls")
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
    return canvas.png()
