"""Draws a view of a map."""

from collections.abc import Mapping

from bot.ui.kit.canvas import Canvas
from bot.ui.kit.maps.crowd import place_tokens
from bot.ui.kit.maps.figures import draw_figures
from bot.ui.kit.maps.floor import draw_floor
from bot.ui.kit.maps.frame import RIM, draw_rulers, frame_of
from bot.ui.kit.maps.key import key_for
from bot.ui.kit.maps.labels import draw_places
from bot.ui.kit.maps.style import BORDER, WIDTH
from bot.ui.kit.maps.walls import draw_walls
from rules.core.maps.view import View

FILENAME = "map.webp"


def draw_map(view: View, pictures: Mapping[str, bytes], whole: bool = False) -> bytes:
    """Cropped to the action, unless `whole`. It is called on a thread."""
    frame = frame_of(view, whole)
    ground = Canvas(*frame.size)
    draw_floor(ground, view, frame, pictures.get(view.picture))
    draw_walls(ground, view, frame)
    key, foot = key_for(view, frame), frame.corner[1] + frame.size[1] + RIM
    canvas = Canvas(WIDTH, foot + key.height, BORDER)
    canvas.picture.paste(ground.picture, frame.corner)
    canvas.picture.paste(key, (0, foot))
    draw_rulers(canvas, frame)
    # These go over the whole picture, as a token may be larger than its square.
    placed = place_tokens(view, frame)
    draw_places(canvas, view, frame, placed)
    draw_figures(canvas, view, frame, placed, pictures)
    return canvas.webp()
