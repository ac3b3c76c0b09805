"""Rolls from the sheet that change nothing: a test, a shot or a melee pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.chain_reaction import arms
from rules.chain_reaction.arms import Gun
from rules.chain_reaction.combat import melee, shooting
from rules.chain_reaction.combat.melee import Pool
from rules.chain_reaction.combat.shooting import Aim, Volley
from rules.chain_reaction.fight import Stance
from rules.chain_reaction.sheet import MOST_REP, Figure, Sheet, rep_of
from rules.chain_reaction.stand_ins import STAND_INS, Chart, Passing, Reading, chart, pass_dice
from rules.core import roster
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, UserText
from rules.core.model import Event
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.rolls.sheet_terms import Terms, complete_terms, read_terms
from rules.core.table import Table
from rules.names import Named, find, find_word
from rules.refusal import Refusal
from rules.text import within

REP, MELEE, ONE_HAND = "Rep", "Melee", "one hand"
MOST_MODIFIER, MOST_INCHES = 10, 999
_TESTS = [title for title, each in STAND_INS.items() if "pass 2" in each.rows]
_CIRCUMSTANCES = ("outgunned", "in cover")
_FACTORS = (*STAND_INS["Shooting"].rows, ONE_HAND)


@dataclass(frozen=True)
class _Test:
    rep: int
    chart: Chart | None
    circumstances: Sequence[str]


@dataclass(frozen=True)
class _Shot:
    rep: int
    gun: Gun
    aim: Aim


class Tried(Event, stored="chain_reaction.Tried"):
    name: CharacterName
    roll: Passing | Reading | Volley | Pool
    note: UserText = ""
    # For a melee pool: the other rolls say for themselves.
    stand_in: bool = True


def _rollable(table: Table[Sheet], sheet: Sheet) -> list[Named[str]]:
    labels = (gun.label for gun in arms.guns(table, sheet))
    return [Named(name, name) for name in (REP, *labels, MELEE, *_TESTS)]


def _shot(table: Table[Sheet], figure: Figure, label: str, terms: Terms) -> _Shot:
    factors = [find_word(each, _FACTORS, "factor of a shot") for each in terms.names[1:]]
    guns = arms.guns(table, figure.sheet, ONE_HAND in factors)
    gun = next(each for each in guns if each.label == label)
    if why := arms.hindrance(table, figure.sheet, Stance(), gun):
        raise Refusal(f"The {gun.name} {why}. Use another weapon.")
    if terms.difficulty is not None:
        arms.require_in_range(gun, within(terms.difficulty, 0, MOST_INCHES, "The range in inches"))
    factors = [each for each in factors if each != ONE_HAND] + [shooting.SNAP] * gun.snaps
    aim = shooting.aim_with(chart(table, "Shooting"), "", factors)
    return _Shot(rep_of(figure, terms.modifier), gun, aim)


def read(table: Table[Sheet], figure: Figure | None, request: RollRequest) -> _Test | _Shot | Pool:
    """After `vs` comes the range of a shot in inches, or the Rep to test in place of one's own."""
    terms = read_terms(request)
    within(terms.modifier, -MOST_MODIFIER, MOST_MODIFIER, "A modifier")
    if not terms.names:
        raise Refusal("Name a test or a weapon, such as rep, in sight, melee or bow+cover.")
    known = _rollable(table, figure.sheet if figure else Sheet())
    what = find(terms.names[0], known, "test or ranged weapon")
    if is_test := what in (REP, *_TESTS):
        circumstances = [find_word(e, _CIRCUMSTANCES, "circumstance") for e in terms.names[1:]]
        own = None if what == REP else chart(table, what)
        if terms.difficulty is not None:
            rep = within(terms.difficulty, 1, MOST_REP, "Rep") + terms.modifier
            return _Test(max(rep, 1), own, circumstances)
    if figure is None:
        raise Refusal(f"That needs a sheet, or a Rep as in rep vs 4. {roster.NO_CHARACTER}")
    if is_test:
        return _Test(rep_of(figure, terms.modifier), own, circumstances)
    if what != MELEE:
        return _shot(table, figure, what, terms)
    if terms.names[1:] or terms.against:
        raise Refusal("Melee takes only a number of dice to add or lose, as in melee-1.")
    weapon = next(iter(arms.melee_weapons(figure.sheet, Stance())))
    return melee.pool_of(chart(table, MELEE), figure, weapon, {"modifier": terms.modifier})


