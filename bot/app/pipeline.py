"""The one way that state changes: lock, drop repeats, load, authorise, run, commit."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves, purging, retired, rolling
from bot.app.alarm import Alarm
from bot.app.fair_share import PATIENCE, FairShare
from bot.app.journal import Saved
from bot.app.scene import Origin, Scene, load_scene, with_shelved
from bot.store.database import Database
from bot.store.queries import log
from rules.core.engine import run
from rules.core.play import Move, Outcome, Recalled
from rules.core.table import State
from rules.dice import Dice
from rules.games import DEFAULT_GAME
from rules.refusal import Refusal

T = TypeVar("T")
Task = Callable[[AsyncConnection, Origin], Awaitable[T]]


class Repeated(Exception):
    """Discord sent an interaction that has been applied already."""


async def _recall(db: AsyncConnection, scene: Scene, entry_id: int, once: bool) -> Recalled:
    entry = await log.by_id(db, scene.campaign.id, entry_id)
    if entry is None or entry.undone:
        raise Refusal("That roll has been undone. Roll again if it is still wanted.")
    if once and await log.is_followed_up(db, entry):
        raise Refusal("That has been done already. /log recent shows the result.")
    is_latest = not await log.user_moved_since(db, entry)
    return Recalled(entry.user_id, entry.events, entry.private_events, is_latest)


class Pipeline:
    def __init__(self, database: Database, dice: Dice, alarm: Alarm | None = None) -> None:
        self._alarm = alarm
        self._database = database
        self.dice = dice
        # Apart, so that screens need not wait for a move that is waiting for the disk.
        self._writes, self._reads = FairShare(), FairShare()

    async def change(self, origin: Origin, task: Task[T]) -> T:
        """Run a task in its own transaction, at most once for an interaction."""
        origin.require_may_post()

        async def once(db: AsyncConnection) -> T:
            if origin.interaction and await log.has_seen(db, origin.interaction):
                raise Repeated
            return await task(db, origin)

        server = origin.guild or origin.user
        async with self._writes.turn(server, origin.user, PATIENCE) as meter:
            result = await self._database.write(
                lambda db: meter.timed(once(db)), [server, origin.user]
            )
        if self._alarm and isinstance(result, Saved):
            for due in filter(None, (timer.due_at for timer in result.scene.timers)):
                self._alarm.wake_by(due)
        return result

    async def play(self, origin: Origin, move: Move | Task[Move]) -> Saved:
        """A task stands for a move that takes a look at the database to make."""
        return await self.change(origin, partial(self._apply, move))

    async def _apply(self, given: Move | Task[Move], db: AsyncConnection, origin: Origin) -> Saved:
        scene = await load_scene(db, origin)
        move = given if isinstance(given, Move) else await given(db, origin)
        move = await rolling.with_own_macros(move, db, origin)
        if (named := move.may_name_retired) is not None:
            scene = await retired.with_named(db, scene, named)
        scene = await with_shelved(db, scene, move.shelved)
        recalled = (
            await _recall(db, scene, move.recalls, move.follows_once) if move.recalls else None
        )
        return await moves.make(db, origin, scene, move, self.dice, recalled)

    async def read(self, origin: Origin, task: Task[T], patience: float = PATIENCE) -> T:
        async with self._reads.turn(origin.guild or origin.user, origin.user, patience) as meter:
            return await self._database.read(lambda db: meter.timed(task(db, origin)))

    def charging(self, server: int) -> AbstractContextManager[None]:
        """For the screen after a move: the server's next move pays for it."""
        return self._writes.charging(server)

    async def purge(self, campaign: int) -> None:
        await purging.purge(self._database, campaign)

    async def flush_deleted(self) -> None:
        await self._database.flush_deleted()

    async def play_unrecorded(self, origin: Origin, move: Move) -> Outcome:
        """Outside a campaign there is nothing to change or log."""
        origin.require_may_post()
        move = await self.read(origin, partial(rolling.with_own_macros, move))
        return run(move, State(DEFAULT_GAME, gm=0), origin.actor, self.dice)
