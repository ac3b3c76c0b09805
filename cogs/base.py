"""What all cogs share."""

from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.pipeline import Task
from bot.app.retired import scene_naming
from bot.app.rolling import macros_here
from bot.app.scene import load_scene, nameable
from bot.client import Heropool
from bot.ui.kit.autocomplete import Filled, MacroSource, Source, campaign_name
from bot.ui.responder import Responder
from rules.notation.typed import is_notation
from rules.text import PROSE_LENGTH

T = TypeVar("T")
Found = TypeVar("Found")
Completer = Callable[
    [discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]
]

WHOSE = "Whose (default: your active character)"
WHICH_CAMPAIGN = "For the GM: one of yours in this server (default: the one here)"
# A command is for servers only, unless it has these contexts.
IN_DMS_TOO = app_commands.AppCommandContext(guild=True, dm_channel=True)

# Far above any use, and short enough that reading it takes no time.
Text = app_commands.Range[str, 1, 1000]
Prose = app_commands.Range[str, 1, PROSE_LENGTH]


class Cog(commands.Cog):
    def __init__(self, bot: Heropool) -> None:
        self.responder = bot.responder
        self._router = bot.router

    async def cog_load(self) -> None:
        self._router.add(self)

    async def cog_unload(self) -> None:
        self._router.remove(self)


def responder_of(interaction: discord.Interaction) -> Responder:
    return cast(Heropool, interaction.client).responder


def in_dms_too(command: T) -> T:
    return app_commands.allowed_contexts(guilds=True, dms=True)(command)


def group(name: str, description: str) -> app_commands.Group:
    return app_commands.Group(name=name, description=description, guild_only=True)


def _completer(source: Callable[[T, str, Filled], Iterable[str]], of: Task[T]) -> Completer:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        filled = {name: value for name, value in interaction.namespace if value}
        return await responder_of(interaction).offer(
            interaction, lambda found: source(found, typed[:200], filled), of
        )

    return complete


def completes_from(
    of: Task[Found], /, **sources: Callable[[Found, str, Filled], Iterable[str]]
) -> Callable[[T], T]:
    """Autocomplete each named option from a source in `bot.ui`, given what `of` reads."""
    return app_commands.autocomplete(**{name: _completer(s, of) for name, s in sources.items()})


def completes(**sources: Source) -> Callable[[T], T]:
    return completes_from(load_scene, **sources)


def completes_campaign(option: str) -> Callable[[T], T]:
    return completes_from(nameable, **{option: campaign_name})


def completes_retired(**sources: Source) -> Callable[[T], T]:
    """For an option that takes a retired character too."""

    def completer(source: Source) -> Completer:
        async def complete(
            interaction: discord.Interaction, typed: str
        ) -> list[app_commands.Choice[str]]:
            return await _completer(source, partial(scene_naming, typed[:200]))(interaction, typed)

        return complete

    return app_commands.autocomplete(**{name: completer(s) for name, s in sources.items()})


def _roll_completer(source: MacroSource) -> Completer:
    from_macros = _completer(source, macros_here)

    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return [] if is_notation(typed[:200]) else await from_macros(interaction, typed)

    return complete


def completes_roll(**sources: MacroSource) -> Callable[[T], T]:
    """For an option that takes a macro. Notation is left alone, so no tap can replace it."""
    return app_commands.autocomplete(**{name: _roll_completer(s) for name, s in sources.items()})
