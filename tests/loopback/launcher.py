"""`heropool run` with loaded dice, which says when it has finished with each interaction.

This runs in the bot's process. `rigged.py` holds the other end of the pipe. With no pipe, it is
`heropool run` as it comes.
"""

import asyncio
import gc
import os
import sys
from importlib import import_module
from inspect import signature
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import walk_packages
from unittest.mock import patch

import cogs
from bot import cli
from bot.client import Heropool, create_bot
from bot.hosting import running
from bot.ui.interactions import responses
from bot.ui.interactions.throttle import Throttle
from rules.notation import reading
from tests.support.dice import TableDice

# Before the fork, so that all the tests share the cogs' imports and the dice grammar's parser.
for _cog in walk_packages(cogs.__path__, "cogs."):
    import_module(_cog.name)
reading.read("1d6")


class _Rigging:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._dice = TableDice()
        self._lasting: set[asyncio.Task[object]] = set()

    def create_bot(self, database_url: str, read_messages: bool) -> Heropool:
        self._bot = create_bot(database_url, dice=self._dice, read_messages=read_messages)
        # A test types faster than anyone can. To the throttle, each command takes a second.
        self._bot.throttle = Throttle(count().__next__)
        self._bot.add_listener(self.on_socket_event_type)
        return self._bot

    async def on_socket_event_type(self, event: str) -> None:
        """discord.py starts this just ahead of the tasks that handle the event."""
        if event == "READY":
            # Lets discord.py start its two seconds' wait for servers, which nothing need await.
            await asyncio.sleep(0)
            self._lasting = asyncio.all_tasks()
            modules = {each.qualified_name: each.module for each in self._bot.tree.walk_commands()}
            handlers = self._bot.router.handlers.items()
            self._pipe.send((modules, {k: list(signature(v).parameters) for k, v in handlers}))
        elif event == "INTERACTION_CREATE":
            self._dice.seed(1)
            self._dice.load(*self._pipe.recv())
            while working := asyncio.all_tasks() - self._lasting - {asyncio.current_task()}:
                await asyncio.wait(working)
            self._dice.faces.clear()
            self._pipe.send("idle")


def run(folder: Path, environment: dict[str, str], pipe: Connection | None) -> None:
    # Collecting what came with the fork would copy all its pages.
    gc.freeze()
    os.chdir(folder)
    os.environ.update(environment)
    with (folder / "log").open("ab") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    if pipe:
        patch.object(running, "create_bot", _Rigging(pipe).create_bot).start()
        # A busy machine must not turn a reply into a deferred one.
        patch.object(responses, "DEFER_AFTER", 60).start()
    sys.exit(cli.main(["run"]))
