"""Keeps a fight's one prompt true, and at or next to the bottom of what the bot has posted.

A result takes the prompt with it when it can, which leaves one request to make: taking the prompt
off the message that had it. A mention needs a new message, as an edit notifies nobody.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

import discord

from bot.app.outbox import Outbox
from bot.app.records import Campaign, Card
from bot.ui.delivery.joining import join, with_prompt
from bot.ui.delivery.map_files import map_files
from bot.ui.delivery.pacer import TOO_OLD_TO_EDIT
from bot.ui.interactions import components
from bot.ui.kit.widgets import Attachment, Note
from bot.ui.screens import results, tracker

# The second is for an archived thread, which posting wakes.
_CANNOT_EDIT = (TOO_OLD_TO_EDIT, 50083)
# With so many messages below it, a prompt is posted again.
BURIED = 2

# Gives the id of the message that it sent.
Send = Callable[[Note], Awaitable[int]]


@dataclass(frozen=True)
class Told:
    """The results that share the prompt's message."""

    notes: tuple[Note, ...] = ()
    entries: tuple[int, ...] = ()
    rolled: bool = False
    # Whether it carries on the action before it, as a hit does a shot.
    follows_on: bool = False
    # Whether it keeps a message of its own, as the reply to a typed command does.
    stands_alone: bool = False

    def then(self, news: "Told") -> "Told | None":
        """Both together if they are one action, so that an action takes one message."""
        if not self.notes or self.stands_alone or news.stands_alone:
            return None
        if self.rolled and not news.follows_on:
            return None
        notes, entries = self.notes + news.notes, self.entries + news.entries
        return Told(notes, entries, self.rolled or news.rolled)

    def above(self, prompt: Note) -> Note | None:
        """None if one message can't hold them."""
        if not self.notes:
            return prompt
        text, count = join(self.notes)
        both = with_prompt(text, prompt)
        return both if count == len(self.notes) and components.fits(both) else None


