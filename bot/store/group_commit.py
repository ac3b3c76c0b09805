"""SQLite's one writer. Transactions that queue up together share one wait for the disk."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

_MOST_TOGETHER = 16
_TRY_AGAIN_AFTER = 0.02


def code_of(error: BaseException) -> int:
    """SQLite's primary result code."""
    return int(getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)) & 0xFF


@dataclass
class _Group:
    size: int = 0
    over: asyncio.Event = field(default_factory=asyncio.Event)
    failure: BaseException | None = None


class Writer:
    def __init__(self, direct: sqlite3.Connection, commit: Callable[[], Awaitable[None]]) -> None:
        self._direct, self._commit_on_thread = direct, commit
        self._turn = asyncio.Lock()
        self._group: _Group | None = None
        self._committing: set[asyncio.Task[None]] = set()

    async def _begin(self, give_up_at: float) -> _Group:
        while not self._direct.in_transaction:
            try:
                self._direct.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                late = asyncio.get_running_loop().time() > give_up_at
                if late or code_of(error) != sqlite3.SQLITE_BUSY:
                    raise
                await asyncio.sleep(_TRY_AGAIN_AFTER)
        # It takes its turn behind those who are waiting now, so they join the group.
        self._committing.add(task := asyncio.create_task(self._commit_in_turn()))
        task.add_done_callback(self._committing.discard)
        self._group = _Group()
        return self._group

    def _end(self, failure: BaseException | None) -> None:
        if group := self._group:
            self._group, group.failure = None, failure
            group.over.set()
            self._direct.rollback()

    async def _commit(self) -> None:
        try:
            if self._group:
                await self._commit_on_thread()
        except Exception as error:
            self._end(error)
        else:
            self._end(None)

    async def _commit_in_turn(self) -> None:
        async with self._turn:
            await self._commit()

    def _take_back(self, error: BaseException) -> None:
        """After a full disk, SQLite may have rolled back the whole group."""
        try:
            self._direct.execute("ROLLBACK TO one")
            self._direct.execute("RELEASE one")
        except sqlite3.Error:
            self._end(error)

    @asynccontextmanager
    async def transaction(self, give_up_at: float) -> AsyncIterator[None]:
        """Even a refusal waits for the commit, as it may rest on another move of the group."""
        own_failure = None
        async with self._turn:
            if self._group and self._group.size >= _MOST_TOGETHER:
                await self._commit()
            group = self._group or await self._begin(give_up_at)
            group.size += 1
            self._direct.execute("SAVEPOINT one")
            try:
                yield
                self._direct.execute("RELEASE one")
            except BaseException as error:
                self._take_back(own_failure := error)
        await group.over.wait()
        if failure := group.failure or own_failure:
            raise failure

    @asynccontextmanager
    async def between_transactions(self) -> AsyncIterator[None]:
        async with self._turn:
            await self._commit()
            yield
