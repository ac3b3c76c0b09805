"""What each line says of which field, where a value may go on in the lines below its name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.core.characters.moves import NAME_FIELD
from rules.core.hooks.file_rules import Said, Statement
from rules.core.table import Table
from rules.core.transfer.limits import MOST_VALUES
from rules.core.transfer.text_sheets.labels import NOTES, Labels, bare, starts_with_number
from rules.core.transfer.text_sheets.markup import has_words
from rules.core.transfer.text_sheets.pairs import pairs
from rules.core.transfer.text_sheets.tables import Line, lines_of
from rules.refusal import Refusal
from rules.text import quoted


class Page(NamedTuple):
    """A text, or one tab of a spreadsheet."""

    text: str
    tab: str = ""
    is_hidden: bool = False


class Place(NamedTuple):
    page: int
    line: int
    tab: str

    def __str__(self) -> str:
        return f"row {self.line} of {quoted(self.tab)}" if self.tab else f"line {self.line}"


@dataclass
class Claim:
    place: Place
    # With no key, it is a remark, and the value is its words.
    key: str
    value: str
    # Whether a blank line, a title or a new row comes before it, as one may before a new sheet.
    after_gap: bool = False


@dataclass
class _Open:
    """A field whose value may be below."""

    claim: Claim
    line: Line
    # The last line that was taken for it.
    taken: Line | None = None


@dataclass
class _Reader:
    table: Table[Any]
    labels: Labels
    claims: list[Claim] = field(default_factory=list)
    open: _Open | None = None
    gap: bool = False
    # Those named by the rows of tables, since the last line that was no row.
    tabled: set[str] = field(default_factory=set)

    def remark(self, place: Place, words: str) -> None:
        self.claims.append(Claim(place, "", words, self.gap))

    def said_in(self, line: Line) -> Sequence[Said] | None:
        if line.said is not None:
            return line.said
        if self.labels.key(line.text):
            return [Statement(bare(line.text), "")]
        if self.labels.is_group(line.text):
            return []
        own = self.table.game.sheets.files.read_line(self.table, line.text)
        return own if own is not None else list(pairs(self.labels, line.text)) or None

    def names_a_field(self, above: _Open, said: Sequence[Said]) -> bool:
        first = next((each for each in said if isinstance(each, Statement)), None)
        if first is None or self.labels.is_group(first.field):
            return True
        key = self.labels.key(first.field)
        if above.claim.key == NAME_FIELD and not first.value:
            return self.labels.sureness(first.field) == 2
        if self.labels.is_list(above.claim.key) and self.labels.is_number(key):
            return not first.value[:1].isalpha() or len(said) > 1
        return bool(key)

    def goes_on(self, above: _Open, line: Line, said: Sequence[Said] | None) -> bool:
        if line.is_heading or self.labels.is_prose(line.text):
            return False
        if said is not None and self.names_a_field(above, said):
            return False
        claim, last, labelled = above.claim, above.taken, _is_labelled(line)
        if not self.labels.holds_several(claim.key):
            near = above.line.is_heading or not (line.after_gap or self.labels.is_number(claim.key))
            return (near or starts_with_number(line.text)) and not (claim.value or labelled)
        if line.text.endswith(":"):
            return False
        if last:
            alike = line.is_bullet or (labelled == _is_labelled(last) and not line.after_gap)
            return alike and line.is_bullet == last.is_bullet
        if claim.value:
            return line.is_bullet and not (above.line.is_bullet or line.after_gap)
        if line.is_bullet or labelled:
            return line.is_bullet or line.text[-1].isdigit()
        return above.line.is_heading or not line.after_gap

    def go_on(self, above: _Open, place: Place, line: Line) -> None:
        claim, text = above.claim, line.text
        if _is_labelled(line) and not (
            above.taken or (line.is_bullet and not above.line.is_bullet)
        ):
            title = self.labels.title(claim.key)
            self.remark(place, f"Took {quoted(text)}, and any like it below, as part of {title}.")
        if line.said is not None and isinstance(first := line.said[0], Statement):
            text = f"{first.field}: {first.value}"
            self.take_all(place, line, line.said[1:])
        between = " " if claim.key == NOTES and not line.is_bullet else ", "
        claim.value = between.join(filter(None, [claim.value, text.replace(" | ", ", ")]))
        above.taken, self.open = line, self.open or above

    def take(self, place: Place, line: Line, statement: Statement) -> None:
        labels, label = self.labels, statement.field
        if not (key := labels.guess(label) if statement.value else labels.key(label)):
            if statement.value or not labels.is_group(label):
                hint = labels.hint(label)
                self.remark(place, f"Left out {quoted(label)}, which is not a field.{hint}")
            return
        value = statement.value if has_words(statement.value) or key == NAME_FIELD else ""
        self.claims.append(claim := Claim(place, key, value, self.gap))
        self.open, self.gap = _Open(claim, line), False
        if not labels.key(label):
            self.remark(place, f"Took {quoted(label)} to mean {labels.title(key)}.")
        if line.said is None:
            if len(self.tabled) > 1 and key != NAME_FIELD:
                self.remark(place, "Took what is below the table as its last character's.")
            self.tabled.clear()
        elif key == NAME_FIELD:
            self.tabled.add(value)

    def close(self, place: Place, line: Line) -> None:
        """Before a line that is no part of the field above."""
        above, self.open = self.open, None
        if above is None:
            return
        claim = above.claim
        if not claim.value and self.labels.sureness(above.line.text) == 1:
            self.remark(claim.place, f"Left out {quoted(above.line.text)}, with nothing under it.")
        is_listed = line.is_bullet and not (above.line.is_bullet or line.after_gap)
        if is_listed and self.labels.is_list(claim.key) and not _is_labelled(line):
            title = self.labels.title(claim.key)
            self.remark(place, f"Took {quoted(line.text)} as no part of {title}.")

    def take_all(self, place: Place, line: Line, said: Sequence[Said]) -> None:
        for each in said:
            if len(self.claims) > MOST_VALUES:
                raise Refusal(f"That has over {MOST_VALUES:,} values. Send the sheet alone.")
            if isinstance(each, str):
                self.remark(place, each)
            else:
                self.open = None
                self.take(place, line, each)

    def read(self, place: Place, line: Line) -> None:
        said = self.said_in(line)
        if line.text and self.open and self.goes_on(self.open, line, said):
            self.go_on(self.open, place, line)
            return
        if line.text:
            self.close(place, line)
        self.gap = self.gap or line.after_gap or line.is_heading
        if said is None:
            self.remark(place, f"Left out {quoted(line.text)}, which is not a field and a value.")
            self.gap = True
        self.take_all(place, line, said or ())


def _is_labelled(line: Line) -> bool:
    return line.said is not None or bool(re.search("[:=\uff1a]", line.text))


def _restated(table: Table[Any], claim: Claim) -> Iterator[Claim]:
    own = table.game.sheets.files.restate(table, Statement(claim.key, claim.value))
    for said in own:
        key, value = ("", said) if isinstance(said, str) else (said.field, said.value)
        yield Claim(claim.place, key, value, claim.after_gap)


def claims_in(table: Table[Any], labels: Labels, pages: Sequence[Page]) -> Iterator[Claim]:
    reader = _Reader(table, labels)
    for number, page in enumerate(pages):
        reader.open = None
        if page.is_hidden:
            reader.remark(Place(number, 1, page.tab), "Left out this whole tab, which is hidden.")
        for line in () if page.is_hidden else lines_of(labels, page.text):
            reader.read(Place(number, line.number, page.tab), line)
    gap = False
    for claim in reader.claims:
        claim.after_gap = gap = gap or claim.after_gap
        if not claim.key:
            yield claim
        elif claim.value:
            yield from _restated(table, claim)
            gap = False
