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
from rules.core.combat.lineup import FightEnded
from rules.core.fight import Fight
from rules.core.maps.state import Board, Ground
from rules.core.prompts import Awaiting
from rules.core.settings import Settings
from rules.core.transfer.handing_over import FightBrought

# One that is forgotten is only posted again at its next move.
_MOST_REMEMBERED = 2000
_SHOWN = {
    Fight.kind,
    Board.kind,
    Ground.kind,
    Character.kind,
    Settings.kind,
    *(model.kind for model in TIME_OFF),
}


def _key(entry: Entry) -> tuple[int, int]:
    return entry.campaign_id, entry.channel_id


def _ends_the_campaign(saved: Saved) -> bool:
    return any(isinstance(each, CampaignEnded) for each in saved.entry.events)


def reaches_other_channels(saved: Saved) -> bool:
    """Whether it can have ended a fight in one, or taken it away."""
    return any(isinstance(e, CampaignEnded | FightEnded | FightBrought) for e in saved.entry.events)


class LivePrompts:
    def __init__(self, client: discord.Client, outbox: Outbox) -> None:
        self._client, self._outbox = client, outbox
        # The one that has gone longest without a move comes first.
        self._known: dict[tuple[int, int], LivePrompt] = {}

    def of(self, entry: Entry) -> LivePrompt | None:
        return self._known.get(_key(entry))

    def _in(self, saved: Saved, channel: int) -> LivePrompt:
        key = saved.entry.campaign_id, channel
        known = self._known.pop(key, None)
        live = self._known[key] = known or LivePrompt(
            self._client.get_partial_messageable(channel), saved.scene.campaign, self._outbox
        )
        if len(self._known) > _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]
        return live

    async def left_behind(self, saved: Saved) -> list[LivePrompt]:
        """Those in the campaign's other channels whose fight has gone."""
        fighting = () if _ends_the_campaign(saved) else saved.scene.table.fights
        shown = await self._outbox.channels_with_cards(saved.entry.campaign_id)
        gone = set(shown) - {saved.entry.channel_id, *(each.channel for each in fighting)}
        found = [self._in(saved, channel) for channel in sorted(gone)]
        for live in found:
            live.changed(saved.entry.id, set())
        return found

    def take_in(self, saved: Saved, parcel: Parcel, is_last: bool) -> None:
        """Notes what a move has changed, and gives its result the prompt if that would help."""
        entry, kinds = saved.entry, {kind for kind, _ in saved.changed}
        is_asking = bool(tracker.asking_here(saved.scene))
        concerns_it = is_asking or Fight.kind in kinds or self.of(entry)
        if not (concerns_it and (entry.events or kinds & _SHOWN)):
            return
        live, ended = self._in(saved, entry.channel_id), _ends_the_campaign(saved)
        live.has_map = tracker.shows_map(saved.scene)
        changes = ended or kinds & _SHOWN or any(isinstance(e, Awaiting) for e in entry.events)
        if changes:
            live.changed(entry.id, results.newly_awaited(saved))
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
