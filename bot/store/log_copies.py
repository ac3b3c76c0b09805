"""Copying a campaign's log out and in. Its JSON stays text here, to be worked on elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import EntryRow, core

_entry = core(EntryRow)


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


async def newest(db: AsyncConnection, campaign: int, most: int) -> tuple[list[Copy], int]:
    """Oldest first, and how many there are in all. Leaves out what is wholly one user's own."""
    seen = sa.or_(_entry.c.public, _entry.c.audience != "user")
    where = (_entry.c.campaign_id == campaign, seen)
    rows = await db.execute(
        sa.select(*_COLUMNS).where(*where).order_by(_entry.c.id.desc()).limit(most)
    )
    copies = [Copy(*row) for row in rows][::-1]
    if len(copies) < most:
        return copies, len(copies)
    return copies, await db.scalar(sa.select(sa.func.count()).where(*where)) or 0


async def append(db: AsyncConnection, campaign: int, copies: Sequence[Copy]) -> None:
    """As history alone: none is posted again, followed up or undone."""
    fixed = {"campaign_id": campaign, "undelivered": False}
    if copies:
        await db.execute(_INSERT[db.dialect.name], [fixed | each._asdict() for each in copies])
