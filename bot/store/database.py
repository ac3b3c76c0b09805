"""Connections and transactions."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store import schema
from bot.store.schema import StorageError

T = TypeVar("T")
Work = Callable[[AsyncConnection], Awaitable[T]]

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")


def _sqlite_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite":
        raise StorageError("DATABASE_URL must name an SQLite file: sqlite:///heropool.sqlite3")
    return url.set(drivername="sqlite+aiosqlite")


def _prepare(connection: Any, _record: object) -> None:
    # Left to itself the driver begins too late, after the reads that a write depends on.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


class Database:
    def __init__(self, url: str) -> None:
        parsed = _sqlite_url(url)
        self.path = (
            Path(parsed.database) if parsed.database and parsed.database != ":memory:" else None
        )
        # Bound parameters hold sealed bids and secret rolls, so they stay out of error logs.
        self._engine = create_async_engine(parsed, hide_parameters=True)
        event.listen(self._engine.sync_engine, "connect", _prepare)
        self._writer = asyncio.Lock()

    async def open(self) -> None:
        try:
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            await self.write(lambda connection: connection.run_sync(schema.upgrade))
        except (OSError, DBAPIError) as error:
            cause = getattr(error, "orig", error)
            raise StorageError(f"Can't open the database {self.path}: {cause}") from error

    async def write(self, work: Work[T]) -> T:
        """Run `work` as one transaction, which cancelling the caller does not interrupt."""
        return await asyncio.shield(self._transaction(work))

    async def _transaction(self, work: Work[T]) -> T:
        async with self._writer, self._engine.connect() as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            result = await work(connection)
            await connection.commit()
            return result

    async def read(self, work: Work[T]) -> T:
        # An in-memory database has only the writer's connection.
        turn = nullcontext() if self.path else self._writer
        async with turn, self._engine.connect() as connection:
            return await work(connection)

    async def close(self) -> None:
        async with self._writer:
            await self._engine.dispose()
