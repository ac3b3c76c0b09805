import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll
from rules.core.rolls.notation import NotationRolled
from rules.notation.reading import read
from rules.notation.spelling import spelled
from rules.notation.typed import is_notation
from tests.support.notation import PIECES, check_any_deed, check_any_text
from tests.support.tabletop import ANN, Tabletop


def roll(what, **options):
    return Roll(request=RollRequest(what=what, **options))


def rolled(what, *faces, **options):
    (event,) = Tabletop().play(ANN, roll(what, **options), *faces).events
    return event


@pytest.mark.parametrize(
    ("typed", "faces", "understood", "total"),
    [
        ("d20", [11], "1d20", 11),
        (" 2 D 6 +3", [1, 2], "2d6 + 3", 6),
        ("4dF+1", [1, 2, 3, 3], "4dF + 1", 2),
        ("2+1d4*3", [2], "2 + 1d4 × 3", 8),
        ("(2+1d4)×3", [2], "(2 + 1d4) × 3", 12),
        ("10-1d4-2", [3], "10 − 1d4 − 2", 5),
        ("3d6/2", [1, 2, 4], "3d6 ÷ 2", 3),
        ("-1d4+-1", [3], "−1d4 + −1", -4),
        ("4d6kh3", [3, 1, 3, 6], "4d6kh3", 12),
        ("2d20kl1", [4, 17], "2d20kl1", 4),
        ("2d20KH", [4, 17], "2d20kh1", 17),
        ("4d6dl1", [2, 2, 5, 6], "4d6dl1", 13),
        ("4d6 d1", [2, 2, 5, 6], "4d6dl1", 13),
        ("4d6dh1", [2, 2, 5, 6], "4d6dh1", 9),
        ("1d20+5 adv", [4, 17], "2d20kh1 + 5", 22),
        ("dis d20", [4, 17], "2d20kl1", 4),
        ("advantage+2", [4, 17], "2d20kh1 + 2", 19),
        ("1d4+1d20 with disadvantage", [3, 4, 17], "1d4 + 2d20kl1", 7),
        ("2d6!", [6, 6, 1, 3], "2d6!", 16),
        ("1d6e6", [6, 5], "1d6!", 11),
        ("1d10e6", [7, 6, 5], "1d10e6", 18),
        ("2d10!k2", [10, 3, 8], "2d10!kh2", 18),
        ("2d6r2", [2, 1, 5], "2d6r2", 6),
        ("2d6ro=2", [1, 2, 2], "2d6r=2", 3),
        ("2d6rr<3", [2, 1, 5, 3], "2d6rr<3", 8),
        ("4d6k3r1", [1, 6, 2, 3, 4], "4d6r1kh3", 13),
        ("3d10t7", [7, 6, 10], "3d10≥7", 2),
        ("3d10>7", [7, 6, 10], "3d10>7", 1),
        ("3d6<=2", [1, 2, 3], "3d6≤2", 2),
        ("2d10!>=8", [10, 8, 7], "2d10!≥8", 2),
        ("3d6k2>=4", [4, 5, 6], "3d6kh2≥4", 2),
        ("4d10 t8 f1", [8, 1, 1, 7], "4d10≥8f1", -1),
        ("3d10 f2 t8", [8, 2, 9], "3d10≥8f2", 1),
        ("3d10>7f<3", [8, 3, 2], "3d10>7f<3", 0),
        ("(1d10>=8f=1)+2", [1], "(1d10≥8f=1) + 2", 1),
        ("3d6mi2", [1, 2, 6], "3d6mi2", 10),
        ("3d6max4min2k2", [1, 1, 6], "3d6mi2ma4kh2", 6),
        ("2d6!!k1", [6, 6, 1, 5], "2d6!!kh1", 13),
        ("2d6!!>4", [5, 1, 4], "2d6!!>4", 10),
        ("2d6!!t8", [6, 2, 6, 1], "(2d6!! ≥8)", 1),
        ("1d6r1!!ma9", [6, 1, 5], "1d6r1!!ma9", 9),
        ("2d6 ie6", [6, 6, 1, 3], "2d6!", 16),
        ("1d6ie+1", [6, 1], "1d6! + 1", 8),
        ("2d6 e k1", [6, 1, 3], "2d6!kh1", 6),
        ("2d6eo", [6, 6, 3], "2d6eo6", 15),
        ("2d6eok1", [6, 6, 3], "2d6eo6kh1", 6),
        ("1d6 ir2", [2, 1, 3], "1d6rr2", 3),
        ("3d6pl1", [2, 1, 3], "3d6dl1", 5),
        ("3d6ph1", [2, 1, 3], "3d6dh1", 3),
        ("1d6//2", [5], "1d6 ÷ 2", 2),
        ("{1d8,1d6}k1", [3, 5], "{1d8, 1d6}kh1", 5),
        ("{d8, 2d6, d4+1}dh1*2", [3, 2, 2, 1], "{1d8, 2d6, 1d4 + 1}dh1 × 2", 10),
        ("(3, 1d4+1)kl1", [4], "{3, 1d4 + 1}kl1", 3),
        ("{d20,d4} adv", [3, 9, 1], "{2d20kh1, 1d4}", 10),
        ("{d4,d6} vs 5", [1, 2], "({1d4, 1d6}) ≥ 5", 3),
        ("/r 1d6", [3], "1d6", 3),
        ("7/2", [], "7 ÷ 2", 3),
        ("(1+1)", [], "(1 + 1)", 2),
        ("(2d10>=7)+1d10t9+1", [7, 1, 9], "(2d10≥7) + (1d10≥9) + 1", 3),
    ],
)
def test_what_notation_means(typed, faces, understood, total):
    (result,) = rolled(typed, *faces).rolls
    assert (result.notation, result.throws[0].total) == (understood, total)


