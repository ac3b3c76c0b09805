"""The exact spread of an expression, by counting the ways to reach each total."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import comb
from operator import add

from rules.notation.tree import OPERATIONS, Bracketed, Chain, Handful, Keep, Negated, Node
from rules.refusal import Refusal

# How many equally likely ways give each result.
Ways = dict[int, int]

# In steps of about one multiplication. It is counted, not timed, so every machine agrees.
_MOST_WORK = 550_000
_WORK_PER_RESULT = 60


def _faces(handful: Handful) -> Ways:
    if (reroll := handful.reroll) is None:
        return dict.fromkeys(handful.faces, 1)
    if handful.rerolls_again:
        return {face: 1 for face in handful.faces if not reroll.met_by(face)}
    second_tries = sum(map(reroll.met_by, handful.faces))
    return {f: second_tries + handful.sides * (not reroll.met_by(f)) for f in handful.faces}


def _bulk(ways: Ways) -> int:
    """Long numbers are slower to work with."""
    return 1 + sum(ways.values()).bit_length() // 1000


class _Counter:
    def __init__(self) -> None:
        self._work = 0

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise Refusal(
                "I can't work out the odds of that exactly: it has too many outcomes. "
                "Try fewer dice, or fewer sides."
            )

    def ways(self, node: Node) -> Ways:
        match node:
            case Handful():
                return self._handful(node)
            case Bracketed(inside):
                return self.ways(inside)
            case Negated(inside):
                return self._combined({0: 1}, OPERATIONS["−"], self.ways(inside))
            case Chain(first, steps):
                so_far = self.ways(first)
                for sign, part in steps:
                    so_far = self._combined(so_far, OPERATIONS[sign], self.ways(part))
                return so_far
        return {node: 1}

    def _combined(self, left: Ways, operation: Callable[[int, int], int], right: Ways) -> Ways:
        self.spend(len(left) * (len(right) + 2) * _bulk(left) * _bulk(right))
        combined: Ways = defaultdict(int)
        for one, its_ways in left.items():
            for other, other_ways in right.items():
                combined[operation(one, other)] += its_ways * other_ways
        return combined

    def _handful(self, handful: Handful) -> Ways:
        if handful.explode:
            raise Refusal(
                "I can't work out the odds of exploding dice. "
                "I can for sums, keep and drop, re-rolls and counts."
            )
        self.spend(handful.sides * 8)
        if handful.keep:
            return self._kept(handful, handful.keep)
        die: Ways = defaultdict(int)
        for face, ways in _faces(handful).items():
            die[handful.score(face)] += ways
        total = {0: 1}
        for _ in range(handful.count):
            total = self._combined(total, add, die)
        return total

    def _kept(self, handful: Handful, keep: Keep) -> Ways:
        """Deals out the faces from best to worst. The first dice to get one are the kept ones."""
        faces, wanted = _faces(handful), handful.kept
        worse = sum(faces.values())
        step_work = 3 + handful.count * worse.bit_length() // 60
        done: Ways = defaultdict(int)
        # By how many dice have a face so far, and their score.
        begun = {(0, 0): 1}
        for face in sorted(faces, reverse=keep.prefers_high):
            worse -= faces[face]
            score, earlier, begun = handful.score(face), begun, defaultdict(int)
            for (dealt, total), ways in earlier.items():
                left, short = handful.count - dealt, wanted - dealt
                self.spend((short + 1) * step_work)
                enough = (faces[face] + worse) ** left
                for showing in range(short):
                    choices = comb(left, showing) * faces[face] ** showing
                    begun[dealt + showing, total + showing * score] += ways * choices
                    enough -= choices * worse ** (left - showing)
                done[total + short * score] += ways * enough
        return done


def spread_of(node: Node) -> dict[int, Fraction]:
    counter = _Counter()
    ways = counter.ways(node)
    counter.spend(len(ways) * _WORK_PER_RESULT * _bulk(ways) ** 2)
    every = sum(ways.values())
    return {total: Fraction(ways[total], every) for total in sorted(ways) if ways[total]}
