"""Starts `launcher.py` in a process of its own, and plays one interaction at a time against it."""

import asyncio
import multiprocessing
import sys
from collections.abc import Awaitable, Sequence
from typing import Any

from tests.loopback.commands import options_by_command
from tests.loopback.gateway import Json
from tests.loopback.host import Host
from tests.loopback.messages import Interaction

# Most of a start is imports. Each bot is forked from one process that has done only those.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "tests.loopback.launcher"])
# That process imports this module first, and need not compile the bot's source at every run.
sys.dont_write_bytecode = False


def _launch(*arguments: Any) -> None:
    # Not at the top, or the tests' own process would load the whole bot too.
    from tests.loopback import launcher

    launcher.run(*arguments)


class RiggedBot:
    def __init__(self, host: Host) -> None:
        self.discord, self._host = host.discord, host
        self.commands: dict[str, dict[str, Json]] = {}
        # What Discord is never told: each command's module, and each handler's parameters.
        self.modules: dict[str, str] = {}
        self.handlers: dict[str, list[str]] = {}
        self._pipe, theirs = _FORKS.Pipe()
        arguments = (theirs, host.folder, host.environment)
        self._process = _FORKS.Process(target=_launch, args=arguments, daemon=True)
        with theirs:
            self._process.start()

    async def _report(self) -> Any:
        loop, readable = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._pipe, readable.set)
        try:
            async with asyncio.timeout(90):
                await readable.wait()
            return self._pipe.recv()
        except (TimeoutError, EOFError, ConnectionError):
            raise AssertionError(f"The bot hung or stopped:\n{self._host.log}") from None
        finally:
            loop.remove_reader(self._pipe)

    async def until_connected(self) -> None:
        self.modules, self.handlers = await self._report()
        self.commands = options_by_command(self.discord.commands)

    async def play(self, sending: Awaitable[Interaction], faces: Sequence[int] = ()) -> Interaction:
        """Returns once the bot has nothing left to do. After `faces`, the dice are seeded."""
        self._pipe.send(faces)
        interaction = await sending
        await self._report()
        assert interaction.answer.done(), f"No answer to {interaction.payload['data']}"
        return interaction

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
