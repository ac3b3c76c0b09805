"""Scout has Well Being 2d, so her levels start at 2, 4, 8, 14 and 20."""

import pytest

from rules.core.character import Effect
from rules.core.combat.effects import SetEffect
from rules.core.combat.moves import MovePast
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll
from rules.heavy_ordnance.harm.medicine import PassTime, Time, Wake, WouldDie
from rules.heavy_ordnance.harm.wounds import Died, WellBeingRolled
from rules.heavy_ordnance.rolling.rolls import read_actions
from rules.heavy_ordnance.round.overrule import Overrule, Ruling
from tests.support.tabletop import ANN, BEN, GM

PASS, FAIL = (9, 9), (2, 2)


def pools(arena, *terms):
    scout = arena.character("Scout")
    return [read_actions(arena.table, scout, RollRequest(what=what))[0].size for what in terms]


def wait(arena, *faces, anyway=False, **time):
    arena.play(GM, PassTime(time=Time(**time), anyway=anyway), *faces)


def treat(arena, *faces):
    arena.declare("Scout", "treat", "Scout", *faces)


@pytest.mark.parametrize(
    ("wounds", "expected"),
    [
        ({"torso": 1}, [6, 5, 4, 2, 2]),
        ({"left arm": 2}, [5, 5, 4, 2, 2]),
        ({"left leg": 2, "right leg": 3}, [6, 3, 4, 2, 2]),
        ({"abdomen": 2}, [5, 4, 4, 1, 2]),
        ({"head": 2}, [5, 4, 3, 1, 2]),
        ({"right leg": 4}, [6, 3, 4, 2, 2]),
        ({"right arm": 4, "torso": 4, "left arm": 2}, [3, 3, 4, 1, 2]),
        ({"right leg": 8}, [3, 3, 2, 1, 2]),
    ],
)
def test_penalties_by_location(arena, wounds, expected):
    for location, damage in wounds.items():
        arena.hurt("Scout", damage, location, *PASS * (location == "head" or damage >= 8))
    assert pools(arena, "rifle", "dodge", "first aid", "endurance", "well being") == expected


def test_treatment_ends_the_minus_one_and_all_halved_but_not_the_used_part(arena):
    arena.hurt("Scout", 2, "left arm")
    arena.hurt("Scout", 8, "left leg", *PASS)
    treat(arena, 6, 6)
    assert arena.sheet("Scout").untreated
    treat(arena, 7, 2)
    assert arena.rolled == (2, 7)
    assert pools(arena, "rifle", "dodge") == [6, 3]

    arena.hurt("Scout", 1, "left arm")
    assert list(arena.sheet("Scout").untreated) == ["left arm"]
    treat(arena)
    arena.refuses(BEN, arena.declaration("Scout", "treat", "Scout"), "no untreated wound")


def test_treating_needs_a_die_of_first_aid(arena):
    arena.hurt("Scout", 1, "torso")
    arena.refuses(ANN, arena.declaration("Sniffles", "treat", "Scout"), "needs 1d of First Aid")


@pytest.mark.parametrize(
    ("location", "damage", "difficulty"),
    [
        ("head", 1, None),
        ("head", 2, 5),
        ("head", 4, 5),
        ("torso", 7, None),
        ("left leg", 8, 6),
        ("head", 14, 6),
    ],
)
def test_which_wounds_need_a_well_being_roll(arena, location, damage, difficulty):
    arena.hurt("Scout", damage, location, *FAIL * bool(difficulty))
    rolled = [event.roll.pool.difficulty for event in arena.told(WellBeingRolled)]
    assert rolled == [difficulty] * bool(difficulty)
    assert arena.sheet("Scout").out_cold == bool(difficulty)


def test_one_attack_makes_one_well_being_roll_at_the_hardest(arena):
    arena.ambush(target="Scout", rounds=2)
    arena.roll(9, 2, 2, 2, 2, 10, 1, 9, 8, 8, 5, 5)
    assert arena.damage("Scout") == {"head": 4, "right leg": 8}
    assert arena.sheet("Scout").out_cold
    assert "Scout" not in arena.asked
    arena.refuses(BEN, Roll(request=RollRequest(what="rifle")), "out cold")


@pytest.mark.parametrize(("damage", "rounds"), [(1, 1), (2, 2), (4, 3)])
def test_defend_only_rounds_start_with_the_next_and_do_not_add_up(arena, damage, rounds):
    arena.start("Sniffles, Scout")
    arena.hurt("Scout", damage, "left leg")
    arena.hurt("Scout", 1, "left arm")
    arena.declare("Scout", "other", what="1d", bid=0)
    arena.declare("Sniffles", "wait")
    arena.roll(2)
    for _ in range(rounds):
        assert arena.asked == ["declare", "Sniffles"]
        arena.refuses(BEN, arena.declaration("Scout", "shoot", "Sniffles"), "can only dodge")
        arena.declare("Sniffles", "wait")
    assert arena.asked == ["declare", "Sniffles", "Scout"]


def test_someone_who_can_only_defend_blocks_with_their_dodge_dice(arena):
    arena.start("Scout, Demon 1")
    arena.hurt("Scout", 1, "torso")
    arena.play(GM, MovePast(), 2, 1)
    arena.declare("Demon 1", "strike", "Scout", bid=0)
    arena.bid("Scout", 1)
    assert (arena.asked, arena.choices[:5]) == (["block", "Scout"], ["0", "1", "2", "3", "4"])


def test_the_gm_can_free_someone_who_can_only_defend(arena):
    arena.start("Scout, Sniffles")
    arena.hurt("Scout", 4, "torso")
    arena.play(GM, MovePast(), 2, 1)
    arena.play(GM, Overrule(character="Scout", ruling=Ruling(defend_only=0)))
    assert arena.asked == ["declare", "Scout", "Sniffles"]


