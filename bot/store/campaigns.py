"""Queries on campaigns and the channels they sit in."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import CampaignRow, SeatRow, core

_campaign, _seat = core(CampaignRow), core(SeatRow)


class Campaign(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    name: str
    game: str
    gm_id: int
    last_id: int
    last_step: int


_SELECT = sa.select(*_campaign.c[Campaign._fields])
_PLAYED_IN = (
    _SELECT.join(_seat, _seat.c.campaign_id == _campaign.c.id)
    .where(_seat.c.channel_id.in_([sa.bindparam("channel"), sa.bindparam("parent")]))
    .order_by((_seat.c.channel_id == sa.bindparam("channel")).desc())
    .limit(1)
)
_UPDATE = sa.update(_campaign).where(_campaign.c.id == sa.bindparam("campaign"))


async def _one(db: AsyncConnection, query: sa.Executable, **values: Any) -> Campaign | None:
    row = (await db.execute(query, values)).first()
    return Campaign(*row) if row else None


async def played_in(
    db: AsyncConnection, channel: int, parent: int | None = None
) -> Campaign | None:
    """The channel's own campaign, or else its parent's."""
    return await _one(db, _PLAYED_IN, channel=channel, parent=parent or channel)


async def by_id(db: AsyncConnection, campaign: int) -> Campaign | None:
    return await _one(db, _SELECT.where(_campaign.c.id == campaign))


async def ended_in(db: AsyncConnection, channel: int) -> list[Campaign]:
    """Newest first."""
    seated = sa.exists().where(_seat.c.campaign_id == _campaign.c.id)
    query = _SELECT.where(_campaign.c.channel_id == channel, ~seated)
    return [Campaign(*row) for row in await db.execute(query.order_by(_campaign.c.id.desc()))]


async def create(db: AsyncConnection, **values: Any) -> Campaign:
    insert = sa.insert(_campaign).values(last_id=0, last_step=0, **values)
    new_id = (await db.execute(insert.returning(_campaign.c.id))).scalar_one()
    return Campaign(id=new_id, last_id=0, last_step=0, **values)


async def update(db: AsyncConnection, campaign: Campaign, **values: Any) -> Campaign:
    changed = campaign._replace(**values)
    if changed != campaign:
        await db.execute(_UPDATE, {"campaign": campaign.id, **values})
    return changed


async def delete(db: AsyncConnection, campaign: int) -> None:
    await db.execute(sa.delete(_campaign).where(_campaign.c.id == campaign))


async def seats(db: AsyncConnection, campaign: int) -> list[int]:
    query = sa.select(_seat.c.channel_id).where(_seat.c.campaign_id == campaign)
    return list((await db.execute(query.order_by(_seat.c.channel_id))).scalars())


async def seat(db: AsyncConnection, campaign: int, channel: int) -> None:
    await db.execute(sa.insert(_seat).values(campaign_id=campaign, channel_id=channel))


async def unseat(db: AsyncConnection, channels: list[int]) -> None:
    await db.execute(sa.delete(_seat).where(_seat.c.channel_id.in_(channels)))
