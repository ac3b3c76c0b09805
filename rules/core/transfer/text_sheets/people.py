"""Telling several characters in one text apart."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from rules.core.characters.moves import NAME_FIELD
from rules.core.transfer.text_sheets.claims import Claim
from rules.core.transfer.text_sheets.labels import Labels
from rules.names import fold


def _name(sheet: Iterable[Claim]) -> str:
    return next((fold(each.value) or each.value for each in sheet if each.key == NAME_FIELD), "")


def _starts_again(labels: Labels, sheet: Sequence[Claim], coming: Sequence[Claim]) -> bool:
    """Whether what is coming gives other values for what the sheet has, as a new sheet would."""
    given = {e.key: e.value for e in reversed(sheet) if e.key and not labels.holds_several(e.key)}
    first, opener = coming[0], next((each.key for each in sheet if each.key in given), "")
    if not (first.after_gap or first.key == opener):
        return False
    rest = takewhile(lambda each: not each.after_gap and each.key != first.key, coming[1:])
    block = [first, *rest]
    if opener == NAME_FIELD and _name(block):
        # Each sheet starts with its name, so this one has not ended yet.
        return False
    again = [each for each in block if each.key in given]
    differ = any(each.value != given[each.key] for each in again)
    return differ and (len(again) > 1 or (first.after_gap and (len(block) > 1 or len(given) == 1)))


def _cut(sheet: list[Claim], at: int) -> list[Claim]:
    rest, sheet[at:] = sheet[at:], []
    return rest


def _handed_on(sheet: list[Claim], name: Claim) -> list[Claim]:
    """Where a sheet's name is not its first line, the next one's may not be either."""
    keyed = [at for at, each in enumerate(sheet) if each.key]
    if sheet[keyed[0]].key == NAME_FIELD or name.after_gap:
        return _title(sheet)
    named = max(at for at in keyed if sheet[at].key == NAME_FIELD)
    if (gap := max((at for at in keyed if sheet[at].after_gap), default=0)) <= named:
        doubt = "Took this as a new sheet's first line. A blank line between sheets makes it plain."
        sheet.append(Claim(name.place, "", doubt))
        return sheet[-1:]
    return _cut(sheet, gap)


def _title(sheet: list[Claim]) -> list[Claim]:
    """Takes the remarks since the last gap off its end, as they are about the next sheet."""
    count = len(list(takewhile(lambda each: each.after_gap and not each.key, reversed(sheet))))
    return _cut(sheet, len(sheet) - count)


def by_character(labels: Labels, claims: Sequence[Claim]) -> list[list[Claim]]:
    """A name that comes again goes on with that character. Remarks stay with their neighbours."""
    sheet: list[Claim] = []
    sheets, done = [sheet], 0
    keyed = [each for each in claims if each.key]
    for claim in claims:
        if claim.key == NAME_FIELD and _name(sheet) not in ("", name := _name([claim])):
            if (earlier := next((each for each in sheets if _name(each) == name), None)) is None:
                sheets.append(earlier := _handed_on(sheet, claim))
            sheet = earlier
        elif claim.key not in ("", NAME_FIELD) and _starts_again(labels, sheet, keyed[done:]):
            sheets.append(sheet := _title(sheet))
        sheet.append(claim)
        done += bool(claim.key)
    return sheets
