"""What the page's own bars say: who sits where, who is awaited, and what falls due next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from simcord import ChannelHandle, MemberActor
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Scene, scene_of
from bot.app.schedule import WAIT
from bot.demo import awaiting
from bot.demo.room import Room
from bot.store.queries import campaigns, log, posted
from bot.store.queries.timers import Timer
from bot.ui.kit.wording import markdown, words
from rules.core import roster
from rules.core.play import NOBODY
from rules.core.scenes.bot_gm import MOST_IN_A_ROW
from rules.core.scenes.flow import SceneBegan
from rules.core.table import Table
from rules.text import listed


@dataclass(frozen=True)
class InPlay:
    """One channel of a campaign."""

    scene: Scene
    # The message that has its live prompt, or 0.
    card: int
    # All that one press can have led to.
    latest: list[log.Entry]


async def _in_play(room: Room, here: int, db: AsyncConnection) -> dict[int, InPlay]:
    found = {e.id: await campaigns.played_in(db, e.id, None) for e in room.channels}
    own, in_play = found[here], {}
    for channel, campaign in found.items():
        if campaign and own and campaign.id == own.id:
            card = await posted.card(db, campaign.id, channel)
            in_play[channel] = InPlay(
                await scene_of(db, campaign, NOBODY, channel),
                card.message_id if card else 0,
                await log.recent_public(db, campaign.id, channel, MOST_IN_A_ROW + 2),
            )
    return in_play


async def campaign_in(room: Room, channel: ChannelHandle) -> dict[int, InPlay]:
    """By channel. The visitor may have ended it, linked it, or started another."""
    return await room.bot.database.read(partial(_in_play, room, channel.id))


def next_timer(campaign: dict[int, InPlay]) -> Timer | None:
    due = [timer for each in campaign.values() for timer in each.scene.timers if timer.due_at]
    return min(due, key=lambda each: each.due_at or 0, default=None)


def _what_falls_due(timer: Timer) -> str:
    if timer.kind != WAIT:
        return "end of the time off"
    return "deadline" if timer.nudged else "nudge"


def read_out(here: InPlay, history: Sequence[discord.Message]) -> Iterator[dict[str, Any]]:
    """The latest scenes, each with the message in which it starts."""
    for entry in here.latest:
        for event in (each for each in entry.events if isinstance(each, SceneBegan)):
            heading = markdown(words(event)).partition("\n")[0]
            shown = [e for e in history if heading in e.content and not e.flags.ephemeral]
            if shown:
                yield {"entry": entry.id, "title": event.title, "message": str(shown[-1].id)}


def _plays(table: Table[Any] | None, seat: MemberActor, is_taken: bool) -> str:
    if table is None:
        return "No character"
    if table.is_gm(seat.id):
        return "Runs the game"
    names = listed(each.name for each in roster.owned(table, seat.id))
    if names or not table.is_bot_run:
        return names or "No character"
    return "No hero yet" if is_taken else "Optional: join in"


def seats_in(room: Room, channel: ChannelHandle, table: Table[Any] | None) -> list[MemberActor]:
    """The adventure has no use for the GM's, unless the visitor has given it a part there."""
    gm, *players = room.seats
    has_a_part = table is not None and gm.id in roster.members(table)
    return room.seats if has_a_part or room.opening_for(channel) is room.gms_table else players


def _other_table(room: Room, channel: ChannelHandle) -> dict[str, Any] | None:
    if room.adventure is None:
        return None
    if room.opening_for(channel) is room.adventure:
        return {"name": "GM's table", "channel": room.channels.index(room.gms_table.channel)}
    return {"name": "Adventure", "channel": room.channels.index(room.adventure.channel)}


def standing(
    room: Room, campaign: dict[int, InPlay], seat: MemberActor, channel: ChannelHandle
) -> dict[str, Any]:
    """Seats and channels are given by their places in the room's lists. The bot has no seat."""
    table = campaign[channel.id].scene.table if channel.id in campaign else None
    places = {each.id: place for place, each in enumerate(room.seats)}
    awaited = [
        {"seat": places[user], "channel": index, **step._asdict()}
        for index, each in enumerate(room.channels)
        if (there := campaign.get(each.id))
        for user, step in awaiting.awaited(there.scene.table, each.id, there.card)
        if user in places
    ]
    unasked = table and awaiting.unasked(table, channel.id, seat.id)
    offered, opening = seats_in(room, channel, table), room.opening_for(channel)
    timer = next_timer(campaign)
    return {
        "seats": [
            {"name": e.name, "plays": _plays(table, e, e is seat), "isOffered": e in offered}
            for e in room.seats
        ],
        "channels": [each.name for each in room.channels],
        "welcome": {
            "channel": room.channels.index(opening.channel),
            "message": str(opening.welcome),
        },
        "otherTable": _other_table(room, channel),
        "awaited": awaited,
        "unasked": unasked and unasked._asdict(),
        "due": timer and {"what": _what_falls_due(timer), "at": timer.due_at},
        "deadline": table and table.house_rules.deadline,
        "manager": places.get(table.head_gm, 0) if table else 0,
    }