@pytest.mark.parametrize(
    ("typed", "faces", "passed"),
    [
        ("1d20>=15", [14], False),
        ("1d20+1 vs 15", [14], True),
        ("2d6>=7", [3, 4], True),
        ("(2d6)>=6", [3, 3], True),
        ("3d6<=10", [3, 4, 4], False),
        ("1d6!>=4", [6, 1], True),
        ("2dF>=1", [3, 1], False),
        ("1d20>=15 adv", [2, 15], True),
    ],
)
def test_a_comparison_that_could_not_be_a_count_is_of_the_total(typed, faces, passed):
    (result,) = rolled(typed, *faces).rolls
    assert (result.counts_successes, result.throws[0].passed) == (False, passed)


def test_several_rolls_each_keep_their_comment():
    event = rolled("d20 hit, run, 2x d6 ouch; d4 # 2d6, then +1", 9, 5, 2, 3)
    assert [(r.note, [throw.total for throw in r.throws]) for r in event.rolls] == [
        ("hit, run", [9]),
        ("ouch", [5, 2]),
        ("2d6, then +1", [3]),
    ]


@pytest.mark.parametrize(
    "comment",
    [
        "dex save",
        "disarm",
        "evade",
        "kick",
        "to hit",
        "run",
        "at Demon 12",
        "(stealth)",
        "go!",
        "🐸",
    ],
)
def test_words_are_a_comment_whatever_they_start_with(comment):
    (result,) = rolled(f"1d20 {comment}", 5).rolls
    assert (result.notation, result.note) == ("1d20", comment)


@pytest.mark.parametrize(
    "tail",
    [
        *("3", "2d6", "d8", "x6", "6x", "p1", "b1", "cs>5", "keep 3", "drop lowest", "plus 2"),
        *("hit +2", "hit -2", "hit 1d4", "hit with advantage", "ac 15", "vs", "% 2", "½", "^2"),
        *("hit; rifle", "hit 3 times", "& rifle", "hit d%", "~2", "[fire", "exploding"),
    ],
)
def test_a_tail_that_looks_like_notation_is_never_a_comment(tail):
    Tabletop().refuses(ANN, roll(f"9d6 {tail}"), "put # before it")


