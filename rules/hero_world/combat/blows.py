"""The opposed d20, and what a hit does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from pydantic import Field

from rules.core.character import Character, Effect
from rules.core.marks import MixedText
from rules.core.model import Value
from rules.core.sums import Part
from rules.dice import Dice
from rules.hero_world import conditions
from rules.hero_world.book import SHOP, Die, Means
from rules.hero_world.conditions import Conditions
from rules.hero_world.sheet import Sheet, total
from rules.text import listed, within

D20 = range(1, 21)
AGILITY_BAR = 15
MOST_MODIFIER = 99


class Total(Value):
    face: int
    parts: tuple[Part, ...]

    @property
    def value(self) -> int:
        return self.face + total(self.parts)


class Blow(Value):
    """An attack as it was rolled."""

    means: MixedText
    attack: Total
    dodge: Total
    hits: bool
    # Superb Perception made a hit of a miss.
    unerring: bool = False
    # A natural 20 took the target to 0.
    fells: bool = False
    die: Die | None = None
    face: int = 0
    damage: int = 0
    # What lessened the damage, or kept off the condition.
    resisted_by: MixedText = ""
    # The target could not dodge.
    helpless: bool = Field(default=False, exclude_if=lambda helpless: not helpless)


def circumstances(effects: Sequence[Effect], modifier: int) -> list[Part]:
    within(modifier, -MOST_MODIFIER, MOST_MODIFIER, "A modifier")
    parts = [Part(label=each.name, amount=each.dice - each.difficulty) for each in effects]
    return [part for part in (*parts, Part(label="modifier", amount=modifier)) if part.amount]


def attack_parts(sheet: Sheet) -> list[Part]:
    over = sheet.score("Agility") - AGILITY_BAR
    return [Part(label="Agility", amount=over)] * (over > 0)


def dodge_parts(sheet: Sheet) -> list[Part]:
    worn = [Part(label="armour", amount=SHOP[key].dodge) for key in sheet.gear if SHOP[key].dodge]
    return [*attack_parts(sheet), *worn]


def attack_of(person: Character[Sheet], theirs: Conditions, modifier: int) -> list[Part]:
    """Against someone in those conditions."""
    powers = conditions.roll_parts("attack", conditions.of(person), theirs)
    return [*attack_parts(person.sheet), *powers, *circumstances(person.effects, modifier)]


def dodge_of(person: Character[Sheet], theirs: Conditions, modifier: int) -> list[Part]:
    powers = conditions.roll_parts("dodge", conditions.of(person), theirs)
    return [*dodge_parts(person.sheet), *powers, *circumstances(person.effects, modifier)]


@dataclass(frozen=True)
class Clash:
    """An attack that has yet to be rolled."""

    attacker: Sheet
    means: Means
    attack: Sequence[Part]
    dodge: Sequence[Part]
    # The target's.
    theirs: Conditions = field(default_factory=dict)

    @property
    def always_hits(self) -> bool:
        """H7."""
        return bool(self.means.damage) and self.attacker.is_superb("Perception")

    @property
    def can_fell(self) -> bool:
        """H5, H14. Whatever stops or halves its damage rules that out (H18)."""
        if any(self.means.harm in (*each.stops, *each.halves) for each in self.theirs.values()):
            return False
        return self.means.fells or (self.means.melee and self.attacker.is_superb("Strength"))

    @property
    def is_helpless(self) -> bool:
        return any(each.helpless for each in self.theirs.values())

    @property
    def stopper(self) -> str:
        return conditions.stopper(self.theirs, self.means.harm)

    @property
    def resistance(self) -> str:
        """What would count against a hit. Only damage can be lessened."""
        guards = conditions.guards(self.theirs, self.means.harm)
        return listed(guards) if self.means.damage else self.stopper

    def _beats(self, attack: int, dodge: int) -> bool:
        return self.is_helpless or attack + total(self.attack) > dodge + total(self.dodge)

    def _felt(self, damage: int) -> int:
        return conditions.felt(self.theirs, self.means.harm, damage)

    def roll(self, dice: Dice) -> Blow:
        attack, dodge = dice.roll(20), dice.roll(20)
        beats = self._beats(attack, dodge)
        hits = beats or self.always_hits
        fells = hits and attack == 20 and self.can_fell
        die = self.means.damage if hits and not fells else None
        face = dice.roll(die.sides) if die else 0
        return Blow(
            means=self.means.name,
            attack=Total(face=attack, parts=tuple(self.attack)),
            dodge=Total(face=dodge, parts=tuple(self.dodge)),
            hits=hits,
            unerring=hits and not beats,
            fells=fells,
            die=die,
            face=face,
            damage=self._felt(die.result(face)) if die else 0,
            resisted_by=self.resistance if hits and not fells else "",
            helpless=self.is_helpless,
        )

    def _hitting_faces(self) -> list[int]:
        """The attacker's face, for each of the 400 pairs that hits."""
        sure = self.always_hits
        return [own for own, other in product(D20, D20) if sure or self._beats(own, other)]

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self._hitting_faces()), len(D20) ** 2)

    @property
    def chance_to_fell(self) -> Fraction:
        return Fraction(self._hitting_faces().count(20) * self.can_fell, len(D20) ** 2)

    def damage_spread(self) -> dict[int, Fraction]:
        """A miss is 0, and a felling blow is left to count as its die."""
        results = self.means.damage.results if self.means.damage else [0]
        counts, chance = Counter(map(self._felt, results)), self.chance
        spread = {damage: chance * n / len(results) for damage, n in counts.items()}
        return spread | {0: spread.get(0, Fraction(0)) + 1 - chance}
