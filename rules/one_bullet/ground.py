"""The battlefield: a grid of squares such as D4, some of them named places with cover."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from rules.core.maps.state import SquareName
from rules.core.marks import GameText
from rules.core.model import Value
from rules.data_files import load
from rules.geometry import squares
from rules.one_bullet.gear import Band
from rules.one_bullet.sheet import Name

COLUMNS, ROWS = "ABCDEFGHIJKL", 24
STRIDE, SQUARE_YARDS = 5, 2
# For someone who drags or carries another.
LADEN_STRIDE = 3
# How far someone sees in the dark, without a light and with one.
UNLIT_YARDS, LIT_YARDS = 4, 20
MOST_SPOTS, MOST_BARRIER, MOST_HEIGHT = 16, 20, 9
# The furthest square of each band.
BAND_ENDS: dict[Band, int] = {"close": 2, "medium": 7, "long": 14}
_SQUARE = r"^[A-L]([1-9]|1[0-9]|2[0-4])$"
_NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

Square = Annotated[GameText, Field(pattern=_SQUARE)]
# On the grid or on a map.
AnySquare = Square | SquareName
# Low hides torso and legs, high hides every part, and full can only be shot through.
Cover = Literal["none", "low", "high", "full"]
Axis = Literal["across", "along"]
USUAL_BARRIER: dict[Cover, int] = {"none": 0, "low": 2, "high": 2, "full": 1}


class Spot(Value):
    name: Name
    cover: Cover = "none"
    # What a shot through the cover loses.
    dice: int = Field(default=0, ge=0, le=MOST_BARRIER)
    height: int = Field(default=0, ge=0, le=MOST_HEIGHT)


class Layout(Value):
    name: str
    blurb: str
    # Where each side starts.
    players: tuple[Square, ...]
    npcs: tuple[Square, ...]
    spots: dict[Square, Spot]


LAYOUTS = load("one_bullet", "layouts", dict[str, Layout])
SQUARES = tuple(f"{column}{row}" for row in range(1, ROWS + 1) for column in COLUMNS)
FIRST_LAYOUT = next(iter(LAYOUTS))


def is_square(text: str) -> bool:
    return bool(re.fullmatch(_SQUARE, text))


def coordinates(square: str) -> tuple[int, int]:
    return squares.Square.named(square)


def square_at(x: int, y: int) -> str:
    return squares.Square(x, y).name


def _offset(start: str, end: str) -> tuple[int, int]:
    (x, y), (to_x, to_y) = coordinates(start), coordinates(end)
    return to_x - x, to_y - y


# A big fight asks for the same few a hundred thousand times in a round.
@lru_cache(maxsize=4096)
def distance(start: str, end: str) -> int:
    """A diagonal step counts as one."""
    return max(map(abs, _offset(start, end)))


def band_of(apart: float) -> Band:
    return next((band for band, end in BAND_ENDS.items() if apart <= end), "very long")


def path(start: str, end: str) -> list[str]:
    """The squares entered on a straight run."""
    (x, y), (across, along), steps = coordinates(start), _offset(start, end), distance(start, end)
    return [
        square_at(x + round(across * step / steps), y + round(along * step / steps))
        for step in range(1, steps + 1)
    ]


def nearest_edge(square: str) -> str:
    """Of the grid. A tie goes to the ends, where the sides start."""
    x, y = coordinates(square)
    edges = ((x, 0), (x, ROWS - 1), (0, y), (len(COLUMNS) - 1, y))
    return min((square_at(*each) for each in edges), key=lambda each: distance(square, each))


def in_cone(start: str, facing: str, square: str) -> bool:
    """Within 45° of the line from `start` to `facing`."""
    (x, y), (to_x, to_y) = _offset(start, facing), _offset(start, square)
    return x * to_x + y * to_y >= abs(x * to_y - y * to_x)


def in_beam(mine: str, axis: Axis, reach: int, square: str) -> bool:
    across, along = _offset(mine, square)
    return distance(mine, square) <= reach and not (along if axis == "across" else across)


def _named(points: list[tuple[int, int]]) -> list[str]:
    return [square_at(*e) for e in points if min(e) >= 0 and max(e) < squares.MOST_SIDE]


def block(centre: str, reach: int) -> list[str]:
    """Some may be off the battlefield."""
    (x, y), offsets = coordinates(centre), range(-reach, reach + 1)
    return _named([(x + across, y + along) for along in offsets for across in offsets])


def bounces(square: str, d8: int) -> list[str]:
    """The next square in that direction, and then where a bounce would take it instead."""
    (x, y), (across, along) = coordinates(square), _NEIGHBOURS[d8 - 1]
    return _named([(x + across * a, y + along * b) for b in (1, -1) for a in (1, -1)])
