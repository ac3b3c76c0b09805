"""The shortest ways between squares."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from rules.geometry.squares import NEIGHBOURS, Square
from rules.geometry.walls import Walls

# The cost of a step.
STRAIGHT, DIAGONAL = 10, 14
_STEPS = [(1 << n, x, y, DIAGONAL if x and y else STRAIGHT) for n, (x, y) in enumerate(NEIGHBOURS)]


def budget(squares: int) -> int:
    """A way is as long as it rounds to, so a move of one square can be a diagonal."""
    return squares * STRAIGHT + (DIAGONAL - STRAIGHT) * bool(squares)


def cost_of(path: Sequence[Square]) -> int:
    return sum(DIAGONAL if a.x != b.x and a.y != b.y else STRAIGHT for a, b in pairwise(path))


class Search:
    """Gives each square that can be reached, with its cost.

    They come nearest first or, with an `aim`, in the order that finds the way there soonest.
    """

    def __init__(
        self,
        layers: Sequence[Walls],
        size: tuple[int, int],
        start: Square,
        aim: Square | None = None,
        avoiding: Collection[Square] = (),
    ) -> None:
        self._layers = [each for each in layers if each.at]
        self._size, self._start, self._aim, self._avoiding = size, start, aim, avoiding
        self._came_from: dict[tuple[int, int], tuple[int, int]] = {}

    def _least_left(self, x: int, y: int) -> int:
        if self._aim is None:
            return 0
        across, down = abs(x - self._aim.x), abs(y - self._aim.y)
        return STRAIGHT * (across + down) - (2 * STRAIGHT - DIAGONAL) * min(across, down)

    def __iter__(self) -> Iterator[tuple[Square, int]]:
        (width, height), start = self._size, self._start
        best: dict[tuple[int, int], int] = {start: 0}
        # Of two that look as good, the one that is further along goes first.
        waiting = [(0, 0, start.x, start.y)]
        while waiting:
            _, cost, x, y = heappop(waiting)
            if (cost := -cost) > best[x, y]:
                continue
            yield Square(x, y), cost
            barred = 0
            for layer in self._layers:
                barred |= layer.barred_steps(x, y)
            for bit, dx, dy, price in _STEPS:
                to = to_x, to_y = x + dx, y + dy
                if barred & bit or not (0 <= to_x < width and 0 <= to_y < height):
                    continue
                if (total := cost + price) < best.get(to, total + 1) and to not in self._avoiding:
                    best[to], self._came_from[to] = total, (x, y)
                    heappush(waiting, (total + self._least_left(*to), -total, *to))

    def path_to(self, end: Square) -> list[Square]:
        """From the start, to a square that has been given."""
        path = [end]
        while path[-1] != self._start:
            path.append(Square(*self._came_from[path[-1]]))
        return path[::-1]
