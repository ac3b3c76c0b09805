"""An uploaded map: a Universal VTT export, a picture or a plan. This runs in a child process."""

import math
from dataclasses import dataclass, replace

from bot.app.transfer.attachments import decoded
from bot.ui.jobs import pictures
from rules.core.maps.plans import reading_of
from rules.core.maps.starts import with_starts
from rules.core.maps.state import Floor
from rules.core.maps.uvtt import read_uvtt
from rules.geometry.squares import MOST_SIDE
from rules.refusal import Refusal
from rules.text import counted

NOT_A_MAP = (
    "A map's file is a Universal VTT export (.dd2vtt, .uvtt or .df2vtt), a PNG, JPEG, GIF or WebP "
    "picture, or a plan in plain text. Export or save it as one of those."
)
OWN_SIZE = "Only a picture takes squares: {} has its own size. Leave squares out."
_NO_WALLS = "It has no walls, so nothing blocks sight. Add some with Change the map."
# In squares. A picture that is this near to whole rows is stretched to fit them.
_SLACK = 0.15


@dataclass(frozen=True)
class Made:
    floor: Floor
    # For the GM: what had to be guessed, or was left out.
    remarks: tuple[str, ...] = ()
    # A WebP that covers the squares exactly, or nothing.
    picture: bytes = b""


def _with_starts(made: Made) -> Made:
    return replace(made, floor=with_starts(made.floor))


def from_plan(text: str) -> Made:
    return _with_starts(Made(*reading_of(text)))


def _from_picture(data: bytes, squares: int | None) -> Made:
    if squares is None:
        raise Refusal(
            "How many squares across is that picture? Count them along its top edge, and attach "
            "it again with that number as squares. If it has no grid, try 20."
        )
    image = pictures.for_a_map(data, NOT_A_MAP)
    down = squares * image.height / image.width
    if (rows := max(math.ceil(down - _SLACK), 1)) > MOST_SIDE:
        raise Refusal(
            f"At {squares} squares across, that picture is {rows:,} down, and the most is "
            f"{MOST_SIDE}. Crop it, or give fewer squares."
        )
    is_whole = abs(down - rows) <= _SLACK
    part = f"At {squares} squares across it is {down:.1f} down. If its grid is off, count again."
    picture = pictures.on_squares(image, (squares, rows if is_whole else down), (squares, rows))
    return Made(Floor(width=squares, height=rows), (_NO_WALLS, *[part] * (not is_whole)), picture)


def _from_export(text: str) -> Made:
    export = read_uvtt(text)
    floor, (across, down) = export.floor, export.extent
    remarks = [_NO_WALLS] * (not floor.walls)
    if cropped := export.doors_cropped_out:
        remarks.append(f"I left out {counted(cropped, 'door')} beyond the picture's edge.")
    if not export.picture:
        return Made(floor, (*remarks, "The file has no picture in it."))
    unreadable = "The picture in that file is not a PNG, JPEG or WebP. Export it again."
    image = pictures.for_a_map(export.picture, unreadable)
    if abs(across * image.height / image.width - down) > 2 * _SLACK:
        remarks.append("Its picture is not the shape of its grid. Check that the walls lie right.")
    picture = pictures.on_squares(image, export.extent, (floor.width, floor.height))
    return Made(floor, tuple(remarks), picture)


def from_file(data: bytes, squares: int | None) -> Made:
    """By what is in it, as phones and chat programs rename files."""
    if pictures.is_a_picture(data):
        return _with_starts(_from_picture(data, squares))
    try:
        text = decoded(data)
    except Refusal:
        raise Refusal(NOT_A_MAP) from None
    if not (start := text.lstrip()[:1]) or start == "<":
        raise Refusal(NOT_A_MAP if start else f"That file is empty. {NOT_A_MAP}")
    is_export = start in "{[" or '"resolution"' in text
    if squares is not None:
        raise Refusal(OWN_SIZE.format("a Universal VTT export" if is_export else "a plan"))
    return _with_starts(_from_export(text)) if is_export else from_plan(text)
