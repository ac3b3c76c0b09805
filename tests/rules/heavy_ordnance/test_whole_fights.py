"""Seeded random fights, played to their end beside a ledger of dice, bullets and Hero Points."""

import os
from collections import Counter, defaultdict

import pytest

from rules.core.approvals import RuleOnRequests
from rules.core.characters.npcs import AddNpcs, RemoveNpcs
from rules.core.combat.lineup import fight_in
from rules.core.restore import is_consistent
from rules.core.table import Table
from rules.heavy_ordnance.attacks.defence import Blocked, HeroDodged
from rules.heavy_ordnance.bidding.hero_pool import Claimed
from rules.heavy_ordnance.bidding.initiative import OrderSet
from rules.heavy_ordnance.character.hero_points import Awarded, PipsBought
from rules.heavy_ordnance.game import HEAVY_ORDNANCE
from rules.heavy_ordnance.gear.moves import DropGear, GiveGear
from rules.heavy_ordnance.round.declaring import Declared
from rules.heavy_ordnance.round.phases import RoundBegan
from rules.heavy_ordnance.round.turn import Acted
from tests.support.random_play import played
from tests.support.tabletop import CHANNEL

FIGHTS = int(os.environ.get("FIGHTS", "200"))
BATCH = 20
# The GM calls a fight off after this many rounds, as Tankbot can't be beaten.
LAST_ROUND = 8
MOST_MOVES_IN_A_ROUND = 250
BOUGHT = {0: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5}
CHANGES_GEAR = (GiveGear, DropGear, AddNpcs, RemoveNpcs, RuleOnRequests)


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def bullets(table):
    return sum(g.ready + g.spare for each in table.characters for g in each.sheet.gear)


def hero_points(table):
    return sum(each.sheet.hero_points for each in table.characters)


def check_bullets(before, after, events):
    acts = [act for act in of(Acted, events) if act.roll and act.roll.faces]
    fired = sum(act.action.step.rounds or 0 for act in acts)
    assert bullets(after) == bullets(before) - fired


def check_hero_points(before, after, events):
    awarded = sum(award.points * len(award.totals) for award in of(Awarded, events))
    spent = len(of(Claimed | PipsBought, events))
    assert hero_points(after) == hero_points(before) + awarded - spent


class DiceLedger:
    """Follows a round from its announcements alone."""

    def __init__(self):
        self.actions = defaultdict(int)
        self.open_round(OrderSet(places=(), hero_pool=0))

    def open_round(self, order):
        assert order.hero_pool == sum(place.bid for place in order.places)
        self.unclaimed = order.hero_pool
        self.paid = {place.name: place.bid - BOUGHT[place.rush] for place in order.places}
        self.hero, self.blocks = Counter(), Counter()

    def read(self, events):
        for index, event in enumerate(events):
            match event:
                case OrderSet():
                    self.open_round(event)
                case Declared():
                    self.actions.update(dict.fromkeys(event.names, len(event.actions)))
                case RoundBegan():
                    self.actions.clear()
                case Claimed():
                    assert event.dice == self.unclaimed > 0
                    self.hero[event.name], self.unclaimed = event.dice, 0
                case Blocked():
                    self.blocks[event.name] += event.dice
                case HeroDodged(roll=roll) if roll:
                    self.spend_hero(event.name, len(roll.faces))
                case Acted(roll=roll) if roll and roll.has_fortune_die:
                    self.check_roll(event, events[index + 1 :])

    def spend_hero(self, name, dice):
        self.hero[name] -= dice
        assert self.hero[name] >= 0

    def check_roll(self, first, later):
        acts = [first]
        for event in later:
            if not (isinstance(event, Acted) and event.roll and not event.roll.has_fortune_die):
                break
            acts.append(event)
        name, rolled = first.name, sum(len(act.roll.faces) for act in acts)
        hero = sum(part.amount for part in first.roll.pool.parts if part.label == "hero")
        if hero:
            self.spend_hero(name, hero)
        if first.action.bullets:
            assert rolled == first.action.bullets.size + hero
            return
        own = max(min(act.action.pool.size for act in acts) - self.paid.pop(name, 0), 0)
        blocks = self.blocks.pop(name, 0)
        if len(acts) < self.actions[name]:
            # An action that came to nothing may have had the smallest pool.
            assert rolled - hero <= own
            return
        # Hero dice may have paid for blocks, but only those of someone who claimed them.
        assert max(own - blocks, 0) <= rolled - hero <= own
        if name not in self.hero:
            assert rolled == max(own - blocks, 0)


def play_to_the_end(seed):
    ledger, round_, moves, after = DiceLedger(), 1, 0, None
    for top, state, _, move in played(HEAVY_ORDNANCE, seed, moves=10**6):
        # The last move's table has read its sheets already.
        before, after, events = after or Table(state), top.table, top.outcome.events
        assert is_consistent(after)
        check_hero_points(before, after, events)
        if not isinstance(move, CHANGES_GEAR):
            check_bullets(before, after, events)
        ledger.read(events)
        fight = fight_in(after, CHANNEL)
        if fight is None or fight.round > LAST_ROUND:
            return round_
        assert fight.prompt.who or fight.prompt.choices
        assert sum(fight.now(each).hero_dice for each in fight.members) <= ledger.hero.total()
        round_, moves = fight.round, moves + 1 if fight.round == round_ else 0
        assert moves < MOST_MOVES_IN_A_ROUND, "stuck"
    raise AssertionError("stuck")


@pytest.mark.parametrize(
    "first",
    [
        pytest.param(n, marks=[pytest.mark.thorough] if n >= 2 * BATCH else [])
        for n in range(0, FIGHTS, BATCH)
    ],
)
def test_whole_fights_never_raise_stick_or_lose_count(first):
    rounds = []
    for seed in range(first, first + BATCH):
        try:
            rounds.append(play_to_the_end(seed))
        except Exception as error:
            error.add_note(f"in the fight with seed {seed}")
            raise
    assert sum(rounds) > 2 * BATCH
