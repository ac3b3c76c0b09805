"""Keeps track of which saved results have reached Discord."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import maps
from bot.app.journal import Saved
from bot.app.scene import Scene, scene_by_id
from bot.app.story import finding
from bot.app.story.finding import Post
from bot.app.times import typed_times
from bot.store.database import Database
from bot.store.errors import Unavailable
from bot.store.queries import campaigns, log, people, posted, undelivered
from bot.store.queries.campaigns import Campaign
from bot.store.queries.log import Entry
from bot.store.queries.posted import Card
from bot.store.queries.story import messages
from bot.store.queries.story.messages import Message
from bot.store.shards import Shards
from rules.core.maps.view import View
from rules.core.play import NOBODY

T = TypeVar("T")

_log = logging.getLogger(__name__)


@contextmanager
def _if_possible(what: str) -> Iterator[None]:
    """The move is saved by now, so a failure here must not be taken for the move's."""
    try:
        yield
    except Unavailable as error:
        _log.warning("Could not %s: %s", what, error)


async def _saved(
    campaign: int, entry_id: int, scenes: dict[int, Scene | None], db: AsyncConnection
) -> Saved | None:
    """A campaign is loaded once, however many results it is owed."""
    if campaign not in scenes:
        scenes[campaign] = await scene_by_id(db, campaign, NOBODY, 0)
    entry, scene = await log.by_id(db, campaign, entry_id), scenes[campaign]
    return Saved(entry, scene.seen_from(entry.channel_id)) if entry and scene else None


class Outbox:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database, self._shards = database, shards
        self._marks: set[int] = set()
        self._marking: asyncio.Task[None] | None = None

    @property
    def is_rushed(self) -> bool:
        return self._database.is_rushed

    async def undelivered(self) -> list[Saved]:
        """One that can't be read is left as it is, to be posted at a start after its repair."""
        found, scenes = [], dict[int, Scene | None]()
        waiting = await self._database.read(partial(undelivered.every, shards=self._shards))
        for campaign, entry in waiting:
            try:
                if saved := await self._database.read(partial(_saved, campaign, entry, scenes)):
                    found.append(saved)
            except Unavailable:
                raise
            except Exception:
                _log.exception("Could not read log entry %s of campaign %s", entry, campaign)
        return found

    def delivered(self, entry: int) -> None:
        self._marks.add(entry)
        if self._marking is None or self._marking.done():
            self._marking = asyncio.create_task(self._write_marks())

    async def _write_marks(self) -> None:
        async def write(db: AsyncConnection) -> set[int]:
            # Marks that queued up behind the writer go in together.
            await log.mark_delivered(db, marks := set(self._marks))
            return marks

        with _if_possible("note what was delivered"):
            while self._marks:
                written = await self._database.write(write)
                self._marks -= written

    async def drain(self) -> None:
        if self._marking:
            await self._marking
        await self._write_marks()

    async def draw(self, campaign: int, channel: int, screen: Callable[[Scene], T]) -> T | None:
        """The campaign as it is now, unless it has ended."""

        async def load(db: AsyncConnection) -> T | None:
            scene = await scene_by_id(db, campaign, NOBODY, channel)
            return screen(scene) if scene and await campaigns.seats(db, campaign) else None

        return await self._database.read(load)

    async def map_pictures(self, campaign: int, view: View) -> maps.Pictures:
        links = [each.portrait for each in view.tokens]
        return await self._database.read(lambda db: maps.kept(db, campaign, view.picture, links))

    async def card(self, campaign: int, channel: int) -> tuple[int, list[Entry]] | None:
        """The message that has the channel's prompt, and the results that it shows."""

        async def load(db: AsyncConnection) -> tuple[int, list[Entry]] | None:
            if (card := await posted.card(db, campaign, channel)) is None:
                return None
            found = [await log.by_id(db, campaign, each) for each in card.entries]
            return card.message_id, [each for each in found if each]

        return await self._database.read(load)

    async def channels_with_cards(self, campaign: int) -> list[int]:
        return await self._database.read(partial(posted.channels_with_cards, campaign=campaign))

    async def set_card(self, campaign: Campaign, channel: int, card: Card | None) -> None:
        async def store(db: AsyncConnection) -> None:
            if await campaigns.by_id(db, campaign.id):
                await posted.set_card(db, campaign.id, channel, card)

        with _if_possible("note a live prompt"):
            await self._database.write(store, [campaign.guild_id])

    async def post(self, campaign: int, entry: int) -> Post | None:
        """As it is now."""

        async def load(db: AsyncConnection) -> Post | None:
            post = await finding.by_entry(db, campaign, entry)
            return post and await finding.with_picture(db, post)

        return await self._database.read(load)

    async def note_message(self, message: Message) -> None:
        async def store(db: AsyncConnection) -> None:
            if await log.exists(db, message.entry_id):
                await messages.save(db, message)

        with _if_possible("note a post's message"):
            await self._database.write(store)

    async def forget_message(self, message: int) -> None:
        await self._database.write(partial(messages.remove, message=message))

    async def wanting_messages(self, users: Sequence[int], now: int) -> list[int]:
        known = []
        with _if_possible("look up who wants reminders"):
            known = await self._database.read(partial(people.several, users=users))
        return [
            p.user_id for p in known if p.direct_messages and not typed_times.quiet_until(p, now)
        ]

    async def stop_messaging(self, user: int) -> bool:
        """Whether that changed anything."""

        async def store(db: AsyncConnection) -> bool:
            if (person := await people.one(db, user)).direct_messages:
                await people.save(db, person._replace(direct_messages=False))
            return person.direct_messages

        with _if_possible("turn a user's reminders off"):
            return await self._database.write(store, [user])
        return False
