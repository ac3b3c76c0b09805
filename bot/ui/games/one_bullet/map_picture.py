"""Draws the squares in play, with lettering large enough for a phone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.ui.kit.canvas import CHALK, INK, Canvas
from bot.ui.kit.maps.tokens import LOOKS, Piece, draw_token
from rules.core.character import Side
from rules.one_bullet import ground
from rules.one_bullet.ground import Spot

_CELL, _EDGE, _TOKEN = 64, 48, 54
_LINE = "#a9b08c"
_GROUND, _WALL, _DANGER = "#e3ebc0", "#8a6a3b", "#c62828"
_CLOUDS = {"smoke": "#b9bcc2", "gas": "#8fdc6a"}
# How much of its square each kind of cover fills, from the bottom.
_WALLS = {"none": 0, "low": 0.35, "high": 0.7, "full": 1}


@dataclass
class Cell:
    spot: Spot | None = None
    cloud: str = ""
    # Under a charge, or the beam of one.
    mined: bool = False
    # Each figure's number, its side, and whether it has fallen.
    figures: list[tuple[int, Side, bool]] = field(default_factory=list)


def _draw_cell(canvas: Canvas, left: int, top: int, cell: Cell) -> None:
    """Shapes tell things apart, as well as colours."""
    right, foot, x, y = left + _CELL, top + _CELL, left + _CELL / 2, top + _CELL / 2
    canvas.rectangle((left, top, right, foot), _CLOUDS.get(cell.cloud, _GROUND), _LINE)
    if cell.spot and cell.spot.cover != "none":
        canvas.rectangle((left, foot - _CELL * _WALLS[cell.spot.cover], right, foot), _WALL)
    if cell.cloud:
        canvas.write(right - 12, top + 12, cell.cloud[0], INK, 22)
    if cell.mined:
        canvas.line((left, top, right, foot), _DANGER, 4)
        canvas.line((left, foot, right, top), _DANGER, 4)
    if cell.figures:
        (first, side, is_down), others = cell.figures[0], "+" * (len(cell.figures) > 1)
        draw_token(canvas, x, y, Piece(LOOKS[side], f"{first}{others}", is_down=is_down), _TOKEN)
    if cell.spot and cell.spot.height:
        canvas.regular_polygon((left + 12, top + 14, 12), 3, fill=INK, outline=CHALK)


def draw_map(cells: Mapping[str, Cell]) -> bytes:
    """Every column, and the rows as far as one past the last with anything in it."""
    last = max((ground.coordinates(square)[1] for square in cells), default=0)
    columns, rows = len(ground.COLUMNS), min(last + 2, ground.ROWS)
    canvas = Canvas(_EDGE + columns * _CELL + 1, _EDGE + rows * _CELL + 1)
    for x, letter in enumerate(ground.COLUMNS):
        canvas.write(_EDGE + (x + 0.5) * _CELL, _EDGE / 2, letter, CHALK, 30)
    for y in range(rows):
        canvas.write(_EDGE / 2, _EDGE + (y + 0.5) * _CELL, str(y + 1), CHALK, 30)
        for x in range(columns):
            cell = cells.get(ground.square_at(x, y), Cell())
            _draw_cell(canvas, _EDGE + x * _CELL, _EDGE + y * _CELL, cell)
    return canvas.png()
