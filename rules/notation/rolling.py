"""Rolls expressions, keeping every die and each step of the arithmetic."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.dice import Dice
from rules.notation.limits import MOST_EXTRA_DICE
from rules.notation.tree import OPERATIONS, Bracketed, Chain, Group, Handful, Negated, Node, Target


class Die(NamedTuple):
    face: int
    # A part is added into a compound die, and that or a replaced die's new value comes after it.
    fate: Literal["kept", "success", "failure", "dropped", "re-rolled", "part", "replaced"] = "kept"
    exploded: bool = False

    @property
    def counts(self) -> bool:
        return self.fate in ("kept", "success", "failure")


# The dice of a handful, or the numbers and signs between handfuls.
Step = tuple[Die, ...] | str


@dataclass
class Roller:
    dice: Dice
    # Explosions and re-rolls so far, and whether one was held back because they ran out.
    extra_dice: int = 0
    cut_off: bool = False

    def roll(self, node: Node) -> tuple[int, list[Step]]:
        """The total, and the working."""
        match node:
            case Handful():
                dice = _judged(node, self._throw(node))
                return sum(node.score(die.face) for die in dice if die.counts), [dice]
            case Group():
                return self._group(node)
            case Bracketed(inside):
                total, working = self.roll(inside)
                return total, ["(", *working, ")"]
            case Negated(inside):
                total, working = self.roll(inside)
                return -total, ["−", *working]
            case Chain(first, steps):
                total, working = self.roll(first)
                for sign, part in steps:
                    value, more = self.roll(part)
                    total = OPERATIONS[sign](total, value)
                    working += [f" {sign} ", *more]
                return total, working
        return node, [str(node)]

    def _group(self, group: Group) -> tuple[int, list[Step]]:
        totals, workings = zip(*map(self.roll, group.members), strict=True)
        chosen = group.chosen(totals)
        working: list[Step] = []
        for place, steps in enumerate(workings):
            working += [", " if place else "{", *(steps if place in chosen else _dropped(steps))]
        return sum(totals[place] for place in chosen), [*working, "}"]

    def _earns_another(self, target: Target | None, face: int) -> bool:
        if not (target and target.met_by(face)):
            return False
        if self.extra_dice >= MOST_EXTRA_DICE:
            self.cut_off = True
            return False
        self.extra_dice += 1
        return True

    def _face(self, handful: Handful, dice: list[Die]) -> int:
        """One that stands. Any that are re-rolled on the way join `dice`."""
        is_reroll = False
        while True:
            face = handful.faces[self.dice.roll(handful.sides) - 1]
            may_reroll = handful.rerolls_again or not is_reroll
            if not (is_reroll := may_reroll and self._earns_another(handful.reroll, face)):
                return face
            dice.append(Die(face, "re-rolled"))

    def _throw(self, handful: Handful) -> list[Die]:
        dice: list[Die] = []
        for _ in range(handful.count):
            faces: list[int] = []
            exploded = True
            while exploded:
                faces.append(face := self._face(handful, dice))
                may_explode = handful.explosion != "once" or len(faces) == 1
                exploded = may_explode and self._earns_another(handful.explode, face)
                if handful.explosion == "compound" and (exploded or faces[1:]):
                    dice.append(Die(face, "part", exploded))
                    dice += [] if exploded else _limited(handful, Die(sum(faces)))
                else:
                    dice += _limited(handful, Die(face, exploded=exploded))
        return dice


def _limited(handful: Handful, die: Die) -> list[Die]:
    value = handful.limited(die.face)
    return [die] if value == die.face else [die._replace(fate="replaced"), Die(value)]


def _dropped(working: list[Step]) -> list[Step]:
    def struck(dice: tuple[Die, ...]) -> Step:
        return tuple(die._replace(fate="dropped") if die.counts else die for die in dice)

    return [*(step if isinstance(step, str) else struck(step) for step in working), " dropped"]


def _judged(handful: Handful, dice: list[Die]) -> tuple[Die, ...]:
    standing = [index for index, die in enumerate(dice) if die.counts]
    faces = [dice[index].face for index in standing]
    kept = set(handful.keep.chosen(faces) if handful.keep else range(len(faces)))
    for place, index in enumerate(standing):
        if place not in kept:
            dice[index] = dice[index]._replace(fate="dropped")
        elif handful.success and (score := handful.score(faces[place])):
            dice[index] = dice[index]._replace(fate="success" if score > 0 else "failure")
    return tuple(dice)
