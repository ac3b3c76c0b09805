"""The exact spread of an expression, by counting the ways to reach each total.

Explosions have no end, so they are followed until more would change no digit that is shown. The
chance of any more goes to the longest run, so the chances add up to 1 and each total is possible.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import comb, lcm
from operator import add

from rules.notation.bounds import check_range
from rules.notation.tree import (
    OPERATIONS,
    Bracketed,
    Chain,
    Expression,
    Group,
    Handful,
    Keep,
    Negated,
    Node,
    Target,
)
from rules.refusal import Refusal

# How many equally likely ways give each result.
Ways = dict[int, int]

# In steps of about one multiplication. It is counted, not timed, so every machine agrees.
_MOST_WORK = 550_000
_WORK_PER_RESULT = 60
_WORK_PER_FRACTION = 100
# What a handful's unfollowed explosions may add to the average, and so to any chance.
_NEGLIGIBLE = Fraction(1, 10**9)
# Well short of the number at which a real roll is cut off.
_MOST_EXPLOSIONS = 250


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


def _too_much() -> Refusal:
    return Refusal(
        "I can't work out the odds of that exactly: it has too many outcomes. "
        "Try fewer dice, or fewer sides."
    )


def _mapped(ways: Ways, change: Callable[[int], int]) -> Ways:
    changed: Ways = defaultdict(int)
    for result, its_ways in ways.items():
        changed[change(result)] += its_ways
    return changed


def _parted(faces: Ways, target: Target) -> tuple[Ways, Ways]:
    """The faces that explode, and those that stop."""
    exploding = {face: ways for face, ways in faces.items() if target.met_by(face)}
    return exploding, {face: ways for face, ways in faces.items() if face not in exploding}


def _share(some: Ways, every: Ways) -> Fraction:
    return Fraction(sum(some.values()), sum(every.values()))


class _Counter:
    def __init__(self, negligible: Fraction) -> None:
        self._work, self._negligible = 0, negligible

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise _too_much()

    def ways(self, node: Node) -> Ways:
        match node:
            case Handful():
                return self._handful(node)
            case Group():
                return self._group(node)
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

    def _mixed(self, cases: Iterable[tuple[Fraction, Ways]]) -> Ways:
        """One of these happens, each with its chance."""
        shares = [(chance / sum(ways.values()), ways) for chance, ways in cases if chance]
        every = lcm(*(share.denominator for share, _ in shares))
        mixed: Ways = defaultdict(int)
        for share, ways in shares:
            self.spend(_WORK_PER_FRACTION + len(ways) * (1 + every.bit_length() // 1000))
            scale = int(share * every)
            for result, its_ways in ways.items():
                mixed[result] += its_ways * scale
        return mixed

    def _group(self, group: Group) -> Ways:
        """Carries along the totals that are the best so far."""
        prefers_high = not group.keep or group.keep.prefers_high
        best: dict[tuple[int, ...], int] = {(): 1}
        for member in group.members:
            totals, earlier, best = self.ways(member), best, defaultdict(int)
            bulk = _bulk(totals) * _bulk({0: sum(earlier.values())})
            self.spend(len(earlier) * len(totals) * (4 + group.kept) * bulk)
            for held, ways in earlier.items():
                for total, its_ways in totals.items():
                    ranked = sorted((*held, total), reverse=prefers_high)
                    best[tuple(ranked[: group.kept])] += ways * its_ways
        added: Ways = defaultdict(int)
        for held, ways in best.items():
            added[sum(held)] += ways
        return added

    def _handful(self, handful: Handful) -> Ways:
        self.spend(handful.sides * 8)
        faces = _faces(handful)
        if not (target := handful.explode):
            return self._dice(handful, faces, handful.count, handful.kept)
        self.spend(handful.sides * 8)
        if handful.explosion == "once":
            return self._exploding_once(handful, faces, target)
        only_added = replace(handful, least=None, most=None, keep=None, success=None) == handful
        if handful.grows or only_added:
            return self._exploding(handful, faces, target)
        die = self._exploding(Handful(1, handful.sides), faces, target, among=handful.count)
        return self._dice(handful, die, handful.count, handful.kept)

    def _dice(self, handful: Handful, faces: Ways, count: int, kept: int) -> Ways:
        """So many dice with these faces, none of which explodes."""
        faces = _mapped(faces, handful.limited)
        if handful.keep and 0 < kept < count:
            return self._kept(handful, handful.keep, faces, count, kept)
        return self._added(_mapped(faces, handful.score), kept)

    def _added(self, die: Ways, count: int) -> Ways:
        total = {0: 1}
        for _ in range(count):
            total = self._combined(total, add, die)
        return total

    def _exploding_once(self, handful: Handful, faces: Ways, target: Target) -> Ways:
        if handful.keep:
            raise Refusal("I can't work out the odds of dice that explode once and are then kept.")
        exploding, stopping = _parted(faces, target)
        first, alone, second = (self._dice(handful, e, 1, 1) for e in (exploding, stopping, faces))
        chance = _share(exploding, faces)
        die = self._mixed([(1 - chance, alone), (chance, self._combined(first, add, second))])
        return self._added(die, handful.count)

    def _explosions(self, dice: int, chance: Fraction, among: int) -> Iterator[Fraction]:
        """The chance of none in all, then of one, and so on. The last takes in any more."""
        left, exactly = Fraction(1), (1 - chance) ** dice
        for count in range(_MOST_EXPLOSIONS):
            self.spend(_WORK_PER_FRACTION * (1 + exactly.denominator.bit_length() // 500))
            if (left - exactly) * among <= self._negligible:
                yield left
                return
            yield exactly
            left, exactly = left - exactly, exactly * chance * (dice + count) / (count + 1)
        raise _too_much()

    def _exploding(self, handful: Handful, faces: Ways, target: Target, among: int = 1) -> Ways:
        """Each die asked for ends in a face that stops, after any number that explode."""
        exploding, stopping = _parted(faces, target)
        chances = list(self._explosions(handful.count, _share(exploding, faces), among))
        if keep := handful.keep:
            totals = self._kept_of_both(handful, keep, exploding, stopping)
            return self._mixed(zip(chances, totals, strict=False))
        die, extras = self._dice(handful, exploding, 1, 1), [{0: 1}]
        while len(extras) < len(chances):
            extras.append(self._combined(extras[-1], add, die))
        extra = self._mixed(zip(chances, extras, strict=True))
        stopped = self._dice(handful, stopping, handful.count, handful.count)
        return self._combined(extra, add, stopped)

    def _kept_of_both(
        self, handful: Handful, keep: Keep, exploding: Ways, stopping: Ways
    ) -> Iterator[Ways]:
        """With no explosion, then one, and so on. One kind of face is kept before the other."""
        are_high = all(face > max(stopping) for face in sorted(exploding)[:1])
        if not (are_high or max(exploding) < min(stopping)):
            raise Refusal(
                "I can't work out the odds of keeping dice that explode on a middle face."
            )
        stopped: dict[int, Ways] = {}
        for extra in range(_MOST_EXPLOSIONS):
            kept = keep.kept_of(handful.count + extra)
            first_come = max(kept - extra, 0) if are_high == keep.prefers_high else kept
            if (stops := min(first_come, handful.count)) not in stopped:
                stopped[stops] = self._dice(handful, stopping, handful.count, stops)
            self.spend(len(exploding) * 4)
            exploded = self._dice(handful, exploding, extra, kept - stops)
            yield self._combined(stopped[stops], add, exploded)

    def _kept(self, handful: Handful, keep: Keep, faces: Ways, count: int, wanted: int) -> Ways:
        """Deals out the faces from best to worst. The first dice to get one are the kept ones."""
        worse = sum(faces.values())
        step_work = 3 + count * worse.bit_length() // 60
        done: Ways = defaultdict(int)
        # By how many dice have a face so far, and their score.
        begun = {(0, 0): 1}
        for face in sorted(faces, reverse=keep.prefers_high):
            worse -= faces[face]
            score, earlier, begun = handful.score(face), begun, defaultdict(int)
            for (dealt, total), ways in earlier.items():
                left, short = count - dealt, wanted - dealt
                self.spend((short + 1) * step_work)
                enough = (faces[face] + worse) ** left
                for showing in range(short):
                    choices = comb(left, showing) * faces[face] ** showing
                    begun[dealt + showing, total + showing * score] += ways * choices
                    enough -= choices * worse ** (left - showing)
                done[total + short * score] += ways * enough
        return done


def spread_of(node: Node) -> dict[int, Fraction]:
    counter = _Counter(_NEGLIGIBLE / max(1, *map(abs, check_range(node))))
    ways = counter.ways(node)
    counter.spend(len(ways) * _WORK_PER_RESULT * _bulk(ways) ** 2)
    every = sum(ways.values())
    return {total: Fraction(ways[total], every) for total in sorted(ways) if ways[total]}


def _is_endless(expression: Expression) -> bool:
    return any(each.explode and each.explosion != "once" for each in expression.handfuls)


def chance_to_meet(target: Target, expression: Expression, spread: dict[int, Fraction]) -> Fraction:
    """It is not 0 or 1 if a longer run of explosions than those followed could change that."""
    chance = sum((each for total, each in spread.items() if target.met_by(total)), Fraction(0))
    if chance in (0, 1) and _is_endless(expression):
        low, high = check_range(expression.node)
        beyond = (range(low, min(spread)), range(max(spread) + 1, high + 1))
        totals = (t for run in beyond if run for t in (run[0], run[-1], target.number) if t in run)
        if any(target.met_by(total) != chance for total in totals):
            return abs(chance - _NEGLIGIBLE)
    return chance


def average_of(expression: Expression, spread: dict[int, Fraction]) -> Fraction:
    """To two places. Unfollowed explosions must not leave 16.875 just short of a half."""
    average = sum((total * chance for total, chance in spread.items()), Fraction(0))
    return round(round(average, 7) if _is_endless(expression) else average, 2)
