"""Who is on whose side. No rule asks whether someone is an NPC to find that out.

Two who are not on the same side need not be foes: a bystander is on nobody's.
"""

from collections.abc import Iterable
from typing import Any

from rules.core.character import Character, Side

_OPPOSED = {"foe", "ally"}


def side_of(character: Character[Any]) -> Side:
    """The players' characters are with the allies."""
    return character.side if character.is_npc else "ally"


def opposes_party(character: Character[Any]) -> bool:
    return side_of(character) == "foe"


def is_bystander(character: Character[Any]) -> bool:
    return side_of(character) == "bystander"


def same_side(one: Character[Any], other: Character[Any]) -> bool:
    return one.id == other.id or side_of(one) == side_of(other) != "bystander"


def are_foes(one: Character[Any], other: Character[Any]) -> bool:
    """Only a foe is ever attacked without a person choosing the target."""
    return {side_of(one), side_of(other)} == _OPPOSED


def are_two_sides(characters: Iterable[Character[Any]]) -> bool:
    return set(map(side_of, characters)) >= _OPPOSED


def side_word(character: Character[Any]) -> str:
    """For lists and menus. Players' characters and foes need none."""
    return "" if character.side == "foe" else character.side
