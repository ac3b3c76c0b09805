"""Named places: a pin on each, and its name wherever there is room beside it."""

from collections.abc import Iterator, Sequence

from PIL import ImageDraw

from bot.ui.kit.canvas import CHALK, Canvas, Point, lettering
from bot.ui.kit.maps.crowd import LEAST_SIZE, Placed
from bot.ui.kit.maps.frame import Frame
from bot.ui.kit.maps.sketch import Box
from bot.ui.kit.maps.style import NIGHT, PT
from bot.ui.kit.maps.symbols import symbol
from rules.core.maps.view import View
from rules.geometry.squares import Square

_SIZE, _MOST_LETTERS, _PIN = round(10.5 * PT), 20, round(8 * PT)
# Any more would hide the map. The list in words has the rest.
_MOST_LABELS = 14


def _words(name: str, square: Square) -> str:
    """One that the font can't spell goes by its square, as the list has both."""
    text = lettering(name)
    if not any(map(str.isalnum, text)):
        return f"({square.name})"
    return text if len(text) <= _MOST_LETTERS else f"{text[: _MOST_LETTERS - 2].rstrip()}..."


def _box(at: Point, wide: float, tall: float) -> Box:
    return at[0] - wide / 2, at[1] - tall / 2, at[0] + wide / 2, at[1] + tall / 2


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _beside(at: Point, wide: float, frame: Frame) -> Iterator[Box]:
    """Next to the pin, or else clear of a token that stands on it."""
    (left, top), (width, height), tall = frame.corner, frame.size, 14 * PT
    for gap in (_PIN * 0.65, max(frame.cell, LEAST_SIZE) * 0.62):
        for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            x, y = at[0] + dx * (wide / 2 + gap), at[1] + dy * (tall / 2 + gap)
            if top <= y - tall / 2 and y + tall / 2 <= top + height:
                yield _box((min(max(x, left + wide / 2), left + width - wide / 2), y), wide, tall)


def draw_places(canvas: Canvas, view: View, frame: Frame, tokens: Sequence[Placed]) -> None:
    places = sorted((at, spot.name) for at, spot in view.spots if spot.name and frame.has(at))
    busy = [_box(each.at, each.size * 1.1, each.size * 1.2) for each in tokens]
    for at, _ in places:
        canvas.stamp(*frame.in_picture(at), symbol("pin", _PIN))
        busy.append(_box(frame.in_picture(at), _PIN, _PIN))
    pen, written = ImageDraw.Draw(canvas.picture, "RGBA"), 0
    for at, name in places:
        text = _words(name, at)
        tries = _beside(frame.in_picture(at), canvas.width_of(text, _SIZE) + 8 * PT, frame)
        box = next((e for e in tries if not any(_overlap(e, other) for other in busy)), None)
        if box and (written := written + 1) <= _MOST_LABELS:
            pen.rounded_rectangle(box, 5 * PT, f"{NIGHT}c8")
            canvas.write((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, text, CHALK, _SIZE)
            busy.append(box)
