"""Turns typed notation into expressions, or refuses it. No die is rolled here."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from rules.notation import habits, typed
from rules.notation.bounds import check_range
from rules.notation.functions import applied
from rules.notation.handfuls import (
    read_handful,
    read_keep,
    read_number,
    read_so_many,
    read_target,
    too_many_dice,
    with_rules,
)
from rules.notation.limits import DEEPEST_BRACKETS, MOST_DICE, MOST_ROLLS
from rules.notation.spelling import spelled
from rules.notation.tree import (
    Bracketed,
    Chain,
    Expression,
    Group,
    Handful,
    Keep,
    Negated,
    Node,
    swapped,
)
from rules.refusal import Refusal
from rules.text import quoted, short_text

_SIGNS = {"PLUS": "+", "MINUS": "−", "TIMES": "×", "OVER": "÷"}
_DEPTHS = {"(": 1, "{": 1, ")": -1, "}": -1}
_SPACED_BANG = re.compile(r" ! ?(?=[^\W\d]{2,}(?!\w))")


@cache
def _parser() -> Lark:
    return Lark.open_from_package(
        "rules.notation", "grammar.lark", start="roll", parser="lalr", maybe_placeholders=False
    )


def _parsed(text: str) -> Tree[Token]:
    depths = accumulate(_DEPTHS.get(each, 0) for each in typed.LABEL.sub("", text))
    if max(depths, default=0) > DEEPEST_BRACKETS:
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


def _counting(node: Node, comparison: Token, failure: Token | None) -> Handful | None:
    """None if the comparison can't be a count of these dice."""
    if not isinstance(node, Handful) or node.success or comparison[0].isalpha():
        return None
    counting = replace(node, success=read_target(comparison))
    return with_rules(counting, spelled(Expression(counting)), [failure] if failure else [])


def _compared(
    expression: Expression, comparison: Token, failure: Token | None, is_pool: bool
) -> Expression:
    """A pool, whose size was worked out, must mean the same when it comes to one die."""
    node, target = expression.node, read_target(comparison)
    like = replace(node, count=2) if is_pool and isinstance(node, Handful) else None
    may_count = failure or any(isinstance(e, Handful) and e.counts_by(target) for e in (node, like))
    if may_count and (counting := _counting(node, comparison, failure)):
        return replace(expression, node=counting)
    if failure:
        raise Refusal("Failures come off a count of dice of one kind, as in 6d10 t8 f1.")
    if isinstance(node, Group) and node.kept > 1 and not comparison[0].isalpha():
        raise Refusal(
            "I can't count the dice of a group. Count each kind, as in 2d8t5 + 1d6t5, or "
            "compare the total with vs."
        )
    return replace(expression, target=target)


def _bracketed(inside: Node, comparison: Token | None = None, failure: Token | None = None) -> Node:
    if comparison is None:
        return Bracketed(inside)
    if counting := _counting(inside, comparison, failure):
        return counting
    raise Refusal("A total is compared last, outside any brackets: (1d20+5)>=15.")


def _group(parts: list[Any]) -> Group:
    keep = read_keep(parts.pop()) if isinstance(parts[-1], Token) else None
    group = Group(tuple(parts), keep)
    if group.kept < 1 or (keep and keep.count > len(parts)):
        raise Refusal(
            f"That group has {len(parts)} rolls of dice, so it must keep at least one and no "
            "more than that: {1d8, 1d6}k1."
        )
    return group


def _how_many(node: Node) -> int:
    if Expression(node).handfuls:
        raise Refusal("A number of dice can be worked out, as in (1+2)d6, but not rolled.")
    return check_range(node)[0]


def _node(tree: Tree[Token]) -> Node:
    parts: list[Any] = [_node(each) if isinstance(each, Tree) else each for each in tree.children]
    first: Node = parts[0]
    match tree.data:
        case "number":
            return read_number(parts[0])
        case "handful":
            return read_handful(parts[0], parts[1:])
        case "so_many":
            return read_so_many(_how_many(first), parts[1], parts[2:])
        case "function":
            return applied(parts[0].rstrip("( ").lower(), parts[1:])
        case "bracketed":
            return _bracketed(*parts)
        case "group":
            return _group(parts)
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
    if len(edges) > 1 or len(dice) != 1 or dice[0].count != 1 or dice[0].keep or dice[0].explode:
        raise Refusal(
            "Advantage or disadvantage goes once, on a single die: 1d20+5 adv. "
            "For more dice, say what to keep: 3d6k2."
        )
    twice = replace(dice[0], count=2, keep=Keep(True, "dis" not in edges[0].lower(), 1))
    return replace(expression, node=swapped(expression.node, dice[0], twice))


