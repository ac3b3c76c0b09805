"""Bidding for initiative (II.VI, R14–R16)."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import ClassVar, cast

from rules.core import fights, prompts
from rules.core.model import Event, Value
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.dice import Dice
from rules.heavy_ordnance.battle import Battle, ThisRound
from rules.heavy_ordnance.pool import HARDEST
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.refusal import Refusal
from rules.text import counted

# Added difficulty, and the dice it buys.
DICE_FOR_RUSH = {0: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5}


class Offer(Value):
    dice: int
    rush: int = 0


class BidPlaced(Event):
    names: tuple[str, ...]
    offer: Offer


class Passed(Event):
    names: tuple[str, ...]
    standing_at: int


class LimitNoted(Event):
    up_to: int


class Place(Value):
    name: str
    bid: int
    pool: int
    roll_off: tuple[int, ...] = ()


class OrderSet(Event):
    places: tuple[Place, ...]
    hero_pool: int


def dice_left(now: ThisRound, offer: Offer) -> int:
    return now.pool + DICE_FOR_RUSH[offer.rush] - offer.dice


def _most(now: ThisRound, rush: int) -> int:
    """Every die can be bid, except by someone who buys some."""
    return now.pool + DICE_FOR_RUSH[rush] - bool(rush)


def _rushes(now: ThisRound) -> list[int]:
    dearer = [rush for rush in DICE_FOR_RUSH if now.rush < rush <= HARDEST - now.difficulty]
    return [now.rush, *dearer]


def raises(now: ThisRound) -> list[Offer]:
    """Every legal bid above the current one."""
    return [
        Offer(dice=dice, rush=rush)
        for rush in _rushes(now)
        for dice in range(max(now.bid + 1, DICE_FOR_RUSH[rush]), _most(now, rush) + 1)
    ]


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
    bought, most = DICE_FOR_RUSH[rush], _most(now, rush)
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
        why = "keeping one die to roll" if rush else "the whole pool"
        dearer = [offer.rush for offer in raises(now) if offer.dice == dice]
        advice = f" To bid {dice}, rush +{dearer[0]}." if dearer else ""
        raise Refusal(f"{name} can bid {most} at most ({why}).{advice}")


def _rank(now: ThisRound) -> tuple[int, int]:
    return now.bid, now.pool


def goes_before(now: ThisRound, bid: int, rivals: Iterable[ThisRound]) -> bool:
    return all((bid, now.pool) > _rank(rival) for rival in rivals)


def bidders(battle: Battle) -> list[int]:
    """In order as things stand, ties unsettled."""
    acting = [each for each in battle.members if battle.now(each).actions]
    return sorted(acting, key=lambda each: _rank(battle.now(each)), reverse=True)


def awaited(battle: Battle) -> tuple[int, ...]:
    """R16. Nobody is asked who has nothing left to bid."""
    open_minded = ("undecided", "overtaken")
    return tuple(
        each
        for each in battle.members
        if battle.now(each).stance in open_minded and raises(battle.now(each))
    )


def _raise_to(battle: Battle, raising: Sequence[int], offer: Offer) -> dict[int, tuple[int, int]]:
    """Place a bid. Returns those it overtakes, each with the rank they would have to beat."""
    overtaken: dict[int, tuple[int, int]] = {}
    for bidder in map(battle.now, raising):
        before = _rank(bidder)
        bidder.bid, bidder.rush, bidder.stance = offer.dice, offer.rush, "bid"
        for other in bidders(battle):
            now = battle.now(other)
            if other not in raising and before <= _rank(now) < _rank(bidder):
                overtaken[other] = max(_rank(bidder), overtaken.get(other, (0, 0)))
                if now.stance == "bid":
                    now.stance = "overtaken"
    return overtaken


def _answer_with_limits(
    play: Play[Sheet], battle: Battle, overtaken: dict[int, tuple[int, int]]
) -> None:
    """Anyone with an `up_to` raises by the least that keeps their place, which may set off more."""
    raised: dict[int, Offer] = {}
    while overtaken:
        bidder = next(iter(overtaken))
        rival_bid, rival_pool = overtaken.pop(bidder)
        now = battle.now(bidder)
        needed = rival_bid + (now.pool <= rival_pool)
        if now.bid < needed <= now.up_to:
            raised.pop(bidder, None)
            raised[bidder] = Offer(dice=needed, rush=now.rush)
            for other, rank in _raise_to(battle, [bidder], raised[bidder]).items():
                overtaken[other] = max(rank, overtaken.get(other, rank))
    for bidder, offer in raised.items():
        play.revealed = True
        play.tell(BidPlaced(names=_names(play.table, [bidder]), offer=offer))


def _names(table: Table[Sheet], ids: Iterable[int]) -> tuple[str, ...]:
    return tuple(table.character(each).name for each in ids)


def place(play: Play[Sheet], battle: Battle, raising: Sequence[int], offer: Offer) -> None:
    play.tell(BidPlaced(names=_names(play.table, raising), offer=offer))
    _answer_with_limits(play, battle, _raise_to(battle, raising, offer))


def stand(play: Play[Sheet], battle: Battle, passing: Sequence[int]) -> None:
    for each in passing:
        battle.now(each).stance = "passed"
    for bid, alike in groupby(passing, key=lambda each: battle.now(each).bid):
        play.tell(Passed(names=_names(play.table, alike), standing_at=bid))


def open_bidding(play: Play[Sheet], battle: Battle) -> None:
    """Bids given with declarations go in lowest first, so each who is beaten may still raise."""
    battle.phase = "bid"
    offers: dict[Offer, list[int]] = {}
    for each in reversed(bidders(battle)):
        sealed = battle.now(each).sealed
        if sealed.bid is not None:
            play.revealed = True
            offers.setdefault(Offer(dice=sealed.bid, rush=sealed.rush), []).append(each)
    for offer in sorted(offers, key=lambda offer: offer.dice):
        alike = sorted(offers[offer])
        if offer.dice:
            place(play, battle, alike, offer)
        else:
            stand(play, battle, alike)


def roll_off(tied: Sequence[int], dice: Dice) -> dict[int, tuple[int, ...]]:
    """Highest d10 first; those who tie again roll again. Gives each one's rolls, in that order."""
    if len(tied) == 1:
        return {tied[0]: ()}
    faces = {each: dice.roll(10) for each in tied}
    return {
        each: (face, *later)
        for face in sorted(set(faces.values()), reverse=True)
        for each, later in roll_off([t for t in tied if faces[t] == face], dice).items()
    }


