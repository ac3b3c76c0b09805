"""Queries on what the bot has put on Discord: tracker cards and its command list."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import CardRow, CommandSyncRow, core

_card, _sync = core(CardRow), core(CommandSyncRow)


class Card(NamedTuple):
    message_id: int
    fight: int
    round: int


async def card(db: AsyncConnection, campaign: int, channel: int) -> Card | None:
    query = sa.select(*_card.c[Card._fields]).filter_by(campaign_id=campaign, channel_id=channel)
    row = (await db.execute(query)).first()
    return Card(*row) if row else None


async def set_card(db: AsyncConnection, campaign: int, channel: int, new: Card | None) -> None:
    place = {"campaign_id": campaign, "channel_id": channel}
    await db.execute(sa.delete(_card).filter_by(**place))
    if new:
        await db.execute(sa.insert(_card).values(**place, **new._asdict()))


async def command_digest(db: AsyncConnection, application: int) -> str | None:
    digest: str | None = await db.scalar(
        sa.select(_sync.c.digest).filter_by(application_id=application)
    )
    return digest


async def set_command_digest(db: AsyncConnection, application: int, digest: str) -> None:
    await db.execute(sa.delete(_sync).filter_by(application_id=application))
    await db.execute(sa.insert(_sync).values(application_id=application, digest=digest))
