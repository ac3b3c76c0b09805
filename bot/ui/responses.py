"""Answers an interaction in time, privately or in public, whatever state it is in."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands

from bot.app.pipeline import Repeated
from bot.ui import components
from bot.ui.presses import is_from_private_panel
from bot.ui.text import MESSAGE_LENGTH, clip, escape, pages
from bot.ui.widgets import Note, Panel
from rules.refusal import Refusal

T = TypeVar("T")

log = logging.getLogger(__name__)

# Discord allows three seconds, and the answer has to travel.
DEFER_AFTER = 1.5
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


@contextmanager
def best_effort(interaction: discord.Interaction) -> Iterator[None]:
    """For an answer whose failure must not stop what comes after it."""
    try:
        yield
    except SEND_FAILURES as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, error)


async def in_time(interaction: discord.Interaction, work: Coroutine[Any, Any, T]) -> T:
    """Await `work`, deferring if it is slow: always privately, as the result isn't known yet."""
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=DEFER_AFTER)
    if not (task.done() or interaction.response.is_done()):
        with best_effort(interaction):
            thinking = not is_from_private_panel(interaction)
            await interaction.response.defer(ephemeral=True, thinking=thinking)
    return await task


async def _send_private(
    interaction: discord.Interaction, campaign: int, content: Note | Panel
) -> None:
    thinking = discord.InteractionResponseType.deferred_channel_message
    if not interaction.response.is_done():
        await interaction.response.send_message(
            ephemeral=True, **components.message(campaign, content)
        )
    elif interaction.response.type is thinking and "answered" not in interaction.extras:
        await interaction.edit_original_response(**components.edit(campaign, content))
    else:
        await interaction.followup.send(ephemeral=True, **components.message(campaign, content))
    interaction.extras["answered"] = True


def paged(note: Note) -> list[Note]:
    """The controls, pings and files go with the last page."""
    *first, last = pages(note.text)
    return [*map(Note, first), replace(note, text=last)]


async def privately(
    interaction: discord.Interaction, content: Note | Panel, campaign: int = 0
) -> None:
    """A panel takes the place of the private panel that was pressed."""
    if isinstance(content, Note):
        for page in paged(content):
            await _send_private(interaction, campaign, page)
    elif not is_from_private_panel(interaction):
        await _send_private(interaction, campaign, content)
    elif interaction.response.is_done():
        await interaction.edit_original_response(**components.edit(campaign, content))
    else:
        await interaction.response.edit_message(**components.edit(campaign, content))


async def publicly(interaction: discord.Interaction, page: Note, campaign: int = 0) -> None:
    message = components.message(campaign, page)
    if interaction.response.is_done():
        await interaction.followup.send(**message)
    else:
        await interaction.response.send_message(**message)


def _explain(error: BaseException) -> str:
    if isinstance(error, Refusal):
        where = f" <#{error.channel}>" if error.channel else ""
        return f"⚠️ {clip(escape(str(error)), MESSAGE_LENGTH - 50)}{where}"
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "⚠️ That command has just changed. Reload Discord and try again."
    if isinstance(error, app_commands.TransformerError):
        return "⚠️ I can't use that member or channel. Pick one from Discord's list."
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return (
        f"💥 A gremlin got into the works. Reference: `{reference}`\n"
        "Give it to whoever hosts this bot. `/log recent` shows whether your move was saved."
    )


async def present_error(interaction: discord.Interaction, error: BaseException) -> None:
    """The one place where a failure becomes an answer."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Repeated):
        return
    with best_effort(interaction):
        await privately(interaction, Note(_explain(error)))
