"""Queries on the log."""

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import takewhile
from operator import add
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import EntryRow, core
from rules.core.model import UNREADABLE, Event
from rules.core.play import NOBODY

_entry = core(EntryRow)
# A page ends at whichever comes first: one entry can be a thousand times the size of another.
_PAGE_ROWS, _PAGE_BYTES = 200, 128 * 1024
_SIZE = reduce(
    add,
    (
        sa.func.length(sa.cast(column, sa.Text))
        for column in _entry.c["input", "dice", "events", "private_events"]
    ),
)


class Entry(NamedTuple):
    id: int
    campaign_id: int
    channel_id: int
    user_id: int
    at: int
    undone: bool
    events: tuple[Event, ...]
    private_events: tuple[Event, ...]


_SELECT = sa.select(*_entry.c[Entry._fields])
_INSERT = Quick(sa.insert(_entry).values(given(_entry)).returning(_entry.c.id))
_SEEN = Quick(sa.select(_entry.c.id).where(_entry.c.interaction_id == sa.bindparam("interaction")))
_EXISTS = Quick(sa.select(_entry.c.id).filter_by(id=sa.bindparam("entry")))
_DELIVERED = Quick(
    sa.update(_entry).where(_entry.c.id == sa.bindparam("entry")).values(undelivered=sa.false())
)


def _events(stored: Any) -> tuple[Event, ...]:
    """None, if they are damaged: the rest of the log can still be read and undone."""
    try:
        return tuple(map(Event.restore, stored))
    except UNREADABLE:
        return ()


def _entry_from(row: Sequence[Any]) -> Entry:
    *head, events, private = row
    return Entry._make((*head, _events(events), _events(private)))


async def _entries(db: AsyncConnection, query: sa.Executable) -> list[Entry]:
    return [_entry_from(row) for row in await db.execute(query)]


def one_page(
    query: sa.Select[*tuple[Any, ...]],
    newest_first: bool = False,
    rows: int = _PAGE_ROWS,
    size: int = _PAGE_BYTES,
) -> sa.Select[*tuple[Any, ...]]:
    """The start of any query on the log. The entry that goes over `size` is its last."""
    way = sa.desc if newest_first else sa.asc
    sized = query.with_only_columns(_entry.c.id, _SIZE.label("size"))
    first = sized.order_by(way(_entry.c.id)).limit(rows).correlate(None).subquery()
    before = sa.func.sum(first.c.size).over(order_by=way(first.c.id)) - first.c.size
    running = sa.select(first.c.id, before.label("before")).subquery()
    fitting = sa.select(running.c.id).where(running.c.before < size)
    page = sa.select(*query.selected_columns).where(_entry.c.id.in_(fitting))
    return page.order_by(way(_entry.c.id))


async def append(db: AsyncConnection, **values: Any) -> int:
    return int((await _INSERT.run(db, undone=False, **values))[0][0])


async def has_seen(db: AsyncConnection, interaction: int) -> bool:
    return bool(await _SEEN.run(db, interaction=interaction))


async def exists(db: AsyncConnection, entry: int) -> bool:
    return bool(await _EXISTS.run(db, entry=entry))


async def by_id(db: AsyncConnection, campaign: int, entry: int) -> Entry | None:
    found = await _entries(
        db, _SELECT.where(_entry.c.campaign_id == campaign, _entry.c.id == entry)
    )
    return found[0] if found else None


async def recent_public(
    db: AsyncConnection, campaign: int, channel: int, count: int
) -> list[Entry]:
    """Oldest first. Fewer than `count` if they are long."""
    query = _SELECT.where(
        _entry.c.campaign_id == campaign, _entry.c.channel_id == channel, _entry.c.public
    )
    found = await _entries(db, one_page(query, newest_first=True, rows=count))
    return [entry for entry in reversed(found) if entry.events]


async def several(db: AsyncConnection, entries: Collection[int]) -> list[Entry]:
    """Newest first."""
    return await _entries(db, _SELECT.where(_entry.c.id.in_(entries)).order_by(_entry.c.id.desc()))


def _public_in(campaign: int, channel: int) -> sa.ColumnElement[bool]:
    return sa.and_(
        _entry.c.campaign_id == campaign, _entry.c.channel_id == channel, _entry.c.public
    )


async def public_after(db: AsyncConnection, campaign: int, channel: int, after: int) -> list[Entry]:
    """A page, oldest first."""
    query = _SELECT.where(_public_in(campaign, channel), _entry.c.id > after)
    return await _entries(db, one_page(query))


