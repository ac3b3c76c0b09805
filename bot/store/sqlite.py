"""An SQLite file: one writer at a time, whose commits wait for the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store import copies, lenient, schema
from bot.store.group_commit import Writer, code_of
from bot.store.quick import DIRECT

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS a plain fsync leaves the data in the drive's cache.
    "fullfsync=ON",
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",
    "journal_size_limit=8388608",
    # Waiting for a lock is done by the `Writer`, where it holds nobody else up.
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
_FLUSH_AGAIN_AFTER = 0.1
# A row that was once moved between pages can leave a piece behind, which secure_delete misses. Only
# rebuilding the file clears those, and a bigger one would hold up every table meanwhile.
_MOST_REBUILT = 16 * 2**20


def _keep_direct(dialect: Any, record: Any, arguments: Any, options: dict[str, Any]) -> None:
    """Has aiosqlite drive an sqlite3 connection of our own making, which `Quick` uses too.

    With `async_creator` its thread would be no daemon, and an open database would block the exit.
    """

    class Direct(sqlite3.Connection):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.text_factory = lenient.as_text
            record.info[DIRECT] = self

    options["factory"] = Direct


def _prepare(connection: Any, record: Any) -> None:
    # Left to itself the driver begins too late, after the reads that a write depends on.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _create_privately(path: Path) -> None:
    """It holds sealed bids and secret rolls. SQLite gives its -wal file the same mode."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)


class Sqlite:
    def __init__(self, url: URL) -> None:
        self.path = Path(url.database) if url.database and url.database != ":memory:" else None
        self.place = str(self.path or "memory only")
        self._engine = create_async_engine(
            url.set(drivername="sqlite+aiosqlite"),
            connect_args={"check_same_thread": False},
            # Bound parameters hold sealed bids and secret rolls, so they stay out of error logs.
            hide_parameters=True,
            json_deserializer=lenient.as_json,
            pool_reset_on_return=None,
        )
        event.listen(self._engine.sync_engine, "do_connect", _keep_direct)
        event.listen(self._engine.sync_engine, "connect", _prepare)
        self._connecting = asyncio.Lock()
        self._writer: tuple[AsyncConnection, Writer] | None = None

    def is_passing(self, error: BaseException) -> bool:
        return code_of(error) in _PASSING

    async def revision(self) -> str | None:
        if not (self.path and self.path.exists()):
            return None
        with copies.sqlite_file(self.path, read_only=True) as connection:
            return schema.revision_of(connection)

    async def _connected(self) -> tuple[AsyncConnection, Writer]:
        async with self._connecting:
            if self._writer is None:
                if self.path:
                    _create_privately(self.path)
                connection = await self._engine.connect()
                driver: Any = (await connection.get_raw_connection()).driver_connection
                self._writer = connection, Writer(connection.info[DIRECT], driver.commit)
            return self._writer

    @asynccontextmanager
    async def writing(
        self, locks: Sequence[int], patience: float
    ) -> AsyncIterator[AsyncConnection]:
        # Counted from here, so that a queue behind a lock gives up together.
        give_up_at = asyncio.get_running_loop().time() + patience
        connection, writer = await self._connected()
        async with writer.transaction(give_up_at):
            yield connection

    @asynccontextmanager
    async def _writers_own(self) -> AsyncIterator[AsyncConnection]:
        connection, writer = await self._connected()
        async with writer.between_transactions():
            yield connection

    def reading(self) -> AbstractAsyncContextManager[AsyncConnection]:
        # An in-memory database has only the writer's connection.
        return self._engine.connect() if self.path else self._writers_own()

    @property
    def backup_stem(self) -> Path:
        return self.path or Path()

    async def copy_to(self, file: Path) -> None:
        await asyncio.to_thread(copies.copy_file, self.path or Path(), file)

    async def flush_deleted(self, patience: float) -> bool:
        """Anyone who is reading keeps the -wal file from being emptied."""
        if self.path and self.path.stat().st_size <= _MOST_REBUILT:
            async with self._writers_own() as connection:
                await connection.exec_driver_sql("VACUUM")
        for _ in range(1 + int(patience / _FLUSH_AGAIN_AFTER)):
            async with self._writers_own() as connection:
                result = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                if not result.one().busy:
                    return True
            await asyncio.sleep(_FLUSH_AGAIN_AFTER)
        return False

    async def close(self) -> None:
        if self._writer:
            async with self._writers_own() as connection:
                await connection.close()
            self._writer = None
        await self._engine.dispose()
