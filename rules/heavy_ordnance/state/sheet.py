"""The character sheet."""

from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from rules.core.character import Character
from rules.core.marks import GameText, MixedText, UserText
from rules.core.model import Model
from rules.heavy_ordnance.state.body import LOCATIONS, VITALS, Level, Location, wound_level
from rules.heavy_ordnance.state.items import AT_HAND, ITEMS, Armour, Carried, Grenade, HandWeapon
from rules.heavy_ordnance.state.stats import (
    ATTRIBUTES,
    AVERAGED_ATTRIBUTES,
    MOST_PIPS,
    average,
    dice_for,
)

ItemT = TypeVar("ItemT")

NATURES = {
    "Morality": ("Charitable", "Selfish"),
    "Method": ("Conformist", "Rebel"),
    "Drive": ("Pacifist", "Militant"),
}


class Injury(Model):
    damage: int
    treated: bool = False
    # Whether the one Well Being roll on reaching Critical was passed (R42).
    passed_critical: bool | None = None
    # Rounds since it last bled, and on the death clock.
    bleeding_for: int = 0
    dying_for: int = 0
    # Towards the next point healed, in hundredths of a day.
    rested: int = 0


def _from_name(given: object) -> object:
    """Data files list gear by name alone."""
    return Carried.new(given, ITEMS[given]) if isinstance(given, str) else given


class Sheet(Model):
    # Pips. For an averaged attribute, only those bought in it directly (R1).
    attributes: dict[GameText, int]
    skills: dict[GameText, int] = Field(default_factory=dict)
    sub_skills: dict[GameText, dict[MixedText, int]] = Field(default_factory=dict)
    # Dice: above zero exceptional, below zero detrimental.
    abilities: dict[MixedText, int] = Field(default_factory=dict)
    hero_points: int = 0
    # Bought with a Hero Point and not yet placed.
    spare_pips: int = 0
    nature: dict[GameText, MixedText] = Field(default_factory=dict)
    age: int | None = None
    height: MixedText = ""
    weight: MixedText = ""
    money: int = 0
    notes: UserText = ""
    gear: list[Annotated[Carried, BeforeValidator(_from_name)]] = Field(default_factory=list)
    injuries: dict[Location, Injury] = Field(default_factory=dict)
    out_cold: bool = False
    # When a death clock ran out; a destroyed head or body needs no flag.
    died: bool = False
    # A stat block's averaged attributes stay as printed (R6).
    stat_block: bool = False
    skin: int = 0
    # Overrides the campaign's setting for when an NPC is down (R39).
    down_at: Level | None = None
    immune: bool = False

    def inherited_pips(self, stat: str) -> int:
        if self.stat_block or stat not in AVERAGED_ATTRIBUTES:
            return 0
        return average(*map(self.pips, AVERAGED_ATTRIBUTES[stat]))

    def pips(self, stat: str) -> int:
        own = (self.attributes if stat in ATTRIBUTES else self.skills).get(stat, 0)
        return min(own + self.inherited_pips(stat), MOST_PIPS)

    def dice(self, stat: str) -> int:
        return dice_for(self.pips(stat))

    def set_pips(self, stat: str, pips: int) -> None:
        column = self.attributes if stat in ATTRIBUTES else self.skills
        column[stat] = pips - self.inherited_pips(stat)
        if not column[stat]:
            del column[stat]

    @property
    def hit_points(self) -> int:
        """In each location; at least 1 (R5)."""
        return max(self.dice("Well Being"), 1)

    @property
    def damage(self) -> dict[Location, int]:
        return {at: self.injuries[at].damage for at in LOCATIONS if at in self.injuries}

    @property
    def wounds(self) -> dict[Location, Level]:
        if not self.injuries:
            return {}
        hit_points = self.hit_points
        levels = {at: wound_level(damage, hit_points) for at, damage in self.damage.items()}
        return {at: level for at, level in levels.items() if level}

    @property
    def untreated(self) -> dict[Location, Level]:
        return {at: level for at, level in self.wounds.items() if not self.injuries[at].treated}

    @property
    def dead(self) -> bool:
        wounds = self.wounds if any(at in self.injuries for at in VITALS) else {}
        return self.died or "Destroyed" in map(wounds.get, VITALS)

    def holding(self, kind: type[ItemT]) -> dict[str, ItemT]:
        """The gear of one kind by name, newest first."""
        return {each.name: item for each in self.gear if isinstance(item := each.item, kind)}

    def carried(self, name: str) -> Carried:
        return next(each for each in self.gear if each.name == name)

    def armour(self, location: Location) -> int:
        """Skin counts against every attack (R35); of the armour carried, the best is worn."""
        pieces = self.holding(Armour).values()
        return self.skin + max((p.points for p in pieces if location in p.covers), default=0)

    @property
    def hand_weapons(self) -> dict[str, HandWeapon]:
        return self.holding(HandWeapon) | AT_HAND

    @property
    def missiles(self) -> dict[str, Grenade | HandWeapon]:
        """What can be thrown. A weapon of one's own comes last, as it is lost by throwing."""
        weapons = AT_HAND | self.holding(HandWeapon)
        return {**self.holding(Grenade), **{n: w for n, w in weapons.items() if w.can_be_thrown}}

    @property
    def is_only_scratched(self) -> bool:
        """Whether there is something to treat, and none of it is worse than a Scratch."""
        return set(self.untreated.values()) == {"Scratch"}


# A kid or a demon.
Person = Character[Sheet]
