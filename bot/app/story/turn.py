"""What `/turn` reads: what a person has missed here, and what waits for them elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import silent_gm
from bot.app.owing import Everywhere, everywhere
from bot.app.scene import NoCampaign, Origin, Scene, scene_in_play
from bot.app.story import catching_up, places
from bot.app.story.catching_up import Stretch
from bot.app.story.places import CanView
from bot.store.queries import log
from bot.store.queries.log import Entry
from bot.store.queries.story import seen
from rules.core.combat.lineup import fight_in
from rules.core.combat.pace import Resolved
from rules.core.story.posts import post_in

_LATEST, _CHANNELS_SHOWN = 60, 5
# In a live fight, someone who has moved this lately has watched this much of it.
_A_WHILE = 3600


@dataclass(frozen=True)
class Turn:
    missed: Stretch
    # The user's last move here, if its private part is still in force.
    sealed: Entry | None
    # The campaign's other channels that have posts for them.
    unread: list[int]
    others: Everywhere
    gm_is_silent: bool = False

    @property
    def campaign_id(self) -> int:
        return self.missed.campaign_id


async def _in_force(db: AsyncConnection, last: Entry) -> bool:
    """A later private move may have replaced what it said, or a round played it out."""
    if last.undone or not last.private_events or post_in(last.private_events):
        return False
    since = await log.public_after(db, last.campaign_id, last.channel_id, last.id)
    is_played = any(isinstance(event, Resolved) for each in since for event in each.events)
    return not (is_played or await log.user_moved_since(db, last))


async def turn(
    tells: Callable[[Scene, Entry], bool],
    can_view: CanView,
    db: AsyncConnection,
    origin: Origin,
    skipping_to: int = 0,
) -> Turn | Everywhere:
    try:
        scene = await scene_in_play(db, origin)
    except NoCampaign:
        if (found := await everywhere(db, origin)).campaigns or origin.guild is None:
            return found
        raise
    campaign, user, table = scene.campaign_id, scene.user, scene.table
    last = await log.lately_by(db, campaign, scene.channel, user, among=_LATEST)
    lately = origin.at - _A_WHILE
    is_brisk = table.is_bot_run or fight_in(table, scene.channel)
    is_live = table.house_rules.pace == "live" and is_brisk
    watching = is_live and last and last.at > lately

    def is_news(entry: Entry) -> bool:
        said = post_in(entry.events, entry.private_events)
        if user == ((said and said.writer) or entry.user_id):
            return False
        return not (watching and entry.at > lately and not said) and tells(scene, entry)

    marks = await seen.marks(db, campaign, user)
    mark = marks.get(scene.channel, 0)
    missed = await catching_up.stretch(db, scene, max(mark, skipping_to), is_news)
    missed = replace(missed, after=mark, through=min(missed.through, missed.newest))
    others = (await places.readable(db, origin, scene, can_view)).values()
    unread = sorted(
        each.last_post
        for each in others
        if each.channel_id != scene.channel and each.last_post > marks.get(each.channel_id, 0)
    )
    newest = await log.several(db, unread[-_CHANNELS_SHOWN:]) if unread else []
    return Turn(
        missed,
        last if last and await _in_force(db, last) else None,
        [each.channel_id for each in newest if not each.undone and is_news(each)],
        await everywhere(db, origin, but=campaign),
        await silent_gm.is_offered(db, scene, origin.at),
    )
