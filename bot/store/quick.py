"""The few statements that every move runs.

Through SQLAlchemy and aiosqlite a statement costs four hops to a thread, which is far more than
SQLite takes over a few indexed rows. So these are compiled once and run on the spot. Commits,
which wait for the disk, and all other statements still go to aiosqlite's thread.
"""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

# Where a connection's `info` has the sqlite3 connection underneath it.
DIRECT = "direct"

_SQLITE = sqlite.dialect(paramstyle="named")


class Quick:
    """A statement that touches few rows, by an index, and returns only numbers and text."""

    def __init__(self, statement: sa.Select[Any] | sa.Insert | sa.Update | sa.Delete) -> None:
        self._statement = statement
        compiled = statement.compile(dialect=_SQLITE)
        self._sql, self._constants = str(compiled), dict(compiled.params)
        self._json = {n for n, bind in compiled.binds.items() if isinstance(bind.type, sa.JSON)}

    def _bound(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {**self._constants, **values} | {
            name: json.dumps(values[name]) for name in self._json
        }

    async def run(self, db: AsyncConnection, **values: Any) -> Sequence[Sequence[Any]]:
        direct: sqlite3.Connection | None = db.info.get(DIRECT)
        if direct:
            return direct.execute(self._sql, self._bound(values)).fetchall()
        result = await db.execute(self._statement, values)
        return result.all() if result.returns_rows else []

    async def run_each(self, db: AsyncConnection, rows: Sequence[Mapping[str, Any]]) -> None:
        if direct := db.info.get(DIRECT):
            direct.executemany(self._sql, map(self._bound, rows))
        elif rows:
            await db.execute(self._statement, rows)


def given(table: sa.Table, *names: str) -> dict[str, sa.BindParameter[Any]]:
    """Values for an insert or update: these columns, or else all but the id."""
    chosen = names or [name for name in table.c.keys() if name != "id"]  # noqa: SIM118
    return {name: sa.bindparam(name, type_=table.c[name].type) for name in chosen}
