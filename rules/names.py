"""Finding a thing by the name somebody typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz

from rules.refusal import Refusal
from rules.text import NAME_LENGTH, listed, plain, quoted, short_text

T = TypeVar("T", covariant=True)

_APOSTROPHES = re.compile("['‘’\u02bc`\u00b4]")
_WORD_BREAKS = re.compile(r'[\s\-_/.,:()"“”]+')
# Accented letters that Unicode does not split into a letter and a mark.
_STRUCK_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
# Latin, Greek and Cyrillic accents, then Hebrew and Arabic vowel points.
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u064b-\u0652]")
_CLOSE_ENOUGH = 60


@dataclass(frozen=True)
class Named(Generic[T]):
    name: str
    value: T
    aliases: Sequence[str] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", plain(_APOSTROPHES.sub("", text)).casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(word for word in _WORD_BREAKS.split(bare.translate(_STRUCK_LETTERS)) if word)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The name without its case, accents, spaces and punctuation."""
    return "".join(words_of(text))


def searchable(text: str) -> str:
    """Without its case and accents. Unlike `fold`, it is quick enough for a whole post."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    return " ".join(_ACCENTS.sub("", letters).translate(_STRUCK_LETTERS).split())


def valid_name(text: str) -> str:
    name = short_text(text, "A name", NAME_LENGTH)
    if not fold(name):
        raise Refusal("A name needs at least one letter or digit.")
    return name


def _abbreviates(typed: str, name: str) -> bool:
    """Whether each typed word starts a word of the name, in order."""
    remaining = iter(words_of(name))
    return fold(name).startswith(fold(typed)) or all(
        any(word.startswith(start) for word in remaining) for start in words_of(typed)
    )


def exact_matches(typed: str, options: Iterable[Named[T]]) -> list[Named[T]]:
    wanted = fold(typed)
    return [option for option in options if wanted in map(fold, option.spellings)]


def matches(typed: str, options: Sequence[Named[T]]) -> list[Named[T]]:
    """The exact matches, or else the partial ones."""
    if not fold(typed):
        return []
    return exact_matches(typed, options) or [
        option for option in options if any(_abbreviates(typed, name) for name in option.spellings)
    ]


def _likeness(typed: str, option: Named[T]) -> float:
    parts = [part for name in option.spellings for part in (fold(name), *words_of(name))]
    return max(fuzz.ratio(fold(typed), part) for part in parts)


def _likest_first(typed: str, options: Iterable[Named[T]]) -> list[Named[T]]:
    return sorted(options, key=lambda option: -_likeness(typed, option))


def suggest(typed: str, options: Sequence[Named[T]]) -> list[Named[T]]:
    """Options worth offering for a half-typed name, best first."""
    if not fold(typed):
        return list(options)
    exact = exact_matches(typed, options)
    # By identity: comparing options would compare their whole sheets, each with each.
    is_exact = set(map(id, exact))
    started = [
        option
        for option in options
        if id(option) not in is_exact and any(_abbreviates(typed, n) for n in option.spellings)
    ]
    if exact or started:
        return exact + _likest_first(typed, started)
    return _likest_first(typed, [o for o in options if _likeness(typed, o) >= _CLOSE_ENOUGH])


def did_you_mean(typed: str, known: Iterable[str | Named[object]]) -> str:
    """To follow a sentence. Nothing, if none is near."""
    near = suggest(typed, [Named(e, e) if isinstance(e, str) else e for e in known])
    return f" Did you mean {quoted(near[0].name)}?" if near else ""


def find(typed: str, options: Sequence[Named[T]], what: str) -> T:
    """The one option meant, or a refusal that names the candidates or the nearest."""
    found = matches(typed, options)
    if len(found) == 1:
        return found[0].value
    if found:
        candidates = listed((option.name for option in found), "or")
        raise Refusal(f"{quoted(typed)} could be {candidates}. Which one?")
    missing = f"There is no {what} called {quoted(typed)}."
    if fold(typed) and (near := suggest(typed, options)):
        raise Refusal(f"{missing} Did you mean {listed((o.name for o in near[:3]), 'or')}?")
    if options:
        ranked = _likest_first(typed, options)
        raise Refusal(f"{missing} Choose from {listed((o.name for o in ranked), 'or')}.")
    raise Refusal(missing)


def find_word(typed: str, words: Iterable[str], what: str) -> str:
    return find(typed, [Named(word, word) for word in words], what)
