"""Bands of results, such as 6 or less, 7 to 9, and 10 or more."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rules.freeform.definition import LABEL_LENGTH, MOST_BANDS, Band
from rules.refusal import Refusal
from rules.text import one_line, plain, quoted, short_text

_N = r"(-?\d{1,5})"
# Each way of writing a range, with its ends.
_RANGES: tuple[tuple[str, Callable[..., tuple[float, float]]], ...] = (
    (rf"{_N} ?(?:-|to|\.\.|/|or) ?{_N}", lambda low, high: (low, high)),
    (rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|over|above|up|better))", lambda n: (n, inf)),
    (rf"{_N} ?(?:-|(?:or|and) (?:less|lower|under|below|fewer))", lambda n: (-inf, n)),
    (rf"(?:>=|≥|at least) ?{_N}", lambda n: (n, inf)),
    (rf"(?:<=|≤|up to|at most) ?{_N}", lambda n: (-inf, n)),
    (rf"(?:>|over|above) ?{_N}", lambda n: (n + 1, inf)),
    (rf"(?:<|under|below) ?{_N}", lambda n: (-inf, n - 1)),
    (_N, lambda n: (n, n)),
)
# A first band that starts above this, as `3-8` does not, has left the misses out.
_LOWEST_TOTAL = 4
_EXAMPLE = "Write each on a line, like 6 or less: Trouble, 7 to 9: At a cost, 10 or more: Yes."


class _Run(NamedTuple):
    low: float
    high: float
    typed: str
    label: str


def _run(typed: str, label: str) -> _Run:
    for pattern, ends in _RANGES:
        if found := re.fullmatch(f"(?:on an? )?{pattern}", plain(typed).lower()):
            low, high = ends(*map(int, found.groups()))
            if low <= high and (label := short_text(label, "A band's name", LABEL_LENGTH)):
                return _Run(low, high, typed, label)
    raise Refusal(f"I can't read {quoted(typed)} as a range with a name. {_EXAMPLE}")


def _least(before: _Run, run: _Run) -> int:
    """`10+` may be followed by `12+`, and `6 or less` by `9 or less`."""
    least = before.high + 1 if run.low == -inf else run.low
    pair = f"{quoted(before.typed)} and {quoted(run.typed)}"
    if least <= before.low or least > run.high or least <= before.high < inf:
        raise Refusal(f"The bands {pair} overlap. Give each total one band.")
    if least > before.high + 1:
        raise Refusal(f"No band has {before.high + 1:.0f}, which is between {pair}.")
    return int(least)


def read_bands(pairs: Iterable[tuple[str, str]]) -> tuple[Band, ...]:
    """In any order. The lowest and the highest take in all beyond them."""
    if not (runs := sorted(_run(*each) for each in pairs)):
        return ()
    if not 1 < len(runs) <= MOST_BANDS:
        raise Refusal(f"A roll has 2 to {MOST_BANDS} bands, or none. {_EXAMPLE}")
    if runs[0].low > _LOWEST_TOTAL:
        raise Refusal(f"No band has {runs[0].low - 1:.0f} or less. {_EXAMPLE}")
    rest = (Band(least=_least(before, run), label=run.label) for before, run in pairwise(runs))
    return (Band(least=None, label=runs[0].label), *rest)


def typed_bands(text: str) -> tuple[Band, ...]:
    rows = filter(None, map(one_line, text.splitlines()))
    parted = (re.fullmatch(r"(?:[*•] |- )?(.[^:,]*)[:,]?(.*)", row) for row in rows)
    pairs = [(found[1].strip(), found[2]) for found in parted if found]
    if run_on := next((row for _, row in pairs if re.search(r"\d[-+]?(?: or \w+)?:", row)), None):
        raise Refusal(f"{quoted(run_on)} has another band in it. {_EXAMPLE}")
    return read_bands(pairs)


def band_of(total: int, bands: Sequence[Band]) -> Band:
    return next((e for e in bands[:0:-1] if e.least is None or total >= e.least), bands[0])


def ranges(bands: Sequence[Band]) -> Iterator[tuple[str, Band]]:
    """In the words that `read_bands` reads."""
    for place, band in enumerate(bands, start=1):
        high = (bands[place].least or 0) - 1 if bands[place:] else None
        if band.least is None or high is None:
            yield (f"{band.least} or more" if high is None else f"{high} or less"), band
        else:
            yield f"{band.least}" + f" to {high}" * (high > band.least), band
