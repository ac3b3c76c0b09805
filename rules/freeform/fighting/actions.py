"""An action of the GM's making: its roll, what that must reach, and its damage."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from rules.core.character import Character
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.odds import at_least
from rules.core.play import Play
from rules.core.rolls.notation import NotationRoll, thrown
from rules.core.turns.rounds import CouldNotAct
from rules.dice import Dice
from rules.freeform.attempts import Attempt, attempt_at, noted
from rules.freeform.definition import ActionRule
from rules.freeform.fighting import health
from rules.freeform.sheet import LARGEST, Sheet
from rules.freeform.terms import Term, parsed
from rules.freeform.values import Values
from rules.notation.chances import chance_to_meet, spread_of
from rules.notation.limits import MOST_EXTRA_DICE
from rules.notation.rolling import Roller
from rules.notation.tree import Expression
from rules.refusal import Refusal

# For each of a fight's formulas, and as many again from explosions. A round has hundreds of them.
MOST_DICE = 100
MARGIN = "margin"


class Acted(Event, stored="freeform.Acted"):
    name: CharacterName
    action: GameText
    target: CharacterName = ""
    roll: NotationRoll | None = None
    against: NotationRoll | None = None
    succeeds: bool = True
    heals: bool = False


def _within_limits(expression: Expression) -> Expression:
    if expression.dice > MOST_DICE:
        raise Refusal(f"A roll in a fight has {MOST_DICE} dice at most, not {expression.dice:,}.")
    return expression


def amount_of(
    values: Values, formula: str, target: Values | None = None, margin: int | None = None
) -> Expression:
    """A number or a total of dice, for damage, a defence or initiative."""
    extras = {} if margin is None else {MARGIN: margin}
    filled = values.filled(formula, extras=extras, target=target)
    if (expression := parsed(filled.text)).target:
        raise Refusal("That makes a comparison, and a number or a total of dice is needed there.")
    return _within_limits(noted(expression, filled.terms))


def throw(dice: Dice, expression: Expression) -> NotationRoll:
    return thrown(Roller(dice, extra_dice=MOST_EXTRA_DICE - MOST_DICE), expression)


@dataclass(frozen=True)
class Plan:
    """An action, read from the two sheets and not yet rolled."""

    rule: ActionRule
    own: Values
    other: Values | None
    attempt: Attempt | None
    against: Expression | None

    @property
    def reads_the_target(self) -> bool:
        terms = self.attempt.filled.terms if self.attempt else []
        # Only the names in it give it a comment.
        return bool(self.against and self.against.comment) or any(e.is_theirs for e in terms)

    def damage(self, margin: int) -> Expression:
        return amount_of(self.own, self.rule.amount, self.other, margin)

    @property
    def least(self) -> int | None:
        """With nothing to reach and no target of its own: the least total that succeeds."""
        assert self.attempt
        if self.attempt.bands:
            return self.attempt.bands[1].least
        return 1 if self.attempt.first.counts_successes else None

    def chance(self) -> Fraction:
        if self.attempt is None:
            return Fraction(1)
        roll = self.attempt.first
        spread = spread_of(roll.node)
        if roll.target:
            return chance_to_meet(roll.target, roll, spread)
        if self.against is None:
            return Fraction(1) if self.least is None else at_least(spread, self.least)
        others = spread_of(self.against.node)
        chance, reached = Fraction(0), Fraction(0)
        for total in sorted({*spread, *others}):
            reached += others.get(total, 0)
            chance += spread.get(total, 0) * reached
        return chance


def planned(
    rule: ActionRule, own: Values, other: Values | None, helps: Sequence[Term], edge: str = ""
) -> Plan:
    """Refuses whatever could not be rolled."""
    attempt = attempt_at(own, f"{rule.roll} {edge}", helps, target=other) if rule.roll else None
    if attempt and (attempt.expressions[1:] or _within_limits(attempt.first).repeats > 1):
        raise Refusal("An action makes one roll.")
    against = amount_of(other, rule.against) if other and rule.against else None
    if against and attempt is None:
        raise Refusal("It has a number to reach, so give it a roll too.")
    if against and attempt:
        attempt.against(0)
    plan = Plan(rule, own, other, attempt, against)
    if rule.damage:
        plan.damage(1)
    return plan


def _rolled(dice: Dice, plan: Plan, event: Acted) -> tuple[Acted, int]:
    """With the margin: how far it got past what it had to reach, or else its total."""
    if (attempt := plan.attempt) is None:
        return event, 0
    roll = throw(dice, attempt.first)
    total, target, against = roll.throws[0].total, attempt.first.target, None
    if plan.against:
        margin = total - (against := throw(dice, plan.against)).throws[0].total
        succeeds = margin >= 0
    elif target:
        succeeds, margin = target.met_by(total), abs(total - target.number)
    else:
        roll, margin = attempt.judged(roll), total
        succeeds = plan.least is None or total >= plan.least
    return event.model_copy(update={"roll": roll, "against": against, "succeeds": succeeds}), margin


def perform(
    play: Play[Sheet], plan: Plan, person: Character[Sheet], target: Character[Sheet] | None
) -> None:
    rule, aimed_at = plan.rule, target.name if target else ""
    event = Acted(name=person.name, action=rule.name, target=aimed_at, heals=rule.heals)
    event, margin = _rolled(play.dice, plan, event)
    play.tell(event)
    if not (event.succeeds and target and rule.damage):
        return
    try:
        roll = throw(play.dice, plan.damage(margin))
    except Refusal as refusal:
        # Only the margin was unknown until now.
        play.tell(CouldNotAct(name=person.name, reason=f"The GM must give the damage. {refusal}"))
        return
    health.deal(play, target, min(max(roll.throws[0].total, 0), LARGEST), rule.heals, roll)


def rolled_or_none(dice: Dice, values: Values, formula: str) -> NotationRoll | None:
    """One sheet on which a formula fails must not stop a fight."""
    with suppress(Refusal):
        return throw(dice, amount_of(values, formula))
    return None
