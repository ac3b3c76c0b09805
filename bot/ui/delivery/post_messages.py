"""Makes a post's messages match the post as it now stands. It is safe to try again."""

import logging
import secrets

import discord

from bot.app.outbox import Outbox
from bot.app.records import THE_BOT, Message
from bot.app.story.finding import Post
from bot.ui.delivery.webhooks import Webhooks
from bot.ui.interactions import components
from bot.ui.kit.widgets import Note
from bot.ui.screens.story import posts

log = logging.getLogger(__name__)


def _stays_its_writers(post: Post, is_new: bool) -> bool:
    """An ordinary message is its own post, unless it was posted again straight away."""
    was_not_replaced = post.own_message is not None and not is_new
    return post.said.typed and (not post.said.voiced or was_not_replaced)


class PostMessages:
    def __init__(self, client: discord.Client, outbox: Outbox) -> None:
        self._client, self._outbox, self._webhooks = client, outbox, Webhooks(client)

    async def update(self, campaign: int, entry: int, is_new: bool) -> None:
        if (post := await self._outbox.post(campaign, entry)) is None:
            return
        own = post.own_message
        ours = [each for each in post.messages if each != own]
        voiced = all(each.sender != THE_BOT for each in ours) if ours else post.said.voiced
        notes = []
        if post.stands and not _stays_its_writers(post, is_new):
            notes = posts.messages(entry, post.said, voiced, post.picture)
        for message, note in () if is_new else zip(ours, notes, strict=False):
            await self._change(post, message, note.text)
        for message in ours[len(notes) :]:
            await self._delete(post, message)
        if await self._send(post, notes, len(ours), voiced, is_new) and notes and own:
            try:
                await self._delete(post, own)
            except discord.Forbidden as error:
                log.warning("Could not delete a message that was posted again: %s", error)

    async def _send(
        self, post: Post, notes: list[Note], sent: int, voiced: bool, is_new: bool
    ) -> bool:
        """Whether all went as they were meant to."""
        entry, said = post.entry, post.said
        for page, note in list(enumerate(notes))[sent:]:
            # Discord drops a message that repeats a nonce, as one brought back by undo would.
            nonce = f"post {entry.id}-{page}" if is_new else secrets.token_hex(8)
            note = note if is_new else Note(note.text, note.controls, files=note.files)
            if not voiced:
                channel = self._client.get_partial_messageable(entry.channel_id)
                message = await channel.send(
                    nonce=nonce, **components.message(entry.campaign_id, note)
                )
                ids: tuple[int, int] | None = message.id, THE_BOT
            elif (ids := await self._webhooks.speak(entry.channel_id, said, note)) is None:
                if post.own_message is None:
                    quoted = posts.messages(entry.id, said, False, post.picture)
                    await self._send(post, quoted, 0, False, is_new)
                return False
            if ids:
                await self._outbox.note_message(
                    Message(ids[0], entry.campaign_id, entry.id, ids[1])
                )
        return True

    async def _change(self, post: Post, message: Message, text: str | None) -> None:
        """With no text it is deleted."""
        channel = self._client.get_partial_messageable(post.entry.channel_id)
        try:
            if message.sender > THE_BOT and await self._webhooks.change(channel.id, message, text):
                return
            shown = channel.get_partial_message(message.message_id)
            if text is None:
                await shown.delete()
            else:
                await shown.edit(content=text, allowed_mentions=components.allowed_mentions())
        except discord.NotFound:
            log.info("A message of post %s has been deleted already", post.entry.id)

    async def _delete(self, post: Post, message: Message) -> None:
        # Forgotten first, or Discord's news of the deletion would take the whole post out.
        await self._outbox.forget_message(message.message_id)
        try:
            await self._change(post, message, None)
        except Exception:
            await self._outbox.note_message(message)
            raise
