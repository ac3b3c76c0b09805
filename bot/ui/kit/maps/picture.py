"""Draws a view of a map."""

from collections.abc import Mapping

from bot.ui.kit.canvas import Canvas
from rules.core.maps.view import View

FILENAME = "map.png"


def draw_map(view: View, pictures: Mapping[str, bytes], whole: bool = False) -> bytes:
    """Cropped to the action, unless `whole`. It is called on a thread."""
    return Canvas(view.width, view.height).png()
