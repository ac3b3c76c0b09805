"""A stretch of a channel's log: what a person has not been shown, or what they ask for again."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, Scene, scene_with
from bot.app.times import typed_times
from bot.store.queries import campaigns, log, people
from bot.store.queries.log import Entry
from bot.store.queries.story import messages, seen
from rules.core.story.notes import Note
from rules.core.story.posts import post_in

WEEK = 7 * 86400
# Enough to get past a long run of bookkeeping, and few enough to be quick.
_PAGES_READ = 5

# Whether an entry has anything to tell.
Tells = Callable[[Entry], bool]


@dataclass(frozen=True)
class Stretch:
    scene: Scene
    # It covers the entries after one id and up to another, of which these tell something.
    after: int
    through: int
    entries: list[Entry]
    # The channel's last.
    newest: int
    # Each post's first message, by its entry.
    messages: dict[int, int]

    @property
    def campaign_id(self) -> int:
        return self.scene.campaign_id


async def stretch(db: AsyncConnection, scene: Scene, after: int, tells: Tells) -> Stretch:
    newest, _ = await log.last_public(db, scene.campaign_id, scene.channel)
    found = Stretch(scene, after, after, [], newest, {})
    for _ in range(_PAGES_READ):
        if found.entries or found.through >= newest:
            break
        page = await log.public_after(db, scene.campaign_id, scene.channel, found.through)
        through, told = (
            page[-1].id if page else newest,
            [e for e in page if not e.undone and tells(e)],
        )
        found = replace(found, through=through, entries=told)
    posts = [each.id for each in found.entries if post_in(each.events, each.private_events)]
    return replace(found, messages=await messages.firsts(db, posts))


async def _start_of(since: str, db: AsyncConnection, origin: Origin, scene: Scene) -> int:
    """By default, the last week in which anything happened."""
    if since:
        at = typed_times.read_since(since, await people.one(db, origin.user), origin.at)
    else:
        at = (await log.last_public(db, scene.campaign_id, scene.channel))[1] - WEEK
    return (await log.last_public(db, scene.campaign_id, scene.channel, before=at))[0]


async def recap(
    since: str | int, tells: Callable[[Scene, Entry], bool], db: AsyncConnection, origin: Origin
) -> Stretch:
    """From a time as typed, or after an entry."""
    scene = await scene_with(Note.kind, db, origin)
    after = since if isinstance(since, int) else await _start_of(since, db, origin, scene)
    return await stretch(db, scene, after, lambda entry: tells(scene, entry))


async def mark_seen(
    campaign: int, after: int, through: int, db: AsyncConnection, origin: Origin
) -> None:
    """Unless that would pass over something that they have not been shown."""
    mark = (await seen.marks(db, campaign, origin.user)).get(origin.channel, 0)
    if after <= mark < through and await campaigns.by_id(db, campaign):
        await seen.mark(db, campaign, origin.channel, origin.user, through)
