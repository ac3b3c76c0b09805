"""Reads an interaction: where it came from, and what was pressed, picked or typed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, cast

import discord

from bot.app.scene import Origin
from bot.ui.interactions.components import PREFIX
from rules.games import GAMES
from rules.text import one_line


@dataclass(frozen=True)
class Press:
    custom_id: str
    campaign: int
    handler: str
    arguments: list[str]
    typed: dict[str, str]


def _boxes(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], component["value"] or ""
        labelled = [component["component"]] if "component" in component else []
        yield from _boxes(component.get("components", labelled))


def press_of(interaction: discord.Interaction) -> Press | None:
    data = cast(dict[str, Any], interaction.data or {})
    custom_id = data.get("custom_id", "")
    match custom_id.split(":"):
        case [prefix, campaign, handler, *arguments] if prefix == PREFIX and campaign.isdecimal():
            typed = dict(_boxes(data.get("components", [])))
            picked = [",".join(data["values"])] if "values" in data else []
            return Press(custom_id, int(campaign), handler, [*arguments, *picked], typed)
    return None


def _game_of(interaction: discord.Interaction) -> str | None:
    """Whatever is defined in a game's folder of `cogs` belongs to that game."""
    command = interaction.command
    module = interaction.extras.get("module") or (command and command.module) or ""
    return next((g.key for g in GAMES.values() if g.package in module.split(".")[2:3]), None)


def why_silenced(
    member: discord.abc.User, channel: object, rights: discord.Permissions | None
) -> str:
    """Discord lets whoever can read a channel press its buttons, and the bot would post."""
    if rights is None or rights.administrator:
        return ""
    if isinstance(member, discord.Member) and member.is_timed_out():
        return "You are timed out, so you can only read for now. Play on when that ends."
    lacks = "You need the {} permission to play or speak here. Ask a moderator for it."
    if not isinstance(channel, discord.Thread):
        return "" if rights.send_messages else lacks.format("Send Messages")
    if channel.locked and not rights.manage_threads:
        return "This thread is locked, so you can only read it. Ask a moderator to unlock it."
    return "" if rights.send_messages_in_threads else lacks.format("Send Messages in Threads")


def _place(channel: object) -> dict[str, Any]:
    thread = channel if isinstance(channel, discord.Thread) else None
    return {
        "parent": thread.parent_id if thread else None,
        "channel_name": one_line(getattr(channel, "name", None) or ""),
        "is_private_thread": bool(thread and thread.is_private()),
    }


def viewable_by(interaction: discord.Interaction) -> Callable[[int], bool]:
    def can_view(channel_id: int) -> bool:
        channel = interaction.guild and interaction.guild.get_channel(channel_id)
        if not (channel and isinstance(interaction.user, discord.Member)):
            return False
        return channel.permissions_for(interaction.user).view_channel

    return can_view


def origin_of_message(message: discord.Message) -> Origin:
    """Its id stands for an interaction's, so that a message sent twice joins the story once."""
    return Origin(
        interaction=message.id,
        user=message.author.id,
        channel=message.channel.id,
        at=int(discord.utils.utcnow().timestamp()),
        guild=message.guild.id if message.guild else None,
        **_place(message.channel),
    )


def origin_of(interaction: discord.Interaction, quiet: bool = False, wanted: str = "") -> Origin:
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    channel, press = interaction.channel, press_of(interaction)
    rights = interaction.permissions if interaction.guild_id else None
    return Origin(
        interaction=interaction.id,
        user=interaction.user.id,
        channel=interaction.channel_id or 0,
        at=int(discord.utils.utcnow().timestamp()),
        guild=interaction.guild_id,
        **_place(channel),
        manages_channels=interaction.permissions.manage_channels,
        campaign=press.campaign if press else None,
        game=_game_of(interaction),
        silenced=why_silenced(interaction.user, channel, rights),
        quiet=quiet,
        wanted=wanted,
        offered=interaction.extras.get("offered", tuple(GAMES)),
        application=interaction.application_id if is_member else None,
    )


def is_from_private_panel(interaction: discord.Interaction) -> bool:
    source = interaction.message
    return bool(source and source.flags.ephemeral and source.flags.components_v2)


def can_voice(interaction: discord.Interaction) -> bool:
    """Whether the bot may post under a character's name here."""
    return interaction.app_permissions.manage_webhooks
