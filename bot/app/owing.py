"""All of a person's campaigns at once: what they owe in them, and going away from them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves, preferences, schedule
from bot.app.journal import Saved
from bot.app.pipeline import Pipeline
from bot.app.scene import Origin, Scene, scene_by_id
from bot.store.queries import members
from bot.store.queries.campaigns import Campaign
from rules.core import roster
from rules.core.approvals import Request
from rules.core.campaign import deadlines
from rules.core.campaign.away import GoAway
from rules.core.model import Damaged
from rules.core.story.cues import OpenCue
from rules.core.time_off import Absence
from rules.dice import Dice
from rules.games import GAMES
from rules.refusal import Refusal

MOST_CAMPAIGNS = 50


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


def _owed_in(scene: Scene) -> Iterator[Owed]:
    for wait in deadlines.waits(scene.table):
        if scene.user in wait.users:
            due = schedule.deadline_of(scene, wait.id)
            yield Owed(scene.campaign, wait.channel, wait.wanted, due)
    for cue in scene.table.all(OpenCue):
        if not cue.who and cue.asker(scene.table) == scene.user:
            yield Owed(scene.campaign, cue.channel, "what happens next")
    if scene.manages and scene.table.all(Request):
        yield Owed(scene.campaign, scene.campaign.channel_id, "a ruling on requests")


async def everywhere(db: AsyncConnection, origin: Origin, but: int = 0) -> Everywhere:
    user, owed, played = origin.user, list[Owed](), []
    for campaign in await members.campaigns_in_play(db, user, MOST_CAMPAIGNS):
        scene = await scene_by_id(db, campaign, user, 0) if campaign != but else None
        with suppress(Damaged):
            if scene and scene.campaign.game in GAMES and user in roster.members(scene.table):
                played.append(scene.campaign)
                owed += _owed_in(scene)
    return Everywhere(sorted(owed, key=lambda each: (each.due is None, each.due)), played)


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
