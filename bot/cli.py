"""The `heropool` command."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.client import PERMISSIONS, create_bot
from bot.config import Config
from bot.store.schema import StorageError
from rules.games import DEFAULT_GAME, GAMES

log = logging.getLogger("heropool")

NO_TOKEN = "DISCORD_TOKEN is not set. Put your bot's token in .env, or try `heropool demo`."
BAD_TOKEN = "Discord rejected DISCORD_TOKEN. Reset it on the Developer Portal's Bot page."
_AUTHENTICATION_FAILED = 4004


class CannotStart(Exception):
    pass


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="heropool",
        description="A Discord bot for tabletop campaigns played in chat. "
        "With no command it runs if DISCORD_TOKEN is set, and otherwise opens the demo.",
    )
    parser.add_argument("--version", action="version", version=f"heropool {version('heropool')}")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN")
    demo = commands.add_parser("demo", help="play in your browser, with no token and no network")
    demo.add_argument("--game", choices=GAMES, default=DEFAULT_GAME.key, help="which game to open")
    parser.set_defaults(game=DEFAULT_GAME.key)
    return parser


async def _run(config: Config) -> None:
    if not config.token:
        raise CannotStart(NO_TOKEN)
    if not (config.token.isascii() and config.token.isprintable()):
        raise CannotStart("DISCORD_TOKEN has characters that no token has. Copy it again.")
    if config.discord_api_url:
        discord.http.Route.BASE = config.discord_api_url.rstrip("/")
    if config.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.discord_gateway_url)
    try:
        async with create_bot(config.database_url) as bot:
            await bot.login(config.token)
            log.info("Campaigns are kept in %s", bot.database.path or "memory only")
            invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
            log.info("Invite the bot with %s", invite)
            await bot.connect()
    except discord.LoginFailure:
        raise CannotStart(BAD_TOKEN) from None
    except discord.ConnectionClosed as closed:
        rejected = closed.code == _AUTHENTICATION_FAILED
        raise CannotStart(BAD_TOKEN if rejected else f"Discord hung up: {closed}") from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        raise CannotStart(f"Can't reach Discord: {' '.join(str(error).split())[:200]}") from None


async def _demo(game: str) -> None:
    if find_spec("simcord") is None:
        raise CannotStart('The demo needs its extra. In the Heropool folder: pip install ".[demo]"')
    from bot.demo import run_demo

    await run_demo(game)


async def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """SIGTERM closes things down as Ctrl-C does."""
    task = asyncio.ensure_future(work)
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


def _set_up_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    # Heropool has no use for voice, so its missing libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def main(arguments: Sequence[str] | None = None) -> int:
    parsed = _parser().parse_args(arguments)
    command = parsed.command
    try:
        config = Config()
        if command is None and not config.token:
            print("DISCORD_TOKEN is not set, so this is the demo.", flush=True)
            command = "demo"
        _set_up_logging(logging.ERROR if command == "demo" else logging.INFO)
        with suppress(KeyboardInterrupt):
            asyncio.run(_until_stopped(_demo(parsed.game) if command == "demo" else _run(config)))
    except (CannotStart, StorageError) as problem:
        print(problem, file=sys.stderr)
        return 1
    except UnicodeDecodeError:
        print("Can't read .env. Save it as UTF-8.", file=sys.stderr)
        return 1
    return 0