def close_bidding(play: Play[Sheet], battle: Battle) -> None:
    """R15."""
    places = []
    for (bid, pool), tied in groupby(bidders(battle), key=lambda each: _rank(battle.now(each))):
        for each, rolls in roll_off(list(tied), play.dice).items():
            battle.order.append(each)
            name = play.table.character(each).name
            places.append(Place(name=name, bid=bid, pool=pool, roll_off=rolls))
    battle.phase = "act"
    battle.hero_pool = sum(each.bid for each in places)
    if places:
        play.tell(OrderSet(places=tuple(places), hero_pool=battle.hero_pool))


def bidding_battle(table: Table[Sheet], channel: int, prompt: int | None) -> Battle:
    if prompt is not None:
        prompts.open_prompt(table, channel, prompt)
    battle = cast(Battle, fights.require_fight(table, channel))
    if battle.phase != "bid":
        raise Refusal(f"Bidding is not open. {prompts.now_awaited(table, channel)}")
    return battle


def own_bidders(table: Table[Sheet], battle: Battle, user: int) -> list[Person]:
    own = fights.own_members(table, battle, user)
    return [each for each in own if battle.now(each.id).pool] or own


class Bid(Move):
    sealed: ClassVar[bool] = True

    # The total bid; 0 passes.
    dice: int
    # With none given, any rush so far is kept.
    rush: int | None = None
    up_to: int | None = None
    character: str | int = ""
    # From a button, which with no character speaks for all of the user's who are awaited.
    prompt: int | None = None

    def apply(self, play: Play[Sheet]) -> None:
        battle = bidding_battle(play.table, play.actor.channel, self.prompt)
        if self.prompt and not self.character:
            people = fights.awaited_first(battle, own_bidders(play.table, battle, play.actor.user))
        else:
            people = fights.acting_for(play, battle, self.character)
        people = [each for each in people if battle.now(each.id).pool] or people
        offers: dict[Offer | None, list[int]] = {}
        for person in people:
            offers.setdefault(self._offer(person.name, battle.now(person.id)), []).append(person.id)
        if passing := offers.pop(None, None):
            stand(play, battle, passing)
        for offer, alike in offers.items():
            place(play, battle, alike, cast(Offer, offer))
        if self.up_to is not None:
            play.whisper(LimitNoted(up_to=self.up_to))

    def _offer(self, name: str, now: ThisRound) -> Offer | None:
        """The raise that this makes, or None to stand pat. Also sets the limit."""
        rush = now.rush if self.rush is None else self.rush
        if self.dice < 0:
            raise Refusal("A bid can't be below 0. Bid 0 to pass.")
        stands = bool(now.pool) and self.dice in (0, now.bid) and rush in (0, now.rush)
        # Pressing Bid twice must not turn into a pass.
        repeats = now.stance == "passed" or (self.dice and now.stance == "bid")
        if not stands:
            check_bid(name, now, self.dice, rush)
        elif repeats and (self.up_to or 0) == now.up_to:
            raise Refusal(f"{name} stands at {now.bid} already. Bid more to go earlier.")
        least, most = max(self.dice, now.bid), _most(now, now.rush if stands else rush)
        if self.up_to is not None and not least <= self.up_to <= most:
            raise Refusal(f"up_to runs from the bid to the most {name} can bid: {least} to {most}.")
        now.up_to = self.up_to or 0
        return None if stands else Offer(dice=self.dice, rush=rush)
