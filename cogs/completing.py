"""Autocomplete that reads more than the campaign, and so also works outside one."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.ui.suggestions import Filled
from cogs.base import Completer, desk_of

T = TypeVar("T")
# Given what is typed and filled in, then the database and the origin.
Finder = Callable[[str, Filled, Any, Any], Awaitable[Iterable[str]]]


def _completer(finder: Finder) -> Completer:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        task = partial(finder, typed[:200], dict(iter(interaction.namespace)))
        return await desk_of(interaction).offer_found(interaction, task)

    return complete


def completes_anywhere(**finders: Finder) -> Callable[[T], T]:
    return app_commands.autocomplete(**{name: _completer(f) for name, f in finders.items()})
