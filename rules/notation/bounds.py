"""Finds arithmetic that could go wrong, before any die is rolled."""

from rules.notation.limits import LARGEST_TOTAL, MOST_EXTRA_DICE
from rules.notation.tree import OPERATIONS, Bracketed, Chain, Group, Handful, Negated, Node
from rules.refusal import Refusal

# No result is below the first or above the second.
Range = tuple[int, int]


def _of_die(handful: Handful) -> Range:
    if handful.success:
        return -bool(handful.failure), 1
    low, high = handful.faces[0], handful.faces[-1]
    throws = 1 + MOST_EXTRA_DICE * (handful.explosion == "compound")
    return handful.limited(min(low, low * throws)), handful.limited(high * throws)


def _of_handful(handful: Handful) -> Range:
    more = handful.count if handful.explosion == "once" else MOST_EXTRA_DICE
    most = handful.count + more * handful.grows
    most = handful.keep.kept_of(most) if handful.keep else most
    low, high = _of_die(handful)
    return min(low * handful.kept, low * most), high * most


def _of_group(group: Group) -> Range:
    ends = zip(*map(check_range, group.members), strict=True)
    low, high = (sum(each[place] for place in group.chosen(each)) for each in ends)
    return _within_limits([low, high])


def _within_limits(totals: list[int]) -> Range:
    if max(map(abs, totals)) > LARGEST_TOTAL:
        raise Refusal(f"Totals go up to {LARGEST_TOTAL:,}, and that could pass it.")
    return min(totals), max(totals)


def _of_step(left: Range, sign: str, right: Range) -> Range:
    if "÷" in sign and right[0] <= 0 <= right[1]:
        raise Refusal("That could divide by zero. Divide by something that can't come to 0.")
    return _within_limits([OPERATIONS[sign](one, other) for one in left for other in right])


def check_range(node: Node) -> Range:
    match node:
        case Handful():
            return _of_handful(node)
        case Group():
            return _of_group(node)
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
