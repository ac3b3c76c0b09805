"""What kind a field is, which goes by how its start is written: `3`, `d8`, `10/10` or words."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.freeform.sheet import LARGEST
from rules.names import fold
from rules.notation.typed import is_notation
from rules.text import plain

Kind = Literal["number", "dice", "track", "text", "derived"]
FULL, EMPTY, TEXT = "full", "empty", "text"

_WHOLE = re.compile(r"[+-]?\d{1,9}")
_OUT_OF = re.compile(r"(\d{1,9}) ?(?:/|of|out of) ?(\d{1,9})", re.IGNORECASE)
_IN_QUOTES = re.compile("[\"“”'‘’](.*)[\"“”'‘’]")


@dataclass(frozen=True)
class Start:
    kind: Kind
    # As a sheet would hold it.
    value: str = ""
    # For a track: how much is gone at first, and whether it counts up from 0, as stress does.
    used: int = 0
    fills: bool = False


def number_in(text: str) -> int | None:
    found = _WHOLE.fullmatch(plain(text))
    return int(found[0]) if found and abs(int(found[0])) <= LARGEST else None


def out_of(text: str) -> tuple[int, int] | None:
    found = _OUT_OF.fullmatch(plain(text))
    return (int(found[1]), int(found[2])) if found else None


def unquoted(text: str) -> str | None:
    found = _IN_QUOTES.fullmatch(text)
    return found[1] if found else None


@lru_cache(maxsize=1024)
def read_start(start: str, has_formula: bool) -> Start:
    """It never refuses: `writing.checking` does, before a start is stored."""
    word, track = fold(start), out_of(start)
    if track and track[0] <= track[1] <= LARGEST:
        now, most = track
        return Start("track", str(most), used=now and most - now, fills=not now)
    if has_formula:
        return Start("track", fills=word == EMPTY) if start else Start("derived")
    if (number := number_in(start or "0")) is not None:
        return Start("number", str(number))
    if is_notation(start):
        return Start("dice", start)
    inside = unquoted(start)
    return Start("text", start * (word != TEXT) if inside is None else inside)
