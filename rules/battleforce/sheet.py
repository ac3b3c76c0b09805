"""The character sheet, with Attack and Defence Values worked out afresh each time (B14)."""

from typing import Literal, get_args

from pydantic import Field

from rules.core.character import Character, Template
from rules.core.model import Model, Value
from rules.core.settings import Settings
from rules.names import fold
from rules.tables import load

Attribute = Literal["Muscle", "Agility", "Psyche"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
DEFENCE_SKILL = "Dodging"


class Part(Value):
    """One term of a sum."""

    label: str
    amount: int


class Weapon(Value):
    name: str
    bonus: int = 0
    # B13
    attribute: Attribute = "Agility"
    skill: str = ""


class Armour(Value):
    name: str
    rating: int


BARE_HANDS = Weapon(name="Bare hands", attribute="Muscle", skill="Brawling")


class Sheet(Model):
    muscle: int = 0
    agility: int = 0
    psyche: int = 0
    skills: dict[str, int] = Field(default_factory=dict)
    weapons: list[Weapon] = Field(default_factory=list)
    armour: Armour | None = None
    karma: int = 0
    # The first of the two good deeds that a point below 0 takes (B8).
    odd_deed: bool = False
    failed_months: int = 0
    epic_points: int = 1
    most_epic_points: int = 1
    damage: int = 0
    # The book has no health (B10). With 0 here, only the GM says when they are down.
    health: int = 0
    down: bool = False
    notes: str = ""

    def attribute(self, name: Attribute) -> Part:
        return Part(label=name, amount=getattr(self, name.lower()))

    def skill(self, name: str) -> list[Part]:
        return [Part(label=s, amount=n) for s, n in self.skills.items() if fold(s) == fold(name)]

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
