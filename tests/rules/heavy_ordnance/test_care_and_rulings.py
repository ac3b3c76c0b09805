"""Help after a fight, rulings that outlast a change of action, and the bids that get a name."""

import pytest

from rules.core.characters.moves import EditCharacter
from rules.core.combat.aftermath import GiveFirstAid
from rules.core.combat.drafts import EditDraft, SubmitDraft
from rules.core.combat.lineup import Fell, FightEnded
from rules.core.combat.moves import AddToFight, EndFight, MovePast
from rules.heavy_ordnance.bidding import bids, worth_making
from rules.heavy_ordnance.gear.moves import BuyGear
from rules.heavy_ordnance.harm.medicine import CallDoctor, PassTime, Time
from rules.heavy_ordnance.round.declaring import RulingSetAside
from rules.heavy_ordnance.round.overrule import Overrule, Ruling
from rules.heavy_ordnance.state.fight import ThisRound
from tests.support.fighting import Arena
from tests.support.tabletop import ANN, BEN, GM


@pytest.fixture
def arena():
    arena = Arena()
    arena.dice.seed(1)
    return arena


def wound(arena, name, times, location):
    """The book's chart: Serious from 4 times the hit points, and Destroyed from 10."""
    arena.hurt(name, times * arena.sheet(name).hit_points, location)


def test_the_dying_come_first_with_their_clock_and_their_medic(arena):
    arena.start()
    arena.hurt("Scout", 1, "left arm")
    wound(arena, "Sniffles", 10, "left leg")
    arena.play(GM, EndFight())
    first, second = arena.told(FightEnded)[0].casualties
    assert (first.name, first.plight, first.rounds_to_live) == ("Sniffles", "dying", 20)
    assert (first.medic, second.name, second.plight) == ("Scout", "Scout", "hurt")


def test_first_aid_by_button_is_given_by_a_medic_of_ones_own(arena):
    wound(arena, "Sniffles", 4, "left leg")
    aid = GiveFirstAid(patient=arena.character("Sniffles").id)
    arena.refuses(ANN, aid, "That takes Scout")
    arena.refuses(BEN, GiveFirstAid(patient=arena.character("Demon 1").id), "no more")
    arena.start()
    arena.refuses(BEN, aid, "In a fight")
    arena.refuses(GM, CallDoctor(), "into a fight")
    arena.play(GM, EndFight())
    arena.play(BEN, aid, 9, 9, 9)
    assert not arena.sheet("Sniffles").untreated


def test_with_no_medic_a_doctor_makes_rest_safe(arena):
    arena.edit("Scout", first_aid=0)
    wound(arena, "Sniffles", 4, "left leg")
    arena.hurt("Demon 1", 1, "left leg")
    arena.refuses(GM, GiveFirstAid(patient=arena.character("Sniffles").id), "send help")
    arena.play(GM, CallDoctor())
    before = arena.damage("Sniffles")["left leg"]
    # A Serious wound heals a point in 15 days.
    arena.play(GM, PassTime(time=Time(days=15)))
    assert arena.damage("Sniffles") == {"left leg": before - 1}
    assert arena.sheet("Demon 1").injuries == {}


def test_the_dead_are_not_called_down(arena):
    arena.start()
    wound(arena, "Demon 1", 10, "torso")
    assert arena.told(Fell)[0].dead
    arena.refuses(GM, AddToFight(who="Demon 1"), "is dead")
    arena.refuses(ANN, arena.declaration("Sniffles", "shoot", "Demon 1"), "is dead")
    wound(arena, "Demon 2", 2, "torso")
    arena.play(GM, EndFight())
    ended = arena.told(FightEnded)[0]
    assert (ended.fallen, ended.dead) == (("Demon 1", "Demon 2"), ("Demon 1",))
    arena.refuses(GM, PassTime(time=Time(days=1), character="Demon 1"), "who is dead")


