"""What a person owes: here, with what they have missed, and in all their campaigns."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves, preferences, schedule
from bot.app.journal import Saved
from bot.app.pipeline import Pipeline
from bot.app.scene import NoCampaign, Origin, Scene, scene_by_id, scene_in_play
from bot.app.story import catching_up, places
from bot.app.story.catching_up import Stretch
from bot.app.story.places import CanView
from bot.store.queries import log, members
from bot.store.queries.campaigns import Campaign
from bot.store.queries.log import Entry
from bot.store.queries.story import seen
from rules.core import roster
from rules.core.approvals import Request
from rules.core.campaign import deadlines
from rules.core.campaign.away import GoAway
from rules.core.combat.lineup import fight_in
from rules.core.combat.pace import Resolved
from rules.core.model import Damaged
from rules.core.story.cues import OpenCue
from rules.core.story.posts import post_in
from rules.core.time_off import Absence
from rules.dice import Dice
from rules.games import GAMES
from rules.refusal import Refusal

MOST_CAMPAIGNS = 50
_LATEST, _CHANNELS_SHOWN = 60, 5
# In a live fight, someone who has moved this lately has watched this much of it.
_A_WHILE = 3600


@dataclass(frozen=True)
class Owed:
    campaign: Campaign
    channel: int
    wanted: str
    # Unix seconds.
    due: int | None = None


@dataclass(frozen=True)
class Everywhere:
    # The soonest first.
    owed: list[Owed]
    campaigns: list[Campaign]


@dataclass(frozen=True)
class Turn:
    missed: Stretch
    # The user's last move here, if its private part is still in force.
    sealed: Entry | None
    # The campaign's other channels that have posts for them.
    unread: list[int]
    others: Everywhere

    @property
    def campaign_id(self) -> int:
        return self.missed.campaign_id


def _owed_in(scene: Scene) -> Iterator[Owed]:
    for wait in deadlines.waits(scene.table):
        if scene.user in wait.users:
            due = schedule.deadline_of(scene, wait.id)
            yield Owed(scene.campaign, wait.channel, wait.wanted, due)
    for cue in scene.table.all(OpenCue):
        if not cue.who and cue.asker(scene.table) == scene.user:
            yield Owed(scene.campaign, cue.channel, "what happens next")
    if scene.is_gm and scene.table.all(Request):
        yield Owed(scene.campaign, scene.campaign.channel_id, "a ruling on requests")


async def _everywhere(db: AsyncConnection, user: int, but: int = 0) -> Everywhere:
    owed, played = list[Owed](), []
    for campaign in await members.campaigns_in_play(db, user, MOST_CAMPAIGNS):
        scene = await scene_by_id(db, campaign, user, 0) if campaign != but else None
        with suppress(Damaged):
            if scene and scene.campaign.game in GAMES and user in roster.members(scene.table):
                played.append(scene.campaign)
                owed += _owed_in(scene)
    return Everywhere(sorted(owed, key=lambda each: (each.due is None, each.due)), played)


async def everywhere(db: AsyncConnection, origin: Origin) -> Everywhere:
    return await _everywhere(db, origin.user)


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
        if (found := await _everywhere(db, origin.user)).campaigns or origin.guild is None:
            return found
        raise
    campaign, user, table = scene.campaign_id, scene.user, scene.table
    last = await log.lately_by(db, campaign, scene.channel, user, among=_LATEST)
    lately = origin.at - _A_WHILE
    is_live = table.house_rules.pace == "live" and fight_in(table, scene.channel)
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
        await _everywhere(db, user, but=campaign),
    )


async def _go_away(
    campaign: int, move: GoAway, dice: Dice, db: AsyncConnection, origin: Origin
) -> Saved | None:
    if (scene := await scene_by_id(db, campaign, origin.user, 0)) is None:
        return None
    absence = scene.table.get(Absence, origin.user)
    origin = origin.elsewhere(
        absence.channel if absence else await moves.home_of(db, scene.campaign)
    )
    return await moves.make(db, origin, scene.seen_from(origin.channel), move, dice)


async def away_everywhere(
    pipeline: Pipeline, origin: Origin, until: str, post: Callable[[Saved], None]
) -> tuple[int | None, list[Campaign], list[Campaign]]:
    """Gives when they are back, where that was noted, and where it could not be."""
    origin, done, left = replace(origin, interaction=None), [], []
    move = GoAway(until=await pipeline.read(origin, partial(preferences.moment, until)))
    for each in (await pipeline.read(origin, everywhere)).campaigns:
        task = partial(_go_away, each.id, move, pipeline.dice)
        try:
            if saved := await pipeline.change(replace(origin, guild=each.guild_id), task):
                post(saved)
                done.append(each)
        except (Refusal, Damaged):
            left.append(each)
    return move.until, done, left
