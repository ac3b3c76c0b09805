"""How the bot, as GM, has its NPCs take cover, bid and block. The figures are ours."""

from rules.core import tactics
from rules.core.combat.standing_orders import ACTION
from rules.core.maps.field import field_in
from rules.core.maps.routes import COVER
from rules.core.table import Table
from rules.heavy_ordnance.bidding import bids
from rules.heavy_ordnance.bidding.spending import unrolled_dice
from rules.heavy_ordnance.round.actions import is_possible
from rules.heavy_ordnance.state.fight import ATTACKS, RANGED, Battle, Step, ThisRound
from rules.heavy_ordnance.state.sheet import Person, Sheet

# Any beyond these are to spare.
DICE_KEPT_TO_ATTACK = 4
MOST_BID = 3
# They get there by the one square that goes with each action.
SQUARES_TO_COVER = 3
_FROM_COVER = (*RANGED, "reload", "dodge")


def under_cover(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> Step:
    """The same step, with a move toward cover if there is any near."""
    if step.kind not in _FROM_COVER or not tactics.is_up_to_the_bot(table, person, ACTION):
        return step
    field = field_in(table, battle.channel)
    if field and tactics.has_cover_to_take(field, person, SQUARES_TO_COVER, step.target):
        return (
            step.going(COVER) if is_possible(table, battle, person, [step.going(COVER)]) else step
        )
    return step


def _attacks(now: ThisRound) -> bool:
    return any(action.step.kind in ATTACKS for action in now.actions)


def bid(battle: Battle, character: int) -> int:
    """Half their spare dice, if someone would otherwise get at them first."""
    now = battle.now(character)
    rivals = map(battle.now, bids.attackers(battle, character))
    if not _attacks(now) or bids.goes_before(now, 0, rivals):
        return 0
    return min(max(now.pool - DICE_KEPT_TO_ATTACK + 1, 0) // 2, MOST_BID)


def block(battle: Battle, person: Person) -> int:
    """An attacker's spare dice. Anyone else's all, or half while there is a shot to dodge."""
    now = battle.now(person.id)
    dice = unrolled_dice(person, now)
    if _attacks(now):
        return max(dice - DICE_KEPT_TO_ATTACK, 0)
    to_come = (e for e in map(battle.now, bids.attackers(battle, person.id)) if not e.done)
    is_shot_at = any(action.step.kind in RANGED for each in to_come for action in each.actions)
    return dice // 2 if is_shot_at else dice
