"""Starts the bot, the simulator and the page's server, and stops them."""

import asyncio
import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from aiohttp import web

from bot.app import alarm
from bot.client import create_bot
from bot.demo.room import set_the_tables
from bot.demo.server import application
from bot.demo.visit import Visit
from rules.dice import Dice

# Seconds that an action waits for the bot. A later answer reaches the page when it next looks.
_PATIENCE = 10


@asynccontextmanager
async def opened(game: str, dice: Dice | None = None) -> AsyncIterator[Visit]:
    with TemporaryDirectory(prefix="heropool-demo-") as folder:
        database = f"sqlite+aiosqlite:///{Path(folder) / 'demo.sqlite3'}"
        bot = create_bot(database, dice=dice, read_messages=True)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=_PATIENCE) as env:
                yield Visit(await set_the_tables(env, bot, game))
        finally:
            await bot.database.close()


@asynccontextmanager
async def serving(visit: Visit) -> AsyncIterator[str]:
    """Gives the page's address."""
    token = secrets.token_urlsafe(16)
    runner = web.AppRunner(application(visit, token), access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/#{token}"
    finally:
        await runner.cleanup()


def _open_browser(url: str) -> None:
    # With no display, webbrowser would start a text browser in this terminal.
    has_display = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if has_display:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


async def run_demo(game: str, dice: Dice | None = None) -> None:
    # simcord holds up an action for any timer that is nearly due, and plays each one in a skip.
    # Its clock is never set behind the alarm's back, so the alarm need not look every minute.
    alarm.LOOK_EVERY = 86400
    async with opened(game, dice) as visit, serving(visit) as address:
        print(f"The demo is at {address}\nPress Ctrl-C to stop.", flush=True)
        _open_browser(address)
        await asyncio.Event().wait()
