"""Queries on which messages in Discord show which posts."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import MessageRow, core

_message = core(MessageRow)
# A sender that is no webhook.
THE_WRITER, THE_BOT = 0, 1


class Message(NamedTuple):
    message_id: int
    campaign_id: int
    entry_id: int
    sender: int


_SELECT = sa.select(*_message.c[Message._fields])
_WITH_ID = _message.c.message_id == sa.bindparam("message")
_BY_ID = Quick(_SELECT.where(_WITH_ID))
_OF_POST = Quick(_SELECT.filter_by(entry_id=sa.bindparam("entry")).order_by(_message.c.message_id))
_INSERT = Quick(sa.insert(_message).values(given(_message)))
_DELETE = Quick(sa.delete(_message).where(_WITH_ID))


async def by_id(db: AsyncConnection, message: int) -> Message | None:
    rows = await _BY_ID.run(db, message=message)
    return Message(*rows[0]) if rows else None


async def of_post(db: AsyncConnection, entry: int) -> list[Message]:
    return [Message(*row) for row in await _OF_POST.run(db, entry=entry)]


async def firsts(db: AsyncConnection, entries: Collection[int]) -> dict[int, int]:
    """Where each of these posts begins, by its entry."""
    query = sa.select(_message.c.entry_id, sa.func.min(_message.c.message_id))
    query = query.where(_message.c.entry_id.in_(entries)).group_by(_message.c.entry_id)
    return dict((await db.execute(query)).all()) if entries else {}


async def remove(db: AsyncConnection, message: int) -> None:
    await _DELETE.run(db, message=message)


async def save(db: AsyncConnection, message: Message) -> None:
    await remove(db, message.message_id)
    await _INSERT.run(db, **message._asdict())
