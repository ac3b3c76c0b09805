import pytest

from rules.core.combat.drafts import open_draft
from rules.heavy_ordnance.attacks.blasts import dice_at
from rules.heavy_ordnance.attacks.zones import SetZone, TakeCover
from rules.heavy_ordnance.round.overrule import Overrule, Ruling
from rules.heavy_ordnance.state.fight import Arm
from tests.support.tabletop import ANN, CHANNEL, GM


def test_an_m67_loses_a_die_for_each_further_radius():
    m67 = Arm(damage=(4, 6), radius=2)
    assert [dice_at(m67, yards) for yards in (0, 2, 2.5, 4, 6, 8, 9)] == [4, 4, 3, 3, 2, 1, 0]


def test_an_m67_goes_off_at_the_end_of_the_round(arena):
    arena.give("Sniffles", "grenade")
    arena.start(surprised="demons")
    arena.declare("Scout", "other", what="1d", bid=0)
    arena.declare("Sniffles", "throw", "Demon 1", bid=0)
    arena.roll(9, 9, 9)
    assert (arena.rolled, arena.damage("Demon 1")) == ((3, 6), {})
    arena.roll(2, 1, 1, 1, 2, 1, 1, 1)
    assert [arena.damage(f"Demon {n}") for n in (1, 2)] == [{"torso": 5 - 2}, {"torso": 3 - 2}]
    assert [each.name for each in arena.sheet("Sniffles").gear] == ["M16"]


def test_a_grenade_that_misses_lands_two_radii_further_from_each(arena):
    arena.give("Sniffles", "grenade")
    arena.start("Sniffles, demons", surprised="demons")
    arena.declare("Sniffles", "throw", "Demon 1", bid=0)
    # 4 yards from the target is 3d6, and 7 from the other is 1d6.
    arena.roll(2, 2, 2, 2, 2, 1, 3)
    assert [arena.damage(f"Demon {n}") for n in (1, 2)] == [{"torso": 3}, {"torso": 1}]


def test_the_gm_can_set_each_distance_from_a_blast(arena):
    arena.give("Sniffles", "M79")
    arena.start(surprised="demons, Scout")
    arena.declare("Sniffles", "shoot", "Demon 1", weapon="M79", bid=0)
    arena.play(GM, Overrule(character="demons", ruling=Ruling(blast=5)))
    arena.play(GM, Overrule(character="Scout", ruling=Ruling(blast=4)))
    arena.roll(9, 2, 2, 2, 3)
    assert (arena.damage("Demon 1"), arena.damage("Scout")) == ({}, {"torso": 3})


def test_each_asp_round_that_hits_is_its_own_blast(arena):
    arena.give("Sniffles", "ASP")
    arena.declare("Sniffles", "shoot", "Demon 1", weapon="ASP", rounds=3)
    arena.answer("allow", 9, 2, 2, 2, *[1] * 4, 6, 5, *[1] * 4)
    assert arena.damage("Demon 1") == {"torso": 2 * (4 - 2)}


def test_a_launcher_does_what_its_load_does(arena):
    arena.give("Sniffles", "M576")
    arena.give("Sniffles", "M203", clips=0)
    arena.declare("Sniffles", "reload", what="M576")
    assert {g.name: g.ready for g in arena.sheet("Sniffles").gear if g.name != "M16"} == {
        "M203": 1,
        "M381 HE": 1,
    }
    arena.ambush(yards=6)
    arena.roll(9, 2, 2, 2, 6, 3, 4)
    assert (arena.rolled, arena.damage("Demon 1")) == ((4, 8), {"right arm": 3 + 4 + 1 - 2})


def test_the_m202_destroys_the_targets_side_and_says_whom_that_means(arena):
    arena.give("Sniffles", "M202")
    arena.start(surprised="demons, Scout")
    arena.declare("Sniffles", "shoot", "Demon 1", weapon="M202", bid=0)
    assert arena.now("Sniffles").actions[0].endangered == ("Demon 1", "Demon 2")
    arena.roll(9, 2, 2, 2)
    assert arena.battle.fallen == ["Demon 1", "Demon 2"]


