"""Reads one kind of dice and what is done to them: `4d6r1k3`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lark import Token

from rules.notation.limits import LARGEST_NUMBER, MOST_DICE
from rules.notation.tree import Handful, Keep, Target
from rules.refusal import Refusal
from rules.text import counted, quoted

_SIGNS = {">=": "≥", "<=": "≤", "==": "="}
_FIELDS = {
    "KEEP": "keep",
    "DROP": "keep",
    "EXPLODE": "explode",
    "REROLL": "reroll",
    "COUNT": "success",
}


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


def _with(handful: Handful, token: Token) -> Handful:
    text = _squeezed(token)
    if getattr(handful, _FIELDS[token.type]):
        raise Refusal(
            f"{quoted(token)} is one too many: dice take one keep or drop, one explosion, "
            "one re-roll and one count."
        )
    match token.type:
        case "KEEP":
            return replace(handful, keep=Keep(True, "l" not in text, _number_in(text, 1)))
        case "DROP":
            return replace(handful, keep=Keep(False, "h" in text, _number_in(text, 1)))
        case "EXPLODE":
            return replace(handful, explode=read_target(text, "≥", handful.faces[-1]))
        case "REROLL":
            return replace(handful, reroll=read_target(text, "≤"), rerolls_again="rr" in text)
    return replace(handful, success=read_target(text))


def _check(handful: Handful, typed: str) -> None:
    faces, keep = handful.faces, handful.keep
    for target, verb in ((handful.explode, "explode"), (handful.reroll, "be re-rolled")):
        if target and not target.divides(faces):
            how = "Every face" if target.met_by(faces[0]) else "No face"
            raise Refusal(
                f"{how} of {quoted(typed)} would {verb}. Pick a number that only some faces meet."
            )
    too_many = keep and keep.count > handful.count and not handful.explode
    if too_many or handful.kept < 1:
        raise Refusal(
            f"{quoted(typed)} rolls {counted(handful.count, 'die', 'dice')}, so it must keep at "
            "least one and no more than that. To roll other dice too, put + or ; between."
        )


def read_handful(dice: Token, rules: Iterable[Token]) -> Handful:
    handful, typed = _bare(dice), str(dice)
    for token in rules:
        handful, typed = _with(handful, token), typed + token
    _check(handful, typed)
    return handful
