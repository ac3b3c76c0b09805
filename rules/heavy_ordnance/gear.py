"""Weapons and armour (Appendix C)."""

from collections.abc import Iterable

from rules.core.model import Value
from rules.heavy_ordnance.body import Location
from rules.heavy_ordnance.tables import load
from rules.names import Named


class Item(Value):
    aliases: tuple[str, ...] = ()


class Firearm(Item):
    skill: str
    ammo: str
    # How many damage dice, and their sides.
    damage: tuple[int, int]
    close: int
    long: int
    # The dice modifier within and past close range.
    dice_close: int = 0
    dice_far: int = 0


class HandWeapon(Item):
    attribute: str
    skill: str
    difficulty: int
    bonus: int
    # Anyone can use it without carrying it.
    at_hand: bool = False


class Armour(Item):
    points: int
    covers: tuple[Location, ...]


class _Catalogue(Value):
    firearms: dict[str, Firearm]
    hand_weapons: dict[str, HandWeapon]
    armour: dict[str, Armour]


_CATALOGUE = load("gear", _Catalogue)
FIREARMS = _CATALOGUE.firearms
HAND_WEAPONS = _CATALOGUE.hand_weapons
ARMOUR = _CATALOGUE.armour
ITEMS: dict[str, Item] = {**FIREARMS, **HAND_WEAPONS, **ARMOUR}
AT_HAND = [name for name, weapon in HAND_WEAPONS.items() if weapon.at_hand]
CARRIED = [name for name in ITEMS if name not in AT_HAND]


def named_items(names: Iterable[str]) -> list[Named[str]]:
    return [Named(name, name, ITEMS[name].aliases) for name in names]
