"""What a piece of notation means."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


@dataclass(frozen=True)
class Target:
    sign: str
    number: int

    def met_by(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.number)

    def divides(self, faces: range) -> bool:
        """Whether some of the faces meet it and some don't."""
        telling = [faces[0], faces[-1], *[self.number] * (self.number in faces)]
        return len(set(map(self.met_by, telling))) == 2


@dataclass(frozen=True)
class Keep:
    """Keeps, or else drops, so many of the highest or lowest dice."""

    keeps: bool
    highest: bool
    count: int

    @property
    def prefers_high(self) -> bool:
        return self.keeps == self.highest

    def kept_of(self, dice: int) -> int:
        return min(self.count, dice) if self.keeps else dice - self.count


@dataclass(frozen=True)
class Handful:
    """Dice of one kind. They are re-rolled, then explode, then are kept, then counted or added."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Target | None = None
    rerolls_again: bool = False
    explode: Target | None = None
    keep: Keep | None = None
    success: Target | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        """How many dice count, if none explodes."""
        return self.keep.kept_of(self.count) if self.keep else self.count

    def counts_by(self, target: Target) -> bool:
        """Whether a comparison that follows counts these dice. If not, it is of their total."""
        return self.kept > 1 and not self.fudge and target.divides(self.faces)

    def score(self, face: int) -> int:
        return int(self.success.met_by(face)) if self.success else face


@dataclass(frozen=True)
class Bracketed:
    inside: "Node"


@dataclass(frozen=True)
class Negated:
    inside: "Node"


@dataclass(frozen=True)
class Chain:
    """Worked from left to right."""

    first: "Node"
    steps: tuple[tuple[str, "Node"], ...]


Node = int | Handful | Bracketed | Negated | Chain


@dataclass(frozen=True)
class Expression:
    """One roll of a command."""

    node: Node
    # What the total is compared with.
    target: Target | None = None
    repeats: int = 1
    comment: str = ""

    @property
    def handfuls(self) -> list[Handful]:
        return list(_handfuls(self.node))

    @property
    def dice(self) -> int:
        return self.repeats * sum(each.count for each in self.handfuls)

    @property
    def counts_successes(self) -> bool:
        return all(each.success for each in self.handfuls)


def _handfuls(node: Node) -> Iterator[Handful]:
    match node:
        case Handful():
            yield node
        case Bracketed(inside) | Negated(inside):
            yield from _handfuls(inside)
        case Chain(first, steps):
            for part in (first, *(part for _, part in steps)):
                yield from _handfuls(part)


def swapped(node: Node, old: Handful, new: Handful) -> Node:
    match node:
        case Bracketed(inside) | Negated(inside):
            return type(node)(swapped(inside, old, new))
        case Chain(first, steps):
            rest = tuple((sign, swapped(part, old, new)) for sign, part in steps)
            return Chain(swapped(first, old, new), rest)
    return new if node is old else node
