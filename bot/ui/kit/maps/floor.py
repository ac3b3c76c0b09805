"""The ground, what lies on it, and the fog over it."""

from collections.abc import Iterator
from itertools import groupby

from PIL import Image, ImageDraw, ImageFilter

from bot.ui.kit.canvas import CHALK, INK, Canvas
from bot.ui.kit.maps.frame import Frame
from bot.ui.kit.maps.sketch import opened
from bot.ui.kit.maps.style import GROUT, NIGHT, PT, TILES
from bot.ui.kit.maps.symbols import name_for, symbol
from rules.core.maps.view import View
from rules.geometry.squares import Square
from rules.geometry.walls import edge_between

# How much of the night lies over a square, out of 255.
DIMMED = 118
# The fog's edges are softened at this many points to a square.
_SOFT = 5


def _unknown(view: View, frame: Frame) -> Iterator[tuple[int, int, int]]:
    """Each run of them: its row, its first column and the one after its last.

    A rim of squares around the frame is included, as a pixel may lie partly there.
    """
    xs = range(max(frame.xs.start - 1, 0), min(frame.xs.stop + 1, view.width))
    for y in range(max(frame.ys.start - 1, 0), min(frame.ys.stop + 1, view.height)):
        for is_known, run in groupby((Square(x, y) for x in xs), lambda e: e.is_in(view.known)):
            if not is_known:
                squares = list(run)
                yield y, squares[0].x, squares[-1].x + 1


def _scenery(view: View, frame: Frame, source: Image.Image) -> Image.Image:
    """The unknown is blacked out before scaling, which would smear it into the known."""
    width, height = source.size

    def pixels(left: int, top: int, right: int, foot: int) -> tuple[int, int, int, int]:
        """All that have any part in those squares."""
        across, down = -(-right * width // view.width), -(-foot * height // view.height)
        return left * width // view.width, top * height // view.height, across, down

    x, y, *_ = cut = pixels(frame.xs.start, frame.ys.start, frame.xs.stop, frame.ys.stop)
    part = source.crop(cut)
    if part.mode != "RGB":
        part = Image.alpha_composite(Image.new("RGBA", part.size, TILES[0]), part).convert("RGB")
    for row, first, after in _unknown(view, frame):
        left, top, right, foot = pixels(first, row, after, row + 1)
        part.paste(NIGHT, (left - x, top - y, right - x, foot - y))
    west, east = (each * width / view.width - x for each in (frame.xs.start, frame.xs.stop))
    north, south = (each * height / view.height - y for each in (frame.ys.start, frame.ys.stop))
    return part.resize(frame.size, Image.Resampling.BILINEAR, (west, north, east, south))


def _tiles(frame: Frame) -> Image.Image:
    tiles = Image.new("RGB", (len(frame.xs), len(frame.ys)), TILES[0])
    odd = [(x, y) for x in frame.xs for y in frame.ys if (x + y) % 2]
    ImageDraw.Draw(tiles).point([(x - frame.xs[0], y - frame.ys[0]) for x, y in odd], TILES[1])
    return tiles.resize(frame.size, Image.Resampling.NEAREST)


def _grid(canvas: Canvas, frame: Frame, on_scenery: bool) -> None:
    """On scenery it is light beside dark, so that one of them shows."""
    pen, (width, height) = ImageDraw.Draw(canvas.picture, "RGBA"), frame.size
    thick = 2 if frame.cell > 10 * PT else 1
    inks = [f"{NIGHT}50", f"{CHALK}30"] if on_scenery else [f"{GROUT}30"]
    for number, ink in enumerate(inks):
        for x in range(number * thick - 1, width, frame.cell):
            pen.rectangle((x, 0, x + thick - 1, height), ink)
        for y in range(number * thick - 1, height, frame.cell):
            pen.rectangle((0, y, width, y + thick - 1), ink)


def _heights(canvas: Canvas, view: View, frame: Frame) -> None:
    """Higher is paler, with a line where it drops."""
    heights = {at: spot.height for at, spot in view.spots if spot.height and frame.has(at)}
    pen = ImageDraw.Draw(canvas.picture, "RGBA")
    for at, height in heights.items():
        left, top, right, foot = frame.box(at)
        pen.rectangle((left, top, right - 1, foot - 1), (255, 255, 255, min(70 + 30 * height, 170)))
    drops = (
        frame.line(edge_between(at, beside))
        for at, height in heights.items()
        for beside in at.around()[:4]
        if heights.get(beside, 0) < height
    )
    canvas.strokes([*filter(None, drops)], ("#9a8355", max(frame.cell / 16, 2)))


def _height_marks(canvas: Canvas, view: View, frame: Frame) -> None:
    """In the first corner of each level patch."""
    heights = {at: spot.height for at, spot in view.spots if spot.height and frame.has(at)}
    size = min(round(9 * PT), frame.cell)
    for at, height in heights.items():
        if height not in (heights.get(Square(at.x - 1, at.y)), heights.get(Square(at.x, at.y - 1))):
            left, top, _, _ = frame.box(at)
            x, y = left + size * 0.7, top + size * 0.7
            canvas.stamp(x, y, symbol("height", size))
            if frame.cell >= 18 * PT:
                font = canvas.font_of(round(10 * PT))
                where = x + size * 0.55, y
                canvas.text(where, str(height), INK, font, "lm", stroke_width=2, stroke_fill=CHALK)


def _fog(canvas: Canvas, view: View, frame: Frame) -> None:
    def night(square: Square) -> int:
        if square.is_in(view.known):
            return 0 if square.is_in(view.in_sight) else DIMMED
        return 255

    levels = bytes(night(Square(x, y)) for y in frame.ys for x in frame.xs)
    if not any(levels):
        return
    squares = Image.frombytes("L", (len(frame.xs), len(frame.ys)), levels)
    soft = squares.resize((squares.width * _SOFT, squares.height * _SOFT), Image.Resampling.NEAREST)
    mask = soft.filter(ImageFilter.BoxBlur(1)).resize(frame.size, Image.Resampling.BILINEAR)
    for row, first, after in _unknown(view, frame):
        start, end = frame.box(Square(first, row)), frame.box(Square(after - 1, row))
        mask.paste(255, (*start[:2], *end[2:]))
    canvas.picture.paste(NIGHT, mask=mask)


def draw_floor(canvas: Canvas, view: View, frame: Frame, picture: bytes | None) -> None:
    source = opened(picture)
    canvas.picture.paste(_scenery(view, frame, source) if source else _tiles(frame))
    _grid(canvas, frame, on_scenery=source is not None)
    _heights(canvas, view, frame)
    # Scenery has its own furniture, which should still show.
    size = round(frame.cell * (0.7 if source else 1))
    for at, spot in view.spots:
        if spot.cover != "none" and frame.has(at):
            canvas.stamp(*frame.centre(at), symbol(spot.cover, size))
    _height_marks(canvas, view, frame)
    hazards = {(name_for(each), each.square) for each in view.hazards if frame.has(each.square)}
    for name, at in sorted(hazards, reverse=True):
        canvas.stamp(*frame.centre(at), symbol(name, frame.cell))
    _fog(canvas, view, frame)
