"""Reads a Universal VTT export. Its lengths are in squares, from an origin of its own."""

import math
import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from rules.core.maps.state import MOST_WALLS, Door, Floor, require_within_limits
from rules.geometry import walls
from rules.geometry.squares import MOST_SIDE, UNIT, Point
from rules.geometry.walls import Wall
from rules.refusal import Refusal
from rules.text import quoted

# A cropped export has the whole map's walls, so this is far above `MOST_WALLS`.
MOST_POINTS = 200_000
# In hundredths of a square: how near a grid line is on it, and the shortest wall worth keeping.
_SNAP, _TINY = 2, 5
_AGAIN = "Export it again as Universal VTT."

_Length = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Point(BaseModel):
    x: _Length
    y: _Length


class _Resolution(BaseModel):
    map_size: _Point
    map_origin: _Point = _Point(x=0, y=0)


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


@dataclass(frozen=True)
class Export:
    floor: Floor
    # As it came, or empty.
    picture: bytes
    # How many squares the picture covers, across and down. The last of each may be a part of one.
    extent: tuple[float, float]
    doors_cropped_out: int


def _parsed(text: str) -> _File:
    if text.count('"x"') > MOST_POINTS:
        raise Refusal(
            f"That map has far more than {MOST_WALLS:,} wall segments, which is the most. "
            "Take out some furniture's, or split the map."
        )
    try:
        return _File.model_validate_json(text.strip().strip("`").removeprefix("json"))
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
    if first["type"] == "json_invalid":
        where = "".join(re.findall(r" at line \d+ column \d+", first["msg"]))
        raise Refusal(f"That file's JSON breaks off or goes wrong{where}. {_AGAIN}")
    if first["loc"] in ((), ("resolution",)):
        raise Refusal(
            "That is JSON, but has no “resolution”, so it is not a Universal VTT export. "
            "In your map maker, export one: a .dd2vtt, .uvtt or .df2vtt file."
        )
    fault = "is missing" if first["type"] == "missing" else "has a value that doesn't belong there"
    raise Refusal(f"In that file, {quoted('.'.join(map(str, first['loc'])))} {fault}. {_AGAIN}")


def _on_the_map(point: _Point, origin: _Point) -> Point:
    """What is nearly on a grid line is put on it, or sight would slip through the corners."""

    def snapped(squares: float) -> int:
        exact, line = round(squares * UNIT), round(squares) * UNIT
        return line if abs(exact - line) <= _SNAP else exact

    return snapped(point.x - origin.x), snapped(point.y - origin.y)


def _joined(points: list[Point]) -> Iterator[Wall]:
    """A tiny segment becomes part of the next. Dropping it would leave a chink."""
    kept = points[:1]
    for point in points[1:-1]:
        if math.dist(kept[-1], point) >= _TINY:
            kept.append(point)
    return ((*start, *end) for start, end in pairwise([*kept, *points[-1:]]))


def _clipped(wall: Wall, width: int, height: int) -> Wall | None:
    """The part that is on the map, by Liang and Barsky's method."""
    ax, ay, bx, by = wall
    first, last = 0.0, 1.0
    for start, run, most in ((ax, bx - ax, width * UNIT), (ay, by - ay, height * UNIT)):
        if run:
            enters, leaves = sorted((-start / run, (most - start) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= most:
            return None
    one, other = sorted(
        (round(ax + (bx - ax) * part), round(ay + (by - ay) * part)) for part in (first, last)
    )
    return (*one, *other) if first < last and one != other else None


def _eased(every: list[Wall], doors: list[Door]) -> tuple[list[Wall], list[Door]]:
    """Widens each door by a hair where its post is level with the squares' centres.

    A line that touches a wall is blocked, so nobody could look or walk straight through it.
    """
    moved: dict[tuple[Point, Point], Point] = {}
    wider = []
    for door in doors:
        ends = [door.ends[:2], door.ends[2:]]
        for number, (x, y) in enumerate(ends.copy()):
            way = dx, dy = _heading(ends[1 - number], (x, y))
            if not (dx and dy) and (x if dx else y) % UNIT == UNIT // 2:
                ends[number] = moved[(x, y), way] = x + dx, y + dy
        wider.append(Door(ends=(*ends[0], *ends[1]), state=door.state))

    def end(own: Point, other: Point) -> Point:
        return moved.get((own, _heading(own, other)), own)

    return [(*end(e[:2], e[2:]), *end(e[2:], e[:2])) for e in every], wider


def _heading(start: Point, end: Point) -> Point:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def _picture(text: str) -> bytes:
    try:
        # Some makers write a data URL, and some leave off the padding.
        return b64decode(text.rpartition("base64,")[2] + "==")
    except ValueError:
        raise Refusal(f"The picture in that file is damaged or cut short. {_AGAIN}") from None


def read_uvtt(text: str) -> Export:
    file = _parsed(text)
    size, origin = file.resolution.map_size, file.resolution.map_origin
    width, height = (math.ceil(round(each, 2)) for each in (size.x, size.y))
    if min(size.x, size.y) < 1:
        raise Refusal(f"That file says that its map is {size.x:g} by {size.y:g} squares. {_AGAIN}")
    if max(width, height) > MOST_SIDE:
        raise Refusal(
            f"That map is {width:,} by {height:,} squares, and the most is {MOST_SIDE} each way. "
            "Crop it as you export it, or split it."
        )

    def inside(points: list[_Point]) -> Iterator[Wall]:
        line = _joined([_on_the_map(each, origin) for each in points])
        return filter(None, (_clipped(each, width, height) for each in line))

    lines = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    every = list(dict.fromkeys(wall for line in lines for wall in inside(line)))
    placed = [(ends, e.closed) for e in file.portals or () for ends in inside(list(e.bounds))]
    portals, outside = dict(placed), len(file.portals or ()) - len(placed)
    require_within_limits(every, len(portals), {})
    doors = [Door(ends=e, state="shut" if closed else "open") for e, closed in portals.items()]
    every, doors = _eased(every, doors)
    kept = walls.as_text(filter(walls.length, every))
    floor = Floor(width=width, height=height, walls=kept, doors=tuple(doors))
    return Export(
        floor, _picture(file.image or ""), (min(size.x, width), min(size.y, height)), outside
    )
