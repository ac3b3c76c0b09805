"""Tells a user that something of theirs was not posted, and what would help."""

from collections.abc import Sequence

import discord

from bot.ui.interactions import responses
from bot.ui.interactions.responses import best_effort, why_blocked
from bot.ui.kit.widgets import Note

MISSING_PERMISSIONS = Note(
    "⚠️ I can't post in this channel by myself, so it gets no deadline or reminder. Ask a "
    "moderator to give me **View Channel**, **Send Messages** and "
    "**Send Messages in Threads** here."
)
NOT_IN_THREAD = Note(
    "⚠️ I am not in this private thread, so it gets no deadline or reminder. "
    "**Mention me here once** to let me in."
)


def _is_permitted(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and sends


def is_outside_thread(interaction: discord.Interaction) -> bool:
    """Commands arrive from a private thread even if the bot can't see it."""
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    # The gateway sends a thread, with the bot's membership, once the bot is added to it.
    known = interaction.client.get_channel(thread.id)
    is_member = isinstance(known, discord.Thread) and known.me is not None
    return not (is_member or interaction.app_permissions.manage_threads)


def may_post(interaction: discord.Interaction) -> bool:
    return _is_permitted(interaction) and not is_outside_thread(interaction)


async def _tell_once(interaction: discord.Interaction, note: Note) -> None:
    told = interaction.extras.setdefault("told", set())
    if note.text not in told:
        told.add(note.text)
        await responses.privately(interaction, note)


async def tell_barred(
    interaction: discord.Interaction, unsent: Sequence[Note] = (), campaign: int = 0
) -> None:
    """`unsent` is shown by way of the interaction, which needs no permission."""
    outside = is_outside_thread(interaction)
    with best_effort(interaction):
        for page in unsent:
            await responses.publicly(interaction, page, campaign)
        if outside:
            await _tell_once(interaction, NOT_IN_THREAD)
        if not (outside and _is_permitted(interaction)):
            await _tell_once(interaction, MISSING_PERMISSIONS)


async def tell_unposted(interaction: discord.Interaction, error: Exception) -> None:
    why = why_blocked(error) or "If that goes on, tell whoever hosts this bot."
    text = f"⚠️ Your move stands, but some or all of it **was not posted**. {why}"
    with best_effort(interaction):
        await _tell_once(interaction, Note(f"{text} `/log recent` has it."))


async def tell_unchanged(interaction: discord.Interaction, error: Exception) -> None:
    why = why_blocked(error) or "A moderator can delete it."
    text = f"⚠️ The story is changed, but Discord **would not let me change the message**. {why}"
    with best_effort(interaction):
        await _tell_once(interaction, Note(text))
