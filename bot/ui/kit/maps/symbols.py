"""What can be on a square, or mark a figure. Each has a shape of its own."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from bot.ui.kit.canvas import CHALK, INK
from bot.ui.kit.maps.sketch import Sketch, ring
from bot.ui.kit.maps.style import DARK_WOOD, MORTAR, NIGHT, STONE, WOOD
from rules.core.hooks.map_rules import Hazard

_SHADOW = "#00000040"


def _low(sketch: Sketch) -> None:
    sketch.slab((-42, -20, 46, 35), _SHADOW, 10)
    sketch.slab((-44, -28, 44, 28), DARK_WOOD, 10)
    sketch.slab((-39, -23, 39, 21), WOOD, 6)
    for y in (-8, 7):
        sketch.line([(-32, y), (32, y)], "#b9843f", 3)


def _high(sketch: Sketch) -> None:
    sketch.slab((-38, -36, 48, 49), _SHADOW, 6)
    sketch.slab((-43, -43, 43, 43), "#45290f", 6)
    sketch.slab((-38, -38, 38, 38), "#bd8340", 3)
    sketch.slab((-27, -27, 27, 27), "#7d5022")
    sketch.line([(-28, -28), (28, 28)], "#bd8340", 11)
    sketch.line([(-28, 28), (28, -28)], "#bd8340", 11)


def _full(sketch: Sketch) -> None:
    for radius, colour in ((54, NIGHT), (48, "#8593a3"), (33, "#36404d")):
        sketch.shape(ring(8, radius, 0.5), colour)
    for x, y in ring(4, 38):
        sketch.disc(x, y, 3.5, NIGHT)


def _solid(sketch: Sketch) -> None:
    sketch.slab((-50, -50, 50, 50), MORTAR)
    for box in ((-47, -47, 47, -3), (-60, 3, -3, 47), (3, 3, 60, 47)):
        sketch.slab(box, STONE, 5)


def _smoke(sketch: Sketch) -> None:
    puffs = [(0.0, 0.0), *ring(6, 32, 0.3)]
    for radius, drop, colour in ((27, 2, "#666c7ae0"), (23, -1, "#cfd3dce8")):
        for x, y in puffs:
            sketch.disc(x, y + drop, radius, colour)
    sketch.disc(-8, -10, 20, "#eceef3e8")


def _gas(sketch: Sketch) -> None:
    sketch.disc(0, 0, 60, "#7ed63c70")
    for x, y, radius in ((-18, 14, 17), (20, -16, 13), (22, 24, 8), (-16, -26, 7)):
        sketch.disc(x, y, radius + 4, "#27600fe0")
        sketch.disc(x, y, radius, "#c4f58ad0")


def _danger(sketch: Sketch) -> None:
    for radius, colour in ((52, NIGHT), (42, "#ff5a3c")):
        sketch.shape([(x, y + 10) for x, y in ring(3, radius)], colour)
    sketch.line([(0, -12), (0, 7)], CHALK, 9)
    sketch.disc(0, 21, 5, CHALK)


def _lock(sketch: Sketch) -> None:
    sketch.disc(0, -17, 33, NIGHT)
    sketch.slab((-42, -16, 42, 49), NIGHT, 14)
    sketch.disc(0, -17, 26, CHALK)
    sketch.disc(0, -17, 14, NIGHT)
    sketch.slab((-34, -9, 34, 41), CHALK, 8)
    sketch.line([(0, 8), (0, 24)], INK, 14)


def _height(sketch: Sketch) -> None:
    sketch.shape([(0, -46), (50, 40), (-50, 40)], CHALK)
    sketch.shape([(0, -28), (35, 31), (-35, 31)], INK)


def _down(sketch: Sketch) -> None:
    sketch.disc(0, 0, 49, CHALK)
    sketch.disc(0, 0, 42, NIGHT)
    sketch.line([(-19, -19), (19, 19)], CHALK, 14)
    sketch.line([(-19, 19), (19, -19)], CHALK, 14)


def _pin(sketch: Sketch) -> None:
    for radius, colour in ((48, NIGHT), (38, CHALK), (22, "#11698e")):
        sketch.disc(0, 0, radius, colour)


_PAINTERS: dict[str, Callable[[Sketch], None]] = {
    "low": _low,
    "high": _high,
    "full": _full,
    "solid": _solid,
    "smoke": _smoke,
    "gas": _gas,
    "danger": _danger,
    "lock": _lock,
    "height": _height,
    "down": _down,
    "pin": _pin,
}


@lru_cache(maxsize=48)
def symbol(name: str, size: int) -> Image.Image:
    # Clouds spill over their squares, and so run together.
    sketch = Sketch(size, reach=64 if name in ("smoke", "gas") else 50)
    _PAINTERS[name](sketch)
    return sketch.done()


def name_for(hazard: Hazard) -> str:
    return "gas" if "gas" in hazard.name.lower() else "smoke" if hazard.blocks_sight else "danger"