async def last_public(
    db: AsyncConnection, campaign: int, channel: int, before: int | None = None
) -> tuple[int, int]:
    """The id and time of the newest, or of the newest before a time. Zeros if there is none."""
    query = sa.select(*_entry.c["id", "at"]).where(_public_in(campaign, channel))
    query = query if before is None else query.where(_entry.c.at < before)
    row = (await db.execute(query.order_by(_entry.c.id.desc()).limit(1))).first()
    return (row.id, row.at) if row else (0, 0)


async def lately_by(
    db: AsyncConnection, campaign: int, channel: int, user: int, among: int
) -> Entry | None:
    """The user's newest, if it is among so many of the channel's latest."""
    latest = sa.select(*_entry.c["id", "user_id"]).where(_public_in(campaign, channel))
    some = latest.order_by(_entry.c.id.desc()).limit(among).subquery()
    newest = sa.select(sa.func.max(some.c.id)).where(some.c.user_id == user).scalar_subquery()
    return next(iter(await _entries(db, _SELECT.where(_entry.c.id == newest))), None)


async def last_move(db: AsyncConnection, campaign: int, user: int | None = None) -> tuple[int, int]:
    """The same for a user's newest move anywhere, or for any person's."""
    whose = _entry.c.user_id != NOBODY if user is None else _entry.c.user_id == user
    query = sa.select(*_entry.c["id", "at"]).filter_by(campaign_id=campaign).where(whose)
    row = (await db.execute(query.order_by(_entry.c.id.desc()).limit(1))).first()
    return (row.id, row.at) if row else (0, 0)


async def had_moved_by(db: AsyncConnection, campaign: int, user: int, at: int) -> bool:
    query = sa.select(_entry.c.id).filter_by(campaign_id=campaign, user_id=user)
    return await db.scalar(query.where(_entry.c.at <= at).limit(1)) is not None


async def last_of(db: AsyncConnection, campaign: int, move: str) -> int:
    """When one kind of move was last made, or 0."""
    query = sa.select(_entry.c.at).filter_by(campaign_id=campaign, move=move)
    return await db.scalar(query.order_by(_entry.c.id.desc()).limit(1)) or 0


async def made_after(db: AsyncConnection, campaign: int, move: str, after: int) -> list[Entry]:
    """The latest page of one kind of move."""
    query = _SELECT.filter_by(campaign_id=campaign, move=move).where(_entry.c.id > after)
    return await _entries(db, one_page(query.where(~_entry.c.undone), newest_first=True))


async def since_anyone_moved(db: AsyncConnection, campaign: int) -> list[Entry]:
    """The bot's own latest entries, newest first."""
    query = one_page(_SELECT.filter_by(campaign_id=campaign), newest_first=True, rows=50)
    return list(takewhile(lambda entry: entry.user_id == NOBODY, await _entries(db, query)))


async def rows_after(
    db: AsyncConnection, query: sa.Select[*tuple[Any, ...]], after: int
) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """The next page of any query on the log, so that a long one is never all in memory."""
    return (await db.execute(one_page(query.where(_entry.c.id > after)))).all()


async def _any_standing(db: AsyncConnection, *conditions: sa.ColumnElement[bool]) -> bool:
    return bool(await db.scalar(sa.select(sa.exists().where(~_entry.c.undone, *conditions))))


async def is_followed_up(db: AsyncConnection, entry: Entry) -> bool:
    return await _any_standing(db, _entry.c.follows == entry.id)


async def user_moved_since(db: AsyncConnection, entry: Entry) -> bool:
    return await _any_standing(
        db,
        _entry.c.campaign_id == entry.campaign_id,
        _entry.c.id > entry.id,
        _entry.c.user_id == entry.user_id,
    )


async def mark_delivered(db: AsyncConnection, entries: Collection[int]) -> None:
    await _DELIVERED.run_each(db, [{"entry": entry} for entry in sorted(entries)])


async def rewrite_events(db: AsyncConnection, entry: Entry) -> None:
    events = {
        name: [e.stored() for e in getattr(entry, name)] for name in ("events", "private_events")
    }
    await db.execute(sa.update(_entry).filter_by(id=entry.id).values(events))


async def mark_undone(db: AsyncConnection, entry: int) -> None:
    await db.execute(sa.update(_entry).where(_entry.c.id == entry).values(undone=True))
