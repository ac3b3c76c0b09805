"""The private screen behind the Bid button."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.tracker import bid_words, standings
from bot.ui.games.heavy_ordnance.words.rolls import brief_pool
from bot.ui.kit.menus import led_by_the_first
from bot.ui.kit.text import bold, dotted, escape, fit_lines, lines, names_in_bold, percent, small
from bot.ui.kit.widgets import Button, Field, Form, Menu, Option, Panel
from rules.core import roster
from rules.core.combat import lineup
from rules.core.table import Table
from rules.heavy_ordnance.bidding import bids, worth_making
from rules.heavy_ordnance.bidding.bid_odds import after_bid
from rules.heavy_ordnance.bidding.bids import BidOffer
from rules.heavy_ordnance.bidding.worth_making import NamedBid
from rules.heavy_ordnance.round import bid_move
from rules.heavy_ordnance.state.fight import Battle, ThisRound
from rules.heavy_ordnance.state.sheet import Person, Sheet

RUSH_BOX = Field("rush", "Rush", "Added difficulty: +2 buys 1 die, +3 buys 2…", required=False)
_AIMS = {
    "first": "go first",
    "stay ahead": "stay in front",
    "early": "go before those who pass",
    "earlier": "beat a bid of 1",
    "try for first": "try to go first",
}


def leaves(person: Person, now: ThisRound, offer: BidOffer) -> str:
    left = after_bid(person, now, offer)
    return " & ".join(f"{brief_pool(pool)} ({percent(chance)})" for pool, chance in left)


def offer_label(offer: BidOffer) -> str:
    return f"Bid {offer.dice}{f', rushing +{offer.rush}' if offer.rush else ''}"


def aim_words(table: Table[Sheet], bid: NamedBid) -> str:
    """Not yet escaped."""
    return f"go before {table.character(bid.rival).name}" if bid.rival else _AIMS[bid.aim]


def _standings(scene: Scene, battle: Battle, mine: list[Person]) -> str:
    rows = []
    for each, place in standings(battle).items():
        person, now = scene.table.character(each), battle.now(each)
        name = bold(person.name) if person in mine else escape(person.name)
        rows.append(f"{place} {dotted([name, f'pool {now.pool}d', bid_words(now)])}")
    return fit_lines(rows, 1800)


def _advice(battle: Battle, people: list[Person], named: list[NamedBid]) -> str:
    if battle.sealed_bids:
        return "Bids are sealed: one each, all shown together. The highest goes first."
    now = battle.now(people[0].id)
    rivals = [battle.now(e) for e in bids.bidders(battle) if e not in (p.id for p in people)]
    limit = f"Your private limit is {now.up_to}." * bool(now.up_to)
    if bids.goes_before(now, now.bid, rivals):
        return f"As things stand you go first. {limit}"
    if not any(each.aim == "first" for each in named):
        return f"No bid of yours would go first. {limit}"
    return f"The highest bid goes first. {limit}"


def _named_bids(battle: Battle, people: list[Person]) -> list[NamedBid]:
    """Only those that all of them can make."""
    first, *others = (bids.raises(battle.now(person.id)) for person in people)
    offers = [offer for offer in first if all(offer in each for each in others)]
    who = people[0].id
    if battle.sealed_bids:
        return worth_making.unseen(battle, who, battle.now(who), offers)
    return worth_making.in_the_open(battle, [each.id for each in people], who, offers)


def bid_panel(prompt: int, who: int, scene: Scene) -> Panel:
    """`who` is a character's id, or 0 for all of the user's who are awaited."""
    battle = bid_move.bidding_battle(scene.table, scene.channel, prompt)
    own = bid_move.own_bidders(scene.table, battle, scene.user)
    together = lineup.awaited_first(battle, own)
    people = [each for each in own if each.id == who] or together
    now, named = battle.now(people[0].id), _named_bids(battle, people)
    # Each one's label, what the button sends, and the bid that then stands.
    ways = [("Pass: keep my dice", "0/0", BidOffer(dice=now.bid, rush=now.rush))]
    ways += [
        (
            f"{offer_label(e.offer)}: {aim_words(scene.table, e)}",
            f"{e.offer.dice}/{e.offer.rush}",
            e.offer,
        )
        for e in named
    ]
    row = [Button(label, ("bid", prompt, who, sent)) for label, sent, _ in ways]
    costs = [
        f"{bold(label)}\n{small(f'Leaves {leaves(people[0], now, bid)}')}" for label, _, bid in ways
    ]
    hints = [
        "The percentage is the chance of a success. Bid dice leave your pool, win or lose.",
        "Rushing makes the roll harder, and buys dice to bid." * any(e.offer.rush for e in named),
        "A spray still rolls all its bullets." * any(each.bullets for each in now.actions),
    ]
    choices = [Option(f"Bid for {p.name}", str(p.id), chosen=p.id == who) for p in own]
    if len(together) > 1:
        choices.insert(0, Option("Bid for all who are awaited", "0", chosen=not who))
    advice = f"{names_in_bold([p.name for p in people])}: {_advice(battle, people, named).strip()}"
    return Panel(
        [
            f"### Bid to go earlier\n{_standings(scene, battle, people)}",
            lines([advice, *costs * bool(now.pool), *map(small, filter(None, hints))]),
            Menu("Who bids", ("bids", prompt), choices if len(own) > 1 else []),
            [*led_by_the_first(row), Button("Other bid…", ("bid-form", prompt, who))],
        ]
    )


def bid_form(prompt: int, who: int, scene: Scene) -> Form:
    battle = bid_move.bidding_battle(scene.table, scene.channel, prompt)
    if who:
        roster.find_controlled(scene.table, scene.user, who)
    hint = "Private. I raise by the least that keeps your place"
    boxes = [
        Field("dice", "Bid now", "The total; 0 stands where you are", "1"),
        *[Field("up_to", "Up to", hint, "3", required=False)] * (not battle.sealed_bids),
        RUSH_BOX,
    ]
    return Form("Bid", ("bid-typed", prompt, who), boxes)
