"""Queries on the JSON documents that hold game state."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import DocumentRow, core
from rules.core.character import Character
from rules.core.characters.dormant import FOLLOWS_CHARACTER, Dormancy, dormancy
from rules.core.table import Address

_document = core(DocumentRow)
_OF_CAMPAIGN = _document.c.campaign_id == sa.bindparam("campaign")
_AT_ADDRESS = sa.and_(
    _OF_CAMPAIGN,
    _document.c.kind == sa.bindparam("old_kind"),
    _document.c.key == sa.bindparam("old_key"),
)
# SQLite would give a damaged one as bytes.
_BODY = sa.cast(_document.c.body, sa.Text)
_SELECT = sa.select(*_document.c["kind", "key", "revision"], _BODY).where(_OF_CAMPAIGN)
_LOAD_FOR = Quick(_SELECT.filter_by(dormant_name="", dormant_for=sa.bindparam("user")))
_SHELVED = Quick(_SELECT.filter_by(kind=sa.bindparam("kind")))
_EXISTS = Quick(sa.select(_document.c.revision).where(_AT_ADDRESS))
_INSERT = Quick(sa.insert(_document).values(given(_document)))
_UPDATE = Quick(
    sa.update(_document).where(_AT_ADDRESS).values(given(_document, "revision", "body"))
)
_MARK = Quick(sa.update(_document).where(_AT_ADDRESS).values(given(_document, *Dormancy._fields)))
_DELETE = Quick(sa.delete(_document).where(_AT_ADDRESS))
_ID = sa.cast(_document.c.key, sa.BigInteger)


class Stored(NamedTuple):
    revision: int
    body: str


def _by_address(rows: Iterable[Sequence[Any]]) -> dict[Address, Stored]:
    return {(kind, key): Stored(revision, body) for kind, key, revision, body in rows}


async def in_play(db: AsyncConnection, campaign: int, user: int) -> dict[Address, Stored]:
    """All but what is shelved, the retired characters, and other people's unfinished ones."""
    shared = await _LOAD_FOR.run(db, campaign=campaign, user=0)
    own = await _LOAD_FOR.run(db, campaign=campaign, user=user) if user else ()
    return _by_address((*shared, *own))


async def _where(
    db: AsyncConnection, campaign: int, *conditions: sa.ColumnElement[bool]
) -> dict[Address, Stored]:
    return _by_address(await db.execute(_SELECT.where(*conditions), {"campaign": campaign}))


async def at(
    db: AsyncConnection, campaign: int, addresses: Collection[Address]
) -> dict[Address, Stored]:
    kinds, keys = {kind for kind, _ in addresses}, {key for _, key in addresses}
    among = (_document.c.kind.in_(kinds), _document.c.key.in_(keys))
    found = await _where(db, campaign, *among) if addresses else {}
    return {address: found[address] for address in addresses if address in found}


async def characters(
    db: AsyncConnection, campaign: int, ids: Collection[int]
) -> dict[Address, Stored]:
    """With their standing orders."""
    kinds = (Character.kind, FOLLOWS_CHARACTER)
    return await at(db, campaign, [(kind, str(each)) for each in ids for kind in kinds])


async def shelved(
    db: AsyncConnection, campaign: int, kinds: Collection[str]
) -> dict[Address, Stored]:
    return _by_address(
        [row for k in kinds for row in await _SHELVED.run(db, campaign=campaign, kind=k)]
    )


async def exists(db: AsyncConnection, campaign: int, kind: str, key: str) -> bool:
    return bool(await _EXISTS.run(db, campaign=campaign, old_kind=kind, old_key=key))


async def count_of(db: AsyncConnection, kind: str) -> int:
    """In every campaign."""
    return await db.scalar(sa.select(sa.func.count()).where(_document.c.kind == kind)) or 0


async def naming(db: AsyncConnection, campaign: int, user: int) -> dict[Address, Stored]:
    """Dormant or not: a user's own, and any others that hold their id."""
    theirs = _document.c.dormant_for == user
    return await _where(db, campaign, theirs | _document.c.body.contains(str(user)))


def _of_retired(column: sa.ColumnElement[int], campaign: int, owner: int | None) -> sa.Select[Any]:
    query = sa.select(column).where(
        _document.c.campaign_id == campaign,
        _document.c.dormant_name > "",
        _document.c.kind == Character.kind,
    )
    return query if owner is None else query.where(_document.c.dormant_for == owner)


async def retired(
    db: AsyncConnection,
    campaign: int,
    most: int | None,
    owner: int | None = None,
    name: str | None = None,
    holding: Sequence[str] = (),
) -> list[int]:
    """Ids, newest first: one owner's or anyone's, of a folded name or with these parts in it."""
    query, folded = _of_retired(_ID, campaign, owner), _document.c.dormant_name
    query = query.where(*(folded.contains(part, autoescape=True) for part in holding))
    query = query if name is None else query.where(folded == name)
    return list(await db.scalars(query.order_by(_ID.desc()).limit(most)))


async def last_retired(db: AsyncConnection, campaign: int) -> list[int]:
    """The id of each owner's newest."""
    query = _of_retired(sa.func.max(_ID), campaign, None).group_by(_document.c.dormant_for)
    return list(await db.scalars(query))


async def count_retired(db: AsyncConnection, campaign: int, owner: int) -> int:
    return int(await db.scalar(_of_retired(sa.func.count(), campaign, owner)) or 0)


async def write(
    db: AsyncConnection,
    campaign: int,
    changes: Mapping[Address, Stored | None],
    existing: Mapping[Address, Stored],
) -> None:
    inserts: list[dict[str, Any]] = []
    updates: list[dict[str, Any]] = []
    marks: list[dict[str, Any]] = []
    deletes: list[dict[str, Any]] = []
    for (kind, key), stored in changes.items():
        address = {"campaign": campaign, "old_kind": kind, "old_key": key}
        if stored is None:
            deletes.append(address)
            continue
        if old := existing.get((kind, key)):
            updates.append(address | stored._asdict())
        else:
            row = {"campaign_id": campaign, "kind": kind, "key": key}
            inserts.append(row | stored._asdict() | Dormancy()._asdict())
        was = dormancy(kind, old.body) if old else Dormancy()
        if (now := dormancy(kind, stored.body)) != was:
            kinds = (kind, FOLLOWS_CHARACTER) if kind == Character.kind else (kind,)
            marks += [address | {"old_kind": each} | now._asdict() for each in kinds]
    steps = ((_INSERT, inserts), (_UPDATE, updates), (_MARK, marks), (_DELETE, deletes))
    for statement, rows in steps:
        if rows:
            await statement.run_each(db, rows)
