"""Ordinary messages: Add to story, and all that happens in a story channel."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.app.fair_share import Busy
from bot.app.journal import Saved
from bot.app.pipeline import Repeated, Task
from bot.app.records import KeptPicture
from bot.app.scene import Origin
from bot.app.story import finding, following
from bot.store.errors import Unavailable
from bot.ui.interactions import components
from bot.ui.interactions.presses import origin_of_message
from bot.ui.interactions.responses import SEND_FAILURES
from bot.ui.jobs import uploads
from bot.ui.kit.text import clip, escape, mention, small
from bot.ui.kit.widgets import Note
from bot.ui.responder import JobContext, Responder, heavy_turn
from rules.core.model import Damaged
from rules.core.play import NOBODY, Move
from rules.core.story.typed import NotForTheStory, TakeIn
from rules.refusal import Refusal

log = logging.getLogger(__name__)

# A GIF would lose its motion.
_STILL = (".png", ".jpg", ".jpeg", ".webp")
_TRIES = 20
_ORDINARY = (discord.MessageType.default, discord.MessageType.reply)


def _is_ordinary(message: discord.Message) -> bool:
    return not (message.author.bot or message.webhook_id) and message.type in _ORDINARY


def _image_in(message: discord.Message) -> discord.Attachment | None:
    return next(
        (e for e in message.attachments if e.filename.lower().endswith((*_STILL, ".gif"))), None
    )


def _taking_in(
    message: discord.Message,
    picture: KeptPicture | None,
    voiced: bool,
    rolling: bool = True,
    overheard: bool = True,
) -> Task[Move]:
    key = picture.key if picture else ""
    move = TakeIn(
        text=message.content,
        message=message.id,
        writer=message.author.id,
        picture=key,
        voiced=voiced,
        overheard=overheard,
        replies_to=message.reference.jump_url if message.reference else "",
        rolling=rolling,
    )
    return partial(finding.taking_in, move, picture)


async def add_to_story(message: discord.Message, job: JobContext) -> Saved:
    if not _is_ordinary(message):
        raise Refusal("Add to story takes a person's own message. My posts are in it already.")
    image = _image_in(message)
    picture = await uploads.scaled_down(image, message.author.id, job.origin) if image else None
    return await job.pipeline.play(
        job.origin, _taking_in(message, picture, voiced=False, overheard=False)
    )


def _can_repost(message: discord.Message, picture: KeptPicture | None) -> bool:
    """Only if the original can go, and nothing of it would be lost."""
    if not (
        message.guild and isinstance(message.channel, discord.abc.GuildChannel | discord.Thread)
    ):
        return False
    rights = message.channel.permissions_for(message.guild.me)
    kept = bool(picture) and message.attachments[0].filename.lower().endswith(_STILL)
    is_whole = len(message.attachments) == (1 if kept else 0) and not message.stickers
    return is_whole and rights.manage_webhooks and rights.manage_messages


class Listener:
    def __init__(self, responder: Responder, count: Callable[[int], None]) -> None:
        """`count` is the throttle's."""
        self._responder, self._count = responder, count
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def _in_order(self, origin: Origin) -> AsyncIterator[JobContext]:
        """An edit must not overtake its message."""
        async with self._channels.setdefault(origin.channel, asyncio.Lock()):
            try:
                with suppress(Refusal, Repeated):
                    yield self._responder.unasked(origin)
            except (Damaged, Unavailable, *SEND_FAILURES) as error:
                log.warning("Could not follow a message in channel %s: %r", origin.channel, error)

    async def heard(self, message: discord.Message) -> None:
        if not (message.guild and _is_ordinary(message)):
            return
        async with self._in_order(origin_of_message(message)) as job:
            if await job.pipeline.read(job.origin, finding.listens):
                try:
                    self._count(job.origin.user)
                    await self._take_in(message, job)
                except (Busy, Damaged, Unavailable):
                    await _tell(message, "I could not save that. Later, use Add to story on it.")
                    raise

    async def _take_in(self, message: discord.Message, job: JobContext) -> None:
        picture = None
        try:
            if image := _image_in(message):
                async with heavy_turn(job.origin):
                    picture = await uploads.scaled_down(image, job.origin.user, job.origin)
            task = _taking_in(message, picture, voiced=_can_repost(message, picture))
            job.post(await job.pipeline.play(job.origin, task))
        except NotForTheStory:
            return
        except Busy:
            raise
        except Refusal as refusal:
            # A slip in a roll or a picture must not keep the words out of the story.
            task = _taking_in(message, None, voiced=False, rolling=False)
            job.post(await job.pipeline.play(job.origin, task))
            mend = " Edit it, then use Add to story to roll." * ("[[" in message.content)
            await _tell(message, f"{refusal} Your words are in the story.{mend}")

    async def changed(
        self, guild: int | None, channel: int, message: int, text: str | None
    ) -> None:
        """With no text, it was deleted."""
        origin = Origin(None, NOBODY, channel, int(discord.utils.utcnow().timestamp()), guild)
        async with self._in_order(origin) as job:
            # Nobody can be told to try again, so it keeps its place until the server has room.
            for _ in range(_TRIES):
                with suppress(Busy):
                    if await job.pipeline.read(origin, partial(following.is_known, message)):
                        follow = partial(following.follow, message, text)
                        if saved := await job.pipeline.change(origin, follow):
                            job.post(saved)
                    return


async def _tell(message: discord.Message, text: str) -> None:
    """There is no private way to answer a message."""
    note = Note(small(f"⚠️ {mention(message.author.id)}: {clip(escape(text), 500)}"))
    await message.channel.send(**components.message(0, note))
