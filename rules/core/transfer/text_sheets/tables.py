"""Text as lines, with a table's rows turned into fields and values, whichever way it runs."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile, zip_longest

from rules.core.characters.moves import NAME_FIELD
from rules.core.hooks.file_rules import Said, Statement
from rules.core.transfer.limits import LONGEST_LINE
from rules.core.transfer.text_sheets import markup
from rules.core.transfer.text_sheets.labels import Labels, bare, starts_with_number
from rules.core.transfer.text_sheets.markup import has_words, tidy
from rules.names import fold
from rules.refusal import Refusal
from rules.text import quoted

# A row's first cell is words alone, and may end in a colon.
_DELIMITER = re.compile(r'(?:"[^"]*"|[^:=\uff1a,;|\d]*[:=]?|\d+) ?([,;|])')
_PRINTED_BLANK = re.compile(r"__|\dd?_")
_CELL_BREAK = re.compile(r",? *(?:\n|<br ?/?>)+")
_FIELD_HEADS = {"", "field", "stat", "attribute", "skill", "name", "trait", "key", "property"}
# The first that a table has is the one to read.
_VALUE_HEADS = ("total", "value", "score", "pips", "rating", "level", "rank", "current", "base")
_OTHER_HEADS = {"note", "remark", "comment", "description", "dice", "bonus", "max", "mod"}


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    # What a table says here. With None, the text is still to be read.
    said: Sequence[Said] | None = None
    is_bullet: bool = False
    is_heading: bool = False
    after_gap: bool = False


@dataclass(frozen=True)
class _Row:
    line: Line
    written: str
    delimiter: str
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


def _cells(lines: Sequence[str], delimiter: str) -> tuple[list[str], int]:
    """And how many lines they take, as a quoted cell can run on."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells, taken = next(reader, []), reader.line_num
    except csv.Error:
        cells, taken = lines[0].split(delimiter), 1
    if sum(map(len, cells)) > LONGEST_LINE:
        cells, taken = lines[0].split(delimiter), 1
    return [", ".join(filter(None, map(tidy, _CELL_BREAK.split(each)))) for each in cells], taken


def _delimiter(written: str) -> str:
    if "\t" in written.lstrip("\t") or (written.startswith("\t") and not markup.is_bullet(written)):
        return "\t"
    found = None if markup.is_bullet(written) else _DELIMITER.match(written)
    return found[1] if found else "," * written.startswith('"')


def _rows(text: str) -> Iterator[_Row]:
    originals = text.replace("\0", "").splitlines()
    if long := next((n for n, each in enumerate(originals, 1) if len(each) > LONGEST_LINE), 0):
        raise Refusal(f"Line {long} is over {LONGEST_LINE:,} characters long. Break it up.")
    written = [markup.without_tags(each).strip(" ") + "\n" if each else "" for each in originals]
    at, gap = 0, True
    while at < len(written):
        raw, taken = written[at], 1
        if not has_words(raw) or not has_words(tidy(raw) + "".join(markup.struck_out(raw))):
            # The rule under a Markdown table's head is no gap.
            at, gap = at + 1, gap or not re.search(r"-.*\||\|.*-", raw)
            continue
        cells: list[str] = []
        if delimiter := _delimiter(raw):
            cells, taken = _cells(written[at:] if '"' in raw else [raw], delimiter)
        marks = markup.is_bullet(raw), markup.is_heading(originals[at])
        line = Line(at + 1, tidy(raw), None, *marks, after_gap=gap)
        yield _Row(line, "".join(written[at : at + taken]), delimiter, cells)
        at, gap = at + taken, False


def _left_out(cells: Sequence[str], beside: str) -> list[Said]:
    rest = ", ".join(filter(has_words, cells))
    return [f"Left out {quoted(rest)}, which is beside {quoted(bare(beside))}."] * bool(rest)


def _head(cell: str) -> str:
    word = fold(cell)
    return word if word in _VALUE_HEADS else word.removesuffix("s")


