"""People's own prose: formatted in their own post, and plain text wherever the bot quotes it."""

import re
from collections.abc import Collection, Iterable

from bot.ui.kit.text import SPOILER, escape
from rules.core.story.posts import MENTION, Said, runs
from rules.names import searchable
from rules.notation.typed import INLINE_ROLL

# Where a space of no width disarms a masked link, or a ping of everyone.
_DISARMED = re.compile(r"(?<=\])(?=\s*\()|(?<=@)(?=everyone|here)")
_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
_BEFORE, _AFTER = 90, 190

# Some text, and whether it is a spoiler.
Run = tuple[str, bool]


def with_rolls_marked(said: Said) -> str:
    """Their results follow in the bot's own voice, where they can't be faked."""
    return INLINE_ROLL.sub(
        lambda roll: f"(🎲 {roll[1].strip()})" if said.was_rolled(roll[1]) else roll[0], said.text
    )


def with_emoji_named(text: str) -> str:
    return _EMOJI.sub(r"\1", text)


def as_typed(text: str) -> str:
    return _DISARMED.sub("\u200b", text)


def _escaped(row: str, members: Collection[int]) -> str:
    # Every second part is the id in a mention.
    return "".join(
        (f"<@{part}>" if int(part) in members else escape(f"<@{part}>"))
        if index % 2
        else escape(part)
        for index, part in enumerate(MENTION.split(with_emoji_named(row)))
    )


def _joined(pieces: Iterable[Run], members: Collection[int] = ()) -> str:
    """Each line of a spoiler is closed by itself, so it can be quoted or left out alone."""
    text = "".join(
        "\n".join(
            f"{SPOILER}{_escaped(row, members)}{SPOILER}"
            if hidden and row.strip()
            else _escaped(row, members)
            for row in re.split(r"\n *", piece)
        )
        for piece, hidden in pieces
    )
    return re.sub(r"\n{3,}", "\n\n", text)


def _runs(text: str, formatted: bool) -> list[Run]:
    return list(runs(text)) if formatted else [(text, False)]


def as_text(text: str, formatted: bool = True, members: Collection[int] = ()) -> str:
    """With no markup but its spoilers, and the names of the members whom it mentions."""
    return _joined(_runs(text, formatted), members)


def block_quote(markdown: str) -> str:
    return "\n".join(f"> {row}" for row in markdown.split("\n"))


def excerpt(text: str, word: str, formatted: bool = True, members: Collection[int] = ()) -> str:
    """One line from around a word that a search found, as `as_text` would show it."""
    pieces = [(re.sub(r"\s+", " ", piece), hidden) for piece, hidden in _runs(text, formatted)]
    whole = "".join(piece for piece, _ in pieces)
    # Near enough: folding changes the length very little.
    at = max(searchable(whole).find(word), 0) * len(whole) // max(len(searchable(whole)), 1)
    start, end = max(at - _BEFORE, 0), at + _AFTER
    if start:
        start = whole.find(" ", start, at) + 1 or start
    if end < len(whole):
        end = max(whole.rfind(" ", at + len(word), end), 0) or end
    kept, offset = [], 0
    for piece, hidden in pieces:
        kept.append((piece[max(start - offset, 0) : max(end - offset, 0)], hidden))
        offset += len(piece)
    return f"{'…' * bool(start)}{_joined(kept, members)}{'…' * (end < len(whole))}"
