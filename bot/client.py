"""The bot itself: it wires the layers together and loads the cogs."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.alarm import Alarm
from bot.app.outbox import Outbox
from bot.app.pipeline import Pipeline
from bot.app.purging import purge_leftovers
from bot.app.scene import NEEDS_A_SERVER
from bot.command_sync import sync_if_changed
from bot.policy import Policy
from bot.removals import Removals
from bot.store.database import Database
from bot.store.queries import campaigns
from bot.store.shards import EVERY_SERVER, Shards
from bot.ui.delivery.channel_queue import ChannelQueue
from bot.ui.delivery.pacer import REQUESTS_A_SECOND, Pacer
from bot.ui.interactions.admission import Admission
from bot.ui.interactions.responses import present_error
from bot.ui.interactions.router import Router
from bot.ui.interactions.throttle import Throttle
from bot.ui.responder import Responder
from rules.dice import Dice, SystemDice
from rules.games import GAMES
from rules.refusal import Refusal

_SHARED_COGS = (
    *("campaign", "characters", "rolling", "history", "npcs", "combat", "help", "home"),
    *("building", "drafts", "macros", "play_by_post", "me", "players", "transfer"),
    *("maps.commands", "maps.making", "scenes.playing", "scenes.preparing"),
    *("story.posts", "story.messages", "story.catching_up", "story.notes", "story.items"),
    "scenes.files",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    manage_webhooks=True,
)
# Seconds. What is still unsent by then is posted at the next start.
DRAIN_WITHIN = 20
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def _cogs(games: Iterable[str] = GAMES) -> Iterator[str]:
    """The shared ones, then every module in each game's folder."""
    yield from (f"cogs.{name}" for name in _SHARED_COGS)
    for key in games:
        folder = import_module(f"cogs.games.{GAMES[key].package}")
        yield from (each.name for each in iter_modules(folder.__path__, f"{folder.__name__}."))


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _lacks_its_server(interaction: discord.Interaction) -> bool:
    """Discord goes by each command's contexts, but a client can hold an older list."""
    command = interaction.command
    if interaction.guild_id or not isinstance(command, app_commands.Command):
        return False
    contexts = (command.root_parent or command).allowed_contexts
    is_run = interaction.type is discord.InteractionType.application_command
    return is_run and not (contexts and contexts.dm_channel)


class _Tree(app_commands.CommandTree["Heropool"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if not await self.client.admits(interaction):
            return False
        if lacks := _lacks_its_server(interaction):
            await present_error(interaction, Refusal(NEEDS_A_SERVER))
        return not lacks

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await present_error(interaction, error)


class Heropool(commands.Bot):
    def __init__(
        self,
        database: Database,
        dice: Dice,
        shards: Shards = EVERY_SERVER,
        read_messages: bool = False,
        **options: Any,
    ) -> None:
        # Processes share Discord's limit, each by its number of shards.
        self._share = len(shards.ids) / shards.count
        self._pacer = Pacer(REQUESTS_A_SECOND * self._share, lambda: self.application_id)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(
                guilds=True, guild_messages=read_messages, message_content=read_messages
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            http_trace=self._pacer.trace,
            **options,
        )
        self.database = database
        self._shards = shards
        self._queue = ChannelQueue(self, Outbox(database, shards), self._pacer)
        self._alarm = Alarm(database, dice, _now, self._queue.post, shards)
        self.responder = Responder(Pipeline(database, dice, self._alarm), self._queue)
        self.router = Router()
        self.throttle = Throttle(_now)
        self._admission = Admission()
        self._removals = Removals(self, database, shards, _now)
        # To be set before logging in.
        self.policy = Policy()
        self.offered = self.policy.games

    def allow_requests(self, a_second: int) -> None:
        """For all of the bot's processes together. Call it before logging in."""
        self._pacer.set_pace(a_second * self._share)

    async def setup_hook(self) -> None:
        await self.database.open()
        played = await self.database.read(campaigns.games_played)
        self.offered = tuple(
            dict.fromkeys([*self.policy.games, *(g for g in GAMES if g in played)])
        )
        self._removals.keep_days = self.policy.keep_removed_days
        for name in _cogs(self.offered):
            await self.load_extension(name)
        if 0 in self._shards.ids:
            await sync_if_changed(self.tree, self.database)
        await purge_leftovers(self.database, self._shards)
        await self._queue.redeliver()
        self._alarm.ring()

    async def admits(self, interaction: discord.Interaction) -> bool:
        interaction.extras["offered"] = self.offered
        return await self._admission.admits(interaction) and await self.throttle.admits(interaction)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES and await self.admits(interaction):
            await self.router.dispatch(interaction)

    async def on_message(self, _: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_connect(self) -> None:
        if not isinstance(self, discord.AutoShardedClient):
            self._removals.connected(0)

    async def on_shard_connect(self, shard: int) -> None:
        self._removals.connected(shard)

    async def on_guild_join(self, _: discord.Guild) -> None:
        self._removals.look()

    on_guild_available = on_guild_remove = on_guild_join

    async def close(self) -> None:
        self._admission.close()
        self._removals.stop()
        try:
            await self._alarm.stop()
            with suppress(TimeoutError):
                async with asyncio.timeout(DRAIN_WITHIN):
                    await asyncio.gather(*self._admission.inside, return_exceptions=True)
                    await self._queue.drain()
            self._queue.stop()
            await super().close()
        finally:
            await self.database.close()


class _ShardedHeropool(Heropool, discord.AutoShardedClient):
    pass


def create_bot(
    database_url: str, *, dice: Dice | None = None, read_messages: bool = False
) -> Heropool:
    """The real bot, not yet connected. It opens and migrates its database when it logs in."""
    return Heropool(Database(database_url), dice or SystemDice(), read_messages=read_messages)


def create_sharded_bot(database_url: str, shards: Shards, read_messages: bool) -> Heropool:
    return _ShardedHeropool(
        Database(database_url),
        SystemDice(),
        shards,
        read_messages,
        shard_count=shards.count,
        shard_ids=shards.ids,
    )
