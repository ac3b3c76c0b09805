"""Turns typed notation into expressions, or refuses it. No die is rolled here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from rules.notation import typed
from rules.notation.bounds import check_range
from rules.notation.handfuls import read_handful, read_number, read_target, too_many_dice
from rules.notation.limits import DEEPEST_BRACKETS, MOST_DICE, MOST_ROLLS
from rules.notation.tree import (
    Bracketed,
    Chain,
    Expression,
    Handful,
    Keep,
    Negated,
    Node,
    swapped,
)
from rules.refusal import Refusal
from rules.text import quoted, short_text

_SIGNS = {"PLUS": "+", "MINUS": "−", "TIMES": "×", "OVER": "÷"}


@cache
def _parser() -> Lark:
    return Lark.open_from_package(
        "rules.notation", "grammar.lark", start="roll", parser="lalr", maybe_placeholders=False
    )


def _parsed(text: str) -> Tree[Token]:
    if max(accumulate({"(": 1, ")": -1}.get(c, 0) for c in text), default=0) > DEEPEST_BRACKETS:
        raise Refusal(f"Brackets go {DEEPEST_BRACKETS} deep at most.")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        trouble = (
            "it stops short" if at_end else f"I'm lost at {quoted(text[error.pos_in_stream :])}"
        )
        raise Refusal(
            f"I can't read {quoted(text)} as dice: {trouble}. Notation holds only dice, whole "
            "numbers, + - * / and paired brackets, as in (2d6+3)*2."
        ) from None


def _compared(expression: Expression, comparison: Token) -> Expression:
    node, target = expression.node, read_target(comparison)
    is_a_sign = not comparison[0].isalpha()
    if is_a_sign and isinstance(node, Handful) and not node.success and node.counts_by(target):
        return replace(expression, node=replace(node, success=target))
    return replace(expression, target=target)


def _bracketed(inside: Node, comparison: Token | None = None) -> Node:
    if comparison is None:
        return Bracketed(inside)
    if not isinstance(inside, Handful) or inside.success or comparison[0].isalpha():
        raise Refusal("A total is compared last, outside any brackets: (1d20+5)>=15.")
    return replace(inside, success=read_target(comparison))


def _node(tree: Tree[Token]) -> Node:
    parts: list[Any] = [_node(each) if isinstance(each, Tree) else each for each in tree.children]
    first: Node = parts[0]
    match tree.data:
        case "number":
            return read_number(parts[0])
        case "handful":
            return read_handful(parts[0], parts[1:])
        case "bracketed":
            return _bracketed(*parts)
        case "negated" | "positive":
            return Negated(parts[1]) if tree.data == "negated" else parts[1]
        case "edged":
            return first
    signs = (_SIGNS[sign.type] for sign in parts[1::2])
    return Chain(first, tuple(zip(signs, parts[2::2], strict=True)))


def _with_edge(expression: Expression, edges: Sequence[Token]) -> Expression:
    """Advantage rolls the d20, or the only die, twice."""
    every = expression.handfuls
    dice = [each for each in every if each.sides == 20] or every
    if len(edges) > 1 or len(dice) != 1 or dice[0].count > 1 or dice[0].keep or dice[0].explode:
        raise Refusal(
            "Advantage or disadvantage goes once, on a single die: 1d20+5 adv. "
            "For more dice, say what to keep: 3d6k2."
        )
    twice = replace(dice[0], count=2, keep=Keep(True, "dis" not in edges[0].lower(), 1))
    return replace(expression, node=swapped(expression.node, dice[0], twice))


def _expression(text: str, comment: str) -> Expression:
    tree = _parsed(text)
    tokens = {each.type: each for each in tree.children if isinstance(each, Token)}
    if bare := tokens.get("COMMENT"):
        comment = f"{typed.bare_comment(text, bare.start_pos or 0)} {comment}".strip()
    node = _node(next(each for each in tree.children if isinstance(each, Tree)))
    repeats = int(tokens.get("REPEAT", "1").rstrip("xX× "))
    expression = Expression(node, repeats=repeats, comment=comment)
    if not (expression.handfuls and repeats):
        raise Refusal(f"{quoted(text)} rolls no dice. Try 2d6+3, or 3x 2d6+3 to repeat it.")
    if edges := list(
        tree.scan_values(lambda leaf: isinstance(leaf, Token) and leaf.type == "EDGE")
    ):
        expression = _with_edge(expression, edges)
    return _compared(expression, tokens["TARGET"]) if "TARGET" in tokens else expression


def _adjusted(expression: Expression, difficulty: int | None, modifier: int) -> Expression:
    if modifier and expression.counts_successes:
        raise Refusal(
            "On a count of successes, a modifier could mean dice or successes. Leave it out, "
            "and write 6d10t7 for more dice or 5d10t7+1 for more successes."
        )
    if difficulty is not None:
        if expression.target or expression.counts_successes:
            raise Refusal("That roll has a target already. Leave out difficulty.")
        expression = replace(expression, target=read_target(str(difficulty)))
    if modifier:
        step = ("+" if modifier > 0 else "−", read_number(str(abs(modifier))))
        expression = replace(expression, node=Chain(expression.node, (step,)))
    return expression


def check_dice(dice: int) -> None:
    if dice > MOST_DICE:
        raise too_many_dice(dice)


def read(text: str, difficulty: int | None = None, modifier: int = 0) -> tuple[Expression, ...]:
    """`modifier` is added to each total, and `difficulty` is what each must reach."""
    text = short_text(typed.tidied(text), "A roll")
    expressions = tuple(
        _adjusted(_expression(*each), difficulty, modifier) for each in typed.rolls_in(text)
    )
    if (rolls := sum(each.repeats for each in expressions)) > MOST_ROLLS:
        raise Refusal(f"One command makes {MOST_ROLLS} rolls at most, and that is {rolls:,}.")
    check_dice(sum(each.dice for each in expressions))
    for each in expressions:
        check_range(each.node)
    return expressions
