"""Reads a roll that uses a sheet: `2d6+cool`, a named roll, or a field alone for the usual roll."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.rolls.notation import NotationRoll
from rules.freeform.bands import band_of
from rules.freeform.definition import Band, RollRule, by_name, called
from rules.freeform.terms import Filled, Term, name_at, worked_out
from rules.freeform.values import Values
from rules.names import matches
from rules.notation.bounds import check_range
from rules.notation.handfuls import read_number
from rules.notation.reading import check_dice, read
from rules.notation.tree import Chain, Expression, Target, swapped
from rules.notation.typed import FUNCTION, is_notation, tidied
from rules.refusal import Refusal
from rules.text import quoted

# What is added to a named roll, and then any target, advantage or comment.
_BONUS = re.compile(rf"((?:{FUNCTION}|d\d+|[-+*/×÷(),\d ])*)(.*)", re.IGNORECASE)
# One more die, as games of pools write it: `+1d`.
_MORE_DICE = re.compile(r"([-+] ?\d+)d(?![\w%]| \d)", re.IGNORECASE)
_OPENS_WITH_A_NUMBER = re.compile(r"\(?-?\d+\)? ?[-+]")


@dataclass(frozen=True)
class Attempt:
    expressions: tuple[Expression, ...]
    # What was typed, with the terms of any named roll too.
    filled: Filled
    # For the first of them.
    bands: Sequence[Band] = ()
    # A hint, where it may have been meant another way.
    doubt: str = ""

    @property
    def first(self) -> Expression:
        return self.expressions[0]

    def against(self, number: int) -> "Attempt":
        """A number to reach takes the place of the bands."""
        if self.first.target:
            raise Refusal("That roll has a target already, so it can't be given another.")
        compared = (replace(each, target=Target("≥", number)) for each in self.expressions)
        return replace(self, expressions=tuple(compared), bands=())

    def judged(self, roll: NotationRoll) -> NotationRoll:
        if not self.bands:
            return roll
        found = ((each, band_of(each.total, self.bands)) for each in roll.throws)
        throws = (
            each.model_copy(update={"band": band.label, "passed": band is not self.bands[0]})
            for each, band in found
        )
        return roll.model_copy(update={"throws": tuple(throws)})


def noted(expression: Expression, terms: Sequence[Term], title: str = "") -> Expression:
    """With a comment that says where its numbers came from."""
    named = (f"{each.name} {each.value}" for each in dict.fromkeys(terms) if each.name)
    parts = [title, ", ".join(named).replace("-", "−"), expression.comment]
    return replace(expression, comment=" · ".join(filter(None, parts)))


def _helped(expression: Expression, bonus: int) -> Expression:
    """More dice for a pool, a higher number to roll under, or else a higher total."""
    target = expression.target
    if not read_number(str(bonus)):
        return expression
    if expression.counts_successes:
        pool = expression.handfuls[0]
        fewest = pool.keep.count + (not pool.keep.keeps) if pool.keep else 0
        more = replace(pool, count=max(pool.count + bonus, fewest))
        expression = replace(expression, node=swapped(expression.node, pool, more))
    elif target and target.sign in "≤<":
        expression = replace(expression, target=replace(target, number=target.number + bonus))
    else:
        step = ("+" if bonus > 0 else "−", abs(bonus))
        expression = replace(expression, node=Chain(expression.node, (step,)))
    check_range(expression.node)
    return expression


def _named(values: Values, rule: RollRule, added: Filled, extra: int) -> Attempt:
    found = _BONUS.fullmatch(added.text)
    assert found
    typed, rest = re.sub(r"^0 ?\+", "", found[1]).strip(), found[2]
    bonus = worked_out(typed or "0")
    if isinstance(bonus, str) and "?" not in rule.roll:
        raise Refusal(f"Only a number can be added to {rule.name}, and {quoted(typed)} has dice.")
    bonus = bonus + extra if isinstance(bonus, int) else bonus + f"{extra:+}" * bool(extra)
    own = values.filled(rule.roll, extras={"?": bonus})
    # In brackets, a count of successes can be given a target too.
    compares_twice = re.search("[<>=≥≤]", own.text) and re.match("vs|[<>=≥≤]", rest)
    is_count = compares_twice and read(own.text)[0].counts_successes
    first, *others = read(f"({own.text}) {rest}" if is_count else f"{own.text} {rest}")
    first = first if "?" in rule.roll else _helped(first, int(bonus))
    filled = replace(added, terms=own.terms + added.terms)
    return Attempt((first, *others), filled, () if first.target else rule.bands)


def _roll_named(values: Values, text: str, loosely: bool) -> tuple[RollRule | None, str]:
    """The one that the text opens with, and the rest. A field of that name comes first."""
    rules = values.rules
    for name in name_at(text):
        if values.term(name):
            return None, text
        if rule := called(name, rules.rolls):
            return rule, text[len(name) :].strip()
    for name in list(name_at(text)) * loosely:
        found = matches(name, by_name([*rules.fields, *rules.rolls]))
        if len(name) > 2 and len(found) == 1 and isinstance(only := found[0].value, RollRule):
            return only, text[len(name) :].strip()
    return None, text


def _doubt(values: Values, text: str, filled: Filled, has_dice: bool) -> str:
    rules, word = values.rules, [*name_at(filled.comment)][-1:]
    usable = by_name(each for each in rules.fields if each.kind != "text")
    if word and len(word[0]) > 2 and (found := matches(word[0], usable)):
        return f"{found[0].name} was taken as a comment. To add it, put + before it."
    has_own_dice = any(isinstance(each.value, str) for each in filled.terms)
    opens_with_a_field = any(name_at(text)) and _OPENS_WITH_A_NUMBER.match(filled.text)
    if has_dice and opens_with_a_field and not has_own_dice and (usual := rules.usual_roll):
        return f"That rolls only the dice in it. For {usual.name} too, start with {usual.name} +."
    return ""


def attempt_at(
    values: Values,
    typed: str,
    helps: Sequence[Term] = (),
    *,
    effects: Sequence[Term] = (),
    loosely: bool = False,
    target: Values | None = None,
) -> Attempt:
    """`helps` are added to it. So are `effects`, unless its dice are typed, as for damage."""
    rule, text = _roll_named(values, _MORE_DICE.sub(r"\1", tidied(typed)), loosely)
    title = rule.name if rule else ""
    if rule and text[:1] in tuple("*/×÷"):
        # As for a critical hit. What is left has no use for bands.
        text, rule = f"({rule.roll.replace('?', '(0)')}){text}", None
    elif rule:
        is_sum = text[:1].isdecimal() or any(map(values.term, name_at(text)))
        text = f"0+{text}" if is_sum else f"0 {text}"
    filled = values.filled(text, loosely=loosely, target=target)
    has_dice = rule is None and is_notation(filled.text)
    filled.terms += (added := [*helps, *(() if has_dice else effects)])
    extra = sum(int(each.value) for each in added)
    if has_dice:
        attempt = Attempt(tuple(_helped(each, extra) for each in read(filled.text)), filled)
    elif rule := rule or values.rules.usual_roll:
        attempt, title = _named(values, rule, filled, extra), rule.name
    else:
        raise Refusal(f"{quoted(typed)} rolls no dice. Put yours first, such as 1d20+ or 2d6+.")
    check_dice(sum(each.dice for each in attempt.expressions))
    doubt = _doubt(values, text, filled, has_dice)
    first = noted(attempt.first, attempt.filled.terms, title * loosely)
    first = replace(first, hint=first.hint or doubt)
    return replace(attempt, expressions=(first, *attempt.expressions[1:]), doubt=doubt)
