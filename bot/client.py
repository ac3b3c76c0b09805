"""The bot itself: it wires the layers together and loads the cogs."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.alarm import Alarm
from bot.app.outbox import Outbox
from bot.app.pipeline import Pipeline
from bot.command_sync import sync_if_changed
from bot.store.database import Database
from bot.ui.courier import Courier
from bot.ui.desk import Desk
from bot.ui.responses import present_error
from bot.ui.router import Router
from bot.ui.throttle import Throttle
from rules.dice import Dice, SystemDice
from rules.games import GAMES

_SHARED_COGS = (
    *("campaign", "characters", "rolling", "history", "npcs", "combat", "guide"),
    *("building", "turns", "macros", "posting", "me", "transfer"),
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    manage_webhooks=True,
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def _cogs() -> Iterator[str]:
    """The shared ones, then every module in each game's folder."""
    yield from (f"cogs.{name}" for name in _SHARED_COGS)
    for game in GAMES.values():
        folder = import_module(f"cogs.games.{game.package}")
        yield from (each.name for each in iter_modules(folder.__path__, f"{folder.__name__}."))


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree["Heropool"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await self.client.throttle.admits(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await present_error(interaction, error)


class Heropool(commands.Bot):
    def __init__(self, database: Database, dice: Dice) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.database = database
        self._courier = Courier(self, Outbox(database))
        self._alarm = Alarm(database, dice, _now, self._courier.post)
        self.desk = Desk(Pipeline(database, dice, self._alarm), self._courier)
        self.router = Router()
        self.throttle = Throttle(_now)

    async def setup_hook(self) -> None:
        await self.database.open()
        for name in _cogs():
            await self.load_extension(name)
        await sync_if_changed(self.tree, self.database)
        await self._courier.redeliver()
        self._alarm.ring()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES and await self.throttle.admits(interaction):
            await self.router.dispatch(interaction)

    async def close(self) -> None:
        self._alarm.stop()
        self._courier.stop()
        try:
            await super().close()
        finally:
            await self.database.close()


def create_bot(database_url: str, *, dice: Dice | None = None) -> Heropool:
    """The real bot, not yet connected. It opens and migrates its database when it logs in."""
    return Heropool(Database(database_url), dice or SystemDice())
