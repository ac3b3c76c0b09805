"""What the powers with no dice, and the bombs, do. The figures are those of H18 and H36."""

import pytest

from bot.ui.games import ui_of
from bot.ui.screens.report import report
from rules.core.campaign.settings import ChangeSetting
from rules.core.character import Effect
from rules.core.combat.drafts import EditDraft, SubmitDraft, open_draft
from rules.core.combat.effects import SetEffect
from rules.core.combat.moves import Damage, MovePast, StartFight
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll
from rules.core.turns.rounds import CouldNotAct
from rules.hero_world.book import CONDITIONS, POWERS, SHOP
from rules.hero_world.combat.attacks import Attacked
from rules.hero_world.labels import item_hint, power_hint
from rules.hero_world.rolls import SideRolled
from rules.hero_world.turn_rules import MakeAttack, SetRange
from tests.support.maps import lay, square_of
from tests.support.scenes import scene_for
from tests.support.tabletop import ANN, CHANNEL, GM

HIT = (19, 2)
WITHOUT_DICE = [key for key, p in POWERS.items() if p.use != "passive" and not p.damage]
STREET = "/".join(["." * 26] * 3)


def ace(top, *faces, **options):
    top.play(ANN, MakeAttack(target="Foe", **options), *faces)
    return top.told(Attacked)[0].blow


def foe(top, *faces, **options):
    top.play(GM, MakeAttack(target="Ace", **options), *faces)
    return top.told(Attacked)[0].blow


def press(top, offer, *faces):
    prompt = top.battle.prompt.id
    top.play(ANN, EditDraft(prompt=prompt, offer=offer))
    top.play(ANN, SubmitDraft(prompt=prompt), *faces)


def tag(top, who, name, rounds=3, **numbers):
    top.play(GM, SetEffect(who=who, effect=Effect(name=name, rounds=rounds, **numbers)))


def effects(top, name):
    return [each.name for each in top.character(name).effects]


def turns_lost(top, name):
    """From the last move until they are next asked to act, while everyone else waits."""
    lost = len(top.told(CouldNotAct))
    while top.character(name).id not in top.battle.prompt.who:
        top.play(GM, MovePast())
        lost += len(top.told(CouldNotAct))
    return lost


def test_only_two_powers_do_nothing_in_a_fight_and_each_says_what_it_does():
    idle = [k for k, p in POWERS.items() if not (p.damage or p.raises or p.tag or p.gives)]
    assert idle == ["chameleon", "underwater-breathing"]
    used = {e.tag for e in (*POWERS.values(), *SHOP.values())} | {p.gives for p in POWERS.values()}
    assert used - {""} == set(CONDITIONS)
    # The most that a menu's description holds.
    hints = [*map(power_hint, POWERS.values()), *(item_hint(e) for e in SHOP.values() if e.tag)]
    assert [each for each in hints if not 0 < len(each) <= 100] == []


@pytest.mark.parametrize("key", WITHOUT_DICE)
@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize("on_a_map", [False, True])
def test_each_power_is_played_from_the_drafts_buttons(top, key, pace, on_a_map):
    power = POWERS[key]
    top.edit(powers=power.name)
    top.villain()
    top.play(GM, ChangeSetting(setting="pace", value=pace))
    # Foe goes first, so that whatever they are left with outlasts the round.
    top.play(GM, StartFight(), *(1, 6) * (pace == "live"))
    if on_a_map:
        lay(top, STREET, Ace="B2", Foe="K2")
    offer, faces = (f"attack/{key}", HIT) if power.tag else (f"power/{key}", ())
    if pace == "live":
        top.play(GM, MovePast())
        press(top, offer, *faces)
    else:
        press(top, offer)
        top.play(GM, MovePast(), 1, 6, *faces)
    assert power.name in "".join(report(top.outcome.events))
    if power.tag:
        assert (top.told(Attacked)[0].tag, effects(top, "Foe")) == (power.tag, [power.tag])
    else:
        assert effects(top, "Ace") == [power.gives] * bool(power.gives)


@pytest.mark.parametrize(
    ("means", "lost"), [("sleeping gas", 3), ("Control Others", 3), ("Control Earthquakes", 1)]
)
@pytest.mark.parametrize("initiative", [(6, 1), (1, 6)])
def test_as_many_turns_are_lost_whoever_goes_first(top, means, lost, initiative):
    top.edit(gear="sleeping gas", powers="Control Others, Control Earthquakes")
    top.villain()
    top.play(GM, StartFight(), *initiative)
    if initiative == (1, 6):
        top.play(GM, MovePast())
    ace(top, *HIT, using=means)
    assert turns_lost(top, "Foe") == lost


