"""The players replace a GM who has long been silent."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves
from bot.app.campaigns import GmReplaced, seat_gm
from bot.app.journal import Saved
from bot.app.scene import Origin, Scene, load_scene
from bot.store.queries import log
from rules.core import roster
from rules.core.scenes.handing_over import SILENT_DAYS, Propose, elected
from rules.core.time_off import Pause
from rules.dice import Dice
from rules.refusal import Refusal


async def silent_since(db: AsyncConnection, scene: Scene, now: int) -> int | None:
    """The id of any GM's last move, if it was long ago and they gave no date to return."""
    table, pause = scene.table, scene.table.get(Pause, 0)
    if table.is_bot_run or scene.is_gm or (pause and pause.until):
        return None
    gms = filter(table.is_gm, roster.members(table))
    entry, at = max([await log.last_move(db, scene.campaign_id, each) for each in gms])
    long_ago = now - SILENT_DAYS * 86400
    # Someone who has only just been made GM may have yet to move.
    if at > long_ago or await log.last_of(db, scene.campaign_id, GmReplaced.stored_name) > long_ago:
        return None
    return entry


async def propose(candidate: int, dice: Dice, db: AsyncConnection, origin: Origin) -> Saved:
    scene = await load_scene(db, origin)
    if (since := await silent_since(db, scene, origin.at)) is None:
        raise Refusal(f"That is for players whose GM has been silent for {SILENT_DAYS} days.")
    saved = await moves.make(db, origin, scene, Propose(candidate=candidate, since=since), dice)
    if (winner := elected(saved.scene.table)) is None:
        return saved
    own = replace(origin, interaction=None)
    return replace(saved, sequels=(*saved.sequels, await seat_gm(db, own, saved.scene, winner)))
