"""What a piece of notation means."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
# The signs of the divisions that don't round down, by the function that each is typed as.
ROUNDINGS = {"ceil": "÷↑", "round": "÷≈"}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
    "÷↑": lambda left, right: -(-left // right),
    "÷≈": lambda left, right: (2 * left + right) // (2 * right),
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

    def chosen(self, values: Sequence[int]) -> list[int]:
        """The places of those that are kept."""
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=self.prefers_high)
        return ranked[: self.kept_of(len(values))]


# A die that explodes adds another, which may do so again, or may not, or is part of the same die.
Explosion = Literal["again", "once", "compound"]


@dataclass(frozen=True)
class Handful:
    """Dice of one kind. What is done to them is done in the order of these fields."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Target | None = None
    rerolls_again: bool = False
    explode: Target | None = None
    explosion: Explosion = "again"
    least: int | None = None
    most: int | None = None
    keep: Keep | None = None
    success: Target | None = None
    failure: Target | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        """How many dice count, if none explodes."""
        return self.keep.kept_of(self.count) if self.keep else self.count

    @property
    def grows(self) -> bool:
        """Whether there may be more dice in the end than at the start."""
        return self.explode is not None and self.explosion != "compound"

    def counts_by(self, target: Target) -> bool:
        """Whether a comparison that follows counts these dice. If not, it is of their total."""
        return self.kept > 1 and not self.fudge and target.divides(self.faces)

    def limited(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def score(self, value: int) -> int:
        if self.failure and self.failure.met_by(value):
            return -1
        return int(self.success.met_by(value)) if self.success else value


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


@dataclass(frozen=True)
class Group:
    """Totals of which some may be kept, and those added: `{1d8, 1d6}k1`."""

    members: tuple["Node", ...]
    keep: Keep | None = None

    @property
    def kept(self) -> int:
        return self.keep.kept_of(len(self.members)) if self.keep else len(self.members)

    def chosen(self, totals: Sequence[int]) -> Sequence[int]:
        return self.keep.chosen(totals) if self.keep else range(len(totals))


Node = int | Handful | Bracketed | Negated | Chain | Group


@dataclass(frozen=True)
class Expression:
    """One roll of a command."""

    node: Node
    # What the total is compared with.
    target: Target | None = None
    repeats: int = 1
    comment: str = ""
    # What to say if it may have been meant another way.
    hint: str = field(default="", compare=False)

    @property
    def handfuls(self) -> list[Handful]:
        return [each for each in parts_of(self.node) if isinstance(each, Handful)]

    @property
    def dice(self) -> int:
        return self.repeats * sum(each.count for each in self.handfuls)

    @property
    def counts_successes(self) -> bool:
        return bool(self.handfuls) and all(each.success for each in self.handfuls)


def parts_of(node: Node) -> Iterator[Node]:
    """Everything inside it, from left to right, and then itself."""
    match node:
        case Bracketed(inside) | Negated(inside):
            yield from parts_of(inside)
        case Chain(first, steps):
            for part in (first, *(part for _, part in steps)):
                yield from parts_of(part)
        case Group(members):
            for part in members:
                yield from parts_of(part)
    yield node


def swapped(node: Node, old: Handful, new: Handful) -> Node:
    match node:
        case Bracketed(inside) | Negated(inside):
            return type(node)(swapped(inside, old, new))
        case Chain(first, steps):
            rest = tuple((sign, swapped(part, old, new)) for sign, part in steps)
            return Chain(swapped(first, old, new), rest)
        case Group(members):
            return replace(node, members=tuple(swapped(each, old, new) for each in members))
    return new if node is old else node
