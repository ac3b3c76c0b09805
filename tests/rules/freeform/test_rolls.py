"""Fields in rolls. Expected totals are worked by hand, and odds by trying every throw."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.core.character import Effect
from rules.core.combat.effects import SetEffect
from rules.core.game import RollRequest
from rules.core.rolls.macros import SaveMacro
from rules.core.rolls.moves import AnswerCall, Call, CallForRoll, Roll
from rules.core.rolls.notation import NotationRolled
from rules.core.scenes.trials import successes_of
from rules.core.story.saying import Say
from rules.freeform.bands import ranges, typed_bands
from rules.refusal import Refusal
from tests.support.own_game import PIECES, OwnGame, check_any_formula
from tests.support.tabletop import ANN, BEN, GM

RULES = """
[fields]
Cool = 2
Hard = -1
"Hard Luck" = 3
Round = 1
Weapon = "d8"
Blow = { formula = "Weapon + Cool" }
HP = "7/10"
Look = "text"
[rolls.Move]
roll = "2d6 + ?"
usual = true
bands = { "10+" = "Yes", "7-9" = "At a cost", "6-" = "Trouble" }
[rolls]
Pool = "(?)d6>=5"
Sneak = "1d100 <= Hard Luck"
Under = "1d20 <= ?"
Volley = "(Cool)d6t4"
"""


@pytest.fixture
def top():
    return OwnGame(RULES)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6+cool", [3, 4], 9),
        ("2D6 + COOL", [3, 4], 9),
        ("2d6+coo", [3, 4], 9),
        ("2d6+hard", [3, 4], 6),
        ("2d6-hard", [3, 4], 8),
        ("2d6+hard luck", [3, 4], 10),
        ("2d6+hard_luck", [3, 4], 10),
        ("2d6+hard/2", [3, 4], 6),
        ("2d6*hard", [3, 4], -7),
        ("cool+2d6", [3, 4], 9),
        ("1d6+round+round(cool/4)", [3], 5),
        ("1d6+hp+max hp", [1], 18),
        ("1d6+max(hp,cool)", [1], 8),
        ("(cool)d6", [3, 4], 7),
        ("(cool) d6", [3, 4], 7),
        ("cool d6", [3, 4], 7),
        ("coold6k1", [3, 4], 4),
        ("(cool+hard)d6>=5", [6], 1),
        ("(hard)d6>=5", [], 0),
        ("weapon", [8], 8),
        ("2*blow", [5], 14),
        ("1d20+cool adv", [4, 15], 17),
        ("Hit: 1d20+cool [hard] # hard, cool", [4], 6),
        ("2d6+cool to stay calm, hard as it is", [3, 4], 9),
        ("cool", [3, 4], 9),
        ("cool+hard+2", [3, 4], 10),
        ("move cool", [3, 4], 9),
        ("move+cool+1d4", [3, 4, 2], 11),
        ("pool+cool+1", [5, 6, 1], 2),
        ("volley+1", [4, 4, 4], 3),
        ("pool+cool+1d", [5, 6, 1], 2),
        ("vol", [4, 1], 1),
        ("volley*3", [4, 4], 6),
        ("1d20+{cool}", [4], 6),
    ],
)
def test_totals(top, typed, faces, total):
    assert top.total(typed, *faces) == total


@pytest.mark.parametrize(
    ("typed", "because"),
    [
        ("2d6+col+1", "Did you mean “Cool”"),
        ("2d6+ha", "could be Hard or Hard Luck"),
        ("2d6+look", "Look holds text"),
        ("weapon d6", "a number is needed"),
        ("1d6/(cool-2)", "divide by zero"),
        ("2d6+cool hard+1", "looks like more notation"),
        ("sneak+1d4", "Only a number can be added"),
        ("(cool*999)d6", "1,000 dice at most"),
    ],
)
def test_refusals(top, typed, because):
    top.refuses(ANN, Roll(request=RollRequest(what=typed)), because)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "hint"),
    [
        ("2d6 cool", [3, 4], 7, "put + before it"),
        ("cool hard", [3, 4], 9, "put + before it"),
        ("move coo", [3, 4], 7, "put + before it"),
        ("cool+1d4", [3], 5, "start with Move +"),
    ],
)
def test_what_may_have_been_meant_another_way_gets_a_hint(top, typed, faces, total, hint):
    event = top.roll(typed, *faces)
    assert (event.rolls[0].throws[0].total, hint in event.hint) == (total, True)


@pytest.mark.parametrize(
    ("typed", "most"),
    [("1d100<=cool*5", 10), ("1d100 <= max(hard, hp) + 10 to hide", 17), ("1d100<=(cool+1)*3", 9)],
)
def test_a_sum_can_be_rolled_under(top, typed, most):
    assert top.odds(typed).chances[0][1] == Fraction(most, 100)


def test_a_field_needs_a_sheet_and_plain_dice_do_not(top):
    top.refuses(BEN, Roll(request=RollRequest(what="2d6+cool")), "needs a sheet")
    top.play(BEN, Roll(request=RollRequest(what="1d6 for luck")), 3)


def test_with_no_usual_roll_a_field_alone_says_what_to_type():
    top = OwnGame("[fields]\nCool = 1")
    top.refuses(ANN, Roll(request=RollRequest(what="cool")), r"Put yours first")


@pytest.mark.parametrize(
    ("faces", "band", "successes"),
    [
        ((1, 3), "Trouble", 0),
        ((2, 3), "At a cost", 1),
        ((3, 4), "At a cost", 1),
        ((4, 4), "Yes", 1),
    ],
)
def test_bands(top, faces, band, successes):
    event = top.roll("cool", *faces)
    assert f"**{sum(faces) + 2}: {band}**" in top.said
    assert successes_of(top.table, event) == successes


def test_a_target_takes_the_place_of_bands_and_can_follow_a_count(top):
    throw = top.roll("cool vs 10", 3, 4).rolls[0].throws[0]
    assert (throw.band, throw.passed) == ("", False)
    for event in (top.roll("pool+cool vs 2", 5, 1), top.roll("pool+cool", 5, 1, difficulty=2)):
        assert (event.rolls[0].throws[0].total, successes_of(top.table, event)) == (1, 0)


def test_a_modifier_always_helps(top):
    assert top.total("cool", 1, 1, modifier=3) == 7
    assert top.total("(cool)d6>=5", 5, 5, 5, modifier=1) == 3
    assert top.roll("sneak", 13, modifier=10).rolls[0].throws[0].passed
    assert top.roll("under+cool", 3, modifier=1).rolls[0].throws[0].passed


def test_effects_reach_named_rolls_and_not_typed_dice(top):
    top.play(GM, SetEffect(who="Ann", effect=Effect(name="Shaken", rounds=2, dice=-1)))
    assert (top.total("cool", 3, 4), top.total("weapon+cool", 3)) == (8, 5)


def test_calls_macros_and_posts_read_the_rollers_sheet(top):
    top.create(BEN, "Ben", "blank")
    top.edit("Ben", cool=5)
    top.play(GM, SaveMacro(name="dodge", text="1d6+cool"))
    top.play(GM, CallForRoll(request=RollRequest(what="dodge")))
    (call,), totals = top.table.all(Call), []
    for user, who in zip((ANN, BEN), call.who, strict=True):
        top.play(user, AnswerCall(call=call.id, character=who), 1)
        totals.append(top.told(NotationRolled)[0].rolls[0].throws[0].total)
    assert totals == [3, 6]
    top.play(BEN, Say(text="I duck [[2d6+cool]] and run [[cool]]"), 1, 1, 2, 2)
    assert [e.rolls[0].throws[0].total for e in top.told(NotationRolled)] == [7, 9]
    top.refuses(GM, CallForRoll(request=RollRequest(what="2d6+zeal")), "zeal")


def _halves_up(fraction):
    return math.floor(fraction + Fraction(1, 2))


@pytest.mark.parametrize(
    ("typed", "sides", "total"),
    [
        ("2d6+cool", [6, 6], lambda a, b: a + b + 2),
        ("move+hard", [6, 6], lambda a, b: a + b - 1),
        ("blow*hard", [8], lambda a: -(a + 2)),
        ("(cool+1)d6>=5", [6] * 3, lambda *dice: sum(each >= 5 for each in dice)),
        ("pool+1", [6], lambda a: int(a >= 5)),
        ("pool+hard", [], lambda: 0),
        ("(hard luck)d4k2", [4] * 3, lambda *dice: sum(sorted(dice)[1:])),
        ("max(weapon, 1d4+cool)", [8, 4], lambda a, b: max(a, b + 2)),
        ("min(2d4, hp-cool, 1d6)", [4, 4, 6], lambda a, b, c: min(a + b, 5, c)),
        ("floor((1d8-5)/cool)", [8], lambda a: math.floor(Fraction(a - 5, 2))),
        ("ceil((1d8-5)/1d4)+1", [8, 4], lambda a, b: math.ceil(Fraction(a - 5, b)) + 1),
        ("ceil(1d8/(hard-1d2))", [8, 2], lambda a, b: math.ceil(Fraction(a, -1 - b))),
        ("round(3*(1d8-4)/1d6)", [8, 6], lambda a, b: _halves_up(Fraction(3 * (a - 4), b))),
        ("round(1d8/(hard*1d4))", [8, 4], lambda a, b: _halves_up(Fraction(a, -b))),
        ("2*ceil(max(1d6,1d6)/4)", [6, 6], lambda a, b: 2 * math.ceil(Fraction(max(a, b), 4))),
        ("max(1, hard)d6+ceil(3/cool)d4", [6, 4, 4], lambda a, b, c: a + b + c),
    ],
)
def test_rolls_and_exact_odds_agree_with_brute_force(top, typed, sides, total):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    counts = Counter(total(*faces) for faces in throws)
    assert top.odds(typed).spread == {n: Fraction(ways, len(throws)) for n, ways in counts.items()}
    for faces in throws[::7]:
        assert top.total(typed, *faces) == total(*faces)
    # What it says that it understood can be typed back in.
    written = top.roll(typed, *throws[0]).rolls[0].notation
    assert not sides or top.odds(written).spread == top.odds(typed).spread


def test_each_band_has_its_chance(top):
    # Of 36 throws of 2d6, 6 are 4 or less, 15 are 5 to 7, and 15 are 8 or more.
    assert [chance * 36 for _, chance in top.odds("cool").chances] == [30, 15, 15, 6]


@pytest.mark.parametrize(
    "typed",
    [
        "6 or less: A\n7 to 9: B\n10 or more: C",
        "10+: C\n7–9: B\n6-: A",
        "- 2-6: A\n\n- 7+: B\n- 10-12: C",
        "On a 10+, C\nOn a 7-9, B\nOn a 6 or less, A",
        "<7: A\n<=9: B\n>9: C",
    ],
)
def test_bands_as_people_write_them(typed):
    found = [(words, band.label) for words, band in ranges(typed_bands(typed))]
    assert found == [("6 or less", "A"), ("7 to 9", "B"), ("10 or more", "C")]


@pytest.mark.parametrize(
    ("typed", "because"),
    [
        ("6-: A\n8+: B", "No band has 7"),
        ("1-7: A\n7-9: B", "overlap"),
        ("7-9: A\n10+: B", "No band has 6 or less"),
        ("10+: A", "2 to 8 bands"),
        ("low: A\n7+: B", "can't read “low”"),
        ("6-: A, 7-9: B\n10+: C", "another band in it"),
    ],
)
def test_bands_that_make_no_sense(typed, because):
    with pytest.raises(Refusal, match=because):
        typed_bands(typed)


def test_any_formula_is_refused_or_can_be_played():
    rng = random.Random(0)
    texts = ("".join(rng.choices(PIECES, k=rng.randint(1, 4))) for _ in range(700))
    assert sum(check_any_formula(text, use) for use, text in enumerate(texts)) > 15
