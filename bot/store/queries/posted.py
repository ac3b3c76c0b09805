"""Queries on what the bot has put on Discord: live prompts and its command list."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import CardRow, CommandSyncRow, core

_card, _sync = core(CardRow), core(CommandSyncRow)


class Card(NamedTuple):
    message_id: int
    entries: list[int]


_HERE = [_card.c[name] == sa.bindparam(name) for name in ("campaign_id", "channel_id")]
_LOAD = sa.select(*_card.c[Card._fields]).where(*_HERE)
_DELETE = Quick(sa.delete(_card).where(*_HERE))
_INSERT = Quick(sa.insert(_card).values(given(_card)))


async def card(db: AsyncConnection, campaign: int, channel: int) -> Card | None:
    row = (await db.execute(_LOAD, {"campaign_id": campaign, "channel_id": channel})).first()
    return Card(*row) if row else None


async def channels_with_cards(db: AsyncConnection, campaign: int) -> list[int]:
    return list(await db.scalars(sa.select(_card.c.channel_id).filter_by(campaign_id=campaign)))


async def set_card(db: AsyncConnection, campaign: int, channel: int, new: Card | None) -> None:
    place = {"campaign_id": campaign, "channel_id": channel}
    await _DELETE.run(db, **place)
    if new:
        await _INSERT.run(db, **place, **new._asdict())


async def command_digest(db: AsyncConnection, application: int) -> str | None:
    digest: str | None = await db.scalar(
        sa.select(_sync.c.digest).filter_by(application_id=application)
    )
    return digest


async def set_command_digest(db: AsyncConnection, application: int, digest: str) -> None:
    await db.execute(sa.delete(_sync).filter_by(application_id=application))
    await db.execute(sa.insert(_sync).values(application_id=application, digest=digest))