def _labels(tree: Tree[Token], expression: Expression) -> str:
    """Where there is any doubt, each says which term it is of."""
    found = [
        (token.start_pos, label, branch)
        for branch in tree.iter_subtrees()
        for token in branch.children
        if isinstance(token, Token) and token.type == "LABEL" and (label := typed.label_in(token))
    ]
    in_doubt = len(found) > 1 or len(expression.handfuls) > 1

    def told(label: str, branch: Tree[Token]) -> str:
        is_of_a_term = in_doubt and branch is not tree
        return f"{label}: {spelled(Expression(_node(branch)))}" if is_of_a_term else label

    return ", ".join(told(*each[1:]) for each in sorted(found, key=lambda each: each[0] or 0))


def _expression(heading: str, text: str, comment: str, needs_dice: bool = True) -> Expression:
    # With no group to close, a brace opens a comment as any other stray mark does.
    tree = _parsed(text if "{" in text else re.sub(r"(?<= )}", "~", text))
    tokens = {each.type: each for each in tree.children if isinstance(each, Token)}
    if bare := tokens.get("COMMENT"):
        comment = f"{typed.bare_comment(text, bare.start_pos or 0)} {comment}".strip()
    body = next(each for each in tree.children if isinstance(each, Tree))
    repeats = int(tokens.get("REPEAT", "1").rstrip("xX×# "))
    expression = Expression(_node(body), repeats=repeats)
    if not (repeats and (expression.handfuls or typed.is_arithmetic(text) or not needs_dice)):
        raise Refusal(f"{quoted(text)} rolls no dice. Try 2d6+3, or 3x 2d6+3 to repeat it.")
    leaves = list(tree.scan_values(lambda leaf: isinstance(leaf, Token)))
    if edges := [each for each in leaves if each.type == "EDGE"]:
        expression = _with_edge(expression, edges)
    if "TARGET" in tokens:
        is_pool = body.data == "so_many"
        expression = _compared(expression, tokens["TARGET"], tokens.get("FAILURE"), is_pool)
    comment = " · ".join(filter(None, [heading, _labels(tree, expression), comment]))
    return replace(expression, comment=comment, hint=habits.hint(text, leaves, expression))


def _roll(heading: str, text: str, comment: str) -> Expression:
    """A spaced ! that makes no sense as an explosion starts a comment, as in Dice Maiden."""
    try:
        return _expression(heading, text, comment)
    except Refusal:
        roll, *words = _SPACED_BANG.split(text, maxsplit=1)
        if not words:
            raise
    expression = _expression(heading, roll, f"{words[0]} {comment}".strip())
    return replace(expression, hint=expression.hint or habits.BANG_WAS_A_COMMENT)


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


def read_formula(text: str) -> Expression:
    """One roll or sum, with no words after it."""
    text = short_text(typed.tidied(text), "A formula")
    expression = _expression("", text, "", needs_dice=False)
    if expression.comment or expression.repeats > 1:
        raise Refusal(f"{quoted(text)} must be one sum, with a sign between every two parts.")
    check_dice(expression.dice)
    check_range(expression.node)
    return expression


def read(text: str, difficulty: int | None = None, modifier: int = 0) -> tuple[Expression, ...]:
    """`modifier` is added to each total, and `difficulty` is what each must reach."""
    text = short_text(typed.tidied(text), "A roll")
    expressions = tuple(
        _adjusted(_roll(*each), difficulty, modifier) for each in typed.rolls_in(text)
    )
    if (rolls := sum(each.repeats for each in expressions)) > MOST_ROLLS:
        raise Refusal(f"One command makes {MOST_ROLLS} rolls at most, and that is {rolls:,}.")
    check_dice(sum(each.dice for each in expressions))
    for each in expressions:
        check_range(each.node)
    return expressions
