"""Answers an interaction in time, privately or in public, whatever state it is in."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands

from bot.app.pipeline import Repeated
from bot.app.transfer.attachments import require_size
from bot.store.errors import Unavailable, Unconfirmed
from bot.ui.interactions import components
from bot.ui.interactions.drawing import with_pictures_drawn
from bot.ui.interactions.presses import is_from_private_panel, press_of
from bot.ui.kit.text import MESSAGE_LENGTH, clip, escape, lines, pages, small
from bot.ui.kit.widgets import Note, Panel
from bot.ui.kit.wording import ways_on
from rules.core.model import Damaged
from rules.refusal import Refusal

T = TypeVar("T")

log = logging.getLogger(__name__)

# Discord allows three seconds, and the answer has to travel.
DEFER_AFTER = 1.5
_THINKING = discord.InteractionResponseType.deferred_channel_message
_DEFERRALS = (_THINKING, discord.InteractionResponseType.deferred_message_update)
# Unknown interaction, unknown webhook, answered already, token expired.
_TOO_LATE = (10062, 10015, 40060, 50027)
_WORTH_KEEPING = 60
DONE = small("✓ Done.")
# For what is on its way to the channel, which Discord may yet refuse.
SAVED = small("✓ Saved.")
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNAVAILABLE = (
    "⚠️ My database is full, locked or out of reach, so **that did not happen**. Nothing is lost. "
    "Try again in a minute, and if it goes on, tell whoever hosts this bot."
)
_UNCONFIRMED = (
    "⚠️ I lost my database just as I was saving that. In a minute, `/turn` will show whether it "
    "went through."
)
_DAMAGED = "⚠️ **One of the campaign's records is damaged.** Play goes on once the GM repairs it."
_FORBIDDEN = (
    "⚠️ Discord won't let me show that here. Ask a moderator to give me **View Channel**, "
    "**Send Messages** and **Attach Files**."
)
_AUTOMOD = "This server's AutoMod blocked it, so try other words."
# By Discord's error code.
_BLOCKED = {
    200000: _AUTOMOD,
    200001: _AUTOMOD,
    240000: "Discord took a link in it for a harmful one, so leave that out.",
}


def why_blocked(error: BaseException) -> str | None:
    """What to tell the author, if one of Discord's filters refused their words."""
    return _BLOCKED.get(error.code) if isinstance(error, discord.HTTPException) else None


@contextmanager
def best_effort(interaction: discord.Interaction) -> Iterator[None]:
    """For an answer whose failure must not stop what comes after it."""
    try:
        yield
    except SEND_FAILURES as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, error)
        if isinstance(error, discord.NotFound):
            interaction.extras["void"] = error


async def _require_token(interaction: discord.Interaction) -> None:
    """Once Discord has called an interaction unknown, it is not asked again."""
    if deferral := interaction.extras.get("deferral"):
        await deferral
    if error := interaction.extras.get("void"):
        raise error


def is_answered(interaction: discord.Interaction) -> bool:
    """With more than a deferral."""
    return "answered" in interaction.extras or interaction.response.type not in (None, *_DEFERRALS)


def is_acknowledged(interaction: discord.Interaction) -> bool:
    """A deferral that is still on its way counts."""
    return "deferral" in interaction.extras or interaction.response.is_done()


async def _defer(interaction: discord.Interaction) -> None:
    with best_effort(interaction):
        thinking = not is_from_private_panel(interaction)
        await interaction.response.defer(ephemeral=True, thinking=thinking)


def _start_deferring(interaction: discord.Interaction) -> None:
    """Not awaited here, or a later move's result could be queued first."""
    if not is_acknowledged(interaction):
        interaction.extras["deferral"] = asyncio.create_task(_defer(interaction))


async def downloaded(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except SEND_FAILURES:
        raise Refusal("Discord would not hand that file over. Attach it again.") from None


async def downloaded_within(file: discord.Attachment, most: int) -> bytes:
    require_size(file.size, most)
    return await downloaded(file)


async def in_time(interaction: discord.Interaction, work: Coroutine[Any, Any, T]) -> T:
    """Await `work`, deferring if it is slow: always privately, as the result isn't known yet."""
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=DEFER_AFTER)
    if not task.done():
        _start_deferring(interaction)
    return await task


