"""Rules that must come out the same in zones and on a map. Everyone stands along one line."""

import pytest

from rules.core.combat.drafts import EditDraft, SubmitDraft, open_draft
from rules.core.combat.moves import MovePast
from rules.heavy_ordnance.attacks.blasts import Burned, Dazed, Exploded, FlewOn
from rules.heavy_ordnance.attacks.bullets import Hit
from rules.heavy_ordnance.attacks.zones import SetZone, TakeCover
from rules.heavy_ordnance.bidding.hero_pool import Claim
from rules.heavy_ordnance.gear.homebrew import AddHandWeapon
from rules.heavy_ordnance.gear.moves import DropGear
from rules.heavy_ordnance.harm.wounds import Reeling
from rules.heavy_ordnance.round import choosing
from rules.heavy_ordnance.round.actions import prepare
from rules.heavy_ordnance.round.outcomes import GunSetUp
from rules.heavy_ordnance.round.overrule import Overrule, Ruling
from rules.heavy_ordnance.state.fight import Step
from rules.refusal import Refusal
from tests.support.fighting import MapArena, ZoneArena
from tests.support.tabletop import ANN, BEN, CHANNEL, GM

HALL = "/".join(["." * 24] * 3)
# Sniffles' four dice for a heavy weapon.
HIT, MISS = (6, 2, 2, 2), (2, 2, 2, 2)


@pytest.fixture(params=["zones", "map"])
def line_up(request):
    """Takes each one's yards along the line. The demons are surprised, unless told otherwise."""

    def make(surprised=None, **yards):
        if surprised is None:
            surprised = ", ".join(name.replace("_", " ") for name in yards if "Demon" in name)
        if request.param == "zones":
            return ZoneArena(surprised, **yards)
        squares = {name: f"{chr(ord('A') + far // 2)}2" for name, far in yards.items()}
        return MapArena(HALL, surprised, **squares)

    return make


def offered(top, name="Sniffles"):
    steps = choosing.possible_steps(top.table, top.battle, top.character(name))
    return [choosing.step_key(step) for step in steps]


def scatter(top, face):
    return [face] * top.battle.on_map


def reeling(top):
    return [each.rounds for each in top.told(Reeling)]


@pytest.mark.parametrize(("second", "pips"), [((6, 6), 1), ((2, 2), 0)])
def test_two_shots_from_one_pool_add_up_to_a_pip(line_up, second, pips):
    top = line_up(Sniffles=0, Demon_1=20)
    top.give("Sniffles", "Glock 17")
    top.declare("Sniffles", "shoot", "Demon 1", rounds=2, bid=0)
    top.roll(6, 6, 2, *second, *[6, 1] * (1 + pips))
    assert top.sheet("Sniffles").pips("Pistol") == 30 + pips


def test_actions_with_different_skills_do_not_add_up_to_a_pip(line_up):
    top = line_up(Sniffles=0, Demon_1=20)
    top.declare("Sniffles", "other", what="dex+rifle & dex+pistol", bid=0)
    top.roll(6, 6, 2, 6, 6)
    assert [top.sheet("Sniffles").pips(each) for each in ("Rifle", "Pistol")] == [30, 30]


def after_a_hit(line_up, damage):
    """Sniffles, who has no First Aid, is reeling beside a demon."""
    top = line_up("Sniffles", Sniffles=0, Scout=10, Demon_1=2)
    top.toughen("Sniffles")
    top.hurt("Sniffles", damage, "left arm")
    top.declare("Scout", "wait")
    top.declare("Demon 1", "wait", "", 2, 1)
    return top


def test_after_a_scratch_one_can_tend_it_and_still_dodge(line_up):
    top = after_a_hit(line_up, 1)
    top.hurt("Scout", 1, "left arm")
    top.refuses(ANN, top.declaration("Sniffles", "treat", "Scout"), "their own Scratch")
    top.declare("Sniffles", "treat", "Sniffles", bid=0)
    top.declare("Scout", "shoot", "Sniffles", bid=0, modifier=-3)
    top.declare("Demon 1", "wait")
    assert (top.sheet("Sniffles").untreated, top.asked) == ({}, ["roll", "Sniffles"])
    top.roll(6, 6, 2, 2, 2)
    assert top.now("Sniffles").dodge_successes == 2