def test_a_group_gets_money_and_buys(arena):
    before = [arena.sheet(name).money for name in ("Sniffles", "Scout")]
    arena.play(GM, EditCharacter(field="Money", value="+9000", character="the party"))
    assert [arena.sheet(name).money - 9000 for name in ("Sniffles", "Scout")] == before
    arena.play(GM, BuyGear(item="Glock 17", character="the party"))
    assert all(arena.sheet(name).carried("Glock 17") for name in ("Sniffles", "Scout"))


@pytest.fixture
def ruled(arena):
    arena.start()
    arena.declare("Sniffles", "shoot", "Demon 1")
    arena.play(GM, Overrule(character="Sniffles", ruling=Ruling(difficulty=10, yards=30)))
    return arena


def test_a_ruling_holds_for_a_burst_from_the_draft_but_not_for_next_round(ruled):
    prompt = ruled.battle.prompt.id
    ruled.play(ANN, EditDraft(prompt=prompt, offer="shoot/3/0/M16"))
    ruled.play(ANN, SubmitDraft(prompt=prompt))
    (action,) = ruled.now("Sniffles").actions
    assert (action.step.rounds, action.pool.difficulty, action.step.yards) == (3, 10, 30)
    assert not ruled.told(RulingSetAside)
    while ruled.battle.round == 1:
        ruled.play(GM, MovePast())
    (again,) = ruled.battle.combatants[ruled.character("Sniffles").id].last_steps
    assert (again.difficulty, again.yards) == (None, None)


def test_escaping_a_ruling_is_told_and_going_back_finds_it_again(ruled):
    ruled.declare("Sniffles", "dodge")
    assert ruled.told(RulingSetAside)
    assert ruled.now("Sniffles").difficulty == 6
    ruled.declare("Sniffles", "shoot", "Demon 1", difficulty=4)
    assert (ruled.now("Sniffles").difficulty, ruled.told(RulingSetAside)) == (10, [])
    # The distance was to the first target.
    ruled.declare("Sniffles", "shoot", "Demon 2")
    assert (ruled.now("Sniffles").actions[0].step.yards, bool(ruled.told(RulingSetAside))) == (
        None,
        True,
    )


@pytest.mark.parametrize(("target", "is_asked"), [("Scout", False), ("Sniffles", True)])
def test_the_reeling_are_asked_to_bid_only_if_attacked(arena, target, is_asked):
    arena.start("party, Demon 1")
    arena.play(GM, Overrule(character="Sniffles", ruling=Ruling(defend_only=1)))
    while arena.battle.round == 1:
        arena.play(GM, MovePast())
    arena.declare("Scout", "dodge")
    arena.declare("Demon 1", "strike", target)
    assert (arena.asked[0], "Sniffles" in arena.asked) == ("bid", is_asked)


def test_named_bids_are_the_cheapest_that_do_what_they_say(arena):
    arena.start()
    arena.declare("Sniffles", "shoot", "Demon 1")
    arena.declare("Scout", "dodge")
    arena.declare("Demon 1", "strike", "Sniffles")
    arena.declare("Demon 2", "dodge")
    battle, (me, scout, one, two) = arena.battle, arena.battle.members
    # Equal bids go to the larger pool (R15), and a rush of +3 buys 2 dice (R14).
    for each, (bid, pool) in {me: (0, 4), scout: (4, 5), one: (2, 3), two: (1, 6)}.items():
        battle.now(each).bid, battle.now(each).pool = bid, pool
    named = worth_making.in_the_open(battle, [me], me, bids.raises(battle.now(me)))
    assert [(e.offer.dice, e.offer.rush, e.aim, e.rival) for e in named] == [
        (2, 0, "before", one),
        (5, 3, "first", 0),
    ]


@pytest.mark.parametrize(("pool", "offered"), [(1, []), (2, [1]), (4, [1, 2, 3]), (9, [1, 2, 5])])
def test_a_named_sealed_bid_leaves_a_die(arena, pool, offered):
    arena.start()
    now = ThisRound(pool=pool, difficulty=6)
    named = worth_making.unseen(arena.battle, arena.battle.members[0], now, bids.raises(now))
    assert [each.offer.dice for each in named] == offered