def _is_thinking(interaction: discord.Interaction) -> bool:
    return interaction.response.type is _THINKING and not is_answered(interaction)


async def _send_private(
    interaction: discord.Interaction, campaign: int, content: Note | Panel
) -> None:
    if not interaction.response.is_done():
        await interaction.response.send_message(
            ephemeral=True, **components.message(campaign, content)
        )
    elif _is_thinking(interaction):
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
    if content.has_upload:
        # On a slow uplink it would miss the three seconds, and then nothing could follow.
        _start_deferring(interaction)
    if isinstance(content, Panel):
        user = interaction.user.id
        content = await with_pictures_drawn(content, user, interaction.guild_id or user)
    await _require_token(interaction)
    if isinstance(content, Note):
        for page in paged(content):
            await _send_private(interaction, campaign, page)
    elif not is_from_private_panel(interaction):
        await _send_private(interaction, campaign, content)
    elif interaction.response.is_done():
        await interaction.edit_original_response(**components.edit(campaign, content))
        interaction.extras["answered"] = True
    else:
        await interaction.response.edit_message(**components.edit(campaign, content))


async def publicly(interaction: discord.Interaction, page: Note, campaign: int = 0) -> int:
    """Gives the message's id."""
    await _require_token(interaction)
    if _is_thinking(interaction):
        # Otherwise the page would take the place of the private "thinking", and be private too.
        await _send_private(interaction, campaign, Note(SAVED))
    message = components.message(campaign, page)
    if interaction.response.is_done():
        sent: discord.WebhookMessage = await interaction.followup.send(wait=True, **message)
        return sent.id
    return (await interaction.response.send_message(**message)).message_id or 0


async def in_its_place(interaction: discord.Interaction, page: Note, campaign: int) -> int:
    """Answers a press by changing its own message, which no rate limit counts."""
    await interaction.response.edit_message(**components.edit(campaign, page, keeps_files=True))
    return interaction.message.id if interaction.message else 0


def _explain(error: BaseException) -> str:
    if isinstance(error, Refusal):
        where = f" <#{error.channel}>" if error.channel else ""
        return f"⚠️ {clip(escape(str(error)), MESSAGE_LENGTH - 50)}{where}"
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "⚠️ That command has just changed. Reload Discord and try again."
    if isinstance(error, app_commands.TransformerError):
        return "⚠️ I can't use that member or channel. Pick one from Discord's list."
    if isinstance(error, Damaged):
        log.warning("A stored record is damaged. `heropool doctor` names it")
        return _DAMAGED
    if isinstance(error, Unavailable):
        log.error("The database is unavailable: %s", error)
        return _UNCONFIRMED if isinstance(error, Unconfirmed) else _UNAVAILABLE
    if why := why_blocked(error):
        return f"⚠️ That **was not posted**. {why}"
    if isinstance(error, discord.Forbidden):
        log.warning("Discord refused an answer: %s", error)
        return _FORBIDDEN
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return (
        f"💥 A gremlin got into the works. Reference: `{reference}`\n"
        "Give it to whoever hosts this bot. `/log recent` shows whether your move was saved."
    )


def _is_discords_doing(error: BaseException) -> bool:
    """The answer itself was lost, and another would fare no better."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code in _TOO_LATE
    return isinstance(error, aiohttp.ClientError)


async def present_error(interaction: discord.Interaction, error: BaseException) -> None:
    """The one place where a failure becomes an answer."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Repeated):
        return
    with best_effort(interaction):
        if _is_discords_doing(error):
            raise error
        press = press_of(interaction)
        is_long = press and any(len(each) > _WORTH_KEEPING for each in press.typed.values())
        kept = small("What you typed is kept: open the same box again.") if is_long else ""
        note = Note(lines([_explain(error), kept]), [ways_on(error)])
        await privately(interaction, note, press.campaign if press else 0)


@asynccontextmanager
async def answering_refusals(interaction: discord.Interaction) -> AsyncIterator[None]:
    """A refusal is an ordinary answer, so it never reaches discord.py as a command's error."""
    try:
        yield
    except (Refusal, Repeated, Unavailable, Damaged) as refusal:
        await present_error(interaction, refusal)
