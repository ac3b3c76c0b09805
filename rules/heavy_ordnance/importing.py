"""Heavy Ordnance's part in reading files."""

from collections.abc import Iterator

from rules.core.fields import items
from rules.core.table import Table
from rules.core.transfer.record import FileRules
from rules.heavy_ordnance import arms, limits, printed_sheet
from rules.heavy_ordnance.campaign_checks import check_table
from rules.heavy_ordnance.gear import (
    AT_HAND,
    Carried,
    named_items,
)
from rules.heavy_ordnance.rulebook import rulebook
from rules.heavy_ordnance.settings import HouseRules
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.sheet_checks import check_sheet
from rules.heavy_ordnance.stats import ROLLED_ATTRIBUTES
from rules.names import exact_matches
from rules.refusal import Refusal
from rules.text import listed, quoted


def _gm_only(table: Table[Sheet], sheet: Sheet) -> Iterator[str]:
    book = rulebook(table)
    for carried in sheet.gear:
        if carried.name not in AT_HAND and carried.item != book.items.get(carried.name):
            yield f"the home-made {carried.name}"
    if (sheet.age or 0) > limits.oldest(table.settings(HouseRules)):
        yield f"an age of {sheet.age}"


def _advice(table: Table[Sheet], sheet: Sheet) -> Iterator[str]:
    if missing := [stat for stat in ROLLED_ATTRIBUTES if not sheet.pips(stat)]:
        yield f"There are no pips in {listed(missing)}."
    if foreign := [skill for skill in sheet.skills if skill not in rulebook(table).skills]:
        yield f"{listed(foreign)} can't be rolled until the GM adds it with /homebrew skill."
    if not sheet.gear:
        yield "There is no gear. /gear give adds some later."


def _give_gear(table: Table[Sheet], person: Person, typed: str) -> None:
    """The first that is named is the one in hand."""
    book = rulebook(table)
    for name in reversed(items(typed)):
        if not (found := exact_matches(name, named_items(book.items))):
            raise Refusal(f"There is no weapon or armour called {quoted(name)}.")
        arms.stow(person, Carried.new(found[0].name, book.items[found[0].name]))


FILES = FileRules[Sheet](
    blank=lambda: Sheet(attributes={}),
    read_line=printed_sheet.read_line,
    extras={"Gear": _give_gear},
    check_sheet=check_sheet,
    check_table=check_table,
    gm_only=_gm_only,
    advice=_advice,
)
