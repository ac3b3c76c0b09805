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
from pathlib import Path
from typing import Any

from bot.config import BadSetting, Config
from bot.hosting import backups, doctor, logs, running
from bot.store.errors import StorageError
from rules.games import DEFAULT_GAME, GAMES

_INTERRUPTED = 130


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
    commands.add_parser("doctor", help="check the settings, the database and the token")
    for name, does in {
        "backup": "copy the database to a new SQLite file, even while the bot runs",
        "restore": "copy a backup or any Heropool SQLite file into the empty database at "
        "DATABASE_URL; this is also how to move to PostgreSQL",
    }.items():
        command = commands.add_parser(name, help=does, description=does)
        command.add_argument("file", type=Path, metavar="FILE")
    parser.set_defaults(game=DEFAULT_GAME.key)
    return parser


async def _demo(game: str) -> None:
    if find_spec("simcord") is None:
        raise BadSetting('The demo needs its extra. In the Heropool folder: pip install ".[demo]"')
    from bot.demo.running import run_demo

    await run_demo(game)


async def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """SIGTERM closes things down as Ctrl-C does."""
    task = asyncio.ensure_future(work)
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGTERM, lambda: task.cancelling() or task.cancel()
        )
    with suppress(asyncio.CancelledError):
        await task


def _carry_out(command: str, parsed: argparse.Namespace, config: Config) -> int:
    if command == "doctor":
        return asyncio.run(doctor.examine(config))
    if command in ("backup", "restore"):
        copy = backups.back_up if command == "backup" else backups.restore
        asyncio.run(copy(config.database_url, parsed.file))
        return 0
    with suppress(KeyboardInterrupt):
        asyncio.run(_until_stopped(running.run(config) if command == "run" else _demo(parsed.game)))
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    parsed = _parser().parse_args(arguments)
    try:
        config = Config()
    except UnicodeDecodeError:
        print("Can't read .env. Save it as UTF-8.", file=sys.stderr)
        return 1
    command = parsed.command or ("run" if config.token else "demo")
    if command == "demo" and not parsed.command:
        print("DISCORD_TOKEN is not set, so this is the demo.", flush=True)
    logs.set_up(logging.INFO if command == "run" else logging.ERROR, config.secrets)
    try:
        return _carry_out(command, parsed, config)
    except (BadSetting, StorageError, running.Unreachable) as problem:
        print(logs.without(config.secrets, str(problem)), file=sys.stderr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception:
        # Through the log, which hides the token.
        logging.getLogger("heropool").exception("Stopped by an unexpected error")
    return 1
