"""Small map files, and what must hold of any map that is accepted."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageDraw

from bot.ui.jobs.maps.files import from_file
from rules.core.maps.moves import NewMap
from rules.core.maps.state import Floor
from rules.core.maps.upkeep import require_playable
from rules.core.maps.view import view_of
from rules.refusal import Refusal
from tests.support.maps import field
from tests.support.tabletop import ANN, GM, Tabletop


def chequered(across, down, side, kind="PNG"):
    """A1 is black."""
    image = Image.new("RGB", (round(across * side), round(down * side)), "white")
    for x in range(int(across) + 1):
        for y in range(x % 2, int(down) + 1, 2):
            corners = x * side, y * side, (x + 1) * side - 1, (y + 1) * side - 1
            ImageDraw.Draw(image).rectangle(corners, "black")
    image.save(data := BytesIO(), kind)
    return data.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(size=(10, 6), origin=(20, 30), **changes):
    """A house from B2 to I5, with a shut door between E3 and F3 and a pillar by C4 and D5."""
    file = {
        "format": 0.3,
        "resolution": {
            "map_size": points(size)[0],
            "map_origin": points(origin)[0],
            "pixels_per_grid": 8,
        },
        "line_of_sight": [
            points((21, 31), (29, 31), (29, 35), (21, 35), (21, 31)),
            points((25, 31), (25, 32)),
            points((25, 33), (25, 35)),
        ],
        "objects_line_of_sight": [
            points((22.8, 34), (23, 33.8), (23.2, 34), (23, 34.2), (22.8, 34))
        ],
        "portals": [{"bounds": points((25, 32), (25, 33)), "closed": True}],
        "lights": [],
        "image": b64encode(chequered(*size, 8)).decode(),
    }
    return json.dumps(file | changes, indent=1).encode()


def laid_out(floor):
    top = Tabletop()
    top.create(ANN, "Sniffles", "sniffles")
    top.play(GM, NewMap(floor=floor))
    return field(top)


def try_as_map(data, squares=None):
    """Whether it passed. Anything but a refusal is a fault."""
    try:
        floor = from_file(data, squares).floor
    except Refusal:
        return False
    require_playable(Floor.model_validate_json(floor.model_dump_json()))
    assert len(view_of(laid_out(floor)).tokens) == 1
    return True