@pytest.fixture
def yard(arena):
    """The kids are at the wall; the demons are 30 yards off, behind a hedge."""
    arena.start()
    arena.play(GM, SetZone(name="Wall"))
    arena.play(GM, SetZone(name="Hedge", yards=30, cover=3, covers="legs", who="demons"))
    return arena


def only_sniffles_acts(arena, kind, target="", **options):
    for name in ("Scout", "demons"):
        arena.declare(name, "wait")
    # Those with no pool roll off for last place.
    arena.declare("Sniffles", kind, target, 3, 2, 1, bid=0, **options)


def test_with_zones_the_m202_spares_a_distant_zone(yard):
    yard.give("Sniffles", "M202")
    yard.play(GM, SetZone(name="Wall", who="Demon 2"))
    yard.declare("Sniffles", "shoot", "Demon 2", weapon="M202")
    assert yard.now("Sniffles").actions[0].endangered == ("Sniffles", "Scout", "Demon 2")


@pytest.mark.parametrize(("face", "damage"), [(8, {"right leg": 2}), (6, {"right arm": 5})])
def test_a_zone_gives_the_range_and_its_cover(yard, face, damage):
    yard.give("Sniffles", "M1911A1")
    only_sniffles_acts(yard, "shoot", "Demon 1")
    yard.roll(9, 2, 2, 2, 2, face, 6)
    assert (yard.rolled, yard.damage("Demon 1")) == ((5, 8), damage)


def test_a_characters_own_cover(yard):
    yard.play(GM, TakeCover(points=10, covers="all", character="Demon 1"))
    only_sniffles_acts(yard, "shoot", "Demon 1")
    yard.roll(9, 2, 2, 2, 2, 10, 8)
    assert yard.damage("Demon 1") == {}


def test_close_combat_needs_the_same_zone_and_moving_is_an_action(yard):
    yard.refuses(GM, yard.declaration("Demon 1", "strike", "Scout"), "move to Wall")
    yard.declare("demons", "move", what="wall")
    yard.declare("Scout", "move", what="flee")
    yard.declare("Sniffles", "wait", "", 4, 3, 2, 1)
    assert yard.asked == ["declare", "Sniffles", "Demon 1", "Demon 2"]
    yard.declare("Demon 1", "strike", "Sniffles")
    yard.declare("Sniffles", "shoot", "Demon 1")
    assert yard.now("Sniffles").actions[0].yards == (0,)


def test_the_gm_overrules_difficulty_distance_and_order(arena):
    arena.start("Sniffles, Scout, Demon 1", surprised="Demon 1")
    arena.declare("party", "shoot", "Demon 1", bid=0)
    assert arena.asked == ["roll", "Scout"]
    ruling = Ruling(difficulty=3, modifier=-2, yards=2, place=1)
    arena.refuses(ANN, Overrule(character="Sniffles", ruling=ruling), "Only the GM")
    arena.play(GM, Overrule(character="Sniffles", ruling=ruling))
    arena.roll(3, 2, 2, 6, 2)
    assert (arena.rolled, arena.damage("Demon 1")) == ((3, 3), {"right arm": (2 + 1) * 2 - 2})
    assert arena.asked == ["roll", "Scout"]
    arena.refuses(GM, Overrule(character="Sniffles", ruling=ruling), "no roll to come")


def test_a_launcher_is_never_the_default_and_warns_whom_it_would_catch(yard):
    yard.give("Sniffles", "LAW")
    yard.play(GM, SetZone(name="Wall", who="Demon 1"))
    plan = open_draft(yard.table, ANN, CHANNEL, yard.battle.prompt.id).draft
    yard.declare("Sniffles", "shoot", "Demon 1")
    assert [step.weapon for steps in plan.steps.values() for step in steps] == ["M16"]
    assert yard.now("Sniffles").actions[0].step.weapon == "M16"

    yard.declare("Sniffles", "shoot", "Demon 1", weapon="LAW")
    assert yard.now("Sniffles").actions[0].endangered == ("Sniffles", "Scout")
    yard.declare("Sniffles", "shoot", "Demon 2", weapon="LAW")
    assert yard.now("Sniffles").actions[0].endangered == ()
