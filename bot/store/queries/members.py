"""Queries on which campaigns a user has a part in."""

from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import CampaignRow, MemberRow, SeatRow, core

_member, _campaign, _seat = core(MemberRow), core(CampaignRow), core(SeatRow)
_DELETE = Quick(sa.delete(_member).where(*(c == sa.bindparam(c.name) for c in _member.c)))
_INSERT = Quick(sa.insert(_member).values(given(_member)))


async def add(db: AsyncConnection, campaign: int, users: Iterable[int]) -> None:
    if rows := [{"campaign_id": campaign, "user_id": user} for user in users]:
        await _DELETE.run_each(db, rows)
        await _INSERT.run_each(db, rows)


async def campaigns_in_play(db: AsyncConnection, user: int, most: int) -> list[int]:
    """The newest, with those that they run."""
    theirs = sa.union(
        sa.select(_member.c.campaign_id.label("id")).filter_by(user_id=user),
        sa.select(_campaign.c.id).filter_by(gm_id=user),
    ).subquery()
    query = sa.select(theirs.c.id).where(sa.exists().where(_seat.c.campaign_id == theirs.c.id))
    return list(await db.scalars(query.order_by(theirs.c.id.desc()).limit(most)))
