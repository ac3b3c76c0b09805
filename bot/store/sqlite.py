"""An SQLite file: one writer at a time, whose commits wait for the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store import copies, schema
from bot.store.quick import DIRECT

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "journal_size_limit=8388608",
    # Waiting for a lock is done in `_begin`, where it holds nobody else up.
    "busy_timeout=0",
)
_PASSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
}
_TRY_AGAIN_AFTER = 0.02


def _code(error: BaseException) -> int:
    """SQLite's primary result code."""
    return int(getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)) & 0xFF


def _prepare(connection: Any, record: Any) -> None:
    # Left to itself the driver begins too late, after the reads that a write depends on.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
    record.info[DIRECT] = connection.driver_connection._conn


async def _begin(direct: sqlite3.Connection, give_up_at: float) -> None:
    while True:
        try:
            direct.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            if (
                _code(error) != sqlite3.SQLITE_BUSY
                or asyncio.get_running_loop().time() > give_up_at
            ):
                raise
        await asyncio.sleep(_TRY_AGAIN_AFTER)


class Sqlite:
    def __init__(self, url: URL) -> None:
        self.path = Path(url.database) if url.database and url.database != ":memory:" else None
        self.place = str(self.path or "memory only")
        self._engine = create_async_engine(
            url.set(drivername="sqlite+aiosqlite"),
            connect_args={"check_same_thread": False},
            # Bound parameters hold sealed bids and secret rolls, so they stay out of error logs.
            hide_parameters=True,
            pool_reset_on_return=None,
        )
        event.listen(self._engine.sync_engine, "connect", _prepare)
        self._turn = asyncio.Lock()
        self._writer: tuple[AsyncConnection, Any] | None = None

    def is_passing(self, error: BaseException) -> bool:
        return _code(error) in _PASSING

    async def revision(self) -> str | None:
        if not (self.path and self.path.exists()):
            return None
        with copies.sqlite_file(self.path, read_only=True) as connection:
            return schema.revision_of(connection)

    async def _connected(self) -> tuple[AsyncConnection, Any]:
        if self._writer is None:
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = await self._engine.connect()
            self._writer = connection, (await connection.get_raw_connection()).driver_connection
        return self._writer

    @asynccontextmanager
    async def writing(
        self, locks: Sequence[int], patience: float
    ) -> AsyncIterator[AsyncConnection]:
        # Counted from here, so that a queue behind a lock gives up together.
        give_up_at = asyncio.get_running_loop().time() + patience
        async with self._turn:
            connection, driver = await self._connected()
            direct = connection.info[DIRECT]
            await _begin(direct, give_up_at)
            try:
                yield connection
                await driver.commit()
            finally:
                direct.rollback()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        if self.path:
            async with self._engine.connect() as connection:
                yield connection
        else:
            async with self._turn:
                yield (await self._connected())[0]

    @property
    def backup_stem(self) -> Path:
        return self.path or Path()

    async def copy_to(self, file: Path) -> None:
        await asyncio.to_thread(copies.copy_file, self.path or Path(), file)

    async def flush_deleted(self) -> None:
        async with self._turn:
            connection, _ = await self._connected()
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        async with self._turn:
            if self._writer:
                await self._writer[0].close()
                self._writer = None
            await self._engine.dispose()
