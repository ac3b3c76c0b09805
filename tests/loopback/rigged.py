"""Starts `launcher.py` in a process of its own: as it comes, or for one interaction at a time."""

import asyncio
import multiprocessing
import sys
from asyncio.subprocess import Process
from collections.abc import Awaitable, Sequence
from multiprocessing.connection import Connection
from typing import Any, cast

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


async def _until_readable(descriptor: int) -> None:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(descriptor)


class _Fork:
    """As much of asyncio's `Process` as the tests ask of a running bot."""

    def __init__(self, host: Host, settings: dict[str, str], pipe: Connection | None) -> None:
        arguments = (host.folder, host.environment | settings, pipe)
        self._process = process = _FORKS.Process(target=_launch, args=arguments, daemon=True)
        process.start()
        self.pid, self.terminate = process.pid, process.terminate
        self.kill, self.join = process.kill, process.join

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    async def wait(self) -> int | None:
        if self.returncode is None:
            await _until_readable(self._process.sentinel)
        return self.returncode

    communicate = wait


class ForkingHost(Host):
    """Spares `heropool run` its imports. Any other command starts from cold."""

    async def launch(self, *arguments: str, **settings: str) -> Process:
        if arguments != ("run",):
            return await super().launch(*arguments, **settings)
        (self.folder / "log").touch()
        self.processes.append(process := cast(Process, _Fork(self, settings, None)))
        return process


class RiggedBot:
    def __init__(self, host: Host) -> None:
        self.discord, self._host = host.discord, host
        self.commands: dict[str, dict[str, Json]] = {}
        # What Discord is never told: each command's module, and each handler's parameters.
        self.modules: dict[str, str] = {}
        self.handlers: dict[str, list[str]] = {}
        self._pipe, theirs = _FORKS.Pipe()
        with theirs:
            self._process = _Fork(host, {}, theirs)

    async def _report(self) -> Any:
        try:
            async with asyncio.timeout(90):
                await _until_readable(self._pipe.fileno())
            return self._pipe.recv()
        except (TimeoutError, EOFError, ConnectionError):
            raise AssertionError(f"The bot hung or stopped:\n{self._host.log}") from None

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
