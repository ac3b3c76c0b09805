"""Copying a campaign's log out and in. Its JSON stays text here, to be read in a child process."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.queries.log import one_page
from bot.store.queries.story import posts
from bot.store.tables import EntryRow, core

_entry = core(EntryRow)

Which = sa.ColumnElement[bool]
# All but what is wholly one user's own.
SHARED: Which = sa.or_(_entry.c.public, _entry.c.audience != "user")
ROLLED_IN_PUBLIC: Which = sa.and_(_entry.c.public, _entry.c.audience != "gm")


def made_by(user: int) -> Which:
    return (_entry.c.user_id == user) | posts.written_by(user)


def public_in(channels: Collection[int]) -> Which:
    return sa.and_(_entry.c.public, _entry.c.channel_id.in_(channels))


class Copy(NamedTuple):
    channel_id: int
    user_id: int
    at: int
    move: str
    audience: str
    undone: bool
    public: bool
    input: str
    dice: str
    events: str
    private_events: str


_JSON = ("input", "dice", "events", "private_events")
_COLUMNS = [
    sa.cast(_entry.c[name], sa.Text) if name in _JSON else _entry.c[name] for name in Copy._fields
]
_AS_TEXT = {name: sa.type_coerce(sa.bindparam(name), sa.Text) for name in _JSON}
# PostgreSQL takes no text for JSON without a cast, and SQLite would cast it to a number.
_INSERT = {
    "sqlite": sa.insert(_entry).values(_AS_TEXT),
    "postgresql": sa.insert(_entry).values({n: sa.cast(t, sa.JSON) for n, t in _AS_TEXT.items()}),
}


async def extent(db: AsyncConnection, campaign: int, which: Which) -> tuple[int, int]:
    """How many there are, and the newest one's id."""
    query = sa.select(sa.func.count(), sa.func.max(_entry.c.id))
    count, newest = (await db.execute(query.where(_entry.c.campaign_id == campaign, which))).one()
    return count, newest or 0


async def page(
    db: AsyncConnection, campaign: int, which: Which, before: int | None
) -> dict[int, Copy]:
    """By id, newest first."""
    query = sa.select(_entry.c.id, *_COLUMNS).where(_entry.c.campaign_id == campaign, which)
    query = query if before is None else query.where(_entry.c.id < before)
    rows = await db.execute(one_page(query, newest_first=True))
    return {row.id: Copy._make(row[1:]) for row in rows}


async def append(db: AsyncConnection, campaign: int, copies: Sequence[Copy]) -> None:
    """As history alone: none is posted again, followed up or undone."""
    fixed = {"campaign_id": campaign, "undelivered": False}
    newest = await db.scalar(sa.select(sa.func.max(_entry.c.id)).filter_by(campaign_id=campaign))
    await db.execute(_INSERT[db.dialect.name], [fixed | each._asdict() for each in copies])
    await posts.add_from_log(db, campaign, after=newest or 0)
