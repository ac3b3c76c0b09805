"""Queries on how far each person has been shown each channel's log."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import EntryRow, SeenRow, core

_seen, _entry = core(SeenRow), core(EntryRow)
_THEIRS = [_seen.c[name] == sa.bindparam(name) for name in ("user_id", "campaign_id")]
_LOAD = Quick(sa.select(*_seen.c["channel_id", "entry_id"]).where(*_THEIRS))
_DELETE = Quick(sa.delete(_seen).where(*_THEIRS, _seen.c.channel_id == sa.bindparam("channel_id")))
_INSERT = Quick(sa.insert(_seen).values(given(_seen)))


async def marks(db: AsyncConnection, campaign: int, user: int) -> dict[int, int]:
    """The last entry shown, by channel."""
    return {row[0]: row[1] for row in await _LOAD.run(db, campaign_id=campaign, user_id=user)}


async def mark(db: AsyncConnection, campaign: int, channel: int, user: int, entry: int) -> None:
    key = {"campaign_id": campaign, "channel_id": channel, "user_id": user}
    await _DELETE.run(db, **key)
    await _INSERT.run(db, **key, entry_id=entry)


def from_last_moves(campaign: int | None = None) -> sa.Insert:
    """For a log that comes with no marks: each has at least seen it up to their own last move."""
    key = _entry.c["user_id", "campaign_id", "channel_id"]
    moves = sa.select(*key, sa.func.max(_entry.c.id)).where(_entry.c.public, _entry.c.user_id > 0)
    moves = moves if campaign is None else moves.filter_by(campaign_id=campaign)
    return sa.insert(_seen).from_select([*key.keys(), "entry_id"], moves.group_by(*key))