def test_tending_a_scratch_from_the_draft_keeps_the_dice_for_blocks(line_up):
    top = after_a_hit(line_up, 1)
    prompt = top.battle.prompt.id
    top.play(ANN, EditDraft(prompt=prompt, offer=offered(top)[-1]))
    top.play(ANN, SubmitDraft(prompt=prompt))
    top.declare("Scout", "other", what="1d", bid=0)
    top.declare("Demon 1", "wait")
    assert (top.sheet("Sniffles").untreated, top.now("Sniffles").rolled) == ({}, False)


def test_after_a_flesh_wound_one_can_only_defend(line_up):
    top = after_a_hit(line_up, 5)
    top.edit("Sniffles", first_aid=30)
    top.refuses(ANN, top.declaration("Sniffles", "treat", "Sniffles"), "only dodge and block")


def test_the_books_thrown_book(line_up):
    top = line_up(Sniffles=0, Demon_1=2)
    top.declare("Sniffles", "throw", "Demon 1", weapon="book", bid=0)
    top.roll(9, 6, 7, 10)
    assert top.rolled == (3, 6)
    top.answer("head")
    # Doubled neither for the head nor at point blank.
    assert (top.damage("Demon 1"), top.sheet("Sniffles").pips("Melee")) == ({"head": 2}, 1)


def test_the_unarmed_are_offered_a_throw_within_its_range(line_up):
    top = line_up(Sniffles=0, Demon_1=12, Demon_2=22)
    top.play(ANN, DropGear(item="M16"))
    top.edit("Sniffles", throw=30)
    assert "throw/0/0/Improvised weapon" in offered(top)
    top.refuses(ANN, top.declaration("Sniffles", "throw", "Demon 2"), "reaches 20 yards, not 22")
    top.declare("Sniffles", "throw", "Demon 1", weapon="chair", bid=0)
    top.roll(2, 2, 2, 2, 2)
    assert top.rolled == (5, 8)


def test_in_a_fight_with_no_gear_only_what_is_at_hand_is_used(line_up):
    top = line_up(Scout=0, Demon_1=2)
    if not top.battle.on_map:
        top.play(GM, SetZone(name="At 0", who="Demon 1"))
    top.give("Scout", "grenade")
    table, scout = top.table, top.character("Scout")
    battle = top.battle.model_copy(update={"unarmed": True})

    def weapon(kind, typed=""):
        step = Step(kind=kind, weapon=typed).at(top.character("Demon 1").id)
        return prepare(table, battle, scout, step).step.weapon

    assert (weapon("throw"), weapon("strike")) == ("Improvised weapon", "Fists")
    for kind, typed in (("throw", "grenade"), ("strike", "knife"), ("shoot", "")):
        with pytest.raises(Refusal, match="no gear here"):
            weapon(kind, typed)


def test_a_thrown_dagger_meets_cover_and_is_gone(line_up):
    top = line_up(Scout=0, Demon_1=6)
    top.play(GM, TakeCover(points=3, covers="all", character="Demon 1"))
    top.declare("Scout", "throw", "Demon 1", weapon="dagger", more=True)
    top.refuses(BEN, top.declaration("Scout", "throw", "Demon 1", weapon="dagger"), "is gone")
    top.play(GM, MovePast())
    top.play(GM, MovePast())
    top.roll(5, 2, 2, 1)
    blow = top.told(Hit)[0].blow
    assert (top.rolled, blow.rolled, blow.cover) == ((3, 5), 1 + 1, 3)
    assert [each.name for each in top.sheet("Scout").gear] == ["M16"]


def test_a_campaigns_own_bow_still_answers_to_its_name(line_up):
    top = line_up(Sniffles=0, Demon_1=2)
    top.play(GM, AddHandWeapon(name="Bow", bonus=4))
    top.give("Sniffles", "bow")
    top.declare("Sniffles", "throw", "Demon 1", weapon="bow")
    assert top.now("Sniffles").actions[0].arm.bonus == 4


