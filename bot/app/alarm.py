"""Wakes the bot for the earliest timer. In between it looks only at the clock."""

import asyncio
import logging
import math
from collections.abc import Callable
from functools import partial

from bot.app import timers_due
from bot.app.journal import Saved
from bot.app.schedule import WAIT
from bot.store.database import Database
from bot.store.errors import Unavailable
from bot.store.queries import timers
from bot.store.shards import Shards
from rules.dice import Dice

log = logging.getLogger(__name__)

RETRY_AFTER = 60
# The event loop's timers know nothing of a host that sleeps, or of a clock that is set.
LOOK_EVERY = 60
# A campaign whose timer can't be dealt with must not hold up the others.
SET_ASIDE_FOR = 3600
STOP_WITHIN = 2


class Alarm:
    def __init__(
        self,
        database: Database,
        dice: Dice,
        now: Callable[[], float],
        deliver: Callable[[Saved], None],
        shards: Shards,
    ) -> None:
        self._earliest = partial(timers.earliest, shards=shards)
        self._shards = shards
        self._database, self._dice, self._now, self._deliver = database, dice, now, deliver
        self._set_for: float | None = None
        self._handle: asyncio.TimerHandle | None = None
        self._ringing: asyncio.Task[None] | None = None
        self._pulling_in: asyncio.Task[None] | None = None
        # At first the clock counts as set back, as it may have been while the bot was down.
        self._clock_was = math.inf
        self._stopped = False

    def wake_by(self, due: float) -> None:
        if self._stopped or (self._set_for is not None and self._set_for <= due):
            return
        self._set_for = due
        self._sleep_until(due)

    def _sleep_until(self, due: float) -> None:
        if self._handle:
            self._handle.cancel()
        left = min(due - self._read_clock(), LOOK_EVERY)
        self._handle = asyncio.get_running_loop().call_later(left, self._look, due)

    def _look(self, due: float) -> None:
        if self._read_clock() < due:
            self._sleep_until(due)
        else:
            self.ring()

    def _read_clock(self) -> float:
        """If it has gone back, deadlines that were set by the wrong time are brought in."""
        now = self._now()
        if now < self._clock_was:
            if self._pulling_in:
                self._pulling_in.cancel()
            self._pulling_in = asyncio.create_task(self._pull_in_all())
        self._clock_was = now
        return now

    async def _pull_in_all(self) -> None:
        try:
            now = int(self._now())
            running = partial(timers.ending_after, kind=WAIT, at=now, shards=self._shards)
            for each in await self._database.read(running):
                await self._pull_in(each)
            if due := await self._database.read(self._earliest):
                self.wake_by(due.at)
        except Unavailable as error:
            log.error("Could not check the deadlines against the clock, will retry: %s", error)
            self._clock_was = math.inf

    async def _pull_in(self, due: timers.Due) -> None:
        pull_in = partial(timers_due.pull_in, due.campaign, self._now)
        try:
            await self._database.write(pull_in, [due.guild])
        except Unavailable:
            raise
        except Exception:
            log.exception("Could not check the deadlines of campaign %s", due.campaign)

    def ring(self) -> None:
        self._set_for = None
        if self._ringing and not self._ringing.done():
            self.wake_by(self._now() + 1)
        else:
            self._ringing = asyncio.create_task(self._fire_all_due())

    async def _fire_all_due(self) -> None:
        try:
            while (due := await self._database.read(self._earliest)) and not self._stopped:
                if due.at > self._now():
                    self.wake_by(due.at)
                    return
                await self._fire(due, int(self._now()))
        except Exception as error:
            traceback = not isinstance(error, Unavailable)
            log.error("Could not play the deadlines, will retry: %s", error, exc_info=traceback)
            self.wake_by(self._now() + RETRY_AFTER)

    async def _fire(self, due: timers.Due, now: int) -> None:
        fire = partial(timers_due.fire, due.campaign, now, self._dice)
        try:
            if saved := await self._database.write(fire, [due.guild]):
                self._deliver(saved)
        except Unavailable:
            raise
        except Exception:
            log.exception("Could not play a deadline of campaign %s", due.campaign)
            put_off = partial(timers.put_off, campaign=due.campaign, until=now + SET_ASIDE_FOR)
            await self._database.write(put_off, [due.guild])

    async def stop(self) -> None:
        """A look under way may finish, as asyncpg logs an error if it is cut off connecting."""
        self._stopped = True
        if self._handle:
            self._handle.cancel()
        if busy := [each for each in (self._ringing, self._pulling_in) if each and not each.done()]:
            await asyncio.wait(busy, timeout=STOP_WITHIN)
        for each in busy:
            each.cancel()
