"""Notation as people type it: telling it from other text, and its rolls from their comments."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from rules.refusal import Refusal
from rules.text import plain, quoted

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u02d7\u2015\u2043\u2796", "-") | {"\u2795": "+", "\u2716": "×", "\u2797": "÷"}
)
_JOINER = "\u200d"

_DIE = r"d ?(?:\d|%|f(?![a-z])|f[dkt][hl]?\d)"
_EDGE_ALONE = r"(?:adv|advantage|disadvantage)(?= ?[-+] ?\d| ?$)"
_LABEL = r"\[[^\[\]]*\]"
FUNCTION = r"(?:min|max|floor|ceil|round)(?= ?\()"
_FIGURES = rf"[-+*/×÷). \d]|(?<=\d) ?{_LABEL}|{FUNCTION}"
_START = (
    r"(?:\d+ ?[x×#] ?)?(?:(?:adv|dis)[a-z]* )?"
    rf"(?:{_FIGURES})*(?:[({{](?:{_FIGURES}|[({{}},])*)?{_DIE}|{_EDGE_ALONE}"
)
# Another bot's command, then a label: (Attack), [Attack], or with a number to come, Attack:
_HEADING = (
    rf"(?:[/!]r(?:oll)? )?(?:(?!{_START})"
    r"(?:\(([^()]+)\) |\[([^\[\]]+)\] ?|([^\W\d][\w '’-]{0,39}): (?=.*\d)))?"
)
_HEADED = re.compile(_HEADING, re.IGNORECASE)
_STARTS_A_ROLL = re.compile(_START, re.IGNORECASE)
_SEMICOLON = re.compile(rf" ?; ?(?={_START})", re.IGNORECASE)
_BETWEEN_ROLLS = re.compile(r" ?[,&;] ?")
_BRACKETED = re.compile(rf"{_LABEL}|\([^()]*\)|\{{[^{{}}]*\}}")
_ONLY_A_COUNT = re.compile(r"(?:^|[,&;:)\]]|[/!]r(?:oll)?) ?\d+ ?$")
_ARITHMETIC = re.compile(r"[-+( ]*\d+[) ]*[-+*/×÷][-+*/×÷(). \d]*\d[) ]*")
_NO_LABEL = re.compile(
    r"[-+*/×÷ ]+\d[-+*/×÷d \d]*|\d*d\d[-+*/×÷d \d]*|(?:dis)?adv(?:antage)?|dis|vs\.? ?\d+",
    re.IGNORECASE,
)
LABEL = re.compile(_LABEL)
# In prose. It may hold labels, but a third pair of brackets around it is only prose.
INLINE_ROLL = re.compile(rf"\[\[(?!{_LABEL}\]\])((?:[^\[\]]|{_LABEL})*)\]\]")

_RULE_WORDS = r"(?:dis)?adv(?:antage)?|dis|re-?roll\w*|explod\w*|highest|lowest|plus|minus|twice"
_BEFORE_A_NUMBER = (
    r"\w\w?|keep|drop|min|max|mod|modifier|bonus|penalty|add|subtract|less|times|versus|against"
    r"|over|under|above|below|beat|target|difficulty|diff|repeat|and"
)
_LIKE_NOTATION = re.compile(
    "|".join(
        [
            r"^[-*/!%^&|,.\[{]",
            r"[+×÷<>=≥≤;]",
            r"^(?:[b-hj-z]|k[hl]|d[hl]|r[or]|c[sf]|i[er]|s[ad]|vs|dc)(?![\w'’])",
            rf"\b(?:{_RULE_WORDS}|df)\b|\bd%",
            rf"\b(?:{_BEFORE_A_NUMBER}) \d",
            # The only number that is surely a comment is one like that of "Demon 2".
            r"(?<![^\W\d] )(?<!\d)\d|\d[^\W\d]|\d (?:[dx]|times)\b",
        ]
    ),
    re.IGNORECASE,
)


def _is_odd_digit(character: str) -> bool:
    return unicodedata.category(character) == "No"


def tidied(text: str) -> str:
    """As `plain`, except that ² and ½ stay: made into digits, 1d6² would be 1d62."""
    seen = (each for each in text if each == _JOINER or unicodedata.category(each) != "Cf")
    runs = groupby("".join(seen).translate(_LOOKALIKES), _is_odd_digit)
    # The bars keep each run's outer spaces.
    kept = ("".join(run) if odd else plain(f"|{''.join(run)}|")[1:-1] for odd, run in runs)
    return "".join(kept).strip()


def label_in(bracketed: str) -> str:
    """Unless it may have been meant as part of the roll, as in `1d20 [+5]`."""
    if _NO_LABEL.fullmatch(label := bracketed.strip("[] ")):
        raise Refusal(
            f"Brackets there make a label, so {quoted(label)} would not change the dice. "
            "Take them away, or put # before it if it is a comment."
        )
    return label


def heading_apart(text: str) -> tuple[str, str]:
    """Any label that comes before a roll, and the rest."""
    found = _HEADED.match(text)
    return ("".join(found.groups("")), text[found.end() :]) if found else ("", text)


def comment_apart(text: str) -> tuple[str, str]:
    """What comes before the # and after it. The one in `3#d20` starts no comment."""
    for mark in re.finditer("#", text):
        before, after = text[: mark.start()], text[mark.end() :]
        if not (_ONLY_A_COUNT.search(before) and _STARTS_A_ROLL.match(after)):
            return before.strip(), after.strip()
    return text, ""


def _opens_with_dice(text: str) -> bool:
    return bool(_STARTS_A_ROLL.match(heading_apart(text)[1]))


def is_notation(text: str) -> bool:
    """Whether it opens with dice that have sides: `3d6` does; `3d`, `3` and `might+1d6` don't."""
    return _opens_with_dice(tidied(text))


def is_arithmetic(text: str) -> bool:
    return bool(_ARITHMETIC.fullmatch(comment_apart(tidied(text))[0]))


def _each_roll(text: str) -> Iterator[str]:
    outside, found, start = text, 1, 0
    while found:
        outside, found = _BRACKETED.subn(lambda inside: "_" * len(inside[0]), outside)
    for gap in _BETWEEN_ROLLS.finditer(outside):
        if _opens_with_dice(text[gap.end() :]):
            yield text[start : gap.start()]
            start = gap.end()
    yield text[start:]


def rolls_in(text: str) -> Iterator[tuple[str, str, str]]:
    """Each roll of tidied text, between any label before it and whatever follows its #."""
    for piece in _SEMICOLON.split(text):
        rolls, comment = comment_apart(piece)
        every = list(_each_roll(rolls))
        for place, each in enumerate(every, start=1):
            heading, roll = heading_apart(each.strip())
            roll = re.sub(f"^{_EDGE_ALONE}", r"1d20 \g<0>", roll, flags=re.IGNORECASE)
            yield label_in(heading), roll, comment * (place == len(every))


def is_only_words(text: str) -> bool:
    return not (any(map(_is_odd_digit, text)) or _LIKE_NOTATION.search(text))


def bare_comment(roll: str, start: int) -> str:
    """The text from `start` on, unless it may have been meant as part of the roll."""
    text = roll[start:]
    if roll[start - 1] != " " or not is_only_words(text):
        raise Refusal(
            f"I read {quoted(roll[:start])}, but {quoted(text)} looks like more notation, and I "
            "can't follow it. If it is a comment, put # before it. Rolls look like 2d6+3, "
            "4d6k3, 1d20+5 adv, 5d10>=7, 6x 3d6 or 1d20; 2d6."
        )
    return text