@pytest.mark.parametrize(("item", "dice", "sides"), [("bow", 3, 6), (".22 pistol", 5, 4)])
def test_bows_and_small_calibres_shoot_like_any_gun(line_up, item, dice, sides):
    top = line_up(Sniffles=0, Demon_1=10)
    top.give("Sniffles", item)
    top.declare("Sniffles", "shoot", "Demon 1", bid=0)
    top.roll(6, *[2] * (dice - 1), 1, 3)
    assert (top.told(Hit)[0].blow.sides, top.damage("Demon 1")) == (sides, {"torso": 3 + 1 - 2})


def test_a_claim_during_bidding_gets_every_die_bid(line_up):
    top = line_up("", Sniffles=0, Demon_1=10)
    top.declare("Sniffles", "shoot", "Demon 1", bid=3)
    top.declare("Demon 1", "dodge")
    top.play(ANN, Claim())
    top.bid("Demon 1", 2)
    assert top.now("Sniffles").hero_dice == 5


@pytest.mark.parametrize(("apart", "burned"), [(4, 2), (10, 2), (12, 1)])
def test_the_m202_burns_an_area_twenty_yards_across(line_up, apart, burned):
    top = line_up(Sniffles=0, Demon_1=30, Demon_2=30 + apart)
    top.give("Sniffles", "M202")
    top.declare("Sniffles", "shoot", "Demon 1", weapon="M202", bid=0)
    expected = ("Demon 1", "Demon 2")[:burned]
    assert top.now("Sniffles").actions[0].endangered == expected
    top.roll(*HIT)
    assert top.told(Burned)[0].destroyed == expected


def test_the_gm_can_put_someone_outside_the_flames(line_up):
    top = line_up(Sniffles=0, Demon_1=30, Demon_2=32)
    top.give("Sniffles", "M202")
    top.declare("Sniffles", "shoot", "Demon 1", weapon="M202", bid=0)
    top.play(GM, Overrule(character="Demon 2", ruling=Ruling(blast=11)))
    top.roll(*HIT)
    assert top.told(Burned)[0].destroyed == ("Demon 1",)


@pytest.mark.parametrize("rocket", ["M72 LAW", "M202 FLASH"])
def test_a_rocket_that_misses_flies_on(line_up, rocket):
    top = line_up(Sniffles=0, Demon_1=30, Demon_2=32)
    top.give("Sniffles", rocket)
    top.declare("Sniffles", "shoot", "Demon 1", weapon=rocket, bid=0)
    top.roll(*MISS)
    assert [each.weapon for each in top.told(FlewOn)] == [rocket]
    assert (top.damage("Demon 1"), top.damage("Demon 2")) == ({}, {})


def test_a_rocket_that_is_dodged_flies_on(line_up):
    top = line_up("", Sniffles=0, Demon_1=30)
    top.give("Sniffles", "LAW")
    top.declare("Demon 1", "dodge", bid=0)
    top.declare("Sniffles", "shoot", "Demon 1", weapon="LAW", bid=0)
    top.roll(6, 2, 2, 2, 2, 2)
    top.roll(*HIT)
    assert (len(top.told(FlewOn)), top.damage("Demon 1")) == (1, {})


def test_a_launched_grenade_that_misses_lands_near(line_up):
    top = line_up(Sniffles=0, Demon_1=30)
    top.give("Sniffles", "M79")
    top.declare("Sniffles", "shoot", "Demon 1", weapon="M79", bid=0)
    top.roll(*MISS, *scatter(top, 3), 1, 1, 1)
    assert [(e.yards, len(e.blow.faces)) for e in top.told(Exploded)[0].blasts[0]] == [(2, 3)]


def test_an_m203_needs_a_rifle_to_hang_from(line_up):
    top = line_up(Sniffles=0, Demon_1=30)
    top.give("Sniffles", "M203")
    assert "shoot/1/0/M203" in offered(top)
    top.play(ANN, DropGear(item="M16"))
    top.give("Sniffles", "shotgun")
    assert "shoot/1/0/M203" not in offered(top)
    top.refuses(ANN, top.declaration("Sniffles", "shoot", "Demon 1", weapon="M203"), "an M16")


