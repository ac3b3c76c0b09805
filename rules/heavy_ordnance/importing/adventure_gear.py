"""Home-made gear and skills, as an adventure's file carries them."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from rules.core.model import Value
from rules.core.table import Table
from rules.heavy_ordnance.character import creation_limits
from rules.heavy_ordnance.character.editing import sheet_fields
from rules.heavy_ordnance.gear import homebrew
from rules.heavy_ordnance.importing.sheet_checks import check_homemade
from rules.heavy_ordnance.state.items import (
    ITEMS,
    Armour,
    Firearm,
    Grenade,
    HandWeapon,
    Item,
    named_items,
)
from rules.heavy_ordnance.state.rulebook import BOOK, Homebrew, rulebook
from rules.heavy_ordnance.state.sheet import Sheet
from rules.heavy_ordnance.state.stats import NAMED_ATTRIBUTES, Skill
from rules.names import Named, exact_matches, find, fold, matches
from rules.refusal import Refusal
from rules.text import listed, quoted, within


class _FiledSkill(Value):
    type: Literal["skill"] = "skill"
    attribute: str
    starred: bool = False


_Filed = Firearm | Grenade | HandWeapon | Armour | _FiledSkill
_MODELS: dict[str, type[_Filed]] = {
    "firearm": Firearm,
    "grenade": Grenade,
    "hand weapon": HandWeapon,
    "armour": Armour,
    "skill": _FiledSkill,
}


def homemade(table: Table[Sheet]) -> dict[str, Value]:
    own = table.get(Homebrew, "") or Homebrew()
    skills = {
        name: _FiledSkill(attribute=each.attribute, starred=each.starred)
        for name, each in own.skills.items()
    }
    return {**skills, **own.items}


def homemade_for(table: Table[Sheet], sheets: Sequence[Sheet], terms: Collection[str]) -> set[str]:
    own = table.get(Homebrew, "") or Homebrew()
    carried = [each for sheet in sheets for each in sheet.gear]
    typed = set(map(fold, (*terms, *(each.name for each in carried))))
    items = {name: item for name, item in own.items.items() if fold(name) in typed}
    arms = (*items.values(), *(each.item for each in carried))
    skills = {each.skill for each in arms if isinstance(each, Firearm | HandWeapon)}
    skills.update(name for sheet in sheets for name in sheet.skills)
    # A roll may give only the start of a skill's name.
    named = [Named(name, name) for name in own.skills]
    words = {word for term in terms for word in re.findall(r"[^\W\d]{2,}", term)} - {"vs"}
    return {*items, *skills, *(each.name for word in words for each in matches(word, named))}


def model_for(fields: Mapping[str, Any]) -> type[_Filed]:
    if not (model := _MODELS.get(str(fields.get("type")))):
        raise Refusal(f"Its “type” must be {listed(map(quoted, _MODELS), 'or')}.")
    return model


def _add_skill(table: Table[Sheet], own: Homebrew, name: str, filed: _FiledSkill) -> None:
    known = next((each for each in own.skills if fold(each) == fold(name)), None)
    name = known or creation_limits.rollable_name(BOOK, name, list(sheet_fields(table)))
    attribute = find(filed.attribute, NAMED_ATTRIBUTES, "attribute")
    own.skills[name] = Skill(attribute=attribute, starred=filed.starred)
    within(len(own.skills), 1, homebrew.MOST_SKILLS, "The number of home-made skills")


def _add_item(table: Table[Sheet], own: Homebrew, name: str, item: Item) -> None:
    if exact_matches(name, named_items(ITEMS)):
        raise Refusal(f"{quoted(name)} is in the book. Give yours another name.")
    if isinstance(item, Firearm | HandWeapon):
        skill = find(item.skill, rulebook(table).named_skills, "skill")
        item = item.model_copy(update={"skill": skill})
    if isinstance(item, Firearm) and item.load_time is None:
        raise Refusal("It needs a “load_time”, in rounds.")
    check_homemade(name, item)
    # One that is replaced stays as hidden, or as well known, as it was.
    known = next((each for each in own.items if fold(each) == fold(name)), None)
    own.items[known or name] = item
    own.hidden_items += [name] * (not known)
    within(len(own.items), 1, homebrew.MOST_ITEMS, "The number of home-made items")


def add_homemade(table: Table[Sheet], name: str, fields: Mapping[str, Any]) -> None:
    own = table.put(table.get(Homebrew, "") or Homebrew())
    if isinstance(filed := model_for(fields).model_validate(fields), _FiledSkill):
        _add_skill(table, own, name, filed)
    else:
        _add_item(table, own, name, filed)
