"""The book's examples and our rulings."""

from fractions import Fraction

import pytest

from rules.battleforce import attacks, story
from rules.battleforce.game import BATTLEFORCE
from rules.battleforce.rolls import Checked
from rules.battleforce.sheet import Sheet
from rules.battleforce.story import CountDeeds, Rest, Retreat, SpendEpicPoint
from rules.battleforce.turn_rules import MakeAttack
from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.moves import EditCharacter
from rules.core.characters.npcs import CreateNpcs
from rules.core.combat.moves import Answer, Damage, StartFight
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll
from rules.core.rolls.notation import NotationRolled
from tests.support.tabletop import ANN, GM, Tabletop


@pytest.fixture
def top():
    top = Tabletop(BATTLEFORCE)
    top.create(ANN, "John", "john")
    return top


def edit(top, field, value, character="John"):
    top.play(GM, EditCharacter(field=field, value=str(value), character=character))


def fight(top, stats=""):
    """John goes first, against a DV of 8."""
    top.play(GM, CreateNpcs(name="Foe", stats=f"agility 3, skills: dodging 1, armour 4, {stats}"))
    top.play(GM, StartFight(), 20, 1)


def answer(top, user, choice):
    top.play(user, Answer(prompt=top.table.fights[0].prompt.id, choice=choice))


def awaited(top):
    return top.table.fights[0].prompt.kind


def test_johns_values_and_a_new_characters_points(top):
    john = top.sheet("John")
    assert (john.attack_value(john.weapons[0]), john.defence_value) == (6, 8)
    assert (john.karma, john.epic_points) == (0, 1)


def test_values_follow_the_sheet(top):
    edit(top, "agility", "+1")
    edit(top, "weapons", "Eagle, Axe +2 (muscle Axes)")
    john = top.sheet("John")
    assert [john.attack_value(each) for each in john.weapons] == [4 + 1 + 2, 5 + 2]
    assert john.defence_value == 4 + 1 + 4


@pytest.mark.parametrize(
    ("defence", "faces", "hits"),
    [
        ("rolled", (13, 10), True),
        ("rolled", (12, 10), False),
        ("rolled", (11, 10), False),
        ("fixed", (3,), True),
        ("fixed", (2,), False),
    ],
)
def test_an_attack_must_be_higher(top, defence, faces, hits):
    top.play(GM, ChangeSetting(setting="defence", value=defence))
    fight(top)
    top.play(ANN, MakeAttack(target="Foe"), *faces)
    assert awaited(top) == (attacks.DAMAGE if hits else attacks.EPIC_HIT)


@pytest.mark.parametrize(
    ("defence", "chance"), [("rolled", Fraction(153, 400)), ("fixed", Fraction(9, 10))]
)
def test_the_odds_of_av_6_against_dv_8(top, defence, chance):
    top.play(GM, ChangeSetting(setting="defence", value=defence))
    odds = BATTLEFORCE.rolls.odds(
        top.table, top.character("John"), RollRequest(what="eagle vs DV 8")
    )
    assert odds.chances == [("Success", chance), ("Failure", 1 - chance)]


@pytest.mark.parametrize(("karma", "total"), [(-3, 13), (1, 17)])
def test_karma_is_on_every_roll(top, karma, total):
    edit(top, "karma", karma)
    top.play(ANN, Roll(request=RollRequest(what="eagle")), 10)
    assert top.told(Checked)[0].total.value == total


def test_karma_counts_in_defence(top):
    fight(top, "karma -1")
    top.play(ANN, MakeAttack(target="Foe"), 12, 10)
    assert top.told(attacks.Attacked)[0].defence.value == 17


def test_an_epic_attack_needs_no_dice_and_a_second_is_refused(top):
    fight(top)
    top.play(ANN, MakeAttack(target="Foe", epic=True))
    assert top.told(attacks.EpicHit)[0].left == 0
    assert [hit.epic for hit in top.table.fights[0].hits] == [True]
    answer(top, GM, "3")
    top.play(GM, MakeAttack(target="John"), 1, 20)
    top.refuses(ANN, MakeAttack(target="Foe", epic=True), "no Epic Story Point")


def test_an_epic_defence_beats_an_epic_hit_made_after_the_roll(top):
    fight(top, "epic points 1")
    top.play(ANN, MakeAttack(target="Foe"), 1, 20)
    answer(top, ANN, attacks.SPEND)
    answer(top, GM, attacks.SPEND)
    assert not top.table.fights[0].hits
    assert top.sheet("John").epic_points == top.sheet("Foe").epic_points == 0


def test_damage_put_off_is_entered_by_command_and_health_ends_it(top):
    fight(top, "health 30")
    top.play(ANN, MakeAttack(target="Foe"), 20, 1)
    answer(top, GM, attacks.LATER)
    top.play(GM, Damage(who="Foe", amount=29))
    assert (top.table.fights[0].hits, awaited(top)) == ([], "act")
    top.play(GM, Damage(who="Foe", amount=1))
    assert top.table.fights[0].fallen == ["Foe"]


