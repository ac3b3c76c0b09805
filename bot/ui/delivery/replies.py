"""Decides what of a result is the interaction's own reply, and what goes to the channel."""

from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager
from typing import Any

import discord

from bot.app.campaigns import CampaignResumed, CampaignStarted
from bot.app.journal import Saved
from bot.app.scene import Scene
from bot.ui.delivery import advice
from bot.ui.delivery.channel_queue import ChannelQueue
from bot.ui.delivery.parcels import Parcel
from bot.ui.delivery.tracker_card import changes_card
from bot.ui.interactions import responses
from bot.ui.interactions.presses import is_from_private_panel
from bot.ui.interactions.responses import best_effort, in_time, privately, publicly
from bot.ui.kit.widgets import Note, Panel
from bot.ui.screens import results
from rules.core.play import Outcome

# A log entry to report, or else something to show privately.
Result = Saved | Note | Panel
Screen = Callable[[Scene], Panel]


async def reply_when_done(
    queue: ChannelQueue,
    interaction: discord.Interaction,
    work: Coroutine[Any, Any, Result],
    then: Screen | None,
    charging: AbstractContextManager[None],
) -> None:
    result = await in_time(interaction, work)
    if not isinstance(result, Saved):
        await privately(interaction, result)
        return
    with charging:
        parcel, private = Parcel.of(result, interaction), _private_part(queue, result, then)
    await _report(queue, interaction, result, parcel, private)
    opens = any(isinstance(each, CampaignStarted | CampaignResumed) for each in result.entry.events)
    if opens and advice.is_outside_thread(interaction):
        await advice.tell_barred(interaction)
    channel = result.entry.channel_id
    # Let go of the campaign while its channel catches up, as hundreds can be waiting.
    del result
    await queue.flush(channel, interaction)


async def reply_unrecorded(interaction: discord.Interaction, outcome: Outcome) -> None:
    speak = privately if outcome.private_events else publicly
    for page in responses.paged(Note(results.text_of(outcome.private_events or outcome.events))):
        await speak(interaction, page)


def _private_part(queue: ChannelQueue, saved: Saved, then: Screen | None) -> Note | Panel | None:
    try:
        if then:
            return then(saved.scene)
    except Exception:
        # The move stands, so the table must hear of it.
        queue.post(saved)
        raise
    return results.private_note(saved.entry) if saved.entry.private_events else None


async def _report(
    queue: ChannelQueue,
    interaction: discord.Interaction,
    saved: Saved,
    parcel: Parcel,
    private: Note | Panel | None,
) -> None:
    entry = saved.entry
    from_panel = is_from_private_panel(interaction)
    parcel.may_reply = not (private or from_panel or parcel.post)
    # A public reply would jump any queue.
    waits = responses.is_acknowledged(interaction) or queue.is_behind(entry.channel_id)
    if parcel.pages and parcel.may_reply and not waits:
        with best_effort(interaction):
            await publicly(interaction, parcel.pages[0], entry.campaign_id)
            parcel.sent = 1
        queue.queue(parcel)
    else:
        if entry.events:
            queue.queue(parcel)
        private = private or Note(responses.ON_ITS_WAY if parcel.is_waiting else responses.DONE)
        if from_panel and isinstance(private, Note):
            private = Panel([private.text, *private.controls])
        with best_effort(interaction):
            async with parcel.answering:
                await privately(interaction, private, entry.campaign_id)
    if changes_card(saved):
        queue.queue_card(entry.campaign_id, entry.channel_id)
    for sequel in saved.sequels:
        queue.post(sequel)
