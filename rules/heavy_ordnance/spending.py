"""How a declared pool is used up by bids and blocks, and what is left to roll."""

from rules.heavy_ordnance.battle import Attempt, ThisRound
from rules.heavy_ordnance.bidding import DICE_FOR_RUSH
from rules.heavy_ordnance.pool import Pool
from rules.heavy_ordnance.sheet import Person


def remainder(person: Person, now: ThisRound, pool: Pool) -> Pool:
    """Bought dice pay for part of the bid, and the rest comes out of the pool."""
    pool = pool.plus("bid", -min(now.bid - DICE_FOR_RUSH[now.rush], pool.size))
    return pool.plus("blocks", -min(now.spent_on_blocks, pool.size)).harder("rush", now.rush)


def unrolled_dice(person: Person, now: ThisRound) -> int:
    """Their own, not counting hero dice."""
    pools = [remainder(person, now, action.pool) for action in now.actions if action.pool]
    return 0 if now.rolled else min((pool.size for pool in pools), default=0)


def pool_to_roll(person: Person, now: ThisRound, attempt: Attempt, hero_dice: int = 0) -> Pool:
    pool = remainder(person, now, attempt.action.pool or Pool(parts=()))
    # A pool that its modifiers took below zero must not swallow hero dice.
    pool = pool.plus("floor", pool.size - sum(part.amount for part in pool.parts))
    return pool.plus("hero", hero_dice).harder("block", attempt.block or 0)
