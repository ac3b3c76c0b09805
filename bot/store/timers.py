"""Queries on what falls due."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import TimerRow, core

_timer = core(TimerRow)
_KEY = ("kind", "subject", "user_id")


class Timer(NamedTuple):
    kind: str
    subject: int
    user_id: int
    channel_id: int
    ends_at: int
    nudged: bool
    due_at: int | None

    @property
    def key(self) -> tuple[str, int, int]:
        return self.kind, self.subject, self.user_id


_OF_CAMPAIGN = _timer.c.campaign_id == sa.bindparam("campaign")
_LOAD = sa.select(*_timer.c[Timer._fields]).where(_OF_CAMPAIGN)
_DELETE = sa.delete(_timer).where(_OF_CAMPAIGN, *(_timer.c[k] == sa.bindparam(k) for k in _KEY))


async def load(db: AsyncConnection, campaign: int) -> tuple[Timer, ...]:
    return tuple(Timer(*row) for row in await db.execute(_LOAD, {"campaign": campaign}))


async def replace(
    db: AsyncConnection, campaign: int, old: Collection[Timer], new: Collection[Timer]
) -> None:
    if gone := [each for each in old if each not in new]:
        keys = [dict(zip(_KEY, each.key, strict=True), campaign=campaign) for each in gone]
        await db.execute(_DELETE, keys)
    if added := [each._asdict() | {"campaign_id": campaign} for each in new if each not in old]:
        await db.execute(sa.insert(_timer), added)


async def earliest(db: AsyncConnection) -> tuple[int, int] | None:
    """When something is next due, and in which campaign."""
    query = sa.select(_timer.c.due_at, _timer.c.campaign_id).where(_timer.c.due_at.is_not(None))
    row = (await db.execute(query.order_by(_timer.c.due_at).limit(1))).first()
    return (row[0], row[1]) if row else None


async def put_off(db: AsyncConnection, campaign: int, until: int) -> None:
    overdue = sa.and_(_timer.c.campaign_id == campaign, _timer.c.due_at < until)
    await db.execute(sa.update(_timer).where(overdue).values(due_at=until))
