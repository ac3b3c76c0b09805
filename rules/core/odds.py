"""The exact chances of a roll, in a form that every game can give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, count, groupby, takewhile

MOST_BANDS = 21
# What would round to 0.0%.
_RARE = Fraction(1, 2000)


@dataclass(frozen=True)
class Odds:
    # What was understood, as plain text: "John · Agility 3 + Karma 1 vs 12".
    title: str
    # Named outcomes, the one that matters most first: ("Hit", 153/400).
    # They may be drawn, so they hold the game's own words and no user's.
    chances: Sequence[tuple[str, Fraction]]
    # The chance of each result, and what a result counts: "stars".
    spread: Mapping[int, Fraction] = field(default_factory=dict)
    unit: str = ""
    note: str = ""
    # Whether the highest result in `spread` stands for itself and all above it.
    or_more: bool = False


@dataclass(frozen=True)
class Band:
    """A run of results. An end that is None takes in everything beyond the other."""

    low: int | None
    high: int | None
    chance: Fraction
    # The chance of this band or a higher one.
    at_least: Fraction


def at_least(spread: Mapping[int, Fraction], least: int) -> Fraction:
    return sum((chance for result, chance in spread.items() if result >= least), Fraction(0))


def _tail(chances: Iterable[Fraction]) -> int:
    """How many results at one end are too rare to list one by one."""
    return sum(1 for _ in takewhile(lambda total: total < _RARE, accumulate(chances)))


def _runs(results: list[int], most: int) -> list[list[int]]:
    if len(results) <= most:
        return [[result] for result in results]
    widths = (step * 10**power for power in count() for step in (2, 5, 10))
    width = next(w for w in widths if (results[-1] - 1) // w - (results[0] - 1) // w < most)
    return [list(run) for _, run in groupby(results, lambda result: (result - 1) // width)]


def bands(odds: Odds) -> list[Band]:
    """The whole spread in few enough rows for a phone. Nothing is left out or rounded."""
    results = sorted(result for result, chance in odds.spread.items() if chance)
    chances = [odds.spread[result] for result in results]
    first, last = _tail(chances), len(results) - _tail(reversed(chances))
    below, above = results[:first], results[max(first, last) :]
    middle = _runs(results[first:last], MOST_BANDS - bool(below) - bool(above))
    found, left = [], sum(chances, Fraction(0))
    for run in filter(None, [below, *middle, above]):
        chance = sum((odds.spread[result] for result in run), Fraction(0))
        no_floor = run is below and len(run) > 1
        no_ceiling = (run is above and len(run) > 1) or (odds.or_more and run[-1] == results[-1])
        found.append(
            Band(None if no_floor else run[0], None if no_ceiling else run[-1], chance, left)
        )
        left -= chance
    return found
