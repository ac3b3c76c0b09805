"""The characters in a text or a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from rules.core.character import Character, SheetT
from rules.core.characters.moves import NAME_FIELD
from rules.core.play import Actor, Play
from rules.core.table import Table
from rules.core.transfer.limits import MOST_LINES, MOST_SHEETS
from rules.core.transfer.sheets import blank_sheet
from rules.core.transfer.text_sheets.claims import Page, claims_in
from rules.core.transfer.text_sheets.labels import Labels
from rules.core.transfer.text_sheets.people import by_character
from rules.core.transfer.text_sheets.values import Writing
from rules.dice import ScriptedDice
from rules.refusal import Refusal

_REMARKS_IN_A_REFUSAL = 5


def _on_a_blank(table: Table[SheetT], actor: Actor, labels: Labels) -> Writing[SheetT]:
    table = Table(table.snapshot())
    new = table.game.sheets.character(
        id=table.new_id(), name="", sheet=blank_sheet(table), owner=actor.user
    )
    return Writing(Play(table, actor, ScriptedDice([])), table.put(new), labels)


def _remarks(writing: Writing[Any]) -> list[str]:
    in_order = sorted(dict.fromkeys(writing.remarks), key=lambda each: each[0])
    worded = (f"{place}: {remark}" for place, remark in in_order)
    return [each[0].upper() + each[1:] for each in worded]


def read_pages(
    table: Table[SheetT], actor: Actor, pages: Sequence[Page]
) -> list[tuple[Character[SheetT], list[str]]]:
    """Each character, who may have no name, with remarks. It is as if the actor typed each edit."""
    lines = (line for page in pages for line in page.text.splitlines())
    if sum(bool(line.strip(" \t,;")) for line in lines) > MOST_LINES:
        raise Refusal(f"A sheet has {MOST_LINES} lines at most. Send one character at a time.")
    labels = Labels(table, blank_sheet(table))
    sheets = by_character(labels, list(claims_in(table, labels, pages)))
    if len(sheets) > MOST_SHEETS:
        raise Refusal(f"That holds over {MOST_SHEETS} characters. Send fewer at a time.")
    writings = [_on_a_blank(table, actor, labels) for _ in sheets]
    for writing, claims in zip(writings, sheets, strict=True):
        for claim in claims:
            writing.take(claim)
        writing.write()
    if not any(each.written - {NAME_FIELD} for each in writings):
        advice = f"I found no sheet there. Write a field to a line, like: {example_line(table)}"
        raise Refusal("\n".join([advice, *_remarks(writings[0])[:_REMARKS_IN_A_REFUSAL]]))
    return [(each.character, _remarks(each)) for each in writings]


def example_line(table: Table[Any]) -> str:
    """A line that this game would read."""
    writing = _on_a_blank(table, Actor(-1, 0), Labels(table, blank_sheet(table)))
    for key, each in writing.labels.fields.items():
        if not writing.refusal(key, "3"):
            return f"{each.title}: 3"
    return f"{NAME_FIELD}: Robin"
