"""Draws the nine sections, with lettering large enough for a phone."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from bot.ui.kit.canvas import CHALK, INK, Canvas
from bot.ui.kit.maps.sketch import Sketch
from bot.ui.kit.maps.style import BORDER, PALE, PT, WIDTH
from bot.ui.kit.maps.tokens import LOOKS, Look, Piece, draw_token
from rules.chain_reaction.ground import SECTIONS, Ground, Terrain

_RIM, _EDGE, _GUTTER = round(3 * PT), round(22 * PT), round(1.2 * PT)
_CELL, _LETTERS = (WIDTH - 2 * _RIM) // 3, round(13 * PT)
# The most that fit, with how many to a row and their size.
_CROWDS = ((6, 3, round(33 * PT)), (12, 4, round(25 * PT)))
_GROUNDS = {"clear": "#dde8b4", "hill": "#e8d9a8", "woods": "#a9d097", "wooded hill": "#c3cf92"}
_LOOKS = {
    "company": LOOKS["ally"],
    "enemy": LOOKS["foe"],
    "bystander": LOOKS["bystander"],
    "red": Look("diamond", "#c62828", CHALK),
    "white": Look("diamond", CHALK, INK),
    "blue": Look("diamond", "#1559c0", CHALK),
    "more": Look("square", "#555a68", CHALK),
}
_TREES = ((-36, 4), (33, 0), (-12, 12), (14, 22), (-30, 34), (36, 36), (-3, 41))
# Each one's middle, half its width, its height and its colour.
_HILLS = ((14, 33, 44, "#d4b877"), (-6, 41, 60, "#c19c58"), (-4, 38, 22, "#b08a47"))
_TUFTS = ((-32, -8), (24, -14), (-6, 12), (34, 22), (-28, 34), (10, 40))


class Token(NamedTuple):
    # A side, or a PEF's colour.
    kind: str
    label: str


def _scenery(terrain: Terrain) -> Image.Image:
    sketch = Sketch(_CELL - 2 * _GUTTER)
    sketch.slab((-50, -50, 50, 50), _GROUNDS[terrain], 5)
    if "hill" in terrain:
        for x, half, tall, colour in _HILLS:
            slope = [(n / 16, (1 + math.cos(math.pi * n / 16)) / 2) for n in range(-16, 17)]
            sketch.shape([(x + half * a, 44 - tall * b**0.8) for a, b in slope], colour)
    if "wood" in terrain:
        for x, y in _TREES:
            sketch.slab((x - 1.5, y, x + 1.5, y + 5), "#6b4420")
            sketch.shape([(x - 10, y + 1), (x + 10, y + 1), (x, y - 17)], "#3b7d4a")
            sketch.shape([(x - 7.5, y - 8), (x + 7.5, y - 8), (x, y - 23)], "#4c9459")
    if terrain == "clear":
        for x, y in _TUFTS:
            sketch.line(
                [(x - 3, y - 3), (x, y), (x, y - 4.5), (x, y), (x + 3, y - 3)], "#aec07a", 1
            )
    return sketch.done()


def _tokens(canvas: Canvas, x: float, y: float, here: list[Token]) -> None:
    """In rows around the point."""
    most, in_a_row, size = next((e for e in _CROWDS if len(here) <= e[0]), _CROWDS[-1])
    if len(here) > most:
        here = [*here[: most - 1], Token("more", f"+{len(here) - most + 1}")]
    rows = [here[start : start + in_a_row] for start in range(0, len(here), in_a_row)]
    for down, row in enumerate(rows):
        for across, token in enumerate(row):
            piece = Piece(_LOOKS[token.kind], token.label)
            dx, dy = across - (len(row) - 1) / 2, down - (len(rows) - 1) / 2
            draw_token(canvas, x + dx * size * 1.2, y + dy * size * 1.3, piece, size)


def draw_map(ground: Ground, tokens: Mapping[int, Sequence[Token]]) -> bytes:
    canvas = Canvas(WIDTH, 3 * _CELL + 2 * _EDGE, BORDER)
    canvas.write(WIDTH / 2, _EDGE / 2, "North", PALE, _LETTERS)
    canvas.write(WIDTH / 2, 3 * _CELL + 1.5 * _EDGE, "South: the way in", PALE, _LETTERS)
    scenery = {each: _scenery(each) for each in set(ground)}
    for section, terrain in zip(SECTIONS, ground, strict=True):
        row, column = divmod(section - 1, 3)
        left, top = _RIM + column * _CELL, _EDGE + row * _CELL
        x, y, line = left + _CELL / 2, top + _CELL / 2, top + 22 * PT
        canvas.stamp(x, y, scenery[terrain])
        canvas.write(left + 8 * PT, line, str(section), INK, round(21 * PT), "ls", bold=True)
        canvas.write(left + 25 * PT, line, terrain, INK, _LETTERS, "ls")
        _tokens(canvas, x, y + 12 * PT, list(tokens.get(section, ())))
    return canvas.webp()
