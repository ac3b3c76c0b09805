"""Sorts what was typed or pasted into a plan's rows and its legend."""

import re
import unicodedata
from dataclasses import dataclass
from textwrap import dedent

from rules.refusal import Refusal

# Room for the biggest plan, with a space between its squares.
LONGEST = 50_000

# What keyboards and word processors put in place of the marks, and what they slip in unseen.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‘’\u02bc\u00b4\u2032", "'")
    | dict.fromkeys("·•\u3002", ".")
    | dict.fromkeys("█■\u266f", "#")
    | dict.fromkeys("\u2013\u2014", "-")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0f\u20e3", "")
)
# Code fences, quoted lines and escapes.
_MARKDOWN = re.compile(r"```(?:[a-z]+$|te?xt )|`|^>+ |\\(?=[#*.+!])", re.M)
_IN_QUOTES = re.compile('["“].*["”]')
_HEADING = re.compile(r"(?<![^\s/;])(?:legend|key|places)(?::|$)", re.I | re.M)
_BULLET = re.compile(r"^[ \t]*[-*.] (?=\S(?: ?[=:]| - \w\w))", re.M)
_NAMING = re.compile(r"(?<![^\s,;])(\S)(?: {0,9}[=:](?![=:#.])| - (?=\w\w))")
_TITLE = re.compile(r"(?:#+ |\*\*)?(\w[\w ',:()-]*)[.!]?(?:\*\*)?")
_UNCLEAR_ROWS = (
    "I can't tell where that plan's rows start and end, as a command takes only one line. "
    "Put / between the rows and . for floor, or use /map new by itself for a bigger box."
)


@dataclass(frozen=True)
class PlanText:
    # A character to a square.
    rows: list[str]
    # Each mark, and what is said of it.
    legend: list[tuple[str, str]]
    title: str = ""


def _parted(lines: list[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """The rows as they were typed, and the legend."""
    rows, legend = [], list[tuple[str, str]]()
    for line in lines:
        row, *named = _NAMING.split(line)
        legend += zip(named[::2], (each.strip(" \t,;/.") for each in named[1::2]), strict=True)
        if row.strip(" \t,;"):
            rows.append(row.rstrip(" "))
    return rows, legend


def _title_in(row: str, legend: list[tuple[str, str]]) -> str:
    """Words, and not marks that the legend explains."""
    found = _TITLE.fullmatch(row.strip(" \t,;"))
    letters = set(filter(str.isalpha, row.lower())) - {mark.lower() for mark, _ in legend}
    return found[1] if found and len(letters) > 1 else ""


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _from_one_line(parts: list[str]) -> list[str]:
    """Discord turns the line ends of a pasted option into spaces."""
    rows = [each.strip() for each in parts]
    if len(rows) == 1:
        rows = rows[0].split()
        if len(rows) > 1 and {len(each) for each in rows} != {max(len(rows[0]), 2)}:
            raise Refusal(_UNCLEAR_ROWS)
    elif len(set(map(len, rows))) > 1 and len(set(map(_indent, parts[1:]))) > 1:
        raise Refusal(_UNCLEAR_ROWS)
    return rows


def _aligned(rows: list[str], is_at_the_start: bool) -> list[str]:
    """Discord drops the spaces that a box starts with, and so the first row's indent."""
    if is_at_the_start and not _indent(rows[0]) and _indent(rows[1]):
        bare = [each.strip() for each in rows]
        if len(set(map(len, bare))) > 1 or len(set(map(_indent, rows[1:]))) > 1:
            raise Refusal(
                "Row 2 starts with a space and row 1 does not, so I can't tell how they line up. "
                "Start each row with # or . in place of spaces."
            )
        return bare
    return dedent("\n".join(rows)).split("\n")


def _closed_up(rows: list[str]) -> list[str]:
    """Without a spreadsheet's separators, or a space between every two squares."""
    for between in "\t,;":
        cells = [[each.strip() or " " for each in row.split(between)] for row in rows]
        if all(len(row) > 1 and {len(each) for each in row} == {1} for row in cells):
            return ["".join(row).rstrip() for row in cells]
    rows = [each.rstrip() for each in rows]
    is_spaced = not any(row[1::2].strip() for row in rows)
    return [row[::2] for row in rows] if is_spaced else rows


def sorted_out(typed: str) -> PlanText:
    if len(typed) > LONGEST:
        raise Refusal(f"A plan is {LONGEST:,} characters at most. Check that it is the right one.")
    text = unicodedata.normalize("NFKC", typed.translate(_LOOKALIKES)).replace("\\n", "\n")
    lines = text.splitlines()
    if all(_IN_QUOTES.fullmatch(each) for each in lines if each):
        lines = [each[1:-1].replace('","', ",") for each in lines]
    text = "\n".join(lines)
    lines = _BULLET.sub("", _HEADING.sub("", _MARKDOWN.sub("", text))).split("\n")
    rows, legend = _parted(lines)
    if title := _title_in(rows[0], legend) if len(rows) > 1 else "":
        lines.remove(next(each for each in lines if each.startswith(rows[0])))
        del rows[0]
    if len(rows) > 1:
        return PlanText(_closed_up(_aligned(rows, text.startswith(rows[0]))), legend, title)
    rows, legend = _parted([part for line in lines for part in re.split("[/;]", line)])
    return PlanText(_closed_up(_from_one_line(rows)) if rows else [], legend, title)
