"""The few bids that are worth offering by name. None goes by anything that is sealed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.heavy_ordnance.bidding import bids
from rules.heavy_ordnance.bidding.bids import BidOffer
from rules.heavy_ordnance.state.fight import RANGED, Battle, ThisRound

MOST_NAMED = 3


@dataclass(frozen=True)
class NamedBid:
    offer: BidOffer
    aim: Literal["first", "before", "stay ahead", "early", "earlier", "try for first"]
    # For `before`.
    rival: int = 0


def is_dodging(battle: Battle, character: int) -> bool:
    return any(action.step.kind == "dodge" for action in battle.now(character).actions)


def _worth_beating(battle: Battle, character: int, now: ThisRound) -> list[int]:
    """Whoever attacks them, then anyone who would dodge their shot by acting first."""
    shot_at = [
        e for action in now.actions if action.step.kind in RANGED for e in action.step.targets
    ]
    dodging = [each for each in shot_at if each in battle.members and is_dodging(battle, each)]
    return [*bids.attackers(battle, character), *dodging]


def _cheapest(
    now: ThisRound, offers: Sequence[BidOffer], rivals: list[ThisRound]
) -> BidOffer | None:
    """Rushing only if it must, or if the bid would otherwise leave no die to roll."""
    enough = [offer for offer in offers if bids.goes_before(now, offer.dice, rivals)]

    def cost(offer: BidOffer) -> tuple[bool, int, int]:
        return offer.dice >= now.pool + bids.DICE_FOR_RUSH[offer.rush], offer.rush, offer.dice

    return min(enough, key=cost, default=None)


def in_the_open(
    battle: Battle, together: Collection[int], character: int, offers: Sequence[BidOffer]
) -> list[NamedBid]:
    """As the bids stand, the cheapest first. Those who bid `together` are no rivals."""
    now = battle.now(character)
    rivals = [each for each in bids.bidders(battle) if each not in together]
    ahead = [each for each in rivals if not bids.goes_before(now, now.bid, [battle.now(each)])]
    if not ahead:
        return [NamedBid(offer, "stay ahead") for offer in offers[:1] if rivals]
    named: dict[BidOffer, NamedBid] = {}
    if first := _cheapest(now, offers, [battle.now(ahead[0])]):
        named[first] = NamedBid(first, "first")
    threats = [each for each in _worth_beating(battle, character, now) if each in ahead]
    for rival in (*threats, *reversed(ahead)):
        if len(named) < MOST_NAMED and (offer := _cheapest(now, offers, [battle.now(rival)])):
            named.setdefault(offer, NamedBid(offer, "before", rival))
    return sorted(named.values(), key=lambda each: each.offer.dice)


def unseen(
    battle: Battle, character: int, now: ThisRound, offers: Sequence[BidOffer]
) -> list[NamedBid]:
    """Against bids that can't be seen: one die, two, and half the pool. Each leaves a die."""
    rival = next(iter(_worth_beating(battle, character, now)), 0)
    named = [
        NamedBid(BidOffer(dice=1), "before" if rival else "early", rival),
        NamedBid(BidOffer(dice=2), "earlier"),
        NamedBid(BidOffer(dice=max((now.pool + 1) // 2, 3)), "try for first"),
    ]
    return [each for each in named if each.offer in offers and each.offer.dice < now.pool]
