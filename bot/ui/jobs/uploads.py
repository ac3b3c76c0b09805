"""Moves that come with a picture. A command's attachment expires, so the campaign keeps a copy."""

from collections.abc import Callable
from functools import partial

import discord

from bot.app.heavy import child
from bot.app.journal import Saved
from bot.app.records import KeptPicture
from bot.app.scene import Origin, scene_with
from bot.app.story import kept_pictures
from bot.ui.interactions import components
from bot.ui.interactions.responses import downloaded
from bot.ui.jobs import pictures
from bot.ui.kit.text import bold, small
from bot.ui.kit.widgets import Attachment, Note
from bot.ui.responder import JobContext
from rules.core.play import Move
from rules.core.story import voices
from rules.refusal import Refusal


async def _bytes_of(image: discord.Attachment, refusal: str) -> bytes:
    if image.size > pictures.MOST_BYTES:
        raise Refusal(refusal)
    return await downloaded(image)


async def scaled_down(image: discord.Attachment, user: int, origin: Origin) -> KeptPicture:
    data = await child.run(partial(pictures.scaled, await _bytes_of(image, pictures.NOT_A_PICTURE)))
    return KeptPicture(kept_pictures.key_of(user, data, image.is_spoiler()), user, origin.at, data)


async def with_picture(
    move: Callable[[str], Move], image: discord.Attachment, job: JobContext
) -> Saved:
    """`move` is given the picture's key."""
    picture = await scaled_down(image, job.origin.user, job.origin)
    return await job.pipeline.play(
        job.origin, partial(kept_pictures.save_for, picture, move(picture.key))
    )


async def with_portrait(
    move: Callable[[str], Move],
    character: str,
    voice: str,
    image: discord.Attachment,
    client: discord.Client,
    job: JobContext,
) -> Saved:
    """`move` is given a link, as a webhook takes nothing else. So the bot posts a copy."""
    origin = job.origin
    scene = await job.pipeline.read(origin, partial(scene_with, voices.Voice.kind))
    speaker = voices.speaker(scene.table, scene.user, character, voice)
    # A voice may not have been heard yet.
    name = speaker.name if speaker.character else "Someone in the story"
    data = await _bytes_of(image, pictures.NOT_A_PORTRAIT)
    png, miniature = await child.run(partial(pictures.portrait, data))
    kept = small("Deleting this message takes the portrait away.")
    file = Attachment("portrait.png", png, f"A portrait of {name}")
    channel = client.get_partial_messageable(scene.channel)
    try:
        message = await channel.send(
            **components.message(0, Note(f"🖼️ {bold(name)}\n{kept}", files=[file]))
        )
    except discord.Forbidden:
        raise Refusal("I need Send Messages and Attach Files here. Or give a link.") from None
    # Without its signature, Discord keeps the address working.
    link = message.attachments[0].url.partition("?")[0]
    picture = KeptPicture(kept_pictures.portrait_key(link), origin.user, origin.at, miniature)
    return await job.pipeline.play(origin, partial(kept_pictures.save_for, picture, move(link)))
