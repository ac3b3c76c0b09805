"""Changing one field of a sheet from typed text."""

import re

from rules.core.play import Play
from rules.heavy_ordnance import limits
from rules.heavy_ordnance.lists import pips_for
from rules.heavy_ordnance.settings import HouseRules
from rules.heavy_ordnance.sheet import NATURES, Person, Sheet
from rules.heavy_ordnance.stats import ATTRIBUTES, MOST_PIPS, NAMED_STATS, SKILLS
from rules.names import Named, find_word
from rules.refusal import Refusal
from rules.text import NOTE_LENGTH, plain, short_text, whole_number, within

MOST_HERO_POINTS, MOST_MONEY = 99, 999_999_999
MEASURE_LENGTH = 20

_NUMBERS = {"Age": "age", "Hero Points": "hero_points", "Money": "money"}
_TEXTS = {"Height": MEASURE_LENGTH, "Weight": MEASURE_LENGTH, "Notes": NOTE_LENGTH}
# Drive is also a skill.
_NATURES = {"Morality": "Morality", "Method": "Method", "Drive (outlook)": "Drive"}
_ALIASES = {"Morality": ("Motive",), "Notes": ("Equipment",)}

FIELDS = [
    *(
        Named(name, name, _ALIASES.get(name, ()))
        for name in (*_NUMBERS, *_TEXTS, *_NATURES, "Abilities", "Sub-skills")
    ),
    *NAMED_STATS,
]


def _adjusted(current: int, typed: str, what: str) -> int:
    """`30` sets a number; `+5` and `-5` change it."""
    number = whole_number(typed, what)
    return current + number if plain(typed)[0] in "+-" else number


def _edit_stat(sheet: Sheet, stat: str, typed: str) -> None:
    if dice := re.fullmatch(r"(\d{1,3}) ?d", plain(typed), re.IGNORECASE):
        pips = pips_for(int(dice[1]), as_dice=True)
    else:
        pips = _adjusted(sheet.pips(stat), typed, f"{stat}'s pips")
    sheet.set_pips(stat, within(pips, sheet.inherited_pips(stat), MOST_PIPS, stat))
    if pips < (shared := sum(sheet.sub_skills.get(stat, {}).values())):
        raise Refusal(f"{stat}'s sub-skills hold {shared} pips. Edit Sub-skills first.")


def _in_words(sheet: Sheet, field: str) -> str:
    if field in ATTRIBUTES or field in SKILLS:
        return f"{sheet.pips(field)} ({sheet.dice(field)}d)"
    if field in _NATURES:
        return sheet.nature.get(_NATURES[field], "")
    if field == "Abilities":
        return limits.abilities_line(sheet.abilities)
    if field == "Sub-skills":
        return limits.sub_skills_line(sheet)
    value = getattr(sheet, _NUMBERS.get(field, field.lower()))
    return "" if value is None else str(value)


def set_field(sheet: Sheet, field: str, typed: str, rules: HouseRules) -> None:
    if field in _NUMBERS:
        low, high = {
            "Age": (1, limits.oldest(rules)),
            "Hero Points": (0, MOST_HERO_POINTS),
            "Money": (0, MOST_MONEY),
        }[field]
        number = _adjusted(getattr(sheet, _NUMBERS[field]) or 0, typed.replace("$", ""), field)
        setattr(sheet, _NUMBERS[field], within(number, low, high, field))
    elif field in _TEXTS:
        setattr(sheet, field.lower(), short_text(typed, field, _TEXTS[field]))
    elif field in _NATURES:
        nature = _NATURES[field]
        sheet.nature[nature] = find_word(typed, NATURES[nature], nature)
    elif field == "Abilities":
        sheet.abilities = limits.read_abilities(sheet, typed)
    elif field == "Sub-skills":
        sheet.sub_skills = limits.read_sub_skills(sheet, typed)
    else:
        _edit_stat(sheet, field, typed)


def edit(play: Play[Sheet], person: Person, field: str, typed: str) -> tuple[str, str]:
    before = _in_words(person.sheet, field)
    set_field(person.sheet, field, typed, play.table.settings(HouseRules))
    return before, _in_words(person.sheet, field)
