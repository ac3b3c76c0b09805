"""Puts values in place of the names in a roll or formula, which leaves plain notation.

The grammar can't do it, as only the campaign knows where a name of several words ends. A name
counts only where a number could stand, so comments and labels keep their words.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.freeform.sheet import LARGEST
from rules.notation.bounds import check_range
from rules.notation.reading import read_formula
from rules.notation.tree import Expression
from rules.notation.typed import FUNCTION, LABEL, is_notation, tidied
from rules.refusal import Refusal
from rules.text import quoted

# A round of a big fight reads thousands of formulas.
MOST_NAMES = 12

_NO_LETTER = r"\-+*/×÷(){}\[\],;&<>=≥≤#!?:|%.^\s"
_WORD = rf"[^\d{_NO_LETTER}][^{_NO_LETTER}]*"
_DIE = r"d ?(?:\d|%|f(?![a-z]))"
_EDGE = r"(?:with )?(?:(?:dis)?adv(?:antage)?|dis)\b"

_WORDS = re.compile(rf"\?|{_WORD}(?: [^{_NO_LETTER}]+)*")
# Where a name may end: with a word, or where `poold6` goes on to its die.
_ENDS = re.compile(r"(?= |$|d\d)", re.IGNORECASE)
# As Avrae has them: `1d20+{str}`.
_IN_BRACES = re.compile(rf"\{{({_WORD}(?: {_WORD})*)\}}")
_A_DIE = re.compile(rf" ?{_DIE}", re.IGNORECASE)
_A_CALL = re.compile(rf"{FUNCTION} ?(?=\()", re.IGNORECASE)
_COMPARES = re.compile(r"(?:[<>=≥≤]=?|(?:versus|against|vs\.?|dc|v)(?![^\W\d])) ?", re.IGNORECASE)
# What may come where a value is due, and leaves it due.
_OPENS = re.compile(rf"{_EDGE}|{_WORD}(?: {_WORD})*: |^[/!]r(?:oll)? ", re.IGNORECASE)
_SIGN = re.compile(r"[-+*/×÷({,;&]|(?<=\d) ?[x#](?= ?\(| ?\d*d\d)|(?<=\d)x ", re.IGNORECASE)
_RULE = r"(?:[dk][hl]?|p[hl]|r[or]?|i[er]|eo?|m[ia][nx]?|[tf])(?![^\W\d])"
_FIGURES = re.compile(rf"\d+|{_DIE}|[)}}!%.]|{_EDGE}|{_RULE}", re.IGNORECASE)
_NEXT_ROLL = re.compile(r"[,&;] ?")

# A sheet's formulas are worked out at every look, and mostly with the same numbers.
parsed: Callable[[str], Expression] = lru_cache(maxsize=2048)(read_formula)


class Term(NamedTuple):
    name: str
    # A number, or plain dice.
    value: int | str
    # Whether it is from the sheet of an action's target.
    is_theirs: bool = False


# Given what could be a name, the longest first, it picks one and gives its term.
Lookup = Callable[[list[str]], tuple[str, Term] | None]


@dataclass
class Filled:
    text: str = ""
    terms: list[Term] = field(default_factory=list)
    # Those that the roll must reach, as after `vs`.
    to_reach: list[Term] = field(default_factory=list)
    # The first comment, in case it was meant as a name.
    comment: str = ""


def worked_out(text: str) -> int | str:
    """Of a formula whose names have been filled in. With dice in it, it stays as it is."""
    if (expression := parsed(text)).target:
        raise Refusal(f"{quoted(text)} makes a comparison, and a value is needed there.")
    if expression.handfuls:
        return text
    if abs(number := check_range(expression.node)[0]) > LARGEST:
        raise Refusal(f"That comes to {number:,}, and a sheet's numbers go up to {LARGEST:,}.")
    return number


def name_at(text: str, start: int = 0) -> Iterator[str]:
    """Whatever could be a name there, the longest first."""
    if words := _WORDS.match(text, start):
        ends = [each.start() for each in _ENDS.finditer(words[0]) if each.start()]
        yield from (words[0][:end] for end in reversed(ends))


def has_words(text: str) -> bool:
    """Other than those of dice, such as the end of `4d6kh3`."""
    return bool(re.search(rf"(?<!\w)(?!{_DIE})[^\W\d]|\?", LABEL.sub("", text), re.IGNORECASE))


@dataclass
class _Reader:
    text: str
    known: Lookup
    # For what can only be a name. It refuses if it finds none.
    guessed: Lookup
    at: int = 0
    is_due: bool = True
    filled: Filled = field(default_factory=Filled)

    def copy(self, end: int) -> None:
        self.filled.text, self.at = self.filled.text + self.text[self.at : end], end

    def put(self, term: Term) -> None:
        filled, rest, value = self.filled, self.text[self.at :], term.value
        before, counts_dice = filled.text.rstrip(), _A_DIE.match(rest)
        filled.terms.append(term)
        if len(filled.terms) > MOST_NAMES:
            raise Refusal(f"A roll or a formula holds {MOST_NAMES} names at most.")
        if isinstance(value, str):
            if counts_dice:
                raise Refusal(
                    f"{term.name} is dice, {quoted(value)}, and a number is needed there."
                )
            filled.text += value if re.fullmatch(r"\d*[dD]\d+", value) else f"({value})"
        elif value >= 0 and not counts_dice:
            filled.text += str(value)
        elif before.endswith(("+", "-")) and not (counts_dice or re.match(" ?[*/×÷]", rest)):
            filled.text = f"{before[:-1]}{'-' if before[-1] == '+' else '+'}{-value}"
        else:
            filled.text += f"({value})"

    def takes_a_name(self) -> bool:
        """Or, where one is due, a function or some other opening."""
        text, at = self.text, self.at
        if not self.is_due:
            return False
        names, call = list(name_at(text, at)), _A_CALL.match(text, at)
        found, opening = None if call else self.known(names), call or _OPENS.match(text, at)
        if opening and not (found and len(found[0]) >= len(opening[0])):
            self.copy(opening.end())
        elif names and (
            found := found or (None if _A_DIE.match(text, at) else self.guessed(names))
        ):
            self.at, self.is_due = at + len(found[0]), False
            self.put(found[1])
        return self.at > at

    def read_sum(self) -> None:
        """As far as it is only arithmetic."""
        depth = 0
        while self.at < len(self.text):
            if self.takes_a_name():
                continue
            mark = self.text[self.at]
            if not (mark.isdecimal() or mark in "-+*/×÷( " or (depth and mark in ",)")):
                return
            depth += (mark == "(") - (mark == ")")
            self.is_due = self.is_due if mark == " " else not (mark.isdecimal() or mark == ")")
            self.copy(self.at + 1)

    def compare(self, sign: re.Match[str]) -> None:
        """Notation compares with a bare number, so a sum that has names is worked out."""
        self.filled.text += "vs " if sign[0][0].isalpha() else sign[0]
        self.at, self.is_due = sign.end(), False
        ahead = _Reader(self.text, self.known, self.guessed, self.at)
        ahead.read_sum()
        if terms := ahead.filled.terms:
            if isinstance(number := worked_out(ahead.filled.text), str):
                raise Refusal(f"{quoted(number)} has dice in it, and a number is needed there.")
            self.filled.text, self.at = f"{self.filled.text}{number} ", ahead.at
            self.filled.terms += terms
            self.filled.to_reach += terms * (sign[0][0] not in "<≤")

    def pass_comment(self) -> None:
        text, start = self.text, self.at
        gaps = (
            e for e in _NEXT_ROLL.finditer(text, start + 1) if ";" in e[0] or text[start] != "#"
        )
        end = next((each.start() for each in gaps if is_notation(text[each.end() :])), len(text))
        self.filled.comment = self.filled.comment or text[start:end]
        self.copy(end)

    def read(self) -> Filled:
        text = self.text
        while self.at < len(text):
            if self.takes_a_name():
                continue
            if sign := _COMPARES.match(text, self.at):
                self.compare(sign)
            elif label := LABEL.match(text, self.at):
                self.copy(label.end())
            elif found := _SIGN.match(text, self.at) or _FIGURES.match(text, self.at):
                self.is_due = found.re is _SIGN
                self.copy(found.end())
            elif text[self.at] == " ":
                self.copy(self.at + 1)
            else:
                self.pass_comment()
        return self.filled


def filled_in(typed: str, known: Lookup, guessed: Lookup) -> Filled:
    return _Reader(_IN_BRACES.sub(r"\1", tidied(typed)), known, guessed).read()
