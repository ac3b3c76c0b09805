"""Heavy Ordnance's part in reading files."""

from collections.abc import Iterator

from rules.core.hooks.file_rules import FileRules
from rules.core.table import Table
from rules.heavy_ordnance.character import creation_limits
from rules.heavy_ordnance.importing import printed_sheet
from rules.heavy_ordnance.importing.campaign_checks import check_table
from rules.heavy_ordnance.importing.sheet_checks import check_sheet
from rules.heavy_ordnance.state.items import (
    AT_HAND,
)
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.heavy_ordnance.state.settings import HouseRules
from rules.heavy_ordnance.state.sheet import Sheet
from rules.heavy_ordnance.state.stats import ROLLED_ATTRIBUTES
from rules.text import listed


def _gm_only(table: Table[Sheet], sheet: Sheet) -> Iterator[str]:
    book = rulebook(table)
    for carried in sheet.gear:
        if carried.name not in AT_HAND and carried.item != book.items.get(carried.name):
            yield f"the home-made {carried.name}"
    if (sheet.age or 0) > creation_limits.oldest(table.settings(HouseRules)):
        yield f"an age of {sheet.age}"


def _advice(table: Table[Sheet], sheet: Sheet) -> Iterator[str]:
    if missing := [stat for stat in ROLLED_ATTRIBUTES if not sheet.pips(stat)]:
        yield f"There are no pips in {listed(missing)}."
    if foreign := [skill for skill in sheet.skills if skill not in rulebook(table).skills]:
        yield f"{listed(foreign)} can't be rolled until the GM adds it with /homebrew skill."
    if not sheet.gear:
        yield "There is no gear. /gear give adds some later."


FILES = FileRules[Sheet](
    blank=lambda: Sheet(attributes={}),
    read_line=printed_sheet.read_line,
    restate=printed_sheet.restate,
    check_sheet=check_sheet,
    check_table=check_table,
    gm_only=_gm_only,
    advice=_advice,
)
