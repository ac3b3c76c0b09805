"""Finds arithmetic that could go wrong, before any die is rolled."""

from rules.notation.limits import LARGEST_TOTAL, MOST_EXTRA_DICE
from rules.notation.tree import OPERATIONS, Bracketed, Chain, Handful, Negated, Node
from rules.refusal import Refusal

# No result is below the first or above the second.
Range = tuple[int, int]


def _of_handful(handful: Handful) -> Range:
    most = handful.count + MOST_EXTRA_DICE * bool(handful.explode)
    most = handful.keep.kept_of(most) if handful.keep else most
    low, high = (0, 1) if handful.success else (handful.faces[0], handful.faces[-1])
    return min(low * handful.kept, low * most), high * most


def _of_step(left: Range, sign: str, right: Range) -> Range:
    if sign == "÷" and right[0] <= 0 <= right[1]:
        raise Refusal("That could divide by zero. Divide by something that can't come to 0.")
    corners = [OPERATIONS[sign](one, other) for one in left for other in right]
    if max(map(abs, corners)) > LARGEST_TOTAL:
        raise Refusal(f"Totals go up to {LARGEST_TOTAL:,}, and that could pass it.")
    return min(corners), max(corners)


def check_range(node: Node) -> Range:
    match node:
        case Handful():
            return _of_handful(node)
        case Bracketed(inside):
            return check_range(inside)
        case Negated(inside):
            low, high = check_range(inside)
            return -high, -low
        case Chain(first, steps):
            so_far = check_range(first)
            for sign, part in steps:
                so_far = _of_step(so_far, sign, check_range(part))
            return so_far
    return node, node
