"""Queries for finding, copying and deleting what is stored about one user."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.queries.log import one_page, rows_after
from bot.store.queries.story import posts
from bot.store.tables import (
    CampaignRow,
    DocumentRow,
    EntryRow,
    MacroRow,
    MemberRow,
    PersonRow,
    PictureRow,
    SeenRow,
    SetAsideRow,
    core,
)

_campaign, _document, _entry = core(CampaignRow), core(DocumentRow), core(EntryRow)
_aside = core(SetAsideRow)
_BY_USER = (core(MemberRow), core(PictureRow), core(SeenRow))


class RawEntry(NamedTuple):
    """A log entry as it is stored."""

    id: int
    user_id: int
    channel_id: int
    at: int
    move: str
    undone: bool
    follows: int | None
    input: dict[str, Any]
    dice: list[list[int]]
    events: list[dict[str, Any]]
    private_events: list[dict[str, Any]]


_REWRITTEN = ("input", "dice", "events", "private_events")


async def campaigns_naming(db: AsyncConnection, user: int) -> list[int]:
    """Reads the whole database, as an index would slow every move for a rare command."""

    def naming(*columns: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
        return sa.or_(*(sa.cast(column, sa.Text).contains(str(user)) for column in columns))

    query = sa.union(
        sa.select(_campaign.c.id).filter_by(gm_id=user),
        sa.select(_document.c.campaign_id).where(naming(_document.c.key, _document.c.body)),
        sa.select(_entry.c.campaign_id).where(
            (_entry.c.user_id == user) | naming(*_entry.c[_REWRITTEN])
        ),
        *(sa.select(each.c.campaign_id).filter_by(user_id=user) for each in _BY_USER),
        sa.select(_aside.c.campaign_id).where((_aside.c.user_id == user) | naming(_aside.c.body)),
    )
    return sorted((await db.execute(query)).scalars())


async def page(db: AsyncConnection, campaign: int, after: int, **matching: int) -> list[RawEntry]:
    query = sa.select(*_entry.c[RawEntry._fields]).filter_by(campaign_id=campaign, **matching)
    return [RawEntry(*row) for row in await rows_after(db, query, after)]


async def rewrite(db: AsyncConnection, entry: RawEntry) -> None:
    values = {name: getattr(entry, name) for name in _REWRITTEN}
    await db.execute(sa.update(_entry).filter_by(id=entry.id).values(values))
    await posts.refresh(db, entry.id)


async def delete_entries(db: AsyncConnection, entries: Sequence[int]) -> None:
    if entries:
        await db.execute(sa.delete(_entry).where(_entry.c.id.in_(entries)))


async def delete_entries_by(db: AsyncConnection, campaign: int, user: int) -> None:
    await db.execute(sa.delete(_entry).filter_by(campaign_id=campaign, user_id=user))


async def delete_old_entries_by(db: AsyncConnection, campaign: int, user: int) -> bool:
    """A page of them, and never the newest, by which the campaign is found. False if none."""
    theirs = sa.select(_entry.c.id).filter_by(campaign_id=campaign, user_id=user)
    old = list(await db.scalars(one_page(theirs)))[:-1]
    await delete_entries(db, old)
    return bool(old)


async def delete_rows_of(db: AsyncConnection, campaign: int, user: int) -> None:
    for table in _BY_USER:
        await db.execute(sa.delete(table).filter_by(campaign_id=campaign, user_id=user))


async def others_have_moved(db: AsyncConnection, campaign: int, user: int) -> bool:
    by_another = sa.and_(_entry.c.user_id > 0, _entry.c.user_id != user)
    query = sa.exists().where(_entry.c.campaign_id == campaign, by_another)
    return bool(await db.scalar(sa.select(query)))


async def delete_own(db: AsyncConnection, user: int) -> None:
    """What is theirs outside any campaign."""
    for table in (core(MacroRow), core(PersonRow)):
        await db.execute(sa.delete(table).filter_by(user_id=user))
