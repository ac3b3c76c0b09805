"""Writes an expression out as it was understood. Dice bots differ, so each rule is named too."""

from collections.abc import Iterator

from rules.notation.tree import (
    ROUNDINGS,
    Bracketed,
    Chain,
    Expression,
    Group,
    Handful,
    Keep,
    Negated,
    Node,
    Target,
    parts_of,
)

_BEYOND = {"≥": "{} or more", "≤": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}
_FUNCTIONS = {sign: name for name, sign in ROUNDINGS.items()}
_DIVISIONS = {
    "÷": "round each division down",
    "÷↑": "÷↑ rounds up",
    "÷≈": "÷≈ rounds to the nearest, halves up",
}
_EXPLOSIONS = {
    "again": "explode on {}",
    "once": "explode once on {}",
    "compound": "explode on {}, adding to the same die",
}


def _figure(number: int) -> str:
    return str(number).replace("-", "−")


def _short(target: Target, usual_sign: str) -> str:
    return target.sign.replace(usual_sign, "") + _figure(target.number)


def _explosion(dice: Handful, target: Target) -> str:
    on_top = target == Target("≥", dice.faces[-1])
    if dice.explosion == "compound":
        return "!!" + _short(target, "≥") * (not on_top)
    if dice.explosion == "once":
        return f"eo{_short(target, '≥')}"
    return "!" if on_top else f"e{_short(target, '≥')}"


def _keep(keep: Keep | None) -> str:
    return f"{'k' if keep.keeps else 'd'}{'h' if keep.highest else 'l'}{keep.count}" if keep else ""


def _handful(dice: Handful) -> str:
    text = f"{dice.count}d{'F' if dice.fudge else dice.sides}"
    if dice.reroll:
        text += "r" * (1 + dice.rerolls_again) + _short(dice.reroll, "≤")
    if dice.explode:
        text += _explosion(dice, dice.explode)
    text += f"mi{dice.least}" * (dice.least is not None)
    text += f"ma{dice.most}" * (dice.most is not None) + _keep(dice.keep)
    if dice.success:
        # Touching !!, a comparison would say which faces explode.
        text += " " * text.endswith("!!") + dice.success.sign + _figure(dice.success.number)
    return text + (f"f{_short(dice.failure, '≤')}" if dice.failure else "")


def _node(node: Node) -> str:
    match node:
        case Handful():
            return f"({_handful(node)})" if node.success else _handful(node)
        case Bracketed(inside):
            return f"({_node(inside)})"
        case Negated(inside):
            return f"−{_node(inside)}"
        case Chain(first, ((sign, divisor),)) if sign in _FUNCTIONS:
            return f"{_FUNCTIONS[sign]}({_node(first)} ÷ {_node(divisor)})"
        case Chain(first, steps):
            return " ".join([_node(first), *(f"{sign} {_node(part)}" for sign, part in steps)])
        case Group(members, keep):
            return "{" + ", ".join(map(_node, members)) + "}" + _keep(keep)
    return str(node)


def _looks_like_a_count(node: Node, target: Target) -> bool:
    if isinstance(node, Group):
        return node.kept > 1
    return isinstance(node, Handful) and node.counts_by(target)


def spelled(expression: Expression) -> str:
    node, target = expression.node, expression.target
    text = _node(node)
    # Brackets stay only where, without them, a count would read as a total, or a total as a count.
    if isinstance(node, Handful) and node.success:
        text = _handful(node) if node.counts_by(node.success) and not target else text
    elif target and _looks_like_a_count(node, target):
        text = f"({text})"
    repeats = f"{expression.repeats}x " * (expression.repeats > 1)
    return repeats + text + (f" {target.sign} {_figure(target.number)}" if target else "")


def _faces(target: Target, faces: range) -> str:
    only_itself = (target.sign, target.number) in (("≥", faces[-1]), ("≤", faces[0]))
    return _BEYOND["=" if only_itself else target.sign].format(_figure(target.number))


def _keep_words(keep: Keep) -> str:
    end = "highest" if keep.highest else "lowest"
    return f"{'keep' if keep.keeps else 'drop'} the {end}" + f" {keep.count}" * (keep.count > 1)


def _rules(dice: Handful) -> Iterator[str]:
    if dice.reroll:
        how_often = "every time" if dice.rerolls_again else "once"
        yield f"re-roll {_faces(dice.reroll, dice.faces)} {how_often}"
    if dice.explode:
        yield _EXPLOSIONS[dice.explosion].format(_faces(dice.explode, dice.faces))
    if dice.least is not None:
        yield f"each die is at least {dice.least}"
    if dice.most is not None:
        yield f"each die is at most {dice.most}"
    if dice.keep:
        yield _keep_words(dice.keep)
    # A compound die can pass its top face.
    values = range(dice.faces[0], dice.faces[-1] + 1 + (dice.explosion == "compound"))
    if dice.success:
        yield f"count each die of {_faces(dice.success, values)}"
    if dice.failure:
        yield f"take one off for each die of {_faces(dice.failure, values)}"


def explained(expression: Expression) -> tuple[str, ...]:
    rules = [rule for dice in expression.handfuls for rule in _rules(dice)]
    groups = (each for each in parts_of(expression.node) if isinstance(each, Group))
    rules += [f"{_keep_words(each.keep)} of the group" for each in groups if each.keep]
    chains = (each for each in parts_of(expression.node) if isinstance(each, Chain))
    rules += [_DIVISIONS[sign] for each in chains for sign, _ in each.steps if sign in _DIVISIONS]
    rules += ["compare the total"] * bool(expression.target)
    return tuple(dict.fromkeys(rules))
