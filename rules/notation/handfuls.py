"""Reads one kind of dice and what is done to them: `4d6r1k3`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lark import Token

from rules.notation.limits import LARGEST_NUMBER, MOST_DICE
from rules.notation.tree import Explosion, Handful, Keep, Target
from rules.refusal import Refusal
from rules.text import counted, quoted

_SIGNS = {">=": "≥", "<=": "≤", "==": "="}
_FIELDS = {
    "KEEP": "keep",
    "DROP": "keep",
    "EXPLODE": "explode",
    "REROLL": "reroll",
    "LEAST": "least",
    "MOST": "most",
    "COUNT": "success",
    "FAILURE": "failure",
}
_EXPLOSIONS: dict[str, Explosion] = {"!!": "compound", "eo": "once"}


def _squeezed(token: str) -> str:
    return token.lower().replace(" ", "")


def read_number(text: str) -> int:
    if abs(number := int(text)) > LARGEST_NUMBER:
        raise Refusal(f"Numbers and dice go up to {LARGEST_NUMBER:,}, so {quoted(text)} won't do.")
    return number


def _number_in(text: str, default: int) -> int:
    found = re.search(r"-?\d+", text)
    return read_number(found[0]) if found else default


def read_target(token: str, usual_sign: str = "≥", usual_number: int = 0) -> Target:
    text = _squeezed(token)
    sign = re.search(r"[<>=≥≤]+", text)
    return Target(
        _SIGNS.get(sign[0], sign[0]) if sign else usual_sign, _number_in(text, usual_number)
    )


def _bare(token: str) -> Handful:
    count, sides = _squeezed(token).split("d")
    if int(count or 1) > MOST_DICE:
        raise too_many_dice(int(count))
    faces = {"%": 100, "f": 3}.get(sides) or read_number(sides)
    handful = Handful(int(count or 1), faces, fudge=sides == "f")
    if not (handful.count and handful.sides):
        raise Refusal(f"{quoted(token)} has nothing to roll. It needs a die with at least 1 side.")
    return handful


def too_many_dice(dice: int) -> Refusal:
    return Refusal(f"One command rolls {MOST_DICE:,} dice at most, and that is {dice:,}.")


def read_keep(token: Token) -> Keep:
    text = _squeezed(token)
    keeps = token.type == "KEEP"
    return Keep(keeps, "l" not in text if keeps else "h" in text, _number_in(text, 1))


def _with(handful: Handful, token: Token) -> Handful:
    text = _squeezed(token)
    if getattr(handful, _FIELDS[token.type]) is not None:
        raise Refusal(
            f"{quoted(token)} is one too many: dice take one keep or drop, one explosion, "
            "one re-roll, and one of each other rule."
        )
    match token.type:
        case "KEEP" | "DROP":
            return replace(handful, keep=read_keep(token))
        case "EXPLODE":
            target = read_target(text, "≥", handful.faces[-1])
            return replace(handful, explode=target, explosion=_EXPLOSIONS.get(text[:2], "again"))
        case "REROLL":
            again = "r" in text[1:]
            return replace(handful, reroll=read_target(text, "≤"), rerolls_again=again)
        case "LEAST":
            return replace(handful, least=_number_in(text, 0))
        case "MOST":
            return replace(handful, most=_number_in(text, 0))
        case "FAILURE":
            return replace(handful, failure=read_target(text, "≤"))
    return replace(handful, success=read_target(text))


def _check_failures(handful: Handful, typed: str) -> None:
    if (failure := handful.failure) is None:
        return
    if (success := handful.success) is None:
        raise Refusal(f"{quoted(typed)} takes failures off a count of dice. Give one: 6d10 t8 f1.")
    near = (each.number + step for each in (success, failure) for step in (-1, 0, 1))
    values = (each for each in near if each >= handful.faces[0])
    if any(success.met_by(each) and failure.met_by(each) for each in values):
        raise Refusal(f"A die of {quoted(typed)} could both succeed and fail. Try 6d10 t8 f1.")


def _check(handful: Handful, typed: str) -> None:
    _check_failures(handful, typed)
    if handful.least is not None and handful.limited(handful.least) < handful.least:
        raise Refusal(f"{quoted(typed)} gives each die a least value above its most. Swap them.")
    faces, keep = handful.faces, handful.keep
    for target, verb in ((handful.explode, "explode"), (handful.reroll, "be re-rolled")):
        if target and not target.divides(faces):
            how = "Every face" if target.met_by(faces[0]) else "No face"
            raise Refusal(
                f"{how} of {quoted(typed)} would {verb}. Pick a number that only some faces meet."
            )
    too_many = keep and keep.count > handful.count and not handful.grows
    if handful.count and (too_many or handful.kept < 1):
        raise Refusal(
            f"{quoted(typed)} rolls {counted(handful.count, 'die', 'dice')}, so it must keep at "
            "least one and no more than that. To roll other dice too, put + or ; between."
        )


def with_rules(handful: Handful, typed: str, rules: Iterable[Token]) -> Handful:
    for token in rules:
        handful, typed = _with(handful, token), typed + token
    _check(handful, typed)
    return handful


def read_so_many(count: int, die: Token, rules: Iterable[Token]) -> Handful:
    """Where their number was worked out, and so may come to none."""
    if die[0].isdecimal():
        raise Refusal(f"Put a sign between the brackets and {quoted(die)}, or write as in (1+2)d6.")
    if count > MOST_DICE:
        raise too_many_dice(count)
    handful = with_rules(replace(_bare(die), count=max(count, 0)), f"{count}{die}", rules)
    return handful if handful.count else replace(handful, keep=None, explode=None)


def read_handful(dice: Token, rules: Iterable[Token]) -> Handful:
    return with_rules(_bare(dice), str(dice), rules)
