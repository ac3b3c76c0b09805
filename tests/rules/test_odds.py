"""The quick sums of /odds, checked against every way that the real dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.ui.screens.odds import percent
from rules.core.game import RollRequest
from rules.core.odds import MOST_BANDS, Odds, bands
from rules.core.rolls.moves import odds_of
from rules.dice import ScriptedDice
from rules.heavy_ordnance.state.pool import Part, Pool, roll_pool, roll_together
from rules.notation.reading import read
from rules.notation.rolling import Roller
from rules.refusal import Refusal
from tests.support.tabletop import ANN, Tabletop


def odds(what, **options):
    return odds_of(Tabletop().table, ANN, "", RollRequest(what=what, **options))


class _Unscripted(Exception):
    pass


class _Script(ScriptedDice):
    def roll(self, sides):
        if not self.faces:
            raise _Unscripted(sides)
        return super().roll(sides)


def brute_force(roll, alike=lambda faces, sides: [[face] for face in range(1, sides + 1)]):
    """Follows every face of every die that `roll` asks for."""
    spread, scripts = Counter(), [((), Fraction(1))]
    while scripts:
        faces, chance = scripts.pop()
        try:
            spread[roll(_Script(faces))] += chance
        except _Unscripted as wanted:
            (sides,) = wanted.args
            for group in alike(faces, sides):
                scripts.append(((*faces, group[0]), chance * len(group) / sides))
    return dict(spread)


def pool(dice, difficulty):
    return Pool(parts=(Part(label="", amount=dice),), base_difficulty=difficulty)


def pool_by_brute_force(dice, difficulty):
    def alike(faces, sides):
        """Past the Fortune Die only hit or miss matters, which keeps the chains few."""
        if not faces:
            return [[face] for face in range(1, 11)]
        links = max(len(faces) - dice, 0)
        needed = difficulty + (links if faces[0] == 10 else -links)
        return [range(1, needed), range(needed, 11)]

    return brute_force(lambda script: roll_pool(pool(dice, difficulty), script).successes, alike)


@pytest.mark.parametrize("difficulty", range(2, 11))
def test_a_pools_spread_is_that_of_the_real_roll(difficulty):
    for dice in (0, 1, 2, 4):
        spread, found = pool_by_brute_force(dice, difficulty), odds(f"{dice}d vs {difficulty}")
        assert found.spread == spread
        assert dict(found.chances) == {
            "At least one success": sum(p for n, p in spread.items() if n > 0),
            "Disaster": sum(p for n, p in spread.items() if n < 0),
        }


@pytest.mark.parametrize("typed", ["3d vs 7 against 2d", "3d vs 7 vs 2d vs 6"])
def test_an_opposed_roll(typed):
    ends = Counter()
    for (own, p), (rival, q) in product(
        pool_by_brute_force(3, 7).items(), pool_by_brute_force(2, 6).items()
    ):
        ends["Win" if own > rival else "Lose" if own < rival else "Tie"] += p * q
    assert dict(odds(typed).chances) == ends


def test_a_split_pool_has_one_fortune_die():
    def both(script):
        return all(roll.successes > 0 for roll in roll_together([pool(1, 3), pool(1, 9)], script))

    # A chain can't change whether a lone Fortune Die succeeds, so any face will do for it.
    spread = brute_force(both, lambda faces, _: [range(1, 11)] if faces[1:] else _EACH_FACE)
    assert odds("2d vs 3 & 2d vs 9").chances[0] == ("All succeed", spread[True])


_EACH_FACE = [[face] for face in range(1, 11)]


@pytest.mark.parametrize(
    "typed",
    [
        *("3d6", "2d6-1d4+2", "-1d4*1d3", "(2d4-5)/2", "3dF", "1d20 adv", "1d20 dis", "4d6k3"),
        *("4d4kl2", "4d4dh1", "5d3d2", "3d4k3", "3d6>=5", "4d4k2>=3", "4d4kl2t3", "2d6r2"),
        *(
            "3d4r1k2",
            "3d4r=2t3",
            "3dFk2",
            "3d6t5f1",
            "4d4k3t4f2",
            "3d6mi3",
            "3d4r1mi2ma3k2",
            "2d4eo",
        ),
        *("2d4eo3t3", "2d3r1eo", "{d8,d6}k1", "{d4,2d3,3}kl2", "{d4-d3,d4,d2}dh1", "{d4,d4}"),
    ],
)
def test_notations_spread_is_that_of_the_real_roll(typed):
    (expression,) = read(typed)
    assert odds(typed).spread == brute_force(lambda dice: Roller(dice).roll(expression.node)[0])


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2d4!",
            "d4!-d4!",
            "2d5e4",
            "2d4!k1",
            "2d4!k3",
            "2d4!kl2",
            "2d4!d1",
            "2d4!dh1",
            "2d4!!k1",
        ),
        *("2d4e<2k2", "2d4e<2kl1", "2d4!t3f1", "2d4!!t6", "2d4!mi2", "2d4!!ma6", "{d4!,d6!}k1"),
        *("d4r1!", "2d4e=2", "d4rr>3!k1"),
    ],
)
def test_explosions_agree_with_every_run_that_is_not_rare(typed):
    (expression,) = read(typed)

    def total(script):
        """None for a run too long to follow."""
        if len(script.faces) > 7:
            return None
        return Roller(script).roll(expression.node)[0]

    followed, found = brute_force(total), odds(typed).spread
    left = followed.pop(None, 0)
    assert sum(found.values()) == 1
    assert left < Fraction(1, 50)
    assert all(chance <= found[each] <= chance + left for each, chance in followed.items())


def test_exploding_dice_are_exact_to_the_digits_shown():
    # One d6 comes to 6a + b in one way: a sixes, and then b.
    die = {6 * a + b: Fraction(1, 6 ** (a + 1)) for a in range(8) for b in range(1, 6)}
    exact = Counter()
    for (a, p), (b, q) in product(die.items(), repeat=2):
        exact[a + b] += p * q
    exact = {n: sum(p * die.get(n - two, 0) for two, p in exact.items()) for n in range(3, 48)}
    for typed in ("3d6!", "3d6!!", "3d6 ie6"):
        found = odds(typed)
        assert {n: found.spread[n] for n in exact} == exact
        assert "Average 12.6." in found.note
        assert bands(found)[-1].high is None
    assert odds("1d4! vs 8").chances == [("Success", Fraction(1, 16))]
    assert "Average 16.88." in odds("3d9!").note


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *(("3d6! vs 900", "<0.1%"), ("(3d6!)<900", ">99.9%"), ("3d6! vs 3", "100.0%")),
        *(("(1d6!)=6", "0.0%"), ("3d6!k2 vs 13", "0.0%"), ("1d6eo vs 13", "0.0%")),
    ],
)
def test_a_rare_run_of_explosions_is_not_called_impossible(typed, shown):
    assert percent(odds(typed).chances[0][1]) == shown


def test_well_known_odds():
    assert odds("4d6k3").spread[18] == Fraction(21, 1296)
    assert odds("1d6rr2").spread == dict.fromkeys([3, 4, 5, 6], Fraction(1, 4))
    assert odds("1d20 adv", difficulty=11).chances == [("Success", Fraction(3, 4))]
    assert odds("5d10>=7").chances == [("At least one success", 1 - Fraction(6, 10) ** 5)]
    assert odds("100d6").spread[600] == Fraction(1, 6**100)


@pytest.mark.parametrize(
    "typed",
    [
        "1000d2!",
        "1d6rr5!",
        "3d6e=3k2",
        "3d6eo6k2",
        "{d99,d99,d99}k2",
        "1000d1000",
        "d1000000",
        "500d100k250",
        "d6; d8",
    ],
)
def test_what_cannot_be_worked_out_says_so(typed):
    with pytest.raises(Refusal, match="can't work out"):
        odds(typed)


@pytest.mark.parametrize("typed", ["1d", "100d vs 2", "d20", "d%", "40d6", "d6*d100", "1d1"])
def test_bands_are_few_and_cover_the_whole_spread(typed):
    spread, rows = odds(typed).spread, bands(odds(typed))
    assert len(rows) <= MOST_BANDS
    assert sum(row.chance for row in rows) == 1
    for row in rows:
        above = {n: p for n, p in spread.items() if row.low is None or n >= row.low}
        assert row.at_least == sum(above.values())
        assert row.chance == sum(p for n, p in above.items() if row.high is None or n <= row.high)


def test_a_spread_with_no_end_closes_with_or_more():
    half = Fraction(1, 2)
    assert bands(Odds("", [], {0: half, 1: half}, or_more=True))[-1].high is None


def test_a_percentage_is_never_falsely_impossible_or_certain():
    tiny = Fraction(1, 2001)
    chances = [Fraction(0), tiny, Fraction(1, 2000), Fraction(153, 400), 1 - tiny, Fraction(1)]
    assert list(map(percent, chances)) == ["0.0%", "<0.1%", "0.1%", "38.3%", ">99.9%", "100.0%"]
