"""A PostgreSQL database, which several processes can share."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from weakref import WeakValueDictionary

import sqlalchemy as sa
from platformdirs import user_data_path
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store import copies, schema
from bot.store.errors import StorageError, Unconfirmed, cause_of

# Connection lost, read-only, deadlock, out of disk, lock timeout, shutting down, I/O error.
_PASSING = ("08", "25006", "40", "53", "55P03", "57", "58")
_CONNECT_WITHIN = 5
# A pooled connection to a server that has gone silent never fails by itself.
_READY_WITHIN = 15
# For a statement, in multiples of the time that it may wait for a lock.
_SILENCE = 6
_READ_SILENCE, _BACKUP_SILENCE = 30.0, 3600.0
# Where a connection's `info` has the way to start that time again.
_WIND_UP = "wind up"
# A process that hangs must not keep its locks.
_SERVER_SETTINGS = {"idle_in_transaction_session_timeout": "10min"}
_LOCK = sa.text(
    "SELECT pg_advisory_xact_lock(id) "
    "FROM set_config('lock_timeout', :patience, true), unnest(CAST(:ids AS bigint[])) AS id"
)
_FITNESS = sa.text(
    "SELECT current_setting('server_encoding'), has_schema_privilege(current_schema(), 'CREATE')"
)


def _for_asyncpg(url: sa.URL) -> sa.URL:
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    return url.set(drivername="postgresql+asyncpg", query=query)


def _before_statement(connection: sa.Connection, *_: object) -> None:
    if wind_up := connection.info.get(_WIND_UP):
        wind_up()


class Postgres:
    path = None

    def __init__(self, url: sa.URL) -> None:
        if find_spec("asyncpg") is None:
            raise StorageError(
                'PostgreSQL needs its extra. In the Heropool folder: pip install ".[postgres]"'
            )
        self.place = url.set(drivername="postgresql", query={}).render_as_string()
        self.backup_stem = user_data_path("heropool", False) / (url.database or "heropool")
        self._engine = create_async_engine(
            _for_asyncpg(url),
            connect_args={"timeout": _CONNECT_WITHIN, "server_settings": _SERVER_SETTINGS},
            hide_parameters=True,
            pool_pre_ping=True,
            pool_size=10,
            max_overflow=0,
        )
        sa.event.listen(self._engine.sync_engine, "before_cursor_execute", _before_statement)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def is_passing(self, error: BaseException) -> bool:
        if isinstance(error, DBAPIError) and error.connection_invalidated:
            return True
        state = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
        return isinstance(error, OSError | sa.exc.TimeoutError) or state.startswith(_PASSING)

    async def revision(self) -> str | None:
        async with self.reading() as connection:
            revision = await connection.run_sync(schema.revision_of)
            encoding, may_create = (await connection.execute(_FITNESS)).one()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StorageError(f"{self.place} is in {encoding}. Create one with ENCODING 'UTF8'.")
        if not (revision or may_create):
            raise StorageError(
                f"This user may not create tables in {self.place}. Make it the owner."
            )
        return revision

    @asynccontextmanager
    async def writing(
        self, locks: Sequence[int], patience: float
    ) -> AsyncIterator[AsyncConnection]:
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + patience
        # Queueing here keeps a server's moves in order, and leaves the pool to other servers.
        turn = self._turns.setdefault(locks[0], asyncio.Lock()) if locks else asyncio.Lock()
        async with turn, self.reading(patience * _SILENCE) as connection:
            left = max(100, int((give_up_at - loop.time()) * 1000))
            await connection.execute(_LOCK, {"patience": str(left), "ids": list(locks)})
            yield connection
            try:
                await connection.commit()
            except asyncio.CancelledError:
                # Transactions are shielded, so it was the silence that ran out.
                raise Unconfirmed("The server went silent") from None
            except (DBAPIError, OSError) as error:
                if getattr(error, "connection_invalidated", True):
                    raise Unconfirmed(cause_of(error)) from error
                raise

    @asynccontextmanager
    async def reading(self, silence: float = _READ_SILENCE) -> AsyncIterator[AsyncConnection]:
        """Gives up when `silence` seconds pass without a new statement, however long the work."""
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(_READY_WITHIN) as limit, self._engine.connect() as connection:
            info = connection.info
            info[_WIND_UP] = lambda: limit.reschedule(loop.time() + silence)
            info[_WIND_UP]()
            try:
                yield connection
            finally:
                info.pop(_WIND_UP, None)

    async def copy_to(self, file: Path) -> None:
        async with self.reading(_BACKUP_SILENCE) as connection:
            await connection.execution_options(isolation_level="REPEATABLE READ")
            await connection.run_sync(copies.copy_into_file, file)

    async def flush_deleted(self, patience: float) -> bool:
        """The server's own vacuuming sees to that."""
        return True

    async def close(self) -> None:
        await self._engine.dispose()
