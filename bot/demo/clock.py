"""The simulated clock: the real time, and whatever has been skipped."""

import time

import simcord


class Clock:
    """simcord's own starts on a fixed date and stands still, so it is wound on for each action."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        return max(time.monotonic() + self._offset, self._env.now().timestamp())

    async def catch_up(self) -> None:
        """Each of the bot's timers fires at its own moment on the way, so none counts as late."""
        await self._env.advance_time(max(0, self.now() - self._env.now().timestamp()))

    async def skip(self, seconds: float) -> None:
        self._offset = self.now() + max(0, seconds) - time.monotonic()
        await self.catch_up()