def dice_in(table: Table[Sheet], figure: Figure, request: RollRequest) -> int:
    asked = read(table, figure, request)
    if isinstance(asked, _Shot):
        return asked.gun.dice
    return asked.dice if isinstance(asked, Pool) else 2


def _name(figure: Figure | None) -> str:
    return figure.name if figure else ""


def roll(play: Play[Sheet], figure: Figure | None, request: RollRequest) -> Tried:
    asked, dice = read(play.table, figure, request), play.dice
    rolled: Passing | Reading | Volley | Pool
    if isinstance(asked, Pool):
        rolled = asked.rolled(dice)
    elif isinstance(asked, _Shot):
        rolled = shooting.roll_volley(dice, asked.gun, asked.rep, [asked.aim])
    elif asked.chart:
        rolled = asked.chart.test(dice, asked.rep, *asked.circumstances)
    else:
        rolled = pass_dice(dice, asked.rep)
    stand_in = chart(play.table, MELEE).is_stand_in()
    return Tried(name=_name(figure), roll=rolled, note=request.note, stand_in=stand_in)


def _test_odds(test: _Test) -> Odds:
    each = Fraction(min(test.rep, 6), 6)
    spread = {2: each**2, 1: 2 * each * (1 - each), 0: (1 - each) ** 2}
    own, chances = test.chart, []
    for passed, chance in spread.items():
        result = f", {own[own.row_for(passed, *test.circumstances)]}" if own else ""
        chances.append((f"Pass {passed}{result}", chance))
    note = "The table is a stand-in." if own and own.is_stand_in() else ""
    return Odds(f"2d6 against Rep {test.rep}", chances, spread, "dice passed", note)


def odds(table: Table[Sheet], figure: Figure | None, request: RollRequest) -> Odds:
    asked = read(table, figure, request)
    if isinstance(asked, _Test):
        return _test_odds(asked)
    if isinstance(asked, Pool):
        chances = [("Any success", 1 - asked.spread[0])]
        note = "The table is a stand-in." * chart(table, MELEE).is_stand_in()
        return Odds(f"{asked.name} · {asked.dice}d6", chances, asked.spread, "successes", note)
    gun, aim = asked.gun, asked.aim
    hits, mishap = shooting.chances(gun, asked.rep, aim)
    marks = [
        "The table is a stand-in." * aim.stand_in,
        "The weapon's figures are stand-ins." * gun.stand_in,
    ]
    trouble = "Misfire" if gun.weapon.kind == "primitive" else "Runs empty"
    return Odds(
        f"{_name(figure)} · {gun.label} · Rep {asked.rep}, needing {aim.needs} ({aim.because})",
        [("Hit", 1 - hits.get(0, Fraction(0))), *[(trouble, mishap)] * bool(mishap)],
        hits,
        "hits",
        " ".join(filter(None, marks)),
    )


def suggest(table: Table[Sheet], figure: Figure | None, typed: str) -> list[str]:
    if "+" in typed:
        return complete_terms(typed, (*_FACTORS, *_CIRCUMSTANCES))
    known = _rollable(table, figure.sheet if figure else Sheet())
    return complete_terms(typed, (each.name for each in known))


def successes(tried: Tried) -> int:
    roll = tried.roll.roll if isinstance(tried.roll, Reading) else tried.roll
    if isinstance(roll, Passing):
        return roll.passed
    return roll.successes if isinstance(roll, Pool) else sum(roll.hits)
