"""Queries on the JSON documents that hold game state."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import DocumentRow, core
from rules.core.table import Address

_document = core(DocumentRow)
_OF_CAMPAIGN = _document.c.campaign_id == sa.bindparam("campaign")
_AT_ADDRESS = sa.and_(
    _OF_CAMPAIGN,
    _document.c.kind == sa.bindparam("old_kind"),
    _document.c.key == sa.bindparam("old_key"),
)
_LOAD = Quick(sa.select(*_document.c["kind", "key", "revision", "body"]).where(_OF_CAMPAIGN))
_INSERT = Quick(sa.insert(_document).values(given(_document)))
_UPDATE = Quick(
    sa.update(_document).where(_AT_ADDRESS).values(given(_document, "revision", "body"))
)
_DELETE = Quick(sa.delete(_document).where(_AT_ADDRESS))


class Stored(NamedTuple):
    revision: int
    body: str


async def load(db: AsyncConnection, campaign: int) -> dict[Address, Stored]:
    rows = await _LOAD.run(db, campaign=campaign)
    return {(kind, key): Stored(revision, body) for kind, key, revision, body in rows}


async def write(
    db: AsyncConnection,
    campaign: int,
    changes: Mapping[Address, Stored | None],
    existing: Collection[Address],
) -> None:
    inserts: list[dict[str, Any]] = []
    updates: list[dict[str, Any]] = []
    deletes: list[dict[str, Any]] = []
    for (kind, key), stored in changes.items():
        address = {"campaign": campaign, "old_kind": kind, "old_key": key}
        if stored is None:
            deletes.append(address)
        elif (kind, key) in existing:
            updates.append(address | stored._asdict())
        else:
            inserts.append({"campaign_id": campaign, "kind": kind, "key": key} | stored._asdict())
    for statement, rows in ((_INSERT, inserts), (_UPDATE, updates), (_DELETE, deletes)):
        if rows:
            await statement.run_each(db, rows)
