"""Rolls that use a sheet: `2d6+cool`, a named roll, or a field alone with the usual roll."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.core import roster
from rules.core.character import Character
from rules.core.game import RollRequest
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.rolls import notation
from rules.core.rolls.notation import NotationRoll, NotationRolled
from rules.core.rolls.sheet_terms import complete_terms
from rules.core.table import Table
from rules.freeform.bands import band_of, ranges
from rules.freeform.definition import Band, RollRule, called, definition_of
from rules.freeform.sheet import Sheet
from rules.freeform.terms import Filled, Term, has_words, name_at
from rules.freeform.values import Values, worked_out
from rules.names import fold
from rules.notation.bounds import check_range
from rules.notation.handfuls import read_number
from rules.notation.reading import check_dice, read
from rules.notation.tree import Chain, Expression, Target, swapped
from rules.notation.typed import FUNCTION, is_notation, tidied
from rules.refusal import Refusal
from rules.text import quoted

# What is added to a named roll, and then any target, advantage or comment.
_BONUS = re.compile(rf"((?:{FUNCTION}|d\d+|[-+*/×÷(),\d ])*)(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Attempt:
    expressions: tuple[Expression, ...]
    # For the first of them.
    bands: Sequence[Band] = ()

    @property
    def first(self) -> Expression:
        return self.expressions[0]

    def with_first(self, expression: Expression) -> "Attempt":
        return replace(self, expressions=(expression, *self.expressions[1:]))

    def against(self, number: int) -> "Attempt":
        """A number to reach takes the place of the bands."""
        if self.first.target:
            raise Refusal("That roll has a target already, so it can't be given another.")
        target = Target("≥", number)
        return Attempt(tuple(replace(each, target=target) for each in self.expressions))

    def judged(self, roll: NotationRoll) -> NotationRoll:
        if not self.bands:
            return roll
        found = ((each, band_of(each.total, self.bands)) for each in roll.throws)
        throws = (
            each.model_copy(update={"band": band.label, "passed": band is not self.bands[0]})
            for each, band in found
        )
        return roll.model_copy(update={"throws": tuple(throws)})


def claims(request: RollRequest) -> bool:
    return has_words(request.what)


def noted(expression: Expression, terms: Sequence[Term], title: str = "") -> Expression:
    """With a comment that says where its numbers came from."""
    values = ", ".join(
        f"{e.name} {e.value}".replace("-", "−") for e in dict.fromkeys(terms) if e.name
    )
    return replace(
        expression, comment=" · ".join(filter(None, [title, values, expression.comment]))
    )


def _helped(expression: Expression, bonus: int) -> Expression:
    """More dice for a pool, a higher number to roll under, or else a higher total."""
    target = expression.target
    if not read_number(str(bonus)):
        return expression
    if expression.counts_successes:
        pool = expression.handfuls[0]
        more = replace(pool, count=max(pool.count + bonus, pool.keep.count + 1 if pool.keep else 0))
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
    filled = values.filled(rule.roll, extras={"?": bonus})
    text = filled.text
    if rest:
        # In brackets, a count of successes can be given a target too.
        compares_twice = re.search("[<>=≥≤]", text) and re.match("vs|[<>=≥≤]", rest)
        is_count = compares_twice and read(text)[0].counts_successes
        text = f"({text}) {rest}" if is_count else f"{text} {rest}"
    attempt = Attempt(expressions := read(text), () if expressions[0].target else rule.bands)
    first = attempt.first if "?" in rule.roll else _helped(attempt.first, int(bonus))
    return attempt.with_first(noted(first, [*filled.terms, *added.terms], rule.name))


def _as_typed(values: Values, filled: Filled, extra: int) -> Attempt:
    first, *others = (_helped(each, extra) for each in read(filled.text))
    if meant := next(
        filter(None, (called(e, values.rules.fields) for e in name_at(filled.comment))), None
    ):
        hint = f"{meant.name} was taken as a comment. To add it, put + before it."
        first = replace(first, hint=first.hint or hint * (meant.kind != "text"))
    return Attempt((noted(first, filled.terms), *others))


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
    text, rules, rule = tidied(typed), values.rules, None
    for name in name_at(text):
        if values.term(name):
            break
        if rule := called(name, rules.rolls):
            text = text[len(name) :].strip()
            is_sum = text[:1].isdecimal() or any(map(values.term, name_at(text)))
            text = f"0+{text}" if is_sum else f"0 {text}"
            break
    filled = values.filled(text, loosely=loosely, target=target)
    has_dice = rule is None and is_notation(filled.text)
    filled.terms += (added := [*helps, *(() if has_dice else effects)])
    extra = sum(int(each.value) for each in added)
    if has_dice:
        attempt = _as_typed(values, filled, extra)
    elif rule := rule or rules.usual_roll:
        attempt = _named(values, rule, filled, extra)
    else:
        raise Refusal(f"{quoted(typed)} rolls no dice. Put them first, as in 2d6+{typed[:40]}.")
    check_dice(sum(each.dice for each in attempt.expressions))
    return attempt


def effects_on(person: Character[Sheet] | None) -> list[Term]:
    effects = person.effects if person else []
    return [Term(e.name, e.dice - e.difficulty) for e in effects if e.dice != e.difficulty]


def modified_by(modifier: int) -> list[Term]:
    return [Term("modifier", modifier)] * bool(modifier)


def read_request(
    table: Table[Sheet], person: Character[Sheet] | None, request: RollRequest
) -> Attempt:
    if request.split:
        raise Refusal("This game has no split pools. Leave out split.")
    values = Values(definition_of(table), person.sheet if person else Sheet())
    helps, effects = modified_by(request.modifier), effects_on(person)
    attempt = attempt_at(values, request.what, helps, effects=effects, loosely=True)
    if person is None and values.was_read:
        raise Refusal(f"That needs a sheet. {roster.NO_CHARACTER}")
    return attempt if request.difficulty is None else attempt.against(request.difficulty)


def roll(
    play: Play[Sheet], person: Character[Sheet] | None, request: RollRequest
) -> NotationRolled:
    attempt = read_request(play.table, person, request)
    event = notation.roll(play, person, request, attempt.expressions)
    return event.model_copy(update={"rolls": (attempt.judged(event.rolls[0]), *event.rolls[1:])})


def dice_in(table: Table[Sheet], person: Character[Sheet], request: RollRequest) -> int:
    return sum(each.dice for each in read_request(table, person, request).expressions)


def odds(table: Table[Sheet], person: Character[Sheet] | None, request: RollRequest) -> Odds:
    attempt = read_request(table, person, request)
    found = notation.odds(table, person, request, attempt.expressions)
    if not (bands := attempt.bands):
        return found
    totals = found.spread.items()
    chances = [
        (
            f"{band.label} ({words})",
            sum((c for n, c in totals if band_of(n, bands) is band), Fraction()),
        )
        for words, band in ranges(bands)
    ]
    success = (f"{bands[1].least} or more", 1 - chances[0][1])
    return replace(found, chances=[success, *reversed(chances)])


def rollable(table: Table[Sheet]) -> list[str]:
    """Whatever can be rolled by its name alone."""
    rules = definition_of(table)
    kinds = ("dice", "number") if rules.usual_roll else ("dice",)
    fields = (each for each in rules.fields if each.kind in kinds)
    return [each.name for each in (*fields, *(e for e in rules.rolls if e is not rules.usual_roll))]


def suggest(table: Table[Sheet], person: Character[Sheet] | None, typed: str) -> list[str]:
    rules = definition_of(table)
    if not fold(typed):
        return rollable(table)
    fields = (each for each in rules.fields if each.kind != "text")
    return complete_terms(typed, (e.name for e in (*fields, *rules.rolls * ("+" not in typed))))
