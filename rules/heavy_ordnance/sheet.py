"""The character sheet."""

from pydantic import Field

from rules.core.character import Character
from rules.core.model import Model
from rules.heavy_ordnance.body import LOCATIONS, Level, Location, wound_level
from rules.heavy_ordnance.gear import ARMOUR, AT_HAND, FIREARMS, HAND_WEAPONS
from rules.heavy_ordnance.stats import (
    ATTRIBUTES,
    AVERAGED_ATTRIBUTES,
    MOST_PIPS,
    average,
    dice_for,
)

NATURES = {
    "Morality": ("Charitable", "Selfish"),
    "Method": ("Conformist", "Rebel"),
    "Drive": ("Pacifist", "Militant"),
}


class Sheet(Model):
    # Pips. For an averaged attribute, only those bought in it directly (R1).
    attributes: dict[str, int]
    skills: dict[str, int] = Field(default_factory=dict)
    sub_skills: dict[str, dict[str, int]] = Field(default_factory=dict)
    # Dice: above zero exceptional, below zero detrimental.
    abilities: dict[str, int] = Field(default_factory=dict)
    hero_points: int = 0
    # Bought with a Hero Point and not yet placed.
    spare_pips: int = 0
    nature: dict[str, str] = Field(default_factory=dict)
    age: int | None = None
    height: str = ""
    weight: str = ""
    money: int = 0
    notes: str = ""
    gear: list[str] = Field(default_factory=list)
    damage: dict[Location, int] = Field(default_factory=dict)
    # A stat block's averaged attributes stay as printed (R6).
    stat_block: bool = False
    skin: int = 0
    # Overrides the campaign's setting for when an NPC is down (R39).
    down_at: Level | None = None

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
    def wounds(self) -> dict[Location, Level]:
        levels = {at: wound_level(self.damage.get(at, 0), self.hit_points) for at in LOCATIONS}
        return {at: level for at, level in levels.items() if level}

    def armour(self, location: Location) -> int:
        """Skin counts against every attack (R35); of the armour carried, the best is worn."""
        pieces = [ARMOUR[name] for name in self.gear if name in ARMOUR]
        return self.skin + max((p.points for p in pieces if location in p.covers), default=0)

    @property
    def firearms(self) -> list[str]:
        return [name for name in self.gear if name in FIREARMS]

    @property
    def hand_weapons(self) -> list[str]:
        return [name for name in self.gear if name in HAND_WEAPONS] + AT_HAND


# A kid or a demon.
Person = Character[Sheet]
