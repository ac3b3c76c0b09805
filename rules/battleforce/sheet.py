"""The character sheet, with Attack and Defence Values worked out afresh each time (B14)."""

import re
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.character import Character, Template
from rules.core.marks import GameText, MixedText, UserText
from rules.core.model import Model, Value
from rules.core.settings import Settings
from rules.core.sums import Part
from rules.data_files import load
from rules.names import fold
from rules.text import NOTE_LENGTH

Attribute = Literal["Muscle", "Agility", "Psyche"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
DEFENCE_SKILL = "Dodging"
MOST_SCORE, MOST_KARMA, MOST_DAMAGE = 99, 999, 9999
MOST_SKILLS, MOST_WEAPONS = 20, 10
Score = Annotated[int, Field(ge=0, le=MOST_SCORE)]
Bonus = Annotated[int, Field(ge=-MOST_SCORE, le=MOST_SCORE)]


def skill_key(name: str) -> str:
    """Skills are typed freely, and Pistol must count for Pistols, or Dodge for Dodging."""
    return re.sub(r"(?<=..)(?:ing|es|e|s)$", "", fold(name))


class Weapon(Value):
    name: MixedText
    bonus: Bonus = 0
    # B13
    attribute: Attribute = "Agility"
    skill: GameText = ""


class Armour(Value):
    name: MixedText
    rating: Score


BARE_HANDS = Weapon(name="Bare hands", attribute="Muscle", skill="Brawling")


class Sheet(Model):
    muscle: Score = 0
    agility: Score = 0
    psyche: Score = 0
    skills: dict[MixedText, Bonus] = Field(default_factory=dict, max_length=MOST_SKILLS)
    weapons: list[Weapon] = Field(default_factory=list, max_length=MOST_WEAPONS)
    armour: Armour | None = None
    karma: int = Field(default=0, ge=-MOST_KARMA, le=MOST_KARMA)
    # The first of the two good deeds that a point below 0 takes (B8).
    odd_deed: bool = False
    failed_months: int = Field(default=0, ge=0)
    # Since the last of those months, which count again if they go back (B6).
    left_retreat: bool = Field(default=False, exclude_if=lambda left: not left)
    epic_points: Score = 1
    most_epic_points: Score = 1
    damage: int = Field(default=0, ge=0, le=MOST_DAMAGE)
    # The book has no health (B10). With 0 here, only the GM says when they are down.
    health: int = Field(default=0, ge=0, le=MOST_DAMAGE)
    down: bool = False
    notes: UserText = Field(default="", max_length=NOTE_LENGTH)

    def attribute(self, name: Attribute) -> Part:
        return Part(label=name, amount=getattr(self, name.lower()))

    def skill(self, name: str) -> list[Part]:
        known = [each for each in self.skills if skill_key(each) == skill_key(name)]
        return [Part(label=each, amount=self.skills[each]) for each in known[:1]]

    @property
    def arms(self) -> list[Weapon]:
        return [*self.weapons, BARE_HANDS]

    def attack_parts(self, weapon: Weapon) -> list[Part]:
        own = Part(label="weapon", amount=weapon.bonus)
        return [self.attribute(weapon.attribute), own, *self.skill(weapon.skill)]

    @property
    def defence_parts(self) -> list[Part]:
        worn = [Part(label="armour", amount=self.armour.rating)] if self.armour else []
        return [self.attribute("Agility"), *self.skill(DEFENCE_SKILL), *worn]

    def attack_value(self, weapon: Weapon) -> int:
        return sum(part.amount for part in self.attack_parts(weapon))

    @property
    def defence_value(self) -> int:
        return sum(part.amount for part in self.defence_parts)

    @property
    def is_down(self) -> bool:
        return self.down or 0 < self.health <= self.damage


class Person(Character[Sheet]):
    pass


class HouseRules(Settings):
    defence: Literal["rolled", "fixed"] = Field(
        default="rolled",
        title="Defence",
        description="Rolled is d20 + DV against each attack. Fixed is the DV alone",
    )


class _Gear(Value):
    weapons: tuple[Weapon, ...]
    armour: tuple[Armour, ...]


class _Templates(Value):
    heroes: dict[str, Template[Sheet]]
    foes: dict[str, Template[Sheet]]


GEAR = load("battleforce", "gear", _Gear)
TEMPLATES = load("battleforce", "templates", _Templates)
