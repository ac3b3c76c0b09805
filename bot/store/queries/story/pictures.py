"""Queries on the pictures that a campaign keeps."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import PictureRow, core

_picture = core(PictureRow)


class Picture(NamedTuple):
    key: str
    user_id: int
    at: int
    data: bytes


async def sizes(db: AsyncConnection, campaign: int, user: int | None = None) -> dict[str, int]:
    """By key, newest first."""
    query = sa.select(*_picture.c["key", "size"]).filter_by(campaign_id=campaign)
    query = query if user is None else query.filter_by(user_id=user)
    return dict((await db.execute(query.order_by(_picture.c.at.desc(), _picture.c.key))).all())


async def several(db: AsyncConnection, campaign: int, keys: Collection[str]) -> list[Picture]:
    query = sa.select(*_picture.c[Picture._fields]).filter_by(campaign_id=campaign)
    return [Picture(*row) for row in await db.execute(query.where(_picture.c.key.in_(keys)))]


async def data(db: AsyncConnection, campaign: int, key: str) -> bytes:
    """Empty if it is gone."""
    found = await several(db, campaign, [key]) if key else []
    return found[0].data if found else b""


async def remove(db: AsyncConnection, campaign: int, keys: Collection[str]) -> None:
    query = sa.delete(_picture).filter_by(campaign_id=campaign)
    await db.execute(query.where(_picture.c.key.in_(keys)))


async def save(db: AsyncConnection, campaign: int, picture: Picture) -> None:
    await remove(db, campaign, [picture.key])
    row = {"campaign_id": campaign, "size": len(picture.data), **picture._asdict()}
    await db.execute(sa.insert(_picture).values(row))