def test_a_foe_whom_the_gm_tags_asleep_cannot_dodge_and_is_woken_by_damage(top):
    top.fight()
    tag(top, "Foe", "asleep")
    assert (ace(top, 1, 20, 1).damage, top.told(CouldNotAct)[0].name) == (0, "Foe")
    assert (ace(top, 1, 20, 4).damage, effects(top, "Foe")) == (3, [])
    assert top.battle.round == 3
    ace(top, 1, 20)
    assert top.battle.prompt.who == (top.character("Foe").id,)


def test_by_post_sleep_cancels_a_declared_attack_and_a_sleeper_is_not_awaited(top):
    top.edit(gear="sleeping gas")
    top.villain(gear="colt")
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    top.play(GM, StartFight())
    top.play(GM, MakeAttack(target="Ace"))
    top.play(ANN, MakeAttack(target="Foe", using="sleeping"))
    top.play(GM, MovePast(), 6, 1, *HIT)
    assert (top.sheet("Ace").damage, top.battle.prompt.who) == (0, (top.character("Ace").id,))
    # Woken with nothing declared, Foe holds nobody up.
    top.play(ANN, MakeAttack(target="Foe"))
    top.play(GM, MovePast(), 1, 20, 4)
    assert (top.battle.round, effects(top, "Foe")) == (3, [])


@pytest.mark.parametrize(
    ("means", "defence", "damage"),
    [
        ("poison gas", "Flight", 6),
        ("poison gas", "Invulnerability", 6),
        ("Shape Fire", "Flight", 6),
        ("Shape Fire", "Invulnerability", 3),
        ("Shape Fire", "Impervious", 0),
        ("Control Animals", "Flight", 3),
    ],
)
def test_damage_by_the_round(top, means, defence, damage):
    top.edit(gear="poison gas", powers="Shape Fire, Control Animals")
    top.fight(f"powers: {defence}")
    ace(top, *HIT, using=means)
    for _ in range(9):
        top.play(GM, MovePast())
    assert (top.sheet("Foe").damage, effects(top, "Foe")) == (damage, [])


def test_poison_can_knock_out_and_a_report_says_why(top):
    top.fight()
    top.play(GM, Damage(who="Ace", amount=8))
    tag(top, "Ace", "Poisoned")
    top.play(GM, MovePast())
    top.play(GM, MovePast())
    assert (top.battle.fallen, effects(top, "Ace")) == (["Ace"], [])
    assert "**2** damage (Poisoned)" in "".join(report(top.outcome.events))


@pytest.mark.parametrize(
    ("condition", "own", "theirs", "attack", "dodge"),
    [
        ("In tears", "none", "none", 7, 7),
        ("In tears", "Infrared", "none", 7, 7),
        ("In smoke", "none", "Infrared", 6, 10),
        ("In smoke", "Infrared", "none", 10, 10),
        ("In darkness", "none", "none", 7, 7),
        ("Held", "none", "none", 10, 6),
        ("Flying", "none", "none", 10, 13),
        ("Invisible", "Infrared", "none", 12, 14),
        ("Invisible", "none", "Infrared", 10, 10),
    ],
)
def test_attack_and_dodge_on_a_roll_of_ten(top, condition, own, theirs, attack, dodge):
    top.edit(powers=own)
    top.fight(f"powers: {theirs}")
    tag(top, "Ace", condition)
    assert (ace(top, 10, 20).attack.value, foe(top, 1, 10).dodge.value) == (attack, dodge)


def test_the_gms_numbers_replace_ours_and_a_plain_roll_counts_them_too(top):
    for numbers, value in (({}, 7), ({"dice": -1}, 9)):
        tag(top, "Ace", "In tears", **numbers)
        top.play(ANN, Roll(request=RollRequest(what="attack")), 10)
        assert top.told(SideRolled)[0].total.value == value