class LivePrompt:
    """What is here is only a shortcut. After a restart the stored message counts as buried."""

    def __init__(
        self, channel: discord.PartialMessageable, campaign: Campaign, outbox: Outbox
    ) -> None:
        self._channel, self._campaign, self._outbox = channel, campaign, outbox
        self.key = campaign.id, channel.id
        self._message, self._told = 0, Told()
        self._shown: Note | None = None
        # Messages that still have an earlier prompt, and the results that are to stay in each.
        self._earlier: list[tuple[int, Told]] = []
        self._is_recalled = False
        self._stored: Card | None = None
        self._placing = asyncio.Lock()
        # The newest log entry to change the fight, and the newest that the prompt shows.
        self._changed_by = self._drawn_at = 0
        self._pings: set[int] = set()
        self.below = BURIED
        # A reply can't wait for a picture, so the map is added to it afterwards.
        self.has_map = self._lacks_its_map = False
        # The hash of the view that its picture shows.
        self._pictured: int | None = None
        # It lasts until a post is known to have arrived, so that trying again makes no second.
        self._nonce = secrets.token_hex(8)

    def changed(self, entry: int, pings: set[int]) -> None:
        self._changed_by = max(entry, self._changed_by)
        self._pings |= pings

    @property
    def is_stale(self) -> bool:
        return self._drawn_at < self._changed_by or self.below >= BURIED or self._lacks_its_map

    @property
    def is_over(self) -> bool:
        return not (self._message or self._earlier or self.is_stale or self._placing.locked())

    def is_on(self, message: discord.Message | None) -> bool:
        return message is not None and message.id == self._message

    async def carry(
        self, entry: int, news: Told, prompt: Note, send: Send, update: Send | None = None
    ) -> bool:
        """Sends a result and its prompt as one message, or if it can't sends nothing.

        `update` edits the prompt's own message, for a press on it.
        """
        if self._placing.locked() or entry < self._changed_by:
            return False
        prompt = self._pinging(prompt)
        if news.notes:
            kept = None if self.below else self._told.then(news)
            prompt = replace(prompt, pings=sorted({*prompt.pings, *news.notes[0].pings}))
        else:
            kept = self._kept_under(prompt)
        told, takes_over = (kept, True) if kept and kept.above(prompt) else (news, False)
        if (note := told.above(prompt)) is None:
            return False
        async with self._placing:
            message = await (update if update and takes_over and not note.pings else send)(note)
        self._placed(message, told, prompt, entry, takes_over)
        self._lacks_its_map = self.has_map or self._pictured is not None
        return True

    def _kept_under(self, prompt: Note) -> Told | None:
        """The results that a prompt with no news of its own stays with."""
        if prompt.pings:
            # It must be posted again, and takes with it the start of an action.
            return None if self.below else self._told.then(Told())
        return self._told if self._message and self.below < BURIED else None

    def _pinging(self, prompt: Note) -> Note:
        return replace(prompt, pings=sorted(self._pings.intersection(prompt.pings)))

    def _placed(
        self, message: int, told: Told, prompt: Note | None, entry: int, takes_over: bool = False
    ) -> None:
        if message != self._message or not message:
            if self._message:
                self._earlier.append((self._message, Told() if takes_over else self._told))
            self.below, self._pictured = 0, None
        self._message, self._told, self._drawn_at = message, told, max(entry, self._drawn_at)
        self._shown = prompt and replace(prompt, pings=[])
        # A later move's mentions may have come in meanwhile.
        self._pings -= set(prompt.pings if prompt else ())
        if entry >= self._changed_by:
            self._pings.clear()

    async def refresh(self, send: Send | None = None) -> None:
        """Does whatever a result has left undone. `send` stands in for posting in the channel."""
        if not self._is_recalled:
            await self._recall()
        if self.is_stale:
            await self._redraw(send or self._post)
        while self._earlier:
            await self._retire(*self._earlier[0])
            del self._earlier[0]
        await self._store()

    async def _store(self) -> None:
        card = Card(self._message, list(self._told.entries)) if self._message else None
        if card != self._stored:
            await self._outbox.set_card(self._campaign, self._channel.id, card)
            self._stored = card

    async def give_up(self) -> None:
        """Discord has refused, so nothing is tried again before the next move."""
        self._drawn_at, self.below = self._changed_by, min(self.below, BURIED - 1)
        self._earlier.clear()
        self._lacks_its_map = False
        await self._store()

    async def _recall(self) -> None:
        if found := await self._outbox.card(self._campaign.id, self._channel.id):
            message, entries = found
            notes = tuple(filter(None, map(results.public_note, entries)))
            self._earlier.insert(0, (message, Told(notes)))
            self._stored = Card(message, [])
        self._is_recalled = True

    async def _redraw(self, send: Send) -> None:
        """The picture is drawn first, so that no result has to go without the prompt meanwhile."""
        entry, (campaign, channel) = max(self._changed_by, self._drawn_at), self.key
        found = await self._outbox.draw(campaign, channel, tracker.with_its_map)
        prompt, view = found or (None, None)
        pictured, files = hash(view) if view else None, None
        if pictured != self._pictured or self._pings or self.below >= BURIED:
            files = await map_files(self._outbox, self._campaign, view)
        async with self._placing:
            if self._drawn_at > entry:
                return
            try:
                await self._place(send, entry, prompt, files)
            except discord.Forbidden:
                if not files:
                    raise
                # It may lack only Attach Files, and the fight can go on without the picture.
                await self._place(send, entry, prompt, None)
            self._pictured, self._lacks_its_map = pictured, False

    async def _place(
        self, send: Send, entry: int, prompt: Note | None, files: Sequence[Attachment] | None
    ) -> None:
        """With `files` None, its message keeps the picture that it has."""
        if prompt is None:
            self._placed(0, Told(), None, entry)
            return
        prompt = self._pinging(prompt)
        kept, whole = self._kept_under(prompt), replace(prompt, files=files or ())
        note = kept and kept.above(whole)
        is_same = prompt == self._shown and files is None
        if kept and note and note.pings:
            self._placed(await send(note), kept, prompt, entry, takes_over=True)
        elif kept and note and (is_same or await self._edit(self._message, note, files is None)):
            self._placed(self._message, kept, prompt, entry)
        else:
            # One that has just refused an edit is not asked again, but may yet be deleted.
            if note and self._told.notes:
                self._message = 0
            self._placed(await send(whole), Told(), prompt, entry)

    async def _post(self, note: Note) -> int:
        message = components.message(self._campaign.id, note)
        sent = await self._channel.send(nonce=self._nonce, **message)
        self._nonce = secrets.token_hex(8)
        return sent.id

    async def _retire(self, message: int, told: Told) -> None:
        await self._edit(message, replace(join(told.notes)[0], pings=()) if told.notes else None)

    async def _edit(self, message: int, note: Note | None, keeps_files: bool = False) -> bool:
        """With no note it is deleted. False if it is gone or can no longer be changed."""
        shown = self._channel.get_partial_message(message)
        try:
            if note:
                await shown.edit(**components.edit(self._campaign.id, note, keeps_files))
            else:
                await shown.delete()
        except discord.HTTPException as error:
            if not isinstance(error, discord.NotFound) and error.code not in _CANNOT_EDIT:
                raise
            return False
        return True
