"""Puts values in place of the names in a roll or formula, which leaves plain notation.

A name counts only where a number could stand, so comments and labels keep their words.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.notation.typed import FUNCTION, LABEL, is_notation, tidied
from rules.refusal import Refusal
from rules.text import quoted

_NO_LETTER = r"\-+*/×÷(){}\[\],;&<>=≥≤#!?:|%.^\s"
_WORD = rf"[^\d{_NO_LETTER}][^{_NO_LETTER}]*"
_DIE = r"d ?(?:\d|%|f(?![a-z]))"
_EDGE = r"(?:with )?(?:(?:dis)?adv(?:antage)?|dis)\b"

_WORDS = re.compile(rf"\?|{_WORD}(?: [^{_NO_LETTER}]+)*")
# Where a name may end: with a word, or where `poold6` goes on to its die.
_ENDS = re.compile(r"(?= |$|d\d)", re.IGNORECASE)
_COUNTS_DICE = re.compile(rf" ?{_DIE}", re.IGNORECASE)
_VERSUS = re.compile(r"(?:versus|against|vs\.?|dc|v)(?![^\W\d]) ?", re.IGNORECASE)
_COMPARES = re.compile(r"[<>=≥≤]=? ?")
# What may come where a value is due, and leaves it due.
_OPENS = re.compile(rf"{FUNCTION}|{_EDGE}|{_WORD}(?: {_WORD})*: |^[/!]r(?:oll)? ", re.IGNORECASE)
_SIGN = re.compile(r"[-+*/×÷({,;&]|(?<=\d) ?[x#](?= ?\(| ?\d*d\d)|(?<=\d)x ", re.IGNORECASE)
_FIGURES = re.compile(
    rf"\d+|{_DIE}|[)}}!%.]|{_EDGE}|(?:[dk][hl]?|p[hl]|r[or]?|i[er]|eo?|m[ia][nx]?|[tf])(?![^\W\d])"
    r"|(?<=\d)[a-uw-z]+",
    re.IGNORECASE,
)
_NEXT_ROLL = re.compile(r"[,&;] ?")


class Term(NamedTuple):
    name: str
    # A number, or plain dice.
    value: int | str


# What a whole name stands for, if it is one.
Lookup = Callable[[str], Term | None]


def name_at(text: str, start: int = 0) -> Iterator[str]:
    """Whatever could be a name there, the longest first."""
    if words := _WORDS.match(text, start):
        ends = [each.start() for each in _ENDS.finditer(words[0]) if each.start()]
        yield from (words[0][:end] for end in reversed(ends))


def has_words(text: str) -> bool:
    """Other than those of dice, such as the end of `4d6kh3`."""
    return bool(re.search(rf"(?<!\w)(?!{_DIE})[^\W\d]|\?", LABEL.sub("", text), re.IGNORECASE))


@dataclass
class Filled:
    text: str = ""
    terms: list[Term] = field(default_factory=list)
    # Where any comment began, in case it was meant as a name.
    comment: str = ""

    def add(self, term: Term, rest: str, is_compared: bool) -> None:
        self.terms.append(term)
        value, before = term.value, self.text.rstrip()
        counts_dice = _COUNTS_DICE.match(rest)
        if isinstance(value, str):
            if is_compared or counts_dice:
                raise Refusal(
                    f"{term.name} is dice, {quoted(value)}, and a number is needed there."
                )
            self.text += value if re.fullmatch(r"\d*[dD]\d+", value) else f"({value})"
        elif is_compared or (value >= 0 and not counts_dice):
            self.text += str(value)
        elif before.endswith(("+", "-")) and not (counts_dice or re.match(" ?[*/×÷]", rest)):
            self.text = f"{before[:-1]}{'-' if before[-1] == '+' else '+'}{-value}"
        else:
            self.text += f"({value})"


def _comment_end(text: str, start: int) -> int:
    gaps = _NEXT_ROLL.finditer(text, start + 1)
    rolls = (
        e for e in gaps if (";" in e[0] or text[start] != "#") and is_notation(text[e.end() :])
    )
    return next((gap.start() for gap in rolls), len(text))


def filled_in(
    typed: str, lookup: Lookup, unknown: Callable[[list[str]], tuple[str, Term]]
) -> Filled:
    """`unknown` is given what could be a name, and picks one with its term, or refuses."""
    text, at, filled = tidied(typed), 0, Filled()
    is_due, is_compared = True, False
    while at < len(text):
        end, names = at + 1, list(name_at(text, at)) if is_due else []
        known = next(((name, term) for name in names if (term := lookup(name))), None)
        opening = _OPENS.match(text, at) if is_due else None
        if opening and not (known and len(known[0]) >= len(opening[0]) and _is_no_call(opening)):
            end = opening.end()
        elif known or (names and not _COUNTS_DICE.match(text, at)):
            name, term = known or unknown(names)
            at += len(name)
            filled.add(term, text[at:], is_compared)
            is_due = is_compared = False
            continue
        elif found := _COMPARES.match(text, at) or _VERSUS.match(text, at):
            filled.text += "vs " if found[0][0].isalpha() else found[0]
            at, is_due, is_compared = found.end(), True, True
            continue
        elif found := LABEL.match(text, at):
            end = found.end()
        elif found := _SIGN.match(text, at) or _FIGURES.match(text, at):
            end, is_due, is_compared = found.end(), found.re is _SIGN, False
        elif text[at] != " ":
            end = _comment_end(text, at)
            filled.comment = filled.comment or text[at:end]
        filled.text, at = filled.text + text[at:end], end
    return filled


def _is_no_call(opening: re.Match[str]) -> bool:
    """A field may be called Round, or Advantage."""
    return not opening.string[opening.end() :].lstrip().startswith("(")
