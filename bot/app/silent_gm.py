"""The players replace a GM who has long been silent."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves
from bot.app.campaigns import GmReplaced, seat_gm
from bot.app.journal import Saved
from bot.app.scene import Origin, Scene, load_scene
from bot.store.queries import log
from rules.core import roster
from rules.core.scenes.succession import SILENT_DAYS, Propose, elected, electors
from rules.core.time_off import Pause
from rules.dice import Dice
from rules.refusal import Refusal


async def _silent_since(db: AsyncConnection, scene: Scene, long_ago: int) -> int | None:
    """The id of any GM's last move, if it was long ago and they gave no date to return."""
    table, pause = scene.table, scene.table.get(Pause, 0)
    if (pause and pause.until) or table.is_away(table.head_gm):
        return None
    gms = filter(table.manages, roster.members(table))
    entry, at = max([await log.last_move(db, scene.campaign_id, each) for each in gms])
    # Someone who has only just been made GM may have yet to move.
    if at > long_ago or await log.last_of(db, scene.campaign_id, GmReplaced.stored_name) > long_ago:
        return None
    return entry


async def _ballot(db: AsyncConnection, scene: Scene, now: int) -> tuple[int, list[int]] | None:
    """The GM's last entry, and who may vote. No passer-by can take a campaign over."""
    long_ago = now - SILENT_DAYS * 86400
    if (since := await _silent_since(db, scene, long_ago)) is None:
        return None
    here, campaign = electors(scene.table), scene.campaign_id
    return since, [each for each in here if await log.had_moved_by(db, campaign, each, long_ago)]


async def is_offered(db: AsyncConnection, scene: Scene, now: int) -> bool:
    """With the bot as GM the game goes on, so nobody is reminded of a silent owner."""
    if scene.table.is_bot_run or scene.user not in electors(scene.table):
        return False
    ballot = await _ballot(db, scene, now)
    return ballot is not None and scene.user in ballot[1]


async def propose(candidate: int, dice: Dice, db: AsyncConnection, origin: Origin) -> Saved:
    scene = await load_scene(db, origin)
    if (ballot := await _ballot(db, scene, origin.at)) is None:
        whose = "owner" if scene.table.is_bot_run else "GM"
        raise Refusal(f"That is for a campaign whose {whose} is silent for {SILENT_DAYS} days.")
    since, voters = ballot
    move = Propose(candidate=candidate, since=since, voters=tuple(voters))
    saved = await moves.make(db, origin, scene, move, dice)
    if (winner := elected(saved.scene.table, voters)) is None:
        return saved
    own, former = replace(origin, interaction=None), scene.table.head_gm
    seated = await seat_gm(db, own, saved.scene, GmReplaced(gm=winner, silent=former))
    return replace(saved, sequels=(*saved.sequels, seated))
