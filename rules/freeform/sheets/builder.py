"""The builder, which has a box for each field that no formula gives."""

from collections.abc import Mapping

from rules.core.choices import Blank
from rules.core.hooks.sheet_rules import BuilderRules, Page
from rules.core.play import Play
from rules.core.table import Table
from rules.freeform.definition import called, definition_of
from rules.freeform.sheet import Sheet
from rules.freeform.sheets.making import begin_with, settled
from rules.freeform.values import Values
from rules.names import fold

_BOXES = 5
# Before each key, so that no field's is one that the shared builder has a use for.
_MARK = "f"
_HINTS = {
    "number": "A whole number",
    "dice": "Dice, such as d8 or 2d6+1",
    "track": "Now and at most, such as 8/10",
}


def _pages(table: Table[Sheet], sheet: Sheet) -> list[Page]:
    values = Values(rules := definition_of(table), sheet)
    asked = [each for each in rules.fields if not each.formula] or rules.sheet_fields[-1:]
    blanks = [
        Blank(_MARK + fold(e.name), e.name, value=values.shown(e), hint=_HINTS.get(e.kind, ""))
        for e in asked
        if not e.formula
    ]
    runs = [blanks[start : start + _BOXES] for start in range(0, len(blanks) or 1, _BOXES)]
    hint = "Whatever you leave keeps its start. Edit… on your sheet changes it later."
    return [
        Page("Your sheet", run, hint=hint, form_label=", ".join(e.title for e in run)[:70] + "…")
        for run in runs
    ]


def _fill(play: Play[Sheet], sheet: Sheet, answers: Mapping[str, str]) -> None:
    rules = definition_of(play.table)
    for key, typed in answers.items():
        rule = called(key.removeprefix(_MARK), rules.sheet_fields)
        if rule and (typed.strip() or rule.kind == "text"):
            begin_with(rules, rule, sheet, typed)


BUILDER = BuilderRules[Sheet, Sheet](
    work=Sheet,
    begin=lambda play: Sheet(),
    pages=_pages,
    fill=_fill,
    finish=lambda play, sheet: settled(definition_of(play.table), sheet),
)