@pytest.mark.parametrize(("gun", "support"), [("M60", "bipod"), ("30mm ASP", "tripod")])
def test_a_mounted_gun_is_set_up_first_and_again_after_a_move(line_up, gun, support):
    top = line_up(Sniffles=0, Demon_1=30)
    top.play(ANN, DropGear(item="M16"))
    top.give("Sniffles", gun)
    shot = top.declaration("Sniffles", "shoot", "Demon 1")
    top.refuses(ANN, shot, f"only from its {support}")
    # It is what the draft suggests.
    top.play(ANN, SubmitDraft(prompt=top.battle.prompt.id))
    assert [each.support for each in top.told(GunSetUp)] == [support]

    top.play(ANN, shot)
    if top.battle.on_map:
        stepping = top.declaration("Sniffles", "shoot", "Demon 1", toward="B2")
        top.refuses(ANN, stepping, f"off its {support}")
    top.declare("Sniffles", "move", what="C2" if top.battle.on_map else "At 30")
    top.declare("Demon 1", "wait", "", 2, 1)
    top.refuses(ANN, shot, f"only from its {support}")


def test_the_very_strong_need_no_bipod_but_still_a_tripod(line_up):
    top = line_up(Sniffles=0, Demon_1=30)
    top.edit("Sniffles", strength=100)
    top.give("Sniffles", "M60")
    top.give("Sniffles", "ASP")
    assert {"shoot/1/0/M60", "shoot/1/0/30mm ASP"} & set(offered(top)) == {"shoot/1/0/M60"}


def loaded_with(line_up, load, **yards):
    """From the draft, in the two rounds that an M79 takes."""
    top = line_up(**yards)
    top.give("Sniffles", "M79")
    top.give("Sniffles", load)
    for round_ in (1, 2):
        key, prompt = f"reload/0/0/M79/{load}", top.battle.prompt.id
        assert key in offered(top)
        top.play(ANN, EditDraft(prompt=prompt, offer=key))
        top.play(ANN, SubmitDraft(prompt=prompt))
        if round_ == 2:
            top.declare("demons", "wait", "", *range(len(yards), 0, -1))
    top.declare("Sniffles", "shoot", "Demon 1", weapon="M79", bid=0)
    return top


def test_tear_gas_dazes_less_further_off_and_wounds_nobody(line_up):
    top = loaded_with(line_up, "M651 tear gas", Sniffles=0, Demon_1=30, Demon_2=36)
    top.declare("demons", "wait", "", 2, 1)
    top.roll(*HIT)
    assert (top.told(Dazed)[0].names, reeling(top)) == (("Demon 1", "Demon 2"), [3, 1])
    assert (top.damage("Demon 1"), top.now("Demon 1").can_only_defend) == ({}, True)


@pytest.mark.parametrize(("cover", "rounds"), [(0, [2]), (1, [])])
def test_a_rubber_round_dazes_its_target_unless_in_cover(line_up, cover, rounds):
    top = loaded_with(line_up, "M1006 rubber round", Sniffles=0, Demon_1=10, Demon_2=12)
    top.declare("demons", "wait", "", 2, 1)
    top.play(GM, TakeCover(points=cover, covers="body", character="Demon 1"))
    top.roll(*HIT)
    assert (reeling(top), top.damage("Demon 1")) == (rounds, {})


def test_a_stun_grenade_warns_of_the_friends_it_would_daze(line_up):
    top = line_up("Scout, Demon 1", Sniffles=0, Scout=8, Demon_1=10)
    top.give("Sniffles", "stun grenade")
    top.play(ANN, EditDraft(prompt=top.battle.prompt.id, offer="throw/0/0/M84 stun grenade"))
    draft = open_draft(top.table, ANN, CHANNEL, top.battle.prompt.id)
    assert draft.actions[top.character("Sniffles").id][0].endangered == ("Scout",)
    top.declare("Sniffles", "throw", "Demon 1", bid=0)
    top.roll(6, 2, 2)
    assert set(top.told(Dazed)[0].names) == {"Scout", "Demon 1"}
