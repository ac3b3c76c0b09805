"""The key under a map. It explains only what the picture has."""

from collections.abc import Callable, Iterator
from functools import partial

from PIL import Image

from bot.ui.kit.canvas import Canvas, lettering
from bot.ui.kit.maps.arrows import Arrow, draw_arrows
from bot.ui.kit.maps.floor import DIMMED
from bot.ui.kit.maps.frame import Frame
from bot.ui.kit.maps.style import BORDER, NIGHT, PALE, PT, SMALL_PRINT, TILES, WIDTH
from bot.ui.kit.maps.symbols import name_for, symbol
from bot.ui.kit.maps.tokens import LOOKS, Piece, draw_token
from bot.ui.kit.maps.walls import draw_doors
from rules.core.maps.state import DoorState
from rules.core.maps.view import View
from rules.geometry.squares import from_bits

# Draws a sample, centred on a point.
Sample = Callable[[Canvas, float, float], None]

_SAMPLE, _ROW, _GAP = round(13 * PT), round(19 * PT), round(8 * PT)
_MOST_HAZARDS, _MOST_LETTERS = 4, 16
_DOORS: dict[DoorState, str] = {"shut": "door", "open": "open door", "locked": "locked"}


def _sprite(sprite: Image.Image) -> Sample:
    return lambda canvas, x, y: canvas.stamp(x, y, sprite)


def _arrow(kind: str, canvas: Canvas, x: float, y: float) -> None:
    draw_arrows(canvas, [Arrow(kind, (x - 8 * PT, y), (x + 7 * PT, y))])


def _door(state: DoorState, canvas: Canvas, x: float, y: float) -> None:
    y += 3 * PT * (state == "open")
    draw_doors(canvas, [(((x - 8 * PT, y), (x + 8 * PT, y)), state)], 18 * PT)


def _for_figures(view: View) -> Iterator[tuple[str, Sample]]:
    for side, look in LOOKS.items():
        if any(each.side == side for each in view.tokens):
            yield side, partial(draw_token, piece=Piece(look), size=_SAMPLE)
    if any(each.is_awaited for each in view.tokens):
        awaited = Piece(LOOKS["ally"], is_awaited=True)
        yield "to act", partial(draw_token, piece=awaited, size=round(11 * PT))
    if any(each.is_down for each in view.tokens):
        yield "down", _sprite(symbol("down", _SAMPLE))
    if any(each.is_unseen for each in view.tokens):
        yield "unseen", partial(draw_token, piece=Piece(LOOKS["foe"], is_unseen=True), size=_SAMPLE)
    for kind in sorted({each.kind for each in view.arrows}, reverse=True):
        yield kind, partial(_arrow, kind)


def _for_ground(view: View, frame: Frame) -> Iterator[tuple[str, Sample]]:
    states = {state for ends, state in view.doors if frame.line(ends)}
    yield from ((word, partial(_door, each)) for each, word in _DOORS.items() if each in states)
    spots = [spot for at, spot in view.spots if frame.has(at)]
    for level in ("low", "high", "full"):
        if any(each.cover == level for each in spots):
            yield f"{level} cover", _sprite(symbol(level, round(15 * PT)))
    if any(each.height for each in spots):
        yield "height", _sprite(symbol("height", _SAMPLE))
    hazards = {(each.name, name_for(each)) for each in view.hazards if frame.has(each.square)}
    for name, look_of_it in sorted(hazards)[:_MOST_HAZARDS]:
        yield lettering(name)[:_MOST_LETTERS], _sprite(symbol(look_of_it, _SAMPLE))
    if any(map(frame.has, from_bits(view.known & ~view.in_sight & ~view.solid))):
        lit, dark = (Image.new("RGBA", (_SAMPLE, _SAMPLE), each) for each in (TILES[0], NIGHT))
        yield "out of sight", _sprite(Image.blend(lit, dark, DIMMED / 255))


def key_for(view: View, frame: Frame) -> Image.Image:
    entries = [*_for_figures(view), *_for_ground(view, frame)]
    canvas = Canvas(WIDTH, _ROW * len(entries) + _GAP, BORDER)
    x, rows = float(WIDTH), 0
    for word, sample in entries:
        wide = _ROW + canvas.width_of(word, SMALL_PRINT)
        if x + wide > WIDTH - _GAP:
            x, rows = _GAP, rows + 1
        y = (rows - 0.5) * _ROW
        sample(canvas, x + 8 * PT, y)
        canvas.write(x + _ROW, y, word, PALE, SMALL_PRINT, "lm")
        x += wide + _GAP
    return canvas.picture.crop((0, 0, WIDTH, rows * _ROW + _GAP // 3))
