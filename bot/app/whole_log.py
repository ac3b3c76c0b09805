"""Reading all of a campaign's log: the bot fetches it as text, and a child process parses it."""

import json
from collections.abc import AsyncIterator, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import retired
from bot.app.heavy import child
from bot.app.pipeline import Pipeline
from bot.app.scene import Origin, Scene, load_scene, with_shelved
from bot.app.story import places
from bot.app.story.places import CanView
from bot.store.queries import log_copies
from bot.store.queries.log import Entry
from bot.store.queries.log_copies import Copy, Which
from bot.store.queries.story.places import Place
from rules.core.model import UNREADABLE, Event
from rules.core.play import FORGOTTEN, NOBODY
from rules.core.story.posts import post_in, without_post
from rules.core.visibility import (
    may_read_every_channel,
    may_read_private_part,
    may_read_undone_post,
    may_read_whisper,
)
from rules.luck import Tally

_KINDS_OF_DICE = 4
Pages = AsyncIterator[list[Copy]]


async def newest_first(
    pipeline: Pipeline, origin: Origin, campaign: int, which: Which, before: int | None = None
) -> Pages:
    """Each page is a read of its own, so no connection is held while it is worked on."""

    async def read(before: int | None, db: AsyncConnection, _: Origin) -> dict[int, Copy]:
        return await log_copies.page(db, campaign, which, before)

    while page := await pipeline.read(origin, partial(read, before)):
        before = min(page)
        yield list(page.values())


async def to_read(
    can_view: CanView, db: AsyncConnection, origin: Origin
) -> tuple[Scene, dict[int, Place]]:
    """The campaign, with a character for all who have played, and the channels open to the user."""
    scene = await with_shelved(db, await retired.scene_with_every_player(db, origin))
    return scene, await places.readable(db, origin, scene, can_view)


def readable(pipeline: Pipeline, origin: Origin, scene: Scene, channels: Collection[int]) -> Pages:
    """The GM reads every channel; a player, what is public in these."""
    everywhere = may_read_every_channel(scene.table, scene.user)
    which = log_copies.SHARED if everywhere else log_copies.public_in(channels)
    return newest_first(pipeline, origin, scene.campaign.id, which)


def as_seen(scene: Scene, copies: Iterable[Copy]) -> Iterator[Entry]:
    """With only the secrets that are shared with the viewer."""
    table, user = scene.table, scene.user
    for copy in copies:
        with suppress(*UNREADABLE):
            texts = (copy.events, copy.private_events)
            public, private = (tuple(map(Event.restore, json.loads(each))) for each in texts)
            if whisper := post_in(private):
                shared = may_read_whisper(table, user, whisper.between)
            else:
                shared = may_read_private_part(table, user, copy.audience)
            private = private if shared else ()
            if copy.undone and not may_read_undone_post(table, user, copy.user_id):
                public, private = without_post(public), without_post(private)
            where = (scene.campaign.id, copy.channel_id, copy.user_id, copy.at)
            yield Entry(0, *where, copy.undone, public, private)


def _tallies(copies: Iterable[Copy]) -> dict[int, dict[int, Tally]]:
    tallies: dict[int, dict[int, Tally]] = {}
    for copy in copies:
        with suppress(*UNREADABLE):
            for sides, face, *roller in json.loads(copy.dice):
                if (user := roller[0] if roller else copy.user_id) not in (NOBODY, FORGOTTEN):
                    tallies.setdefault(user, {}).setdefault(sides, Tally(sides)).add(face)
    return {
        user: dict(sorted(own.items(), key=lambda each: -each[1].count)[:_KINDS_OF_DICE])
        for user, own in tallies.items()
    }


async def luck(pipeline: Pipeline, origin: Origin) -> dict[int, dict[int, Tally]]:
    """Each user's public dice, by their number of sides: the commonest kinds first."""
    campaign = (await pipeline.read(origin, load_scene)).campaign.id
    pages = newest_first(pipeline, origin, campaign, log_copies.ROLLED_IN_PUBLIC)
    return await child.run_over(_tallies, pages)
