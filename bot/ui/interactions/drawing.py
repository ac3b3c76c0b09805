"""Draws a panel's pictures off the event loop."""

import asyncio
from dataclasses import replace

from bot.app.heavy.fair_queue import FairQueue, QueueFull
from bot.ui.kit.text import escape, small
from bot.ui.kit.widgets import Block, Panel, Picture

# Apart from the queue for files, as a sheet must not wait for someone's import.
_PICTURES = FairQueue(at_once=2, most_for_a_user=3, most_for_a_server=10, most_in_all=50)


async def drawn(picture: Picture, user: int, server: int) -> Block:
    try:
        async with _PICTURES.turn(user, server):
            png = await asyncio.to_thread(picture.draw)
    except QueueFull:
        return small(f"Too busy to draw: {escape(picture.alt_text)}")
    return replace(picture, draw=lambda: png)


async def with_pictures_drawn(panel: Panel, user: int, server: int) -> Panel:
    blocks = [await drawn(e, user, server) if isinstance(e, Picture) else e for e in panel.blocks]
    return replace(panel, blocks=blocks)
