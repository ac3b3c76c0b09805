"""Writes an expression out as it was understood. Dice bots differ, so each rule is named too."""

from collections.abc import Iterator

from rules.notation.tree import Bracketed, Chain, Expression, Handful, Negated, Node, Target

_BEYOND = {"≥": "{} or more", "≤": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}


def _figure(number: int) -> str:
    return str(number).replace("-", "−")


def _short(target: Target, usual_sign: str) -> str:
    return target.sign.replace(usual_sign, "") + _figure(target.number)


def _handful(dice: Handful) -> str:
    text = f"{dice.count}d{'F' if dice.fudge else dice.sides}"
    if dice.reroll:
        text += "r" * (1 + dice.rerolls_again) + _short(dice.reroll, "≤")
    if dice.explode:
        text += (
            "!" if dice.explode == Target("≥", dice.faces[-1]) else f"e{_short(dice.explode, '≥')}"
        )
    if keep := dice.keep:
        text += f"{'k' if keep.keeps else 'd'}{'h' if keep.highest else 'l'}{keep.count}"
    return text + (dice.success.sign + _figure(dice.success.number) if dice.success else "")


def _node(node: Node) -> str:
    match node:
        case Handful():
            return f"({_handful(node)})" if node.success else _handful(node)
        case Bracketed(inside):
            return f"({_node(inside)})"
        case Negated(inside):
            return f"−{_node(inside)}"
        case Chain(first, steps):
            return " ".join([_node(first), *(f"{sign} {_node(part)}" for sign, part in steps)])
    return str(node)


def spelled(expression: Expression) -> str:
    node, target = expression.node, expression.target
    text = _node(node)
    # Brackets stay only where, without them, a count would read as a total, or a total as a count.
    if isinstance(node, Handful) and node.success:
        text = _handful(node) if node.counts_by(node.success) and not target else text
    elif isinstance(node, Handful) and target and node.counts_by(target):
        text = f"({text})"
    repeats = f"{expression.repeats}x " * (expression.repeats > 1)
    return repeats + text + (f" {target.sign} {_figure(target.number)}" if target else "")


def _faces(target: Target, faces: range) -> str:
    only_itself = (target.sign, target.number) in (("≥", faces[-1]), ("≤", faces[0]))
    return _BEYOND["=" if only_itself else target.sign].format(_figure(target.number))


def _rules(dice: Handful) -> Iterator[str]:
    if dice.reroll:
        how_often = "every time" if dice.rerolls_again else "once"
        yield f"re-roll {_faces(dice.reroll, dice.faces)} {how_often}"
    if dice.explode:
        yield f"explode on {_faces(dice.explode, dice.faces)}"
    if keep := dice.keep:
        end = "highest" if keep.highest else "lowest"
        yield f"{'keep' if keep.keeps else 'drop'} the {end}" + f" {keep.count}" * (keep.count > 1)
    if dice.success:
        yield f"count each die of {_faces(dice.success, dice.faces)}"


def explained(expression: Expression) -> tuple[str, ...]:
    rules = [rule for dice in expression.handfuls for rule in _rules(dice)]
    rules += ["round each division down"] * ("÷" in spelled(expression))
    rules += ["compare the total"] * bool(expression.target)
    return tuple(dict.fromkeys(rules))
