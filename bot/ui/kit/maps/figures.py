"""The figures on a map, and what they mean to do."""

import math
from collections.abc import Iterator, Mapping, Sequence

from bot.ui.kit.canvas import CHALK, Canvas
from bot.ui.kit.maps.arrows import Arrow, draw_arrows
from bot.ui.kit.maps.crowd import Placed
from bot.ui.kit.maps.frame import Frame
from bot.ui.kit.maps.style import NIGHT, PT
from bot.ui.kit.maps.tokens import LOOKS, Piece, draw_token
from rules.core.maps.view import View


def _arrows(view: View, frame: Frame, placed: Sequence[Placed]) -> Iterator[Arrow]:
    """From token to token, wherever those have had to go."""
    tokens = {(each.token.character, each.token.square): each for each in placed}
    for each in view.arrows:
        start, end = tokens.get((each.who, each.start)), tokens.get((each.target or 0, each.end))
        yield Arrow(
            each.kind,
            start.at if start else frame.in_picture(each.start),
            end.at if end else frame.in_picture(each.end),
            short=end.size * 0.62 if end else 0,
        )


def draw_figures(
    canvas: Canvas,
    view: View,
    frame: Frame,
    placed: Sequence[Placed],
    pictures: Mapping[str, bytes],
) -> None:
    draw_arrows(canvas, list(_arrows(view, frame, placed)))
    # One that is not on its square is tied to a dot there.
    ties = [(each.at, frame.in_picture(each.token.square)) for each in placed]
    ties = [each for each in ties if math.dist(*each) > frame.cell * 0.35]
    canvas.strokes(ties, (NIGHT, 3 * PT), (CHALK, 1.4 * PT))
    for token, at, size in reversed(placed):
        states = token.is_down, token.is_awaited, token.is_unseen
        piece = Piece(LOOKS[token.side], token.initials, pictures.get(token.portrait), *states)
        draw_token(canvas, *at, piece, size)
    # It would spoil the initials of any token that it fell on.
    dots = {end for _, end in ties if all(math.dist(end, e.at) > e.size * 0.42 for e in placed)}
    canvas.strokes([(each, each) for each in dots], (NIGHT, 5.5 * PT), (CHALK, 3.5 * PT))
