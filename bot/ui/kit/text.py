"""Making users' text safe, and fitting text to Discord's limits."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

import discord

from rules.core.character import Effect
from rules.core.play import FORGOTTEN, NOBODY
from rules.names import fold
from rules.text import counted, listed

MESSAGE_LENGTH = 2000
# Opens a line in which the bot speaks for a character.
SPEECH = "💬"
SPOILER = "||"

RowT = TypeVar("RowT")

# A lone underscore inside a word formats nothing.
_MARKUP = re.compile(r"[\\*~|`\[\]<>#]|^-|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])")
_PAIRED = re.compile(r"\\.|(```|\|\|)|`[^`\n]+`")
# Where a bare link or a server invite can be parted without showing it.
_LINK = re.compile(r"(?<=[a-z]:)(?=//)|(?<=[a-z])(?=\.[a-z]{2,}/)|(?<=\bwww)(?=\.)", re.IGNORECASE)


def escape(text: str) -> str:
    """Shows as typed: no formatting, links, mentions or timestamps."""
    return discord.utils.escape_mentions(_LINK.sub("\u200b", _MARKUP.sub(r"\\\g<0>", text)))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def small(markdown: str) -> str:
    return f"-# {markdown}"


def mention(user: int) -> str:
    return {NOBODY: "Heropool", FORGOTTEN: "someone"}.get(user, f"<@{user}>")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def dotted(parts: Iterable[str]) -> str:
    return " · ".join(filter(None, parts))


def lines(parts: Iterable[str]) -> str:
    return "\n".join(filter(None, parts))


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _left_open(markdown: str) -> str:
    """The mark of the spoiler or block of code that it ends inside, if any."""
    inside = ""
    for mark in filter(None, _PAIRED.findall(markdown)):
        inside = "" if mark == inside else inside or mark
    return inside


def _start(text: str, units: int) -> str:
    """It never parts an escaping backslash from what it escapes."""
    return (
        text.encode("utf-16-le", "replace")[: 2 * units].decode("utf-16-le", "ignore").rstrip("\\")
    )


def clip(text: str, limit: int) -> str:
    """A spoiler that is cut stays hidden."""
    if length(text) <= limit:
        return text
    if _left_open(kept := _start(text, limit - 1)) != SPOILER:
        return kept + "…"
    return f"{(kept := _start(text, limit - 3))}…{SPOILER * (_left_open(kept) == SPOILER)}"


def fitted(rows: Sequence[RowT], limit: int, shown: Callable[[RowT], str]) -> list[RowT | str]:
    """As many whole lines as fit, then how many were left out."""
    used = 0
    for index, row in enumerate(rows):
        used += length(shown(row)) + 1
        if used > limit - len("… and 1000 more"):
            return [*rows[:index], f"… and {len(rows) - index} more"]
    return [*rows]


def fit_lines(rows: Sequence[str], limit: int) -> str:
    return lines(fitted(rows, limit, str))


def _wrapped(row: str, limit: int) -> Iterator[str]:
    while length(row) > limit:
        most = _start(row, limit - 1).rstrip("|") or row[:2]
        part = most[: most.rfind(" ", len("> ")) + 1] or most
        yield part
        # What was in the middle of a line must not become a list, or leave its quotation.
        row = "> " * row.startswith(("> ", SPEECH)) + re.sub("^-", r"\\-", row[len(part) :])
    yield row


def _each_closed(parts: list[str]) -> Iterator[str]:
    """A spoiler or a block of code that runs over is closed, and opened again."""
    inside = ""
    for number, part in enumerate(parts, start=1):
        quote = "> " * part.startswith("> ")
        opening = inside if inside in ("", SPOILER) else f"{inside}\n"
        inside = _left_open(whole := quote + opening + part.removeprefix(quote))
        yield whole + inside * (number < len(parts))


def pages(text: str, limit: int = MESSAGE_LENGTH) -> list[str]:
    """Split between lines into as few messages as will hold it all."""
    if length(text) > limit and any(_PAIRED.findall(text)):
        limit -= len("```\n```")
    filled: list[str] = []
    for row in (part for whole in text.split("\n") for part in _wrapped(whole, limit)):
        if filled and length(filled[-1]) + 1 + length(row) <= limit:
            filled[-1] += f"\n{row}"
        elif row.strip("> "):
            filled.append(row)
    return list(_each_closed(filled)) or [text] * bool(text)


def names_in_bold(names: Sequence[str]) -> str:
    return bold(listed(names, most=8))


def ordinal(place: int) -> str:
    """Not `1.`, which Discord turns into a list that swallows the lines after it."""
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def effect_words(effect: Effect) -> str:
    details = [
        f"{signed(effect.dice)}{'d' * effect.in_pools}" * bool(effect.dice),
        f"{signed(effect.difficulty)} difficulty" * bool(effect.difficulty),
        counted(effect.rounds, "round"),
    ]
    return f"{escape(effect.name)} ({', '.join(filter(None, details))})"


def percent(chance: Fraction) -> str:
    """To one decimal place, halves up. Only the impossible is 0.0%, and the certain 100.0%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths // 10}.{tenths % 10}%"


def file_name(name: str) -> str:
    words = [re.sub("[^a-z0-9]", "", fold(word)) for word in name.split()]
    return "-".join(filter(None, words))[:60] or "heropool"
