"""Parting a game's own roll, such as `5d` or `str vs 7`, from the words that go with it."""

import re
from typing import NamedTuple

from rules.notation import typed
from rules.notation.habits import RULE_WORD
from rules.refusal import Refusal
from rules.text import one_line

_BEFORE_WORDS = re.compile(
    r"(.*?\b(?:versus|vs\.?|v) ?\d+|\d+ ?(?:d|dice)(?: ?[-+] ?\d+d?)*) ([^&]+)", re.IGNORECASE
)
_WANTS_A_NUMBER = re.compile(r"(?:versus|against|difficulty|diff|split)\b", re.IGNORECASE)
_UNMISTAKABLE = re.compile(r"\b(?:versus|vs\.?) ?\d+$|^\d+ ?d$", re.IGNORECASE)


class Noted(NamedTuple):
    roll: str
    note: str


def _is_a_note(words: str) -> bool:
    only_rules = all(map(RULE_WORD.fullmatch, words.split()))
    return typed.is_only_words(words) and not (only_rules or _WANTS_A_NUMBER.search(words))


def note_apart(text: str, bare: bool = False) -> Noted:
    """Labels, and what follows #. With `bare`, words after a pool or a difficulty too."""
    roll, comment = typed.comment_apart(typed.tidied(text))
    heading, roll = typed.heading_apart(roll)
    notes = [*map(typed.label_in, (heading, *typed.LABEL.findall(roll)))]
    roll = one_line(typed.LABEL.sub(" ", roll))
    found = _BEFORE_WORDS.fullmatch(roll) if bare else None
    if found and _is_a_note(found[2]):
        roll, notes = found[1], [*notes, found[2]]
    return Noted(roll, " · ".join(filter(None, [*notes, comment])))


def inline_roll(deed: str) -> Noted | None:
    """From `Tip it over [[str vs 7]]`."""
    if "[[" not in deed:
        return None
    rolls, words = typed.INLINE_ROLL.findall(deed), typed.INLINE_ROLL.sub(" ", deed)
    if len(rolls) != 1 or "[[" in words or not rolls[0].strip():
        raise Refusal("Put one roll between double brackets, after the words that say what you do.")
    return Noted(one_line(rolls[0]), one_line(words))


def described_roll(deed: str, bare: bool = False) -> Noted:
    """What would be the roll in `str vs 7 # tip the bookcase`. It may be only more words."""
    # "Open locker #3" has no comment.
    if re.search(r"(?<!\d)(?<!\d )#\d", deed.partition("# ")[0]):
        return Noted(deed, "")
    return note_apart(deed, bare)


def is_surely_a_roll(text: str) -> bool:
    return typed.is_notation(text) or bool(_UNMISTAKABLE.search(text))
