"""Reading what people type, and the small phrases that refusals share."""

import re
import unicodedata
from collections.abc import Iterable

from rules.refusal import Refusal

NAME_LENGTH = 60
NOTE_LENGTH = 200
# What a box in one of Discord's forms holds.
PROSE_LENGTH = 4000

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
# Control codes, lone surrogates, and the marks that hide text or turn its direction round.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split())


def paragraphs(text: str) -> str:
    """With its line breaks and indents as they were typed."""
    rows = (_UNPRINTABLE.sub("", row.replace("\t", " ")).rstrip() for row in text.splitlines())
    return "\n".join(rows).strip()


def plain(text: str) -> str:
    """One line, with the dashes, spaces and digits of phone keyboards made ordinary."""
    return one_line(unicodedata.normalize("NFKC", text).translate(_DASHES))


def short_text(text: str, what: str, limit: int = NOTE_LENGTH) -> str:
    text = one_line(text)
    if len(text) > limit:
        raise Refusal(f"{what} can be {limit} characters at most, and that one has {len(text)}.")
    return text


def long_text(text: str, what: str) -> str:
    if len(text := paragraphs(text)) > PROSE_LENGTH:
        raise Refusal(f"{what} can be {PROSE_LENGTH:,} characters at most. Split it in two.")
    return text


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,9}", plain(text)):
        raise Refusal(f"{what} must be a whole number such as 3, not {quoted(text)}.")
    return int(plain(text))


def number_if_any(text: str, what: str) -> int | None:
    """For a box that may be left empty."""
    return whole_number(text.strip(), what) if text.strip() else None


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        nearest = min(max(number, low), high)
        raise Refusal(f"{what} runs from {low} to {high}, so {number} won't do. Try {nearest}.")
    return number


def quoted(text: str) -> str:
    text = one_line(text)
    return f"“{text if len(text) <= NAME_LENGTH else text[:NAME_LENGTH] + '…'}”"


def listed(items: Iterable[str], last: str = "and", most: int = 10) -> str:
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def adjusted(current: int, typed: str, what: str) -> int:
    """`30` sets a number; `+5` and `-5` change it."""
    number = whole_number(typed, what)
    return current + number if plain(typed)[0] in "+-" else number
