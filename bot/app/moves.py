"""Runs a move, and then those that the bot makes because of it. Each is logged and undone alone."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import journal, retired, schedule
from bot.app.journal import Saved
from bot.app.scene import Origin, Scene, with_shelved
from bot.store.queries import campaigns, log
from bot.store.queries.campaigns import Campaign
from rules.core.asking import Asking, askings
from rules.core.campaign import deadlines
from rules.core.campaign.joining import PlayerRemoved
from rules.core.characters.moves import CharacterRetired
from rules.core.combat.pace import Resolved
from rules.core.engine import run
from rules.core.fight import Fight
from rules.core.members import BotGm
from rules.core.mending.forgetting import PersonForgotten
from rules.core.mending.repair import Repaired
from rules.core.play import NOBODY, Move, Recalled
from rules.core.scenes import bot_gm
from rules.core.settings import Settings
from rules.core.time_off import Absence, Loan
from rules.dice import Dice

_LEAVING = (PersonForgotten, Repaired, PlayerRemoved, CharacterRetired)


def _sequels(made: list[Saved]) -> list[tuple[int, Move]]:
    """Those of the last one made, each with its channel."""
    saved = made[-1]
    table, channel = saved.scene.table, saved.entry.channel_id
    kinds = {kind for kind, _ in saved.changed}
    if any(isinstance(e, _LEAVING) for e in saved.entry.events) or kinds & {
        Absence.kind,
        Loan.kind,
        BotGm.kind,
    }:
        waiting: list[Fight | Asking] = [*table.fights, *askings(table)]
        return [(each, deadlines.PlayOn()) for each in dict.fromkeys(e.channel for e in waiting)]
    # A move plays on only in its own channel, but the pace is every fight's.
    elsewhere = dict.fromkeys(f.channel for f in table.fights if f.channel != channel)
    sequels: list[tuple[int, Move]] = [
        (each, deadlines.PlayOn()) for each in elsewhere if Settings.kind in kinds
    ]
    here = (each.entry for each in made if each.entry.channel_id == channel)
    rounds = sum(isinstance(event, Resolved) for entry in here for event in entry.events)
    if Fight.kind in kinds and deadlines.resolves_itself(table, channel, rounds):
        sequels.append((channel, deadlines.ResolveUnasked()))
    return sequels


def _as_gm(made: list[Saved]) -> list[tuple[int, Move]]:
    """After so many in a row it waits for a press, as scenes can lead round in a circle."""
    table, here = made[-1].scene.table, made[0].entry.channel_id
    move = bot_gm.next_move(table, here) if len(made) <= bot_gm.MOST_IN_A_ROW else None
    return [move] if move else []


async def make(
    db: AsyncConnection,
    origin: Origin,
    scene: Scene,
    move: Move,
    dice: Dice,
    recalled: Recalled | None = None,
) -> Saved:
    outcome = run(move, scene.state, origin.actor, dice, recalled)
    await retired.require_room(db, scene, outcome)
    made = [await journal.record(db, origin, scene, move, outcome)]
    to_come = _sequels(made)
    while to_come or (to_come := _as_gm(made)):
        channel, sequel = to_come.pop(0)
        own = replace(origin.elsewhere(channel), interaction=None, user=NOBODY)
        scene = made[-1].scene.seen_from(channel, NOBODY)
        scene = await with_shelved(db, scene, sequel.shelved)
        outcome = run(sequel, scene.state, own.actor, dice)
        if outcome.changes:
            made.append(await journal.record(db, own, scene, sequel, outcome))
            to_come += _sequels(made)
        elif sequel.gm_only:
            break
    if len(made) == 1:
        return made[0]
    # Each is told against the campaign as it ends up, so that no stale question is put.
    last = made[-1].scene
    first, *rest = (replace(s, scene=last.seen_from(s.scene.channel, s.scene.user)) for s in made)
    return replace(first, sequels=tuple(rest))


async def home_of(db: AsyncConnection, campaign: Campaign) -> int:
    """The channel for a move that was not asked for in any of the campaign's."""
    seats = await campaigns.seats(db, campaign.id)
    return seats[0] if seats and campaign.channel_id not in seats else campaign.channel_id


async def unless_ended(db: AsyncConnection, saved: Saved) -> Saved | None:
    """What there is to post. A campaign that has ended stays silent."""
    if await campaigns.seats(db, saved.entry.campaign_id):
        return saved
    await log.mark_delivered(db, [each.entry.id for each in (saved, *saved.sequels)])
    await schedule.store(db, saved.scene, [])
    return None