@dataclass
class _Tables:
    labels: Labels
    rows: list[_Row]
    # The row of fields above, while rows of values follow it.
    across: _Row | None = None
    # Of the table with its fields down one column: what parts its cells, and where things are.
    delimiter: str = ""
    field_column: int | None = None
    value_column: int | None = None
    people: dict[int, str] = field(default_factory=dict)

    def below(self, at: int) -> list[_Row]:
        delimiter = self.rows[at].delimiter
        return [each for each in self.rows[at + 1 :] if each.delimiter == delimiter]

    def is_row_of_fields(self, at: int) -> bool:
        row, sureness = self.rows[at], self.labels.sureness
        known = [column for column in row.filled if sureness(row.cells[column])]
        if len(known) < 2 or any(map(starts_with_number, row.cells)):
            return False
        if not self.rows[at + 1 :]:
            return len(known) > 2
        if self.rows[at + 1].delimiter != row.delimiter and ":" in self.rows[at + 1].line.text:
            return False
        same = takewhile(lambda each: not each.line.after_gap, self.below(at)[1:])
        down = [each.cell(known[0]) for each in (self.rows[at + 1], *same)]
        if len(known) > 2 and not sureness(down[0]):
            return True
        return sum(sureness(row.cells[each]) for each in known[1:]) > sum(map(sureness, down[:2]))

    def spaced(self, at: int) -> _Row | None:
        """A row of fields that is lined up with spaces."""
        row = self.rows[at]
        if row.delimiter or not self.rows[at + 1 :] or re.search("[:=]", row.written):
            return None
        for gap in (" {2,}", " +"):
            cells, values = (re.split(gap, each.written.strip()) for each in self.rows[at : at + 2])
            is_head = len(cells) == len(values) > 1 and all(map(self.labels.key, cells))
            if is_head and not self.labels.key(row.line.text) and not self.labels.key(values[0]):
                return replace(row, delimiter=gap, cells=list(map(tidy, cells)))
        return None

    def values_across(self, head: _Row, row: _Row) -> list[Said] | None:
        if head.delimiter.startswith(" "):
            cells = list(map(tidy, re.split(head.delimiter, row.written.strip())))
            if len(cells) != len(head.cells) or re.search("[:=]", row.written):
                return None
        else:
            cells = _cells(row.written.splitlines(keepends=True), head.delimiter)[0]
        first = next(filter(None, cells), "")
        if len(cells) < 2 or self.labels.sureness(first) == 2 or self.has_label(first):
            return None
        said: list[Said] = []
        for label, value in zip_longest(head.cells, cells, fillvalue=""):
            if value:
                unheaded = f"Left out {quoted(value)}, which has no heading."
                said.append(Statement(bare(label), value) if has_words(label) else unheaded)
        # The name first, as it says whose the rest are.
        return sorted(said, key=lambda each: not self.is_name(each))

    def has_label(self, text: str) -> bool:
        return ":" in text and bool(self.labels.key(text.partition(":")[0]))

    def is_name(self, said: Said) -> bool:
        return isinstance(said, Statement) and self.labels.key(said.field) == NAME_FIELD

    def take_heads(self, row: _Row) -> bool:
        """`Stat, Value, Remarks`."""
        heads = list(map(_head, row.cells))
        value = next((heads.index(each) for each in _VALUE_HEADS if each in heads), None)
        named = [column for column in row.filled if heads[column] in _FIELD_HEADS]
        if value is None or any(map(starts_with_number, row.cells)):
            return False
        if not named and (value == 0 or heads[0]):
            return False
        self.delimiter, self.people = row.delimiter, {}
        self.field_column, self.value_column = (named or [value - 1])[0], value
        return True

    def find_people(self, at: int, column: int) -> dict[int, str]:
        """Those whose names run along this row, and who have a number below."""
        row, labels = self.rows[at], self.labels
        rows = takewhile(lambda each: labels.key(each.cell(column)) != NAME_FIELD, self.below(at))
        numbered = [each for each in rows if labels.key(each.cell(column))]
        named = [each for each in row.filled if each > column]
        with_numbers = [
            each
            for each in named
            if (labels.key(row.cells[column]) or _head(row.cells[each]) not in _OTHER_HEADS)
            and labels.sureness(row.cells[each]) != 2
            and not starts_with_number(row.cells[each])
            and any(re.fullmatch(r"[$+-]?\d[\d./ ()d]*", n.cell(each)) for n in numbered)
        ]
        columns = sorted({*named[:1], *with_numbers})
        return {each: row.cells[each] for each in columns} if len(columns) > 1 else {}

    def has_remarks(self, row: _Row) -> bool:
        """Whether its table has more in a row than a field and a value."""
        return self.value_column is not None or any(
            len(each.filled) > 2
            and each.delimiter == row.delimiter
            and not self.labels.holds_several(self.labels.key(each.cells[each.filled[0]]))
            for each in self.rows
        )

    def for_each_person(self, row: _Row, column: int) -> list[Said]:
        said: list[Said] = []
        label = row.cells[column]
        rest = [row.cells[each] for each in row.filled if each not in (column, *self.people)]
        for each, name in self.people.items():
            said += [Statement(NAME_FIELD, name), Statement(bare(label), row.cell(each))]
            said += _left_out(rest, label)
        return said

    def side_by_side(self, row: _Row, column: int) -> list[Said]:
        """`Rifle, 30, a remark, Pistol, 20`."""
        starts, cells = [column], row.cells
        for each in row.filled:
            valued = row.cell(each + 1) and not self.labels.is_list(self.labels.key(cells[column]))
            is_field = self.labels.key(cells[each]) and (
                valued or starts_with_number(row.cell(each + 1))
            )
            if each > starts[-1] + 1 and is_field:
                starts.append(each)
        said = _left_out([each for each in cells[:column] if not each.isdecimal()], cells[column])
        for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
            label, values = bare(cells[start]), list(filter(None, cells[start + 1 : end]))
            is_list = self.labels.is_list(self.labels.key(label))
            taken = len(values) if is_list and not self.has_remarks(row) else 1
            if not row.cell(start + 1) and self.has_second_column(row, start):
                taken = 0
            value = ", ".join(values[:taken])
            said += [Statement(label, value), *_left_out(values[taken:], label)]
            said += [f"Took {taken} cells as one value, {quoted(value)}."] * (taken > 1)
        return said

    def has_second_column(self, row: _Row, column: int) -> bool:
        """If so, an empty cell there is no value, and what follows it is a remark."""
        return any(
            each.cell(column + 1) and self.labels.key(each.cell(column))
            for each in self.rows
            if each.delimiter == row.delimiter
        )

    def column_of_field(self, row: _Row) -> int | None:
        first, *others = row.filled
        in_table = row.delimiter == self.delimiter
        if in_table and self.field_column is not None and row.cell(self.field_column):
            return self.field_column if others or self.value_column is None else None
        if self.labels.key(row.cells[first]):
            return first
        if not others or re.search(r"[:=]| [+-]?\d", row.cells[first]):
            return None
        later = (each for each in others[:-1] if self.labels.key(row.cells[each]))
        if row.delimiter != "," or starts_with_number(row.cells[others[-1]]) or in_table:
            return next(later, first)
        return None

    def down(self, at: int) -> Line:
        row = self.rows[at]
        text = " | ".join(filter(None, row.cells))
        if (column := self.column_of_field(row)) is None:
            indented = row.delimiter == self.delimiter and row.filled[0] > (self.field_column or 0)
            as_text = row.line.text if row.delimiter in ",;" and row.filled[1:] else text
            return replace(row.line, text=as_text, is_bullet=row.line.is_bullet or indented)
        label = row.cells[column]
        if row.delimiter != self.delimiter:
            self.field_column, self.value_column, self.people = None, None, {}
        self.delimiter = row.delimiter
        if self.labels.key(label) == NAME_FIELD:
            self.people = self.find_people(at, column)
        if self.people:
            said = self.for_each_person(row, column)
        elif self.value_column is not None and column == self.field_column:
            rest = [
                row.cells[each] for each in row.filled if each not in (column, self.value_column)
            ]
            said = [Statement(bare(label), row.cell(self.value_column)), *_left_out(rest, label)]
        else:
            said = self.side_by_side(row, column)
        return replace(row.line, text=text, said=said)

    def take_people(self, at: int) -> bool:
        """`Stat, Robin, Kit`, with no row for names."""
        row = self.rows[at]
        column = (
            max(row.filled[0] - 1, 0)
            if _head(row.cells[row.filled[0]]) not in _FIELD_HEADS
            else row.filled[0]
        )
        if _head(row.cells[column]) not in _FIELD_HEADS or self.labels.key(row.cells[column]):
            return False
        if any(map(self.labels.sureness, row.cells[column + 1 : column + 2])) and self.delimiter:
            return False
        if people := self.find_people(at, column):
            self.delimiter, self.people = row.delimiter, people
            self.field_column, self.value_column = column, None
        return bool(people)

    def read(self, at: int) -> Line | None:
        """None for a row of headings."""
        row = self.rows[at]
        if len(row.filled) > 1 and self.take_heads(row):
            self.across = None
            return None
        if head := (row if self.is_row_of_fields(at) else self.spaced(at)):
            self.across = head
            return None
        if self.across and (said := self.values_across(self.across, row)) is not None:
            return replace(row.line, said=said, after_gap=True)
        self.across = None
        if not row.filled or _PRINTED_BLANK.search(row.line.text):
            return row.line
        return None if self.take_people(at) else self.down(at)


def lines_of(labels: Labels, text: str) -> Iterator[Line]:
    tables = _Tables(labels, list(_rows(text)))
    for at, row in enumerate(tables.rows):
        for struck in markup.struck_out(row.written):
            remark = f"Left out {quoted(struck)}, which is struck out."
            yield Line(row.line.number, "", [remark])
        if (line := tables.read(at)) and has_words(line.text):
            yield line
