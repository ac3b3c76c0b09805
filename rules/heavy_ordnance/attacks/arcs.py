"""The arc of a spray on a map (R50). Bearings are in degrees, by character."""

from collections.abc import Mapping
from typing import NamedTuple

DEGREES_PER_DIE = 10
# Bearings come from squares, so any that differ do so by far more than this.
_SLACK = 1e-6


class Arc(NamedTuple):
    start: float
    width: float

    @property
    def degrees(self) -> int:
        return int(self.width + _SLACK)

    def holds(self, bearing: float) -> bool:
        return (bearing - self.start + _SLACK) % 360 <= self.width + 2 * _SLACK

    def widened(self, degrees: int) -> "Arc":
        """Evenly on both sides."""
        more = max(degrees - self.width, 0)
        return Arc(self.start - more / 2, self.width + more)


def best_arc(bearings: Mapping[int, float], dice_to_lose: int) -> Arc:
    """The narrowest of those that take in the most of them. Of two such, the earlier one's."""
    limit = (dice_to_lose + 1) * DEGREES_PER_DIE - _SLACK
    found = []
    for start in bearings.values():
        held = [turn for each in bearings.values() if (turn := (each - start) % 360) < limit]
        found.append((len(held), Arc(start, max(held))))
    return min(found, key=lambda each: (-each[0], each[1].width))[1]
