"""What to say of notation that we read one way, and another roller's users mean another way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lark import Token

from rules.notation.handfuls import read_handful
from rules.notation.spelling import spelled
from rules.notation.tree import Expression, Handful
from rules.text import quoted

BANG_WAS_A_COMMENT = "What follows ! was taken as a comment. Starting it with # always works."

_SIGNED_DIE = re.compile(r"(?:\d+ ?[x#] ?)?([-+])(d(?:\d+|%))(?!\w)", re.IGNORECASE)
RULE_WORD = re.compile(
    r"[ai]$|(?:ul|nr|mi|ma|min|max|ra|uo|p[hl]|eo|ea|keep|drop|best|worst|high|low|crit|half|halved"
    r"|double|doubled|sort|sorted|unsort|unique|compound\w*|penetrating|botch|wng)(?![\w'’])",
    re.IGNORECASE,
)
# With more dice than this, a number that one die can show is no target for their total.
_FEW = 3


def _of_signed_die(text: str) -> Iterator[str]:
    if found := _SIGNED_DIE.match(text):
        sign, die = found.groups()
        meant = "advantage" if sign == "+" else "disadvantage"
        # Percentile dice are rolled under.
        edge = "adv" if (sign == "+") != die.endswith("%") else "dis"
        yield f"That is one die. For Dice Maiden's {meant}, type {die} {edge}."


def _of_explosion(rule: str, is_spaced: bool, after: Token | None, faces: range) -> Iterator[str]:
    number = rule[1:].strip()
    if rule == "!" and after and after.type == "COMMENT" and is_spaced:
        yield "Here ! explodes the dice. For a comment, as in Dice Maiden, type # in its place."
    elif rule == "!" and after and after.type == "TARGET" and after[0] in "<>=":
        on = after.replace(" ", "")
        yield f"Only the top face explodes. To explode on {on}, type e{on} in place of !{on}."
    elif re.fullmatch(r"e ?\d*", rule) and is_spaced:
        yield f"Here e explodes again and again. For once, as in Dice Maiden, type eo{number}."
    elif re.fullmatch(r"[e!] ?\d+", rule) and int(number) < faces[-1]:
        yield f"That is {number} or more. For {number} alone, as in Avrae, type e={number}."


def _of_reroll(rule: str, faces: range) -> Iterator[str]:
    if (found := re.fullmatch(r"(r[or])(\d+)", rule)) and int(found[2]) > faces[0]:
        kind, number = found.groups()
        yield f"That is {number} or less. For {number} alone, as in Avrae, type {kind}={number}."
    elif re.match(r"r[<>=]", rule):
        yield f"Here r re-rolls once. For every time, as in rpg-dice-roller, type r{rule}."


def _of_tokens(text: str, tokens: Sequence[Token]) -> Iterator[str]:
    faces = range(0)
    for token, after in zip(tokens, [*tokens[1:], None], strict=True):
        start, rule = token.start_pos or 0, token.lower()
        if token.type == "DICE":
            faces = read_handful(token, ()).faces
            if not start and (sets := re.fullmatch(r"([2-9]|1\d|20) (d\d+)", rule)):
                many, die = sets.groups()
                yield f"That is one roll. For {many}, as in Dice Maiden, type {many}x {die}."
        elif token.type == "EXPLODE":
            touches = after and (after.type == "COMMENT" or after.start_pos == token.end_pos)
            yield from _of_explosion(
                rule, text[start - 1] == " ", after if touches else None, faces
            )
        elif token.type == "REROLL":
            yield from _of_reroll(rule.replace(" ", ""), faces)
        elif token.type == "COMMENT" and (word := RULE_WORD.match(token)):
            yield (
                f"{quoted(word[0])} was taken as a comment, and changes no dice. "
                "Rules look like 4d6k3, 3d6!, 2d6r1 or 8d6/2."
            )


def _of_count(tokens: Sequence[Token], expression: Expression) -> Iterator[str]:
    dice = expression.node
    if not (isinstance(dice, Handful) and dice.success) or dice.failure or expression.target:
        return
    comparison = next((each for each in tokens if each.type == "TARGET"), None)
    is_pool = any(each.type == "DICE" and not each[0].isdecimal() for each in tokens)
    if comparison and dice.kept <= _FEW and not is_pool:
        total = f"({spelled(Expression(replace(dice, success=None)))}){comparison}"
        yield f"That counts dice. To compare their total, as in Avrae, type {total}."


def hint(text: str, tokens: Sequence[Token], expression: Expression) -> str:
    """The one that matters most, of a roll that has been read."""
    hints = [*_of_signed_die(text), *_of_tokens(text, tokens), *_of_count(tokens, expression)]
    # Dice that explode unasked are the worst surprise.
    return min(hints, key=lambda each: "#" not in each, default="")
