"""Reading every record as bare text, and setting aside those that are damaged."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.queries.log import one_page
from bot.store.queries.story import note_words
from bot.store.tables import DocumentRow, EntryRow, SetAsideRow, UndoStepRow, core
from rules.core.characters.dormant import FOLLOWS_CHARACTER, Dormancy
from rules.core.characters.moves import CharacterCreated
from rules.core.story.notes import Note

_document, _entry = core(DocumentRow), core(EntryRow)
_step, _aside = core(UndoStepRow), core(SetAsideRow)
# No document has these kinds.
ENTRY, STEP = "log entry", "undo step"
_DOCUMENTS_AT_ONCE, _STEPS_AT_ONCE = 100, 2


class Raw(NamedTuple):
    kind: str
    key: str
    # An entry's is its input, dice, events and private events, as one JSON list.
    body: str


def _text(column: sa.ColumnElement[Any]) -> sa.ColumnElement[str]:
    return sa.cast(column, sa.Text)


_ENTRY_BODY = (
    "[" + _text(_entry.c.input) + "," + _text(_entry.c.dice) + "," + _text(_entry.c.events) + ","
) + (_text(_entry.c.private_events) + "]")


async def documents_after(db: AsyncConnection, campaign: int, last: Raw | None) -> list[Raw]:
    address = _document.c["kind", "key"]
    query = sa.select(*address, _text(_document.c.body)).filter_by(campaign_id=campaign)
    query = query.where(sa.tuple_(*address) > (last.kind, last.key)) if last else query
    rows = await db.execute(query.order_by(*address).limit(_DOCUMENTS_AT_ONCE))
    return list(map(Raw._make, rows))


async def entries_after(db: AsyncConnection, campaign: int, last: Raw | None) -> list[Raw]:
    query = sa.select(_entry.c.id, _ENTRY_BODY).where(_entry.c.campaign_id == campaign)
    rows = await db.execute(one_page(query.where(_entry.c.id > (int(last.key) if last else 0))))
    return [Raw(ENTRY, str(id_), body) for id_, body in rows]


async def steps_after(db: AsyncConnection, campaign: int, last: Raw | None) -> list[Raw]:
    query = sa.select(_step.c.step, _text(_step.c.earlier)).filter_by(campaign_id=campaign)
    query = query.where(_step.c.step > (int(last.key) if last else 0))
    rows = await db.execute(query.order_by(_step.c.step).limit(_STEPS_AT_ONCE))
    return [Raw(STEP, str(step), body) for step, body in rows]


def _row_of(raw: Raw, campaign: int) -> tuple[sa.Table, sa.ColumnElement[str], dict[str, Any]]:
    here = {"campaign_id": campaign}
    if raw.kind == ENTRY:
        return _entry, _ENTRY_BODY, here | {"id": int(raw.key)}
    if raw.kind == STEP:
        return _step, _text(_step.c.earlier), here | {"step": int(raw.key)}
    return _document, _text(_document.c.body), here | {"kind": raw.kind, "key": raw.key}


async def is_unchanged(db: AsyncConnection, campaign: int, raw: Raw) -> bool:
    table, body, row = _row_of(raw, campaign)
    return await db.scalar(sa.select(body).select_from(table).filter_by(**row)) == raw.body


async def revision_of(db: AsyncConnection, campaign: int, raw: Raw) -> int:
    """Of a document."""
    row = _row_of(raw, campaign)[2]
    return await db.scalar(sa.select(_document.c.revision).filter_by(**row)) or 0


async def user_of(db: AsyncConnection, entry: Raw) -> int | None:
    user: int | None = await db.scalar(sa.select(_entry.c.user_id).filter_by(id=int(entry.key)))
    return user


async def first_owner(db: AsyncConnection, campaign: int, character: Raw) -> int | None:
    """By the log, for a sheet that no longer says."""
    made = f'"{CharacterCreated.stored_name}", "character": {character.key},'
    query = sa.select(_text(_entry.c.events)).filter_by(campaign_id=campaign)
    events = await db.scalar(query.where(_text(_entry.c.events).contains(made, autoescape=True)))
    owner = re.search(r'"owner": ([0-9]{1,19})', (events or "").partition(made)[2])
    return int(owner[1]) if owner else None


async def delete(db: AsyncConnection, campaign: int, raw: Raw) -> None:
    table, _, row = _row_of(raw, campaign)
    await db.execute(sa.delete(table).filter_by(**row))
    if raw.kind == Note.kind:
        await note_words.save(db, campaign, raw.key, None)


async def set_aside(
    db: AsyncConnection, campaign: int, raw: Raw, user: int | None, at: int
) -> None:
    """Copied inside the database, so that even bytes that are no text stay as they are."""
    table, body, row = _row_of(raw, campaign)
    head = {"campaign_id": campaign, "at": at, "user_id": user, "kind": raw.kind, "key": raw.key}
    values = (sa.literal(value, _aside.c[name].type) for name, value in head.items())
    copy = sa.select(*values, body).select_from(table).filter_by(**row)
    await db.execute(sa.insert(_aside).from_select([*head, "body"], copy))
    await delete(db, campaign, raw)
    if raw.kind == ENTRY:
        await db.execute(sa.delete(_step).filter_by(campaign_id=campaign, entry_id=int(raw.key)))
    elif raw.kind == "character":
        orders = sa.update(_document).filter_by(**row | {"kind": FOLLOWS_CHARACTER})
        await db.execute(orders.values(Dormancy()._asdict()))


async def set_aside_of(db: AsyncConnection, campaign: int, user: int) -> list[Raw]:
    query = sa.select(*_aside.c[Raw._fields]).filter_by(campaign_id=campaign, user_id=user)
    return list(map(Raw._make, await db.execute(query.order_by(_aside.c.id))))


async def forget(
    db: AsyncConnection, campaign: int, user: int, has_traces: Callable[[str], bool]
) -> None:
    query = sa.select(*_aside.c["id", "user_id", "body"]).filter_by(campaign_id=campaign)
    for id_, owner, body in (await db.execute(query)).all():
        if owner == user or has_traces(body):
            await db.execute(sa.delete(_aside).filter_by(id=id_))
