"""What people call a sheet's fields."""

import re
from typing import Any

from rules.core.characters.moves import NAME_FIELD, editable_fields
from rules.core.table import Table
from rules.names import Named, fold, matches, suggest
from rules.text import listed, plain

NOTES = "Notes"
# Stands for whichever of the game's fields takes each thing.
ANY_GEAR = "any gear"
_GEAR_FIELDS = ("Gear", "Weapons", "Armour", "Shield")
_GEAR_WORDS = (
    "gear, equipment, inventory, items, kit, possessions, belongings, loadout, backpack, carrying, "
    "weapons, weapon, arms, guns, armour, armor, weapons and armour, weapons and armor, "
    "weapons and gear, weapons and equipment, gear and equipment"
)
_NAME_WORDS = "character name, character, char name, full name, hero name, pc name, pc"
_ALSO_PEOPLE = ("will", "kit", "dex", "per")
# Headings over fields, in a game that has no field of that name.
_GROUPS = "attributes, stats, statistics, scores, skills, abilities, physical, mental"
# Headings over what no sheet holds. They end a list.
_PROSE = "background, backstory, bio, biography, description, appearance, personality, story"
_AROUND = re.compile(r"^[\W_]+|[^\w)]+$")
_NUMBER = re.compile(r"\(?\$?[+-]?\d")


def _folded(label: str) -> str:
    return fold(bare(label).replace("&", "and"))


def bare(label: str) -> str:
    """Without an emoji or a rule before it, or a colon after."""
    return _AROUND.sub("", label)


def starts_with_number(value: str) -> bool:
    return bool(_NUMBER.match(plain(value)))


class Labels:
    def __init__(self, table: Table[Any], blank: Any) -> None:
        self.fields = table.game.sheets.fields(table)
        self.named = editable_fields(table)
        self.gear = [key for key in _GEAR_FIELDS if key in self.fields]
        self._numbers = {key for key, each in self.fields.items() if each.read(blank).isdecimal()}
        keys = dict.fromkeys(map(fold, _NAME_WORDS.split(",")), NAME_FIELD)
        if NOTES in self.fields:
            keys["note"] = NOTES
        for key in self.fields:
            if most := self.most_of(key):
                forms = (f"max {key}", f"maximum {key}", f"{key} max", f"{key} maximum")
                keys |= dict.fromkeys(map(fold, forms), most) | {fold(f"current {key}"): key}
        if self.gear:
            keys |= dict.fromkeys(map(fold, _GEAR_WORDS.split(",")), ANY_GEAR)
        for each in self.named:
            # What is listed as equipment is tried as gear before it is kept as a note.
            aliases = [a for a in map(fold, each.aliases) if each.value != NOTES or a not in keys]
            keys |= dict.fromkeys(aliases, each.value)
        self._keys = keys | {fold(each.name): each.value for each in self.named}

    def key(self, label: str) -> str:
        """Of the field that is called just that, or empty."""
        return self._keys.get(_folded(label), "")

    def guess(self, label: str) -> str:
        """Also by the start of its name."""
        if key := self.key(label):
            return key
        found = matches(bare(label), self.named)
        return found[0].value if len(found) == 1 else ""

    def sureness(self, label: str) -> int:
        """2 for a field, or 1 if it could as well be someone's name."""
        return bool(self.key(label)) * (1 if _folded(label) in _ALSO_PEOPLE else 2)

    def hint(self, label: str) -> str:
        near: list[Named[str]] = suggest(label, self.named)[:3] if fold(label) else []
        return f" Did you mean {listed((each.name for each in near), 'or')}?" * bool(near)

    def title(self, key: str) -> str:
        if key in self.fields:
            return self.fields[key].title
        return "Gear" if key == ANY_GEAR else key

    def most_of(self, key: str) -> str:
        return f"Most {key}" if f"Most {key}" in self.fields else ""

    def is_group(self, label: str) -> bool:
        return not self.key(label) and _folded(label) in _GROUPS.split(", ")

    def is_prose(self, label: str) -> bool:
        return not self.key(label) and _folded(label) in _PROSE.split(", ")

    def is_list(self, key: str) -> bool:
        return key == ANY_GEAR or (key in self.fields and self.fields[key].is_list)

    def is_number(self, key: str) -> bool:
        return key in self._numbers and not self.is_text(key)

    def is_text(self, key: str) -> bool:
        return key in (NAME_FIELD, NOTES) or (key in self.fields and self.fields[key].is_text)

    def holds_several(self, key: str) -> bool:
        return self.is_list(key) or key == NOTES
