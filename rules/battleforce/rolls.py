"""The d20: every roll adds Karma (B9), and must be higher than what it is against (B2)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.battleforce.sheet import ATTRIBUTES, HouseRules, Sheet
from rules.core import roster
from rules.core.character import Character
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, GameText, UserText
from rules.core.model import Event, Value
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.rolls.sheet_terms import complete_terms, read_terms
from rules.core.sums import Part
from rules.core.table import Table
from rules.dice import Dice
from rules.names import Named, find
from rules.refusal import Refusal
from rules.text import within

D20 = range(1, 21)
MOST_MODIFIER, MOST_TARGET = 99, 999
_DEFENCE_VALUE = re.compile(r"dv ?(-?\d{1,3})", re.IGNORECASE)
_OWN_DIE = re.compile(r"\s*1?d20\s*\+\s*(?=\d*[^\W\d]{2})(?!\d*df\b)", re.IGNORECASE)
_ANOTHER_DIE = re.compile(r"[-+] ?\d*d\d+\b", re.IGNORECASE)
_PLAIN_D20 = re.compile(r"1?d20\b", re.IGNORECASE)


class Total(Value):
    # None for a fixed number.
    face: int | None
    parts: tuple[Part, ...]

    @property
    def bonus(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def value(self) -> int:
        return (self.face or 0) + self.bonus


class Checked(Event, stored="battleforce.Checked"):
    name: CharacterName
    total: Total
    against: Total | None
    note: UserText = ""
    # The weapon, for an attack.
    weapon: GameText = ""


@dataclass(frozen=True)
class Side:
    """A total that has yet to be rolled."""

    parts: Sequence[Part]
    rolled: bool = True

    def roll(self, dice: Dice) -> Total:
        return Total(face=dice.roll(20) if self.rolled else None, parts=tuple(self.parts))

    @property
    def bonus(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def totals(self) -> list[int]:
        return [face + self.bonus for face in (D20 if self.rolled else [0])]


def side_of(person: Character[Sheet], parts: Sequence[Part], modifier: int = 0) -> Side:
    extras = [
        Part(label="Karma", amount=person.sheet.karma),
        *(Part(label=each.name, amount=each.dice - each.difficulty) for each in person.effects),
        Part(
            label="modifier", amount=within(modifier, -MOST_MODIFIER, MOST_MODIFIER, "A modifier")
        ),
    ]
    return Side([*parts, *(extra for extra in extras if extra.amount)])


def defence_is_rolled(table: Table[Sheet]) -> bool:
    """B1."""
    return table.settings(HouseRules).defence == "rolled"


def chance_to_beat(side: Side, against: Side) -> Fraction:
    outcomes = [own > other for own in side.totals for other in against.totals]
    return Fraction(sum(outcomes), len(outcomes))


def claims(request: RollRequest) -> bool:
    """`d20+agility` is a roll from the sheet, with its die spelled out."""
    own = _OWN_DIE.match(request.what)
    return own is not None and not _ANOTHER_DIE.search(request.what, own.end())


def hint(request: RollRequest) -> str:
    advice = "Plain dice leave out Karma. A roll from your sheet adds it."
    return advice * bool(_PLAIN_D20.match(request.what))


@dataclass(frozen=True)
class _Term:
    part: Part
    # For an Attack or Defence Value, what it holds already.
    within: Sequence[Part] = ()
    weapon: str = ""


def _terms(sheet: Sheet) -> list[Named[_Term]]:
    attacks = [
        _Term(Part(label="AV", amount=sheet.attack_value(e)), sheet.attack_parts(e), e.name)
        for e in sheet.arms
    ]
    defence = _Term(Part(label="DV", amount=sheet.defence_value), sheet.defence_parts)
    return [
        *(Named(name, _Term(sheet.attribute(name))) for name in ATTRIBUTES),
        *(Named(name, _Term(Part(label=name, amount=n))) for name, n in sheet.skills.items()),
        *(Named(each.weapon, each, ("Attack", "AV") * (each is attacks[0])) for each in attacks),
        Named("Defence", defence, ("DV", "Defense")),
    ]


class Attempt(NamedTuple):
    name: str
    side: Side
    against: Side | None
    weapon: str


def read(table: Table[Sheet], person: Character[Sheet] | None, request: RollRequest) -> Attempt:
    if person is None:
        raise Refusal(f"That needs a sheet. {roster.NO_CHARACTER}")
    if die := _OWN_DIE.match(request.what):
        request = request.model_copy(update={"what": request.what[die.end() :]})
    terms = read_terms(request)
    if not terms.names:
        raise Refusal("Name an attribute, a skill or a weapon, such as agility+climbing vs 12.")
    known = _terms(person.sheet)
    named = [find(name, known, "attribute, skill or weapon") for name in terms.names]
    labels = [part.label for term in named for part in (term.part, *term.within)]
    if len(set(labels)) < len(labels):
        raise Refusal(
            "That counts one thing twice. Name each once: "
            "a weapon's AV and your DV hold their attribute and skill already."
        )
    against = None
    if defence := _DEFENCE_VALUE.fullmatch(terms.against):
        against = Side([Part(label="DV", amount=int(defence[1]))], defence_is_rolled(table))
    elif terms.difficulty is not None:
        number = within(terms.difficulty, 0, MOST_TARGET, "The number to beat")
        against = Side([Part(label="", amount=number)], rolled=False)
    side = side_of(person, [term.part for term in named], terms.modifier)
    return Attempt(person.name, side, against, "".join(term.weapon for term in named))


def roll(play: Play[Sheet], person: Character[Sheet] | None, request: RollRequest) -> Checked:
    name, side, against, weapon = read(play.table, person, request)
    total = side.roll(play.dice)
    other = against.roll(play.dice) if against else None
    return Checked(name=name, total=total, against=other, note=request.note, weapon=weapon)


def odds(table: Table[Sheet], person: Character[Sheet] | None, request: RollRequest) -> Odds:
    name, side, against, weapon = read(table, person, request)
    title = " · ".join(filter(None, [name, weapon, f"d20 {side.bonus:+}"]))
    if against is None:
        spread = dict.fromkeys(side.totals, Fraction(1, len(D20)))
        return Odds(title, (), spread, "total", "Add vs 12, or vs DV 8, for the chance to beat it.")
    other = f"d20 {against.bonus:+}" if against.rolled else against.bonus
    chance = chance_to_beat(side, against)
    return Odds(
        f"{title} vs {other}", [("Success", chance), ("Failure", 1 - chance)], note="A tie fails."
    )


def suggest(table: Table[Sheet], person: Character[Sheet] | None, typed: str) -> list[str]:
    return complete_terms(
        typed, (term.name for term in _terms(person.sheet if person else Sheet()))
    )


def successes(checked: Checked) -> int:
    return int(checked.against is None or checked.total.value > checked.against.value)