def test_an_action_still_to_come_goes_ahead_under_the_new_penalties(arena):
    arena.start("Sniffles, Scout")
    arena.declare("Scout", "shoot", "Sniffles", bid=1)
    arena.declare("Sniffles", "wait")
    arena.hurt("Scout", 4, "right arm")
    arena.roll(2, 2)
    assert arena.rolled == (6 // 2 - 1, 6)


@pytest.mark.parametrize(
    ("location", "damage", "roll", "every"),
    [("torso", 8, PASS, 20), ("torso", 14, PASS, 10), ("left leg", 14, FAIL, 5)],
)
def test_bleeding(arena, location, damage, roll, every):
    arena.hurt("Scout", damage, location, *roll)
    wait(arena, rounds=every - 1)
    assert arena.damage("Scout") == {location: damage}
    # Someone out cold has nothing more to roll for.
    wait(arena, *FAIL * (roll == PASS), rounds=1)
    assert arena.damage("Scout") == {location: damage + 1}
    assert arena.sheet("Scout").out_cold
    wait(arena, rounds=every)
    assert arena.damage("Scout") == {location: damage + 2}


@pytest.mark.parametrize(
    ("location", "damage", "roll"), [("abdomen", 14, FAIL), ("left arm", 20, ())]
)
def test_death_clocks(arena, location, damage, roll):
    arena.hurt("Scout", damage, location, *roll)
    wait(arena, rounds=19)
    assert not arena.sheet("Scout").dead
    wait(arena, rounds=1)
    assert arena.sheet("Scout").dead
    arena.play(GM, Wake(character="Scout"))
    wait(arena, rounds=40)
    assert not arena.sheet("Scout").dead


def test_bleeding_into_critical_makes_its_one_roll(arena):
    arena.hurt("Scout", 13, "torso", *PASS)
    wait(arena, *FAIL, rounds=20)
    wait(arena, rounds=20)
    assert (arena.damage("Scout"), arena.sheet("Scout").dead) == ({"torso": 14}, True)


def test_clocks_run_at_upkeep_and_a_destroyed_body_is_dead_at_once(arena):
    arena.hurt("Scout", 20, "left leg")
    arena.start("Scout")
    for _ in range(20):
        assert arena.asked == ["declare", "Scout"]
        arena.play(GM, MovePast())
    assert arena.battle.fallen == ["Scout"]
    arena.hurt("Sniffles", 10, "torso")
    assert arena.told(Died) == [Died(name="Sniffles")]
    arena.play(GM, Wake(character="Sniffles"))
    assert (arena.sheet("Sniffles").dead, arena.damage("Sniffles")) == (False, {"torso": 9})


def test_rounds_do_not_run_by_themselves_when_nobody_is_awake(arena):
    arena.start("Scout")
    arena.hurt("Scout", 2, "head", *FAIL)
    assert (arena.asked, arena.battle.round) == (["lull"], 1)
    arena.answer("go on")
    assert (arena.asked, arena.battle.round) == (["lull"], 2)


@pytest.mark.parametrize(
    ("damage", "days", "rate", "left"),
    [
        (1, 1, 100, 0),
        (3, 6, 100, 2),
        (3, 7, 100, 1),
        (7, 14, 100, 5),
        (7, 14, 50, 6),
        (4, 7 + 7 + 1, 100, 0),
        (13, 30, 100, 11),
        (14, 30 + 15, 100, 12),
        (20, 3650, 100, 20),
    ],
)
def test_healing_follows_the_current_level(arena, damage, days, rate, left):
    arena.hurt("Scout", damage, "left leg", *PASS * (8 <= damage < 20))
    if damage >= 8:
        treat(arena, 9, 9)
    wait(arena, days=1, rate=rate)
    if days > 1:
        wait(arena, days=days - 1, rate=rate)
    assert arena.damage("Scout").get("left leg", 0) == left


def test_passing_a_day_first_warns_who_would_die(arena):
    arena.hurt("Scout", 8, "left leg", *PASS)
    wait(arena, days=1)
    (warning,) = arena.outcome.private_events
    assert (type(warning), warning.names, arena.outcome.changes) == (WouldDie, ("Scout",), {})
    wait(arena, days=1, anyway=True)
    assert arena.sheet("Scout").dead


def test_a_days_rest_wakes_only_the_treated(arena):
    arena.hurt("Sniffles", 1, "head", 2)
    wait(arena, days=1)
    assert arena.sheet("Sniffles").out_cold
    arena.declare("Scout", "treat", "Sniffles")
    assert arena.sheet("Sniffles").out_cold
    wait(arena, days=1)
    assert not arena.sheet("Sniffles").out_cold


def test_a_named_effect_lasts_its_rounds(arena):
    arena.start("Scout")
    slimed = Effect(name="Slimed", rounds=2, dice=-2, difficulty=1)
    arena.play(GM, SetEffect(who="Scout", effect=slimed))
    for expected in ((3, 7), (3, 7), (5, 6)):
        arena.declare("Scout", "dodge", bid=0)
        arena.roll(*[2] * expected[0])
        assert arena.rolled == expected


def test_someone_woken_is_still_reeling(arena):
    arena.start("Scout, Sniffles")
    arena.hurt("Scout", 8, "left leg", *FAIL)
    arena.declare("Sniffles", "wait")
    arena.play(GM, Wake(character="Scout"))
    assert arena.asked == ["declare", "Sniffles"]
    assert arena.now("Scout").actions[0].step.kind == "dodge"
