"""`min`, `max` and the roundings, each as the group or division that it comes to."""

from collections.abc import Sequence

from rules.notation.tree import ROUNDINGS, Bracketed, Chain, Group, Keep, Node, parts_of
from rules.refusal import Refusal


def _divides(node: Node) -> bool:
    chains = (each for each in parts_of(node) if isinstance(each, Chain))
    return any(sign == "÷" for each in chains for sign, _ in each.steps)


def _rounded(name: str, node: Node) -> Node:
    """Every number here is whole, so only a division has anything to round."""
    while isinstance(node, Bracketed):
        node = node.inside
    if not _divides(node):
        return Bracketed(node)
    if isinstance(node, Chain) and node.steps[-1][0] == "÷":
        *before, (_, divisor) = node.steps
        dividend = Chain(node.first, tuple(before)) if before else node.first
        if not (_divides(dividend) or _divides(divisor)):
            rounded = Chain(dividend, ((ROUNDINGS.get(name, "÷"), divisor),))
            return rounded if name in ROUNDINGS else Bracketed(rounded)
    raise Refusal(f"{name}() rounds one division, which comes last: {name}((1d6+1)/2)+3.")


def applied(name: str, values: Sequence[Node]) -> Node:
    picks = name in ("min", "max")
    if picks != (len(values) > 1):
        example = "two or more values: {}(1d6, 3)" if picks else "one division: {}(1d6/2)"
        raise Refusal(f"{name}() takes {example.format(name)}.")
    return Group(tuple(values), Keep(True, name == "max", 1)) if picks else _rounded(name, *values)
