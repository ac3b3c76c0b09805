"""Knows each channel's live prompt, and which moves concern it."""

import discord

from bot.app.campaigns import CampaignEnded
from bot.app.journal import Saved
from bot.app.outbox import Outbox
from bot.app.records import Entry
from bot.ui.delivery.live_prompt import BURIED, LivePrompt
from bot.ui.delivery.parcels import Parcel
from bot.ui.screens import results, tracker
from rules.core.campaign.away import TIME_OFF
from rules.core.character import Character
from rules.core.fight import Fight
from rules.core.prompts import Awaiting
from rules.core.settings import Settings

# One that is forgotten is only posted again at its next move.
_MOST_REMEMBERED = 2000
_SHOWN = {Fight.kind, Character.kind, Settings.kind, *(model.kind for model in TIME_OFF)}


def _key(entry: Entry) -> tuple[int, int]:
    return entry.campaign_id, entry.channel_id


class LivePrompts:
    def __init__(self, client: discord.Client, outbox: Outbox) -> None:
        self._client, self._outbox = client, outbox
        # The one that has gone longest without a move comes first.
        self._known: dict[tuple[int, int], LivePrompt] = {}

    def of(self, entry: Entry) -> LivePrompt | None:
        return self._known.get(_key(entry))

    def take_in(self, saved: Saved, parcel: Parcel, is_last: bool = True) -> None:
        """Notes what a move has changed, and gives its result the prompt if that would help."""
        entry, kinds = saved.entry, {kind for kind, _ in saved.changed}
        is_asking = bool(tracker.asking_here(saved.scene))
        concerns_it = is_asking or Fight.kind in kinds or self.of(entry)
        if not (concerns_it and (entry.events or kinds & _SHOWN)):
            return
        live = self._known.pop(_key(entry), None) or LivePrompt(
            self._client.get_partial_messageable(entry.channel_id),
            saved.scene.campaign,
            self._outbox,
        )
        self._known[_key(entry)] = live
        if len(self._known) > _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]
        ended = any(isinstance(each, CampaignEnded) for each in entry.events)
        changes = ended or kinds & _SHOWN or any(isinstance(e, Awaiting) for e in entry.events)
        if changes:
            live.changed(entry.id, results.newly_awaited(entry))
        has_news = bool(parcel.pages and results.news(entry))
        if changes and has_news:
            # What the fight waits for is read after what has just happened in it.
            parcel.buries = BURIED
        # A typed declaration or bid keeps its one line.
        if ended or not is_last or len(parcel.pages) > has_news:
            return
        would_bury = parcel.pages and (live.below or parcel.said) and not self._outbox.is_rushed
        is_on_it = parcel.interaction and live.is_on(parcel.interaction.message)
        if would_bury or (changes and (parcel.pages or is_on_it)):
            parcel.prompt = tracker.live_prompt(saved.scene)

    def forget_if_over(self, live: LivePrompt) -> None:
        if live.is_over and self._known.get(live.key) is live:
            del self._known[live.key]
