"""The exact chances of a roll, in a form that every game can give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True)
class Odds:
    # What was understood, as plain text: "John · Agility 3 + Karma 1 vs 12".
    title: str
    # Named outcomes, the one that matters most first: ("Hit", 153/400).
    chances: Sequence[tuple[str, Fraction]]
    # The chance of each result, and what a result counts: "stars".
    spread: Mapping[int, Fraction] = field(default_factory=dict)
    unit: str = ""
    note: str = ""
