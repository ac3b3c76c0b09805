"""Keeps track of which saved results have reached Discord."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import when
from bot.app.journal import Saved
from bot.app.scene import Scene, scene_of
from bot.store import campaigns, log, people, posted
from bot.store.database import Database
from bot.store.posted import Card


async def _public_scene(db: AsyncConnection, campaign_id: int, channel: int) -> Scene | None:
    campaign = await campaigns.by_id(db, campaign_id)
    return await scene_of(db, campaign, 0, channel) if campaign else None


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._marks: set[int] = set()

    async def undelivered(self) -> list[Saved]:
        async def load(db: AsyncConnection) -> list[Saved]:
            return [
                Saved(entry, scene)
                for entry in await log.undelivered(db)
                if (scene := await _public_scene(db, entry.campaign_id, entry.channel_id))
            ]

        return await self._database.read(load)

    async def delivered(self, entry: int) -> None:
        self._marks.add(entry)
        await self._database.write(self._write_marks)

    async def _write_marks(self, db: AsyncConnection) -> None:
        # Marks that queued up behind the writer go in together.
        marks, self._marks = self._marks, set()
        if marks:
            await log.mark_delivered(db, marks)

    async def card(self, campaign: int, channel: int) -> tuple[Scene | None, Card | None]:
        """The campaign as it is now, and the card that the channel shows for it."""

        async def load(db: AsyncConnection) -> tuple[Scene | None, Card | None]:
            scene = await _public_scene(db, campaign, channel)
            return scene, await posted.card(db, campaign, channel)

        return await self._database.read(load)

    async def set_card(self, campaign: int, channel: int, card: Card | None) -> None:
        async def store(db: AsyncConnection) -> None:
            if await campaigns.by_id(db, campaign):
                await posted.set_card(db, campaign, channel, card)

        await self._database.write(store)

    async def wanting_messages(self, users: Sequence[int], now: int) -> list[int]:
        known = await self._database.read(lambda db: people.several(db, users))
        return [p.user_id for p in known if p.direct_messages and not when.quiet_until(p, now)]

    async def stop_messaging(self, user: int) -> None:
        async def store(db: AsyncConnection) -> None:
            await people.save(db, (await people.one(db, user))._replace(direct_messages=False))

        await self._database.write(store)
