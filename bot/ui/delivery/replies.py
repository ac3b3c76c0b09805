"""Decides what of a result is the interaction's own reply, and what goes to the channel."""

from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import discord

from bot.app.campaigns import CampaignResumed, CampaignStarted
from bot.app.journal import Saved
from bot.app.scene import Scene
from bot.ui.delivery import advice
from bot.ui.delivery.channel_queue import ChannelQueue
from bot.ui.delivery.parcels import Parcel
from bot.ui.interactions import responses
from bot.ui.interactions.presses import is_from_private_panel
from bot.ui.interactions.responses import best_effort, in_time, privately, publicly
from bot.ui.kit.menus import GM_TOOLS, MY_TURN
from bot.ui.kit.widgets import Note, Panel
from bot.ui.screens import results
from rules.core.play import Outcome
from rules.core.story.posts import post_in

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
        private = _private_part(queue, result, then)
        parcel = _parcel(interaction, result, is_all_public=not private)
        queue.take_in(result, parcel, is_last=not result.sequels)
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


def _parcel(interaction: discord.Interaction, saved: Saved, is_all_public: bool) -> Parcel:
    """A declaration or bid gets a line in the channel only if it is typed at a live table."""
    is_live = saved.scene.table.house_rules.pace == "live"
    has_post = post_in(saved.entry.events, saved.entry.private_events)
    with_plans = bool(interaction.command) and is_live and is_all_public and not has_post
    parcel = Parcel.of(saved, interaction, with_plans)
    parcel.may_reply = is_all_public and not (is_from_private_panel(interaction) or parcel.post)
    return parcel


async def _reply_in_public(
    queue: ChannelQueue, interaction: discord.Interaction, parcel: Parcel
) -> bool:
    """False if the interaction is left to be answered in private."""
    # A public reply would jump any queue.
    waits = responses.is_acknowledged(interaction) or queue.is_behind(parcel.entry.channel_id)
    if waits or not parcel.may_reply:
        return False
    campaign, live = parcel.entry.campaign_id, queue.prompts.of(parcel.entry)
    send = partial(publicly, interaction, campaign=campaign)
    update = partial(responses.in_its_place, interaction, campaign=campaign)
    is_on_it = live and live.is_on(interaction.message)
    with best_effort(interaction):
        if not await parcel.carried(live, send, update if is_on_it else None):
            if not parcel.pages:
                return False
            await send(parcel.pages[0])
        parcel.sent = min(len(parcel.pages), 1)
    return True


def _receipt(
    interaction: discord.Interaction, saved: Saved, parcel: Parcel, private: Note | Panel | None
) -> Note | Panel:
    if isinstance(private, Panel):
        return private
    parts = filter(None, [results.plans(saved.entry), private.text if private else ""])
    told = (" " if interaction.command else "\n").join(parts)
    text = told or (responses.SAVED if parcel.is_waiting else responses.DONE)
    controls = [each for each in private.controls if each] if private else []
    if is_from_private_panel(interaction):
        shown = [each for control in controls if isinstance(control, list) for each in control]
        homes = [
            each
            for each in (MY_TURN, *[GM_TOOLS] * saved.scene.is_gm)
            if each.route not in [e.route for e in shown]
        ]
        return Panel([text, *controls, homes])
    return Note(text, controls)


async def _report(
    queue: ChannelQueue,
    interaction: discord.Interaction,
    saved: Saved,
    parcel: Parcel,
    private: Note | Panel | None,
) -> None:
    is_answered = await _reply_in_public(queue, interaction, parcel)
    queue.queue(parcel)
    if not is_answered:
        with best_effort(interaction):
            async with parcel.answering:
                receipt = _receipt(interaction, saved, parcel, private)
                await privately(interaction, receipt, saved.entry.campaign_id)
    queue.post_all(saved.sequels)