def test_a_months_rest_restores_the_maximum_that_the_gm_sets(top):
    top.play(ANN, SpendEpicPoint(what="zip line"))
    top.refuses(ANN, EditCharacter(field="most epic points", value="3"), "Only the GM")
    edit(top, "most epic points", 3)
    top.play(GM, Rest())
    assert top.sheet("John").epic_points == 3


@pytest.mark.parametrize(
    ("karma", "deeds", "after"),
    [(-1, "g", -1), (-1, "gg", 0), (-1, "ggg", 1), (-3, "gggggg", 0), (-1, "geg", -2)],
)
def test_deeds(top, karma, deeds, after):
    edit(top, "karma", karma)
    for deed in deeds:
        top.play(GM, CountDeeds(who="John", good=deed == "g"))
    assert top.sheet("John").karma == after


@pytest.mark.parametrize(
    ("karma", "failures", "needed"), [(-1, 0, 9), (-1, 1, 10), (-3, 0, 11), (-1, 15, 20)]
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_the_retreat_at_psyche_8(top, karma, failures, needed, short_by):
    edit(top, "karma", karma)
    for _ in range(failures):
        top.play(ANN, Retreat(), 1)
    top.play(ANN, Retreat(), needed - short_by)
    assert top.sheet("John").karma == (karma if short_by else 0)


def test_leaving_keeps_the_failed_months_and_a_point_can_end_a_retreat(top):
    top.refuses(ANN, Retreat(), "nothing to atone for")
    top.play(ANN, SpendEpicPoint(what="zip line"))
    edit(top, "karma", -1)
    top.play(ANN, Retreat(), 1)
    top.play(ANN, Retreat(leave=True))
    top.refuses(ANN, Retreat(leave=True), "not at the retreat")
    top.refuses(ANN, Retreat(after_months=1), "That month is over")
    top.play(ANN, Retreat(), 9)
    assert top.told(story.Meditated)[0].needed == 10
    top.play(ANN, Retreat(epic=True))
    assert (top.sheet("John").karma, top.sheet("John").epic_points) == (0, 0)


@pytest.mark.parametrize(("deeds", "needed"), [("", 13), ("g", 13), ("gg", 10), ("e", 14)])
def test_only_a_point_won_back_makes_up_for_the_failed_months(top, deeds, needed):
    """Psyche 8, Karma -3 and two failed months make 13."""
    edit(top, "karma", -3)
    for _ in range(2):
        top.play(ANN, Retreat(), 1)
    top.play(ANN, Retreat(leave=True))
    for deed in deeds:
        top.play(GM, CountDeeds(who="John", good=deed == "g"))
    top.play(ANN, Retreat(), 1)
    assert top.told(story.Meditated)[0].needed == needed


def test_a_skill_counts_however_its_ending_is_typed_and_only_once(top):
    edit(top, "skills", "Pistols 5, pistol 2, Dodge 1")
    john = top.sheet("John")
    assert (john.attack_value(john.weapons[0]), john.defence_value) == (6, 8)


@pytest.mark.parametrize(
    ("what", "total"), [("attack", 16), ("d20+agility", 13), ("1D20 + 10mm + 2", 18), ("dv", 18)]
)
def test_rolls_as_people_type_them(top, what, total):
    top.play(ANN, Roll(request=RollRequest(what=what)), 10)
    assert top.told(Checked)[0].total.value == total


@pytest.mark.parametrize(("what", "faces"), [("d20+6", [9]), ("d20+2d6", [9, 1, 1])])
def test_a_plain_d20_says_that_it_leaves_out_karma(top, what, faces):
    top.play(ANN, Roll(request=RollRequest(what=what)), *faces)
    assert "Karma" in top.told(NotationRolled)[0].hint


@pytest.mark.parametrize("what", ["eagle+agility", "eagle+pistols", "dv+dodging", "eagle+bare"])
def test_nothing_is_counted_twice(top, what):
    top.refuses(ANN, Roll(request=RollRequest(what=what)), "twice")


def test_under_strict_the_gm_starts_each_month_of_a_retreat(top):
    top.play(GM, ChangeSetting(setting="strict", value="on"))
    edit(top, "karma", -1)
    top.refuses(ANN, Retreat(), "only the GM lets a month pass")
    top.refuses(ANN, Retreat(epic=True), "only the GM lets a month pass")
    top.play(GM, Retreat(character="John"), 1)
    top.play(ANN, Retreat(leave=True))
    top.refuses(ANN, Retreat(epic=True), "only the GM lets a month pass")
    top.play(GM, Retreat(character="John"), 1)
    top.play(ANN, Retreat(epic=True))
    assert top.sheet("John").karma == 0


@pytest.mark.parametrize("fields", [{"damage": -1}, {"failed_months": -9}, {"muscle": 100}])
def test_a_tampered_sheet_is_refused(fields):
    with pytest.raises(ValueError, match="validation error"):
        Sheet(**fields)
