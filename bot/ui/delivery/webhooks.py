"""Posts under a character's name and portrait, through one webhook for each channel."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.app.records import Message
from bot.ui.interactions import components
from bot.ui.interactions.responses import why_blocked
from bot.ui.kit.lookalikes import looks_like
from bot.ui.kit.text import SPEECH, clip
from bot.ui.kit.widgets import Note
from rules.core.story.posts import Said

log = logging.getLogger(__name__)

_HOOK_NAME = "Heropool"
_UNKNOWN_MESSAGE = 10008
_BARRED = re.compile("(c)(lyde)|(d)(iscord)|^(e)(veryone)$|^(h)(ere)$", re.IGNORECASE)
_Hooked = (discord.TextChannel, discord.ForumChannel, discord.VoiceChannel, discord.StageChannel)


def _username(name: str, bots_names: Iterable[str]) -> str:
    # Under the bot's own name, a post could pass for a result.
    if any(looks_like(name, each) for each in bots_names):
        name = f"{SPEECH} Character: {name}"
    # A hair space gets a name past the words that Discord bars.
    return clip(_BARRED.sub(lambda word: "\u200a".join(filter(None, word.groups())), name), 80)


class Webhooks:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._hooks: dict[int, discord.Webhook] = {}

    async def _hook(self, channel_id: int) -> discord.Webhook | None:
        if channel_id not in self._hooks:
            channel = await self._channel(channel_id)
            if not isinstance(channel, _Hooked):
                return None
            me = self._client.user
            own = [each for each in await channel.webhooks() if each.token and each.user == me]
            self._hooks[channel_id] = (
                own[0] if own else await channel.create_webhook(name=_HOOK_NAME)
            )
        return self._hooks[channel_id]

    async def _channel(self, channel_id: int) -> object:
        # An archived thread is not in the cache.
        return self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)

    def _own_names(self, guild: discord.Guild | None) -> list[str]:
        selves = [self._client.user, guild.me if guild else None]
        return [_HOOK_NAME, *(each.display_name for each in selves if each)]

    async def _hook_in(self, channel_id: int) -> tuple[discord.Webhook | None, dict[str, Any]]:
        """With the keyword that names a thread, which uses its parent's."""
        channel = await self._channel(channel_id)
        if isinstance(channel, discord.Thread):
            return await self._hook(channel.parent_id), {"thread": channel}
        return await self._hook(channel_id), {}

    @contextmanager
    def _using(self, hook: discord.Webhook) -> Iterator[None]:
        try:
            yield
        except discord.NotFound as error:
            # Using a deleted webhook again gets the bot restricted. The next post makes another.
            if error.code != _UNKNOWN_MESSAGE:
                self._hooks.pop(hook.channel_id or 0, None)
            raise

    async def _send(self, channel: int, said: Said, note: Note) -> tuple[int, int] | None:
        hook, where = await self._hook_in(channel)
        if hook is None:
            return None
        with self._using(hook):
            message = await hook.send(
                username=_username(said.name, self._own_names(hook.guild)),
                avatar_url=said.portrait or discord.utils.MISSING,
                wait=True,
                **components.message(0, note),
                **where,
            )
        return message.id, hook.id

    async def speak(self, channel: int, said: Said, note: Note) -> tuple[int, int] | None:
        """The ids of the message and its webhook. None if the bot must say it instead."""
        try:
            return await self._send(channel, said, note)
        except discord.HTTPException as error:
            # Saying blocked words in the bot's own voice would get round the server's filter.
            if error.status >= 500 or error.status == 429 or why_blocked(error):
                raise
            log.warning("Could not speak as a character in channel %s: %s", channel, error)
            return None

    async def change(self, channel: int, message: Message, text: str | None) -> bool:
        """With no text it is deleted. False if the webhook that sent it is gone."""
        hook, where = await self._hook_in(channel)
        if hook is None or hook.id != message.sender:
            return False
        with self._using(hook):
            if text is None:
                await hook.delete_message(message.message_id, **where)
            else:
                silent = components.allowed_mentions()
                await hook.edit_message(
                    message.message_id, content=text, allowed_mentions=silent, **where
                )
        return True
