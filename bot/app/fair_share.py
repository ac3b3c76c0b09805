"""Shares the event loop between servers, by the processor time that their work takes."""

import asyncio
import time
import types
from collections.abc import AsyncIterator, Awaitable, Generator, Hashable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from rules.refusal import Refusal

T = TypeVar("T")

# Seconds. Work within this holds nobody up, as long as a server does one thing at a time.
LIGHT = 0.02
# After heavier work, a server with more waiting rests for this many times the excess.
REST = 4
# Short enough for the queue to empty while the bot is stopping.
PATIENCE = 15.0
_BUSY = "This server is asking more of me than its share, so that did nothing. Try again shortly."


class Busy(Refusal):
    pass


class Meter:
    def __init__(self) -> None:
        self.used = 0.0

    @types.coroutine
    def timed(self, work: Awaitable[T]) -> Generator[Any, Any, T]:
        """Awaits it, counting its own steps and not what the loop runs between them."""
        steps = work.__await__()
        resume, given = steps.send, cast(Any, None)
        while True:
            start = time.thread_time()
            try:
                awaited = resume(given)
            except StopIteration as done:
                return cast(T, done.value)
            finally:
                self.used += time.thread_time() - start
            try:
                resume, given = steps.send, (yield awaited)
            except BaseException as error:
                resume, given = steps.throw, error


class FairShare:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._rested_at: dict[int, float] = {}

    @asynccontextmanager
    async def turn(self, server: int, user: int, patience: float) -> AsyncIterator[Meter]:
        """One at a time in a server. Each user has one place in its queue, so they alternate."""
        now, meter = asyncio.get_running_loop().time, Meter()
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(patience):
                    keys = ((server, user), server)
                    locks = [self._locks.setdefault(key, asyncio.Lock()) for key in keys]
                    has_queued = any(lock.locked() for lock in locks)
                    for lock in locks:
                        await held.enter_async_context(lock)
                    # A server that waits for each answer leaves gaps by itself.
                    if has_queued and server in self._rested_at:
                        await asyncio.sleep(self._rested_at[server] - now())
                    self._rested_at.pop(server, None)
            except TimeoutError:
                raise Busy(_BUSY) from None
            try:
                yield meter
            finally:
                self._rest(server, meter.used)

    @contextmanager
    def charging(self, server: int) -> Iterator[None]:
        """For work outside a turn, which awaits nothing."""
        start = time.thread_time()
        yield
        self._rest(server, time.thread_time() - start)

    def _rest(self, server: int, used: float) -> None:
        if used > LIGHT:
            rested_at = asyncio.get_running_loop().time() + REST * (used - LIGHT)
            self._rested_at[server] = max(rested_at, self._rested_at.get(server, 0))