@pytest.mark.parametrize(
    ("conditions", "using", "damage"),
    [
        (["Force Field"], "colt", 2),
        (["Force Field", "Metal form"], "colt", 2),
        (["Water form"], "fire beam", 2),
        (["Mist form"], "fire beam", 5),
        (["Mist form", "Giant size"], "colt", 1),
        (["Fire form"], "fire beam", 0),
        (["Intangible"], "colt", 0),
        (["Intangible"], "fire beam", 5),
    ],
)
def test_what_is_left_of_five_damage(top, conditions, using, damage):
    top.edit(gear="colt", powers="Fire Beam")
    top.fight()
    for each in conditions:
        tag(top, "Foe", each)
    if not damage:
        top.refuses(ANN, MakeAttack(target="Foe", using=using), "can't hurt Foe")
    ace(top, *HIT, 5, using=using, anyway=True)
    assert (top.sheet("Foe").damage, top.battle.immunities) == (damage, {})


def test_invulnerability_rules_out_a_knockout_blow_and_stays_secret_until_then(top):
    top.edit(strength=18)
    top.fight("powers: Invulnerability")
    scene = scene_for(top, ANN)
    draft = open_draft(scene.table, ANN, CHANNEL, top.battle.prompt.id)
    shown = str(ui_of(scene).fights.draft(scene, draft))
    assert ("natural 20 knocks out" in shown, "Invulnerability" in shown) == (True, False)
    assert ace(top, 20, 1, 6).damage == 3


def test_a_form_ends_another_adds_to_blows_and_lasts_five_turns(top):
    top.edit(powers="Stone Transformation, Metal Transformation")
    top.fight()
    for form in ("stone", "metal"):
        top.play(ANN, MakeAttack(target="Ace", using=form))
        top.play(GM, MovePast())
    assert effects(top, "Ace") == ["Metal form"]
    dealt = []
    for _ in range(6):
        dealt.append(ace(top, *HIT, 2).damage)
        top.play(GM, MovePast())
    assert dealt == [3, 3, 3, 3, 3, 1]


def test_a_sixth_effect_pushes_out_the_shortest(top):
    top.edit(powers="Flight")
    top.fight()
    for name, rounds in zip("ABCDE", (9, 9, 2, 9, 9), strict=True):
        tag(top, "Ace", name, rounds)
    press(top, "power/flight")
    assert effects(top, "Ace") == ["A", "B", "D", "E", "Flying"]


def test_the_disarmed_fall_back_on_their_fists_and_the_intangible_cannot_punch(top):
    top.edit(gear="colt")
    top.fight()
    tag(top, "Ace", "Disarmed")
    top.refuses(ANN, MakeAttack(target="Foe", using="colt"), "no use while Disarmed")
    assert ace(top, 1, 20).means == "Street fighting"
    tag(top, "Foe", "Intangible")
    top.refuses(GM, MakeAttack(target="Ace"), "no use while Intangible")


@pytest.mark.parametrize("condition", ["Flying", "Stretched"])
def test_with_no_map_a_blow_can_land_at_long_range(top, condition):
    top.fight()
    top.play(GM, SetRange(range="long"))
    top.refuses(ANN, MakeAttack(target="Foe"), "needs short range")
    tag(top, "Ace", condition)
    assert ace(top, *HIT, 4).damage == 3


@pytest.mark.parametrize(
    ("condition", "at", "end"),
    [("Flying", "M2", "L2"), ("Flying", "N2", ""), ("Stretched", "Z2", "B2"), ("Held", "D2", "")],
)
def test_on_a_map_how_far_a_blow_reaches(top, condition, at, end):
    """Speed 10 is 5 squares."""
    top.fight()
    lay(top, STREET, Ace="B2", Foe=at)
    tag(top, "Ace", condition)
    if end:
        ace(top, 1, 20)
        assert square_of(top, "Ace") == end
    else:
        top.refuses(ANN, MakeAttack(target="Foe"), "can't get next to Foe")


def test_the_sheet_says_what_each_power_and_condition_does(top):
    top.edit(powers="Stone Transformation, Shape Ice, Chameleon")
    tag(top, "Ace", "Poisoned")
    scene = scene_for(top, ANN)
    shown = "".join(
        e for e in ui_of(scene).sheet(scene, top.character("Ace")).blocks if type(e) is str
    )
    for words in (
        "Stone Transformation: You, for 5 turns: +1 melee damage, 3 less damage taken",
        "Shape Ice: A foe is Held for 2 turns: can't move, -4 to dodge",
        "no effect in a fight",
        "Poisoned: 2 damage a round",
    ):
        assert words in shown
