"""The sheet's fields, as they are typed in."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

from rules.core.characters import fields
from rules.core.hooks.sheet_rules import Edited, Fields, SheetField
from rules.core.play import Play
from rules.core.table import Table
from rules.heavy_ordnance.character import creation_limits
from rules.heavy_ordnance.character.typed_lists import pips_for
from rules.heavy_ordnance.state.body import LEVELS, MOST_POINTS
from rules.heavy_ordnance.state.items import MOST_ITEMS, Carried, named_items
from rules.heavy_ordnance.state.rulebook import Rulebook, reveal_given, rulebook
from rules.heavy_ordnance.state.settings import HouseRules
from rules.heavy_ordnance.state.sheet import NATURES, Person, Sheet
from rules.heavy_ordnance.state.stats import MOST_PIPS
from rules.names import Named, exact_matches, find_word
from rules.refusal import Refusal
from rules.text import adjusted, plain, quoted, within

MOST_HERO_POINTS, MOST_MONEY = 99, 999_999_999
MEASURE_LENGTH = 20

_NPC_FIELDS = ("Skin", "Down at")
_USUAL, _NEVER = "the campaign's setting", "never (immune)"
# Here a sign may also start a number (`-2 sneezing`) or be a bullet (`- Alchemy 2`).
_SIGNED_ENTRY = re.compile(r"[+-][^\d ]|\+ |- \D*$")


def _number(key: str, attribute: str, low: int, high: int) -> SheetField[Sheet]:
    def read(sheet: Sheet) -> str:
        return "" if (number := getattr(sheet, attribute)) is None else str(number)

    def write(sheet: Sheet, typed: str) -> None:
        number = adjusted(getattr(sheet, attribute) or 0, typed.replace("$", ""), key)
        setattr(sheet, attribute, within(number, low, high, key))

    return SheetField(key, read, write)


def _nature(key: str, nature: str, *aliases: str) -> SheetField[Sheet]:
    def write(sheet: Sheet, typed: str) -> None:
        sheet.nature[nature] = find_word(typed, NATURES[nature], nature)

    return SheetField(key, lambda sheet: sheet.nature.get(nature, ""), write, aliases)


def _stat(named: Named[str]) -> SheetField[Sheet]:
    stat = named.value

    def write(sheet: Sheet, typed: str) -> None:
        if dice := re.fullmatch(r"(\d{1,3}) ?d", plain(typed), re.IGNORECASE):
            pips = pips_for(int(dice[1]), as_dice=True)
        else:
            pips = adjusted(sheet.pips(stat), typed, f"{stat}'s pips")
        sheet.set_pips(stat, within(pips, sheet.inherited_pips(stat), MOST_PIPS, stat))
        if pips < (shared := sum(sheet.sub_skills.get(stat, {}).values())):
            raise Refusal(f"{stat}'s sub-skills hold {shared} pips. Edit Sub-skills first.")

    return SheetField(
        stat,
        lambda sheet: str(sheet.pips(stat)),
        write,
        named.aliases,
        shown=lambda sheet: f"{sheet.pips(stat)} ({sheet.dice(stat)}d)",
    )


def _write_abilities(book: Rulebook, sheet: Sheet, typed: str) -> None:
    sheet.abilities = creation_limits.read_abilities(book, sheet, typed)


def _read_sub_skills(sheet: Sheet) -> str:
    """Each with its skill, so that it makes sense whichever others are taken away."""
    return ", ".join(
        f"{skill}: {name} {pips}"
        for skill, shares in sheet.sub_skills.items()
        for name, pips in shares.items()
    )


def _write_sub_skills(book: Rulebook, sheet: Sheet, typed: str) -> None:
    sheet.sub_skills = creation_limits.read_sub_skills(book, sheet, typed)


def _write_down_at(sheet: Sheet, typed: str) -> None:
    choice = find_word(typed, [*LEVELS[1:], _USUAL, _NEVER], "wound level")
    sheet.immune = choice == _NEVER
    sheet.down_at = next((level for level in LEVELS if level == choice), None)


def _write_gear(book: Rulebook, sheet: Sheet, typed: str) -> None:
    """What is carried already keeps its rounds. Of the rest, the first named goes in hand."""
    held = {each.name: each for each in sheet.gear}
    items = book.items | {name: each.item for name, each in held.items()}
    wanted: Counter[str] = Counter()
    for name in fields.items(typed):
        if not (found := exact_matches(name, named_items(items))):
            raise Refusal(f"There is no weapon or armour called {quoted(name)}.")
        wanted[found[0].name] += 1
    gear = []
    for name in sorted(wanted, key=lambda name: name in held):
        carried, more = held.get(name) or Carried.new(name, items[name]), wanted[name] - 1
        if more and not carried.item.stacks:
            raise Refusal(f"One {name} is all that anyone carries.")
        gear.append(carried.model_copy(update={"ready": carried.ready + more}))
    if len(gear) > max(MOST_ITEMS, len(held)):
        raise Refusal(f"A backpack holds {MOST_ITEMS} kinds of thing. Leave some out.")
    sheet.gear = gear


def sheet_fields(table: Table[Sheet]) -> Fields[Sheet]:
    book = rulebook(table)
    return fields.by_key(
        _number("Age", "age", 1, creation_limits.oldest(table.settings(HouseRules))),
        _number("Hero Points", "hero_points", 0, MOST_HERO_POINTS),
        _number("Money", "money", 0, MOST_MONEY),
        _number("Skin", "skin", 0, MOST_POINTS),
        fields.text("Height", "height", MEASURE_LENGTH),
        fields.text("Weight", "weight", MEASURE_LENGTH),
        fields.text("Notes", "notes", aliases=("Equipment",)),
        _nature("Morality", "Morality", "Motive"),
        _nature("Method", "Method"),
        # Drive is also a skill.
        _nature("Drive (outlook)", "Drive"),
        SheetField(
            "Abilities",
            lambda sheet: creation_limits.abilities_line(sheet.abilities),
            partial(_write_abilities, book),
            is_list=True,
        ),
        SheetField(
            "Sub-skills",
            _read_sub_skills,
            partial(_write_sub_skills, book),
            is_list=True,
            shown=creation_limits.sub_skills_line,
        ),
        SheetField(
            "Down at",
            lambda sheet: _NEVER if sheet.immune else sheet.down_at or _USUAL,
            _write_down_at,
        ),
        *map(_stat, book.named_stats),
        SheetField(
            "Gear",
            lambda sheet: ", ".join(each.name for each in sheet.gear),
            partial(_write_gear, book),
            is_list=True,
        ),
    )


def edit(play: Play[Sheet], person: Person, field: SheetField[Sheet], typed: str) -> Edited:
    if field.key in _NPC_FIELDS and not person.is_npc:
        raise Refusal(f"{field.title} is for NPCs. A kid wears armour: /gear give.")
    has_numbers = field.key in ("Abilities", "Sub-skills")
    if has_numbers and not any(_SIGNED_ENTRY.match(plain(each)) for each in fields.items(typed)):
        field = replace(field, is_list=False)
    if field.key != "Gear" or "Gear" in rulebook(play.table).skills:
        return fields.change(play, person, field, typed)
    field = replace(field, write=partial(_write_gear, rulebook(play.table, play.actor.user)))
    had = {each.name for each in person.sheet.gear}
    edited = fields.change(play, person, field, typed)
    reveal_given(play.table, person, {each.name for each in person.sheet.gear} - had)
    return edited