@pytest.mark.parametrize(
    ("typed", "because"),
    [
        *((typed, "stops short") for typed in ("2d6+", "(2d6")),
        *((typed, "lost at") for typed in ("2d6)", "1d20+dex", "2d6**2")),
        *((typed, "more notation") for typed in ("1d6²", "1d6*1.5", "5d10>=7+1", "2d6fire")),
        *((typed, "nothing to roll") for typed in ("0d6", "1d0")),
        *((typed, "must keep") for typed in ("2d6k3", "2d6d2", "2d6k0")),
        *((typed, "one too many") for typed in ("4d6k3d1", "2d6!!!", "2d6mi2mi3")),
        *((typed, "Every face") for typed in ("1d6e1", "1d6rr6")),
        *((typed, "single die") for typed in ("2d6 adv", "adv 1d20 dis", "d20+d20 adv")),
        *((typed, "divide by zero") for typed in ("1d6/0", "6/(1d6-3)")),
        *((typed, "must keep") for typed in ("{d6,d8}k3", "{d6,d8}d2")),
        *((typed, "make a label") for typed in ("1d20 [+5]", "(adv) 1d20", "d20[1d4]")),
        *((typed, "count of dice") for typed in ("6d10 f1", "2d6+1>=5f1")),
        ("6d10 t5 f5", "both succeed and fail"),
        ("2d6mi5ma2", "least value above"),
        ("{d6,d8}>=4", "count the dice of a group"),
        ("6/{d6-1,d4}kl1", "divide by zero"),
        ("6/(2d6t5f1+2)", "divide by zero"),
        ("51#d6", "50 rolls"),
        ("{600d6,401d6}k1", "1,000 dice"),
        ("{1," * 11 + "d6" + "}" * 11, "10 deep"),
        ("d6[)))]+" + "(" * 11 + "1d6" + ")" * 11, "10 deep"),
        ("1d6e7", "No face"),
        ("0x 1d6", "rolls no dice"),
        ("(1d20+5>=15)", "outside any brackets"),
        ("1001d6", "1,000 dice"),
        ("600d6; 401d6", "1,000 dice"),
        ("51x 1d6", "50 rolls"),
        ("1d1000001", "1,000,000"),
        ("1d6" + "*1000000" * 3, "Totals go up to"),
        ("(" * 11 + "1d6" + ")" * 11, "10 deep"),
        ("1d6" + "+1" * 99, "200 characters"),
    ],
)
def test_what_cannot_be_rolled_is_refused_before_any_die(typed, because):
    Tabletop().refuses(ANN, roll(typed), because)


@pytest.mark.parametrize(
    "typed", ["1000d1000000", "50x 20d6", "(" * 10 + "d6" + ")" * 10, "d6" + "+1" * 99]
)
def test_each_limit_can_be_reached(typed):
    assert isinstance(check_any_text(typed), NotationRolled)


@pytest.mark.parametrize("typed", ["1d6!", "1d6!!"])
def test_explosions_stop_when_the_extra_dice_run_out(typed):
    event = rolled(typed, *[6] * 1001)
    assert (event.rolls[0].throws[0].total, event.cut_off) == (6006, True)


def test_options_are_used_or_refused():
    (result,) = rolled("1d20+1", 12, modifier=2, difficulty=15).rolls
    assert (result.notation, result.throws[0].passed) == ("1d20 + 1 + 2 ≥ 15", True)
    top = Tabletop()
    top.refuses(ANN, roll("2d6", split="1 1"), "Only a pool")
    top.refuses(ANN, roll("1d20>=9", difficulty=9), "target already")
    top.refuses(ANN, roll("5d6t5", difficulty=2), "target already")
    top.refuses(ANN, roll("5d6t5", modifier=1), "dice or successes")


@pytest.mark.parametrize(
    "typed", ["5", "3d", "3d vs 7", "3d fire", "agility vs 12", "might+1d6", "rep", "dis", "4d+1d"]
)
def test_the_games_own_terms_are_left_to_them(typed):
    assert not is_notation(typed)


_SOUP = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(max_examples=200)
@given(st.sampled_from(["", "2d6", "3x d20"]), st.one_of(_SOUP, st.text(max_size=20)))
def test_any_text_ends_in_a_result_or_a_refusal(start, rest):
    check_any_text(start + rest)
    check_any_deed(start + rest)


_DICE = st.tuples(
    st.sampled_from(["3d6", "4D10", "2d%"]),
    st.sampled_from(["", "k2", "d1", "kl", "dh"]),
    st.sampled_from(["", "!", "e5", "r1", "rr<3", "!!", "!!5", "eo5", "mi2"]),
    st.sampled_from(["", "t4", "t4f1"]),
).map("".join)
_SUMS = st.recursive(
    _DICE,
    lambda part: (
        st.builds("({}{}{})".format, part, st.sampled_from("+-*"), part)
        | st.builds("{{{},{}}}k1".format, part, part)
    ),
    max_leaves=3,
)


@settings(max_examples=50)
@given(_SUMS)
def test_the_echo_can_be_pasted_back_to_mean_the_same(typed):
    (expression,) = read(typed)
    assert read(spelled(expression)) == (expression,)
