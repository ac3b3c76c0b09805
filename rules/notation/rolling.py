"""Rolls expressions, keeping every die and each step of the arithmetic."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.dice import Dice
from rules.notation.limits import MOST_EXTRA_DICE
from rules.notation.tree import OPERATIONS, Bracketed, Chain, Handful, Negated, Node, Target


class Die(NamedTuple):
    face: int
    fate: Literal["kept", "success", "dropped", "re-rolled"] = "kept"
    exploded: bool = False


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
                counting = (die for die in dice if die.fate in ("kept", "success"))
                return sum(node.score(die.face) for die in counting), [dice]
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

    def _earns_another(self, target: Target | None, face: int) -> bool:
        if not (target and target.met_by(face)):
            return False
        if self.extra_dice >= MOST_EXTRA_DICE:
            self.cut_off = True
            return False
        self.extra_dice += 1
        return True

    def _throw(self, handful: Handful) -> list[Die]:
        dice: list[Die] = []
        owed, is_reroll = handful.count, False
        while owed:
            face = handful.faces[self.dice.roll(handful.sides) - 1]
            may_reroll = handful.rerolls_again or not is_reroll
            if is_reroll := may_reroll and self._earns_another(handful.reroll, face):
                dice.append(Die(face, "re-rolled"))
            else:
                dice.append(Die(face, exploded=self._earns_another(handful.explode, face)))
                owed -= not dice[-1].exploded
        return dice


def _judged(handful: Handful, dice: list[Die]) -> tuple[Die, ...]:
    standing = [index for index, die in enumerate(dice) if die.fate == "kept"]
    kept = len(standing)
    if keep := handful.keep:
        standing.sort(key=lambda index: dice[index].face, reverse=keep.prefers_high)
        kept = keep.kept_of(kept)
    for index in standing[kept:]:
        dice[index] = dice[index]._replace(fate="dropped")
    for index in standing[:kept]:
        if handful.success and handful.success.met_by(dice[index].face):
            dice[index] = dice[index]._replace(fate="success")
    return tuple(dice)
