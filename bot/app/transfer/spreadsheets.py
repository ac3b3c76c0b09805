"""A workbook's values, as text with a tab between cells. Call it in a child process."""

import csv
import warnings
from collections.abc import Iterator
from datetime import date
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from bot.app.transfer.attachments import MB, in_units
from rules.core.transfer.text_sheets.claims import Page
from rules.refusal import Refusal
from rules.text import quoted

MOST_UNPACKED = 4 * MB
MOST_TABS, MOST_CELLS = 25, 100_000
# In one tab.
MOST_ROWS, MOST_TEXT = 2000, 160_000

# A zip archive, and the older Office files.
_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SMALLER = "Copy the character's cells to a new file, or paste them into /character import."
_UNREADABLE = (
    "I can't read that file. Save a spreadsheet as .xlsx or .csv, with no password: "
    "I don't read .xls, .ods or .numbers. From a document, copy the text into /character import."
)


def is_packed(data: bytes) -> bool:
    return data.startswith(_STARTS)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, date):
        # Such as 4/6, which the program took for a date. Nothing says which number came first.
        return f"the date {value:%Y-%m-%d}"
    return "" if value is None else ", ".join(str(value).splitlines())


def _pages(book: Any) -> Iterator[Page]:
    if len(book.worksheets) > MOST_TABS:
        raise Refusal(f"That spreadsheet has over {MOST_TABS} tabs. {_SMALLER}")
    cells = 0
    for tab in book.worksheets:
        if tab.sheet_state != "visible":
            yield Page("", tab.title, is_hidden=True)
            continue
        # The size that a file states can be wrong either way.
        tab.reset_dimensions()
        writer = csv.writer(text := StringIO(), delimiter="\t", lineterminator="\t\n")
        for number, row in enumerate(tab.iter_rows(values_only=True), start=1):
            if number > MOST_ROWS:
                raise Refusal(
                    f"The tab {quoted(tab.title)} has over {MOST_ROWS:,} rows. {_SMALLER}"
                )
            if (cells := cells + len(row)) > MOST_CELLS:
                raise Refusal(f"That spreadsheet has over {MOST_CELLS:,} cells. {_SMALLER}")
            shown = list(map(_shown, row))
            writer.writerow(shown if any(shown) else [])
            # One long text can be used in every cell.
            if text.tell() > MOST_TEXT:
                raise Refusal(f"The tab {quoted(tab.title)} has too much text. {_SMALLER}")
        yield Page(text.getvalue(), tab.title)


def pages_of(data: bytes) -> list[Page]:
    # Here, so that the bot's own process never holds it.
    from openpyxl import load_workbook

    try:
        if sum(each.file_size for each in ZipFile(BytesIO(data)).infolist()) > MOST_UNPACKED:
            raise Refusal(f"That file unpacks to over {in_units(MOST_UNPACKED)}. {_SMALLER}")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return list(_pages(book))
    except Refusal:
        raise
    except Exception:
        # The library has no error of its own for a damaged file.
        raise Refusal(_UNREADABLE) from None
