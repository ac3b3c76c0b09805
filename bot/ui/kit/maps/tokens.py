"""A figure's token. Its shape gives its side, and no state is told by colour alone."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageOps

from bot.ui.kit.canvas import CHALK, INK, Canvas, lettering
from bot.ui.kit.maps.sketch import Sketch, opened, ring
from bot.ui.kit.maps.style import NIGHT, PT
from bot.ui.kit.maps.symbols import symbol
from rules.core.character import Side

Shape = Literal["circle", "square", "hexagon", "diamond"]

_FALLEN, _HOLLOW, _GLOW = "#9a9da8", "#262838", "#3dffb0"
_TAG = round(9.5 * PT)


class Look(NamedTuple):
    shape: Shape
    fill: str
    ink: str


LOOKS: dict[Side, Look] = {
    "ally": Look("circle", "#ffd23f", INK),
    "foe": Look("square", "#7d2fc0", CHALK),
    "bystander": Look("hexagon", "#dff3f5", INK),
}


class Piece(NamedTuple):
    look: Look
    label: str = ""
    portrait: bytes | None = None
    is_down: bool = False
    is_awaited: bool = False
    is_unseen: bool = False


def _fill(sketch: Sketch, shape: Shape, radius: float, colour: str, drop: float = 0) -> None:
    if shape == "circle":
        sketch.disc(0, drop, radius, colour)
    elif shape == "square":
        half = radius - 4
        sketch.slab((-half, drop - half, half, drop + half), colour, max(radius - 36, 3))
    else:
        corners = ring(6, radius * 1.1, 0.5) if shape == "hexagon" else ring(4, radius * 1.24)
        sketch.shape([(x, y + drop) for x, y in corners], colour)


@lru_cache(maxsize=48)
def _blank(piece: Piece, size: int) -> Image.Image:
    """With no label or portrait yet."""
    sketch, (shape, fill, _) = Sketch(size, reach=80), piece.look
    if piece.is_awaited:
        _fill(sketch, shape, 65, NIGHT)
        _fill(sketch, shape, 61, _GLOW)
    else:
        _fill(sketch, shape, 52, "#00000055", drop=6)
    _fill(sketch, shape, 51, NIGHT)
    _fill(sketch, shape, 47, CHALK)
    if piece.is_unseen:
        for point in ring(12, 50, 0.5):
            far = 1.1 if shape == "circle" else 50 / max(map(abs, point)) * 0.85
            sketch.line([(0, 0), (point[0] * far * 0.84, point[1] * far * 0.84)], NIGHT, 11)
    _fill(sketch, shape, 41, _HOLLOW if piece.is_unseen else _FALLEN if piece.is_down else fill)
    if piece.is_awaited:
        sketch.shape([(-27, -80), (27, -80), (0, -38)], NIGHT)
        sketch.shape([(-18, -75), (18, -75), (0, -47)], _GLOW)
    return sketch.done()


@lru_cache(maxsize=16)
def _window(shape: Shape, size: int) -> Image.Image:
    sketch = Sketch(size)
    _fill(sketch, shape, 36, CHALK)
    return sketch.done().getchannel("A")


def _face(piece: Piece, size: int) -> Image.Image | None:
    if (portrait := opened(piece.portrait)) is None:
        return None
    mask = _window(piece.look.shape, size)
    fitted = ImageOps.fit(portrait.convert("RGBA"), (round(size * 0.8),) * 2)
    face = Image.new("RGB", mask.size, piece.look.fill)
    face.paste(fitted, ((size - fitted.width) // 2,) * 2, fitted)
    if piece.is_down or piece.is_unseen:
        face = face.convert("L").convert("RGB")
    face.putalpha(mask)
    return face


def draw_token(canvas: Canvas, x: float, y: float, piece: Piece, size: int) -> None:
    canvas.stamp(x, y, _blank(piece._replace(label="", portrait=None), size))
    label = lettering(piece.label)
    if face := _face(piece, size):
        canvas.stamp(x, y, face)
    if piece.is_down:
        canvas.stamp(x + size * 0.36, y - size * 0.4, symbol("down", round(size * 0.5)))
    if face:
        # A group shares a portrait, so it takes the initials to tell them apart.
        half, y = canvas.width_of(label, _TAG) / 2 + 2 * PT, y + size * 0.44
        canvas.rounded_rectangle((x - half, y - 5 * PT, x + half, y + 5 * PT), 4 * PT, NIGHT)
        canvas.write(x, y, label, CHALK, _TAG, bold=True)
        return
    ink = CHALK if piece.is_unseen else INK if piece.is_down else piece.look.ink
    letters = round(size * 0.5)
    if (wide := canvas.width_of(label, letters)) > size * 0.7:
        letters = round(letters * size * 0.7 / wide)
    canvas.write(x, y, label, ink, letters, bold=True)
