"""Transactions, on whichever database `DATABASE_URL` names."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import copies, schema
from bot.store.errors import StorageError, Unavailable, cause_of
from bot.store.postgres import Postgres
from bot.store.sqlite import Sqlite

T = TypeVar("T")
Work = Callable[[AsyncConnection], Awaitable[T]]

log = logging.getLogger(__name__)

# The seconds that a move waits for a lock.
PATIENCE = 5.0
# Another process may be migrating a big database.
_PATIENCE_TO_MIGRATE = 600.0
# With more transactions than this waiting, it is a rush until the queue has all but gone.
RUSH, _CALM = 32, 2
# No server or user has this id.
_SCHEMA_LOCK = 0


def _backend(text: str) -> Sqlite | Postgres:
    try:
        url = make_url(text)
        if url.get_backend_name() == "sqlite":
            return Sqlite(url)
        if "@" in f"{url.host}{url.database}":
            # The rest of the password would be taken for the host, and shown.
            raise StorageError("In DATABASE_URL, write an @ in the password as %40.")
        if url.get_backend_name() in ("postgresql", "postgres"):
            return Postgres(url)
    except (ArgumentError, ValueError):
        pass
    raise StorageError(
        "DATABASE_URL must name an SQLite file or a PostgreSQL database: "
        "sqlite:///heropool.sqlite3 or postgresql://user:password@host/heropool"
    )


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    """For whoever hosts the bot: drivers raise all sorts, and each is one line."""
    try:
        yield
    except Exception as error:
        if type(error) is StorageError:
            raise
        raise StorageError(f"{what}: {cause_of(error)}") from error


class Database:
    def __init__(self, url: str) -> None:
        self._backend = _backend(url)
        self.path = self._backend.path
        # Has no password in it.
        self.place = self._backend.place
        self._under_way: set[asyncio.Task[object]] = set()
        self.is_rushed = False

    async def revision(self) -> str | None:
        """The format that it is in, or None if it is empty. Changes nothing."""
        with failing_as(f"Can't open the database {self.place}"):
            return await self._backend.revision()

    async def open(self) -> None:
        """Create it or bring it up to date. One from a newer version is left untouched."""
        found = await self.revision()
        with failing_as(f"Can't open the database {self.place}"):
            if schema.is_behind(found):
                async with self._backend.writing([_SCHEMA_LOCK], _PATIENCE_TO_MIGRATE) as db:
                    await self._migrate(db)

    async def _migrate(self, db: AsyncConnection) -> None:
        found = await db.run_sync(schema.revision_of)
        if found and schema.is_behind(found):
            stem = self._backend.backup_stem
            await self.back_up(file := stem.with_name(f"{stem.name}.format-{found}.backup"))
            log.info("Before migrating the database, saved a copy as %s", file)
        await db.run_sync(schema.upgrade)

    async def back_up(self, file: Path) -> None:
        """An SQLite file of one moment's data, which appears only once it is whole."""
        with failing_as(f"Can't write the backup {file}"), copies.whole_or_not_at_all(file) as part:
            await self._backend.copy_to(part)

    @contextmanager
    def _passing_trouble(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._backend.is_passing(error):
                raise Unavailable(cause_of(error)) from error
            raise

    async def write(self, work: Work[T], locks: Sequence[int] = ()) -> T:
        """Run `work` as one transaction, which cancelling the caller does not interrupt.

        `locks` are the ids of the server and then the user whose data it reads and then changes.
        """
        task = asyncio.create_task(self._transaction(work, locks))
        self._under_way.add(task)
        task.add_done_callback(self._finished)
        if len(self._under_way) > RUSH:
            self.is_rushed = True
        return await asyncio.shield(task)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._under_way.discard(task)
        if len(self._under_way) <= _CALM:
            self.is_rushed = False

    async def _transaction(self, work: Work[T], locks: Sequence[int]) -> T:
        with self._passing_trouble():
            async with self._backend.writing(locks, PATIENCE) as connection:
                return await work(connection)

    async def read(self, work: Work[T]) -> T:
        with self._passing_trouble():
            async with self._backend.reading() as connection:
                return await work(connection)

    async def flush_deleted(self) -> None:
        """Leave no copy on disk of what has just been deleted."""
        with self._passing_trouble():
            if not await self._backend.flush_deleted(PATIENCE):
                log.warning("A reader is keeping deleted data in the -wal file for now")

    async def close(self) -> None:
        await asyncio.gather(*self._under_way, return_exceptions=True)
        await self._backend.close()

    aclose = close
