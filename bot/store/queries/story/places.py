"""Queries on the channels and threads in which a campaign has been played."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import PlaceRow, core

_place = core(PlaceRow)


class Place(NamedTuple):
    channel_id: int
    parent_id: int | None = None
    name: str = ""
    private: bool = False
    last_post: int = 0


_SELECT = sa.select(*_place.c[Place._fields])
_HERE = (
    _place.c.campaign_id == sa.bindparam("campaign"),
    _place.c.channel_id == sa.bindparam("channel"),
)
_LOAD = Quick(_SELECT.where(*_HERE))
_DELETE = Quick(sa.delete(_place).where(*_HERE))
_INSERT = Quick(sa.insert(_place).values(given(_place)))


async def every(db: AsyncConnection, campaign: int) -> list[Place]:
    query = _SELECT.filter_by(campaign_id=campaign).order_by(_place.c.channel_id)
    return [Place(*row) for row in await db.execute(query)]


async def save(db: AsyncConnection, campaign: int, place: Place) -> None:
    """With no `last_post`, it keeps the one that it has."""
    here = {"campaign": campaign, "channel": place.channel_id}
    if rows := await _LOAD.run(db, **here):
        old = Place(*rows[0])
        if (place := place._replace(last_post=place.last_post or old.last_post)) == old:
            return
        await _DELETE.run(db, **here)
    await _INSERT.run(db, campaign_id=campaign, **place._asdict())
