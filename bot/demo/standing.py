"""What the page's own bars say: who sits where, who is awaited, and what falls due next."""

from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Scene, scene_of
from bot.app.schedule import WAIT
from bot.demo.room import Room
from bot.store.queries import campaigns
from bot.store.queries.timers import Timer
from rules.core import roster
from rules.core.campaign import deadlines
from rules.core.play import NOBODY
from rules.text import listed


async def _scenes(room: Room, db: AsyncConnection) -> dict[int, Scene]:
    return {
        channel.id: await scene_of(db, campaign, NOBODY, channel.id)
        for channel in room.channels
        if (campaign := await campaigns.played_in(db, channel.id, None))
    }


async def scenes_of(room: Room) -> dict[int, Scene]:
    """By channel. The visitor may have ended the campaign, or started a second."""
    return await room.bot.database.read(partial(_scenes, room))


def next_timer(scenes: dict[int, Scene]) -> Timer | None:
    due = [each for scene in scenes.values() for each in scene.timers if each.due_at]
    return min(due, key=lambda each: each.due_at or 0, default=None)


def _what_falls_due(timer: Timer) -> str:
    if timer.kind != WAIT:
        return "end of the time off"
    return "deadline" if timer.nudged else "nudge"


def standing(room: Room, scenes: dict[int, Scene], here: int) -> dict[str, Any]:
    """Seats and channels are given by their places in the room's lists."""
    table = scenes[here].table if here in scenes else None
    prompts = {f.prompt.id for each in scenes.values() for f in each.table.fights if f.prompt}
    awaited = [
        {"seat": place, "channel": index, "isFight": wait.id in prompts}
        for index, channel in enumerate(room.channels)
        if channel.id in scenes
        for wait in deadlines.waits(scenes[channel.id].table)
        for place, seat in enumerate(room.seats)
        if wait.channel == channel.id and seat.id in wait.users
    ]
    seats = []
    for seat in room.seats:
        names = [each.name for each in roster.owned(table, seat.id)] if table else []
        role = "Runs the game" if table and table.is_gm(seat.id) else listed(names)
        seats.append({"name": seat.name, "plays": role or "No character"})
    timer = next_timer(scenes)
    return {
        "seats": seats,
        "channels": [each.name for each in room.channels],
        "awaited": awaited,
        "due": timer and {"what": _what_falls_due(timer), "at": timer.due_at},
        "deadline": table and table.house_rules.deadline,
    }
