"""How a set of dice compares with what fair dice would give."""

from dataclasses import dataclass
from math import sqrt


@dataclass
class Tally:
    sides: int
    count: int = 0
    total: int = 0

    def add(self, face: int) -> None:
        self.count, self.total = self.count + 1, self.total + face

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def expected(self) -> float:
        return (self.sides + 1) / 2

    @property
    def usual_range(self) -> tuple[float, float]:
        """Where the mean of this many fair dice falls about 19 times in 20."""
        margin = 1.96 * sqrt((self.sides**2 - 1) / 12 / self.count)
        return max(self.expected - margin, 1), min(self.expected + margin, self.sides)
