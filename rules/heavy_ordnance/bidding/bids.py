"""Bidding for initiative (II.VI, R14–R16)."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rules.core.marks import CharacterName
from rules.core.model import Event, Value
from rules.core.play import Play
from rules.core.table import Table
from rules.heavy_ordnance.state.fight import ATTACKS, Battle, ThisRound
from rules.heavy_ordnance.state.pool import HARDEST
from rules.heavy_ordnance.state.settings import HouseRules
from rules.heavy_ordnance.state.sheet import Sheet
from rules.refusal import Refusal
from rules.text import counted

# Added difficulty, and the dice it buys.
DICE_FOR_RUSH = {0: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5}


class BidOffer(Value):
    dice: int
    rush: int = 0


class BidPlaced(Event, stored="heavy_ordnance.BidPlaced"):
    names: tuple[CharacterName, ...]
    offer: BidOffer


class Passed(Event, stored="heavy_ordnance.Passed"):
    names: tuple[CharacterName, ...]
    standing_at: int


def most_bid(now: ThisRound, rush: int) -> int:
    """Every die can be bid, except by someone who buys some or sprays."""
    keeps_one = bool(rush) or any(action.bullets for action in now.actions)
    return now.pool + DICE_FOR_RUSH[rush] - keeps_one


def _rushes(now: ThisRound) -> list[int]:
    dearer = [rush for rush in DICE_FOR_RUSH if now.rush < rush <= HARDEST - now.difficulty]
    return [now.rush, *dearer]


def raises(now: ThisRound) -> list[BidOffer]:
    """Every legal bid above the current one."""
    return [
        BidOffer(dice=dice, rush=rush)
        for rush in _rushes(now)
        for dice in range(max(now.bid + 1, DICE_FOR_RUSH[rush]), most_bid(now, rush) + 1)
    ]


def withdraw_if_unaffordable(now: ThisRound) -> None:
    """After the GM has changed a pool. Its owner is asked afresh."""
    too_hard = now.rush and now.difficulty + now.rush > HARDEST
    if now.bid and (too_hard or now.bid > most_bid(now, now.rush)):
        now.bid, now.rush, now.stance = 0, 0, "undecided"
    now.up_to = max(min(now.up_to, most_bid(now, now.rush)), 0)


def _check_rush(name: str, now: ThisRound, rush: int) -> None:
    if rush not in DICE_FOR_RUSH:
        nearest = min(max(rush, 2), 6)
        raise Refusal(f"Rush is +2 to +6 difficulty, for 1 to 5 dice. Try {nearest}.")
    if rush < now.rush:
        raise Refusal(f"{name} has rushed +{now.rush} and can't take it back. Leave out rush.")
    if rush not in (allowed := _rushes(now)):
        advice = f"The most is +{allowed[-1]}." if allowed[-1] else "There is no room to rush."
        raise Refusal(
            f"{name} is at difficulty {now.difficulty}, and +{rush} would pass {HARDEST}. {advice}"
        )


def check_bid(name: str, now: ThisRound, dice: int, rush: int) -> None:
    if not now.pool:
        raise Refusal(f"{name} has no dice to bid this round.")
    _check_rush(name, now, rush)
    bought, most = DICE_FOR_RUSH[rush], most_bid(now, rush)
    if dice <= now.bid:
        raise Refusal(
            f"{name} stands at {now.bid}, and a bid is a total that only rises. "
            f"Bid {now.bid + 1} or more, or 0 to pass."
        )
    if dice < bought:
        raise Refusal(
            f"Rushing +{rush} buys {counted(bought, 'die', 'dice')}, which can only be bid. "
            f"Bid at least {bought}."
        )
    if dice > most:
        why = "keeping one die to roll" if most < now.pool + bought else "the whole pool"
        dearer = [offer.rush for offer in raises(now) if offer.dice == dice]
        advice = f" To bid {dice}, rush +{dearer[0]}." if dearer else ""
        raise Refusal(f"{name} can bid {most} at most ({why}).{advice}")


def rank(now: ThisRound) -> tuple[int, int]:
    return now.bid, now.pool


def goes_before(now: ThisRound, bid: int, rivals: Iterable[ThisRound]) -> bool:
    return all((bid, now.pool) > rank(rival) for rival in rivals)


def bidders(battle: Battle) -> list[int]:
    """In order as things stand, ties unsettled."""
    acting = [each for each in battle.members if battle.now(each).actions]
    return sorted(acting, key=lambda each: rank(battle.now(each)), reverse=True)


def attackers(battle: Battle, character: int) -> list[int]:
    return [
        each
        for each in battle.members
        if any(
            a.step.kind in ATTACKS and character in a.step.targets for a in battle.now(each).actions
        )
    ]


def awaited(battle: Battle) -> tuple[int, ...]:
    """R16. Nobody is asked who has nothing left to bid, or can only defend and is not attacked."""
    open_minded = ("undecided", "overtaken")
    return tuple(
        each
        for each in battle.members
        if (now := battle.now(each)).stance in open_minded
        and raises(now)
        and (not now.can_only_defend or attackers(battle, each))
    )


def _raise_to(
    battle: Battle, raising: Sequence[int], offer: BidOffer
) -> dict[int, tuple[int, int]]:
    """Place a bid. Returns those it catches up, each with the rank they would have to beat."""
    overtaken: dict[int, tuple[int, int]] = {}
    for bidder in map(battle.now, raising):
        before = rank(bidder)
        bidder.bid, bidder.rush, bidder.stance = offer.dice, offer.rush, "bid"
        for other in bidders(battle):
            now = battle.now(other)
            if other not in raising and before <= rank(now) <= rank(bidder):
                overtaken[other] = max(rank(bidder), overtaken.get(other, (0, 0)))
                # A tie is not overtaking, though a limit defends against it.
                if now.stance == "bid" and rank(now) < rank(bidder):
                    now.stance = "overtaken"
    return overtaken


def _answer_with_limits(
    play: Play[Sheet], battle: Battle, overtaken: dict[int, tuple[int, int]]
) -> None:
    """Anyone with an `up_to` raises by the least that keeps their place, which may set off more."""
    raised: dict[int, BidOffer] = {}
    while overtaken:
        bidder = next(iter(overtaken))
        rival_bid, rival_pool = overtaken.pop(bidder)
        now = battle.now(bidder)
        needed = rival_bid + (now.pool <= rival_pool)
        if now.bid < needed <= now.up_to:
            raised.pop(bidder, None)
            raised[bidder] = BidOffer(dice=needed, rush=now.rush)
            for other, rival in _raise_to(battle, [bidder], raised[bidder]).items():
                overtaken[other] = max(rival, overtaken.get(other, rival))
    for bidder, offer in raised.items():
        play.revealed = True
        play.tell(BidPlaced(names=names_of(play.table, [bidder]), offer=offer))


def names_of(table: Table[Sheet], ids: Iterable[int]) -> tuple[str, ...]:
    return tuple(table.character(each).name for each in ids)


def place(play: Play[Sheet], battle: Battle, raising: Sequence[int], offer: BidOffer) -> None:
    play.tell(BidPlaced(names=names_of(play.table, raising), offer=offer))
    _answer_with_limits(play, battle, _raise_to(battle, raising, offer))


def stand(play: Play[Sheet], battle: Battle, passing: Sequence[int]) -> None:
    for each in passing:
        battle.now(each).stance = "passed"
    for bid, alike in groupby(passing, key=lambda each: battle.now(each).bid):
        play.tell(Passed(names=names_of(play.table, alike), standing_at=bid))


def sealed_offer(now: ThisRound) -> BidOffer | None:
    """None if there is no bid, or the pool has changed so that it can't be paid."""
    offer = BidOffer(dice=now.sealed.bid or 0, rush=now.sealed.rush)
    return offer if now.sealed.bid == 0 or offer in raises(now) else None


def open_bidding(play: Play[Sheet], battle: Battle) -> None:
    """Bids given with declarations go in lowest first, so each who is beaten may still raise."""
    battle.phase = "bid"
    battle.sealed_bids = battle.resolving or play.table.settings(HouseRules).bidding == "sealed"
    offers: dict[BidOffer, list[int]] = {}
    for each in reversed(bidders(battle)):
        if offer := sealed_offer(battle.now(each)):
            offers.setdefault(offer, []).append(each)
    for offer in sorted(offers, key=lambda offer: offer.dice):
        alike = sorted(offers[offer])
        play.revealed = True
        if battle.sealed_bids:
            for each in alike:
                battle.now(each).stance = "sealed"
        elif offer.dice:
            place(play, battle, alike, offer)
        else:
            stand(play, battle, alike)
