"""How a report tells a round."""

from collections.abc import Sequence

from bot.ui.kit.text import bold, escape
from bot.ui.kit.wording import (
    Fate,
    Trivia,
    actor,
    fates,
    follows_on,
    in_paragraph,
    in_short,
    joins,
    order_words,
    sentences,
    trivia,
)
from rules.core.model import Event
from rules.hero_world import rolls
from rules.hero_world.combat.attacks import Attacked, PowerUsed
from rules.hero_world.combat.health import HealthChanged
from rules.hero_world.combat.initiative import InitiativeRolled

_OUT = {"knocked out": "is knocked out", "without a body": "loses their body"}


@in_short.register
def _initiative(event: InitiativeRolled) -> str:
    return order_words(each.name for each in event.order)


@actor.register
def _whose_turn(event: Attacked | PowerUsed) -> str:
    return event.name


@joins.register
def _rolled_for_a_deed(
    event: rolls.Checked | rolls.SideRolled | rolls.Contested, paragraph: Sequence[Event]
) -> bool:
    return event.name == actor(paragraph[0]) != ""


@in_short.register
def _checked(event: rolls.Checked) -> str:
    verdict = "succeeds" if event.check.passes(event.face) else "fails"
    note = f" ({escape(event.note)})" * bool(event.note)
    score = escape(event.check.parts[0].label)
    return f"🎲 {escape(event.name)} rolls {score}{note}, and **{verdict}**."


@in_short.register
def _attacked(event: Attacked) -> str:
    blow, target = event.blow, escape(event.target)
    attack = f"👊 {bold(event.name)} attacks {target} with {escape(blow.means)}"
    if not blow.hits:
        return f"{attack}, but {target} dodges."
    if blow.fells:
        return f"{attack}, and lands **a knockout blow**."
    if not blow.die and blow.resisted_by:
        return f"{attack}, but it has no effect against {escape(blow.resisted_by)}."
    if not blow.die:
        tag = f"{target} is now {bold(event.tag)}" if event.tag else "The GM says what it does"
        return sentences([f"{attack}, and it takes effect", tag])
    if not blow.damage:
        return f"{attack}, but {'it bounces off' if blow.resisted_by else 'does no harm'}."
    resisted = f", despite {escape(blow.resisted_by)}" * bool(blow.resisted_by)
    return f"{attack}, and hits for **{blow.damage} damage**{resisted}."


@trivia.register
def _dodged(event: Attacked, after: Sequence[Event]) -> Trivia | None:
    return None if event.blow.hits or after else Trivia(event.name, missed=event.target)


@follows_on.register
def _after_a_hit(event: HealthChanged) -> bool:
    return event.amount is None


@in_paragraph.register
def _health(event: HealthChanged, before: Sequence[Event], after: Sequence[Event]) -> str:
    if event.amount is not None:
        return in_short(event)
    if event.shape in _OUT:
        return f"💫 **{escape(event.name)} {_OUT[event.shape]}.**"
    return f"💥 {escape(event.name)} is badly hurt." * (event.shape == "badly hurt")


@fates.register
def _struck(event: Attacked) -> list[Fate]:
    state = f"is {bold(event.tag)}" * bool(event.tag)
    struck = Fate(event.target, not event.npc, event.blow.damage, state=state, topic=event.tag)
    return [struck] * event.blow.hits


@fates.register
def _left_with(event: HealthChanged) -> list[Fate]:
    left = "has {} of {} HP left".format(*event.points) if event.points else ""
    state = f"**{_OUT[event.shape]}**" if event.shape in _OUT else left
    toll, is_out = (event.amount or 0) * bool(event.cause), event.shape in _OUT
    return [Fate(event.name, bool(event.points), toll, state=state, topic="HP", is_out=is_out)]
