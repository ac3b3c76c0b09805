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
_START = rf"(?:\d+ ?[x×] ?)?(?:(?:adv|dis)[a-z]* )?[-+*/×÷(). \d]*{_DIE}|{_EDGE_ALONE}"
_STARTS_A_ROLL = re.compile(_START, re.IGNORECASE)
_SEMICOLON = re.compile(rf" ?; ?(?={_START})", re.IGNORECASE)
_COMMA = re.compile(rf" ?[,&] ?(?={_START})", re.IGNORECASE)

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


def is_notation(text: str) -> bool:
    """Whether it opens with dice that have sides: `3d6` does; `3d`, `3` and `might+1d6` don't."""
    return bool(_STARTS_A_ROLL.match(tidied(text)))


def rolls_in(text: str) -> Iterator[tuple[str, str]]:
    """Each roll of tidied text, with whatever follows its #."""
    for piece in _SEMICOLON.split(text):
        rolls, _, comment = piece.partition("#")
        *others, last = (
            re.sub(f"^{_EDGE_ALONE}", r"1d20 \g<0>", each.strip(), flags=re.IGNORECASE)
            for each in _COMMA.split(rolls)
        )
        yield from ((each, "") for each in others)
        yield last, comment.strip()


def bare_comment(roll: str, start: int) -> str:
    """The text from `start` on, unless it may have been meant as part of the roll."""
    text = roll[start:]
    if roll[start - 1] != " " or any(map(_is_odd_digit, text)) or _LIKE_NOTATION.search(text):
        raise Refusal(
            f"I read {quoted(roll[:start])}, but {quoted(text)} looks like more notation, and I "
            "can't follow it. If it is a comment, put # before it. Rolls look like 2d6+3, "
            "4d6k3, 1d20+5 adv, 5d10>=7, 6x 3d6 or 1d20; 2d6."
        )
    return text
