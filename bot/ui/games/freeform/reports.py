"""How a report tells a round."""

from collections.abc import Sequence

from bot.ui.games.freeform.words import verdict
from bot.ui.kit.text import bold, escape
from bot.ui.kit.wording import (
    Fate,
    Trivia,
    actor,
    as_following_on,
    fates,
    in_short,
    order_words,
    trivia,
)
from rules.core.model import Event
from rules.freeform.fighting.actions import Acted
from rules.freeform.fighting.health import Damaged
from rules.freeform.fighting.turn_rules import InitiativeRolled

as_following_on(Damaged)


@actor.register
def _whose_turn(event: Acted) -> str:
    return event.name


@in_short.register
def _initiative(event: InitiativeRolled) -> str:
    return order_words(name for name, _ in event.rolls)


@in_short.register
def _acted(event: Acted) -> str:
    target, result = event.target and f" on {escape(event.target)}", verdict(event)
    icon = "⚔️" if event.target and not event.heals else "🎲"
    said = (
        f"{icon} {bold(event.name)} uses {escape(event.action)}{target}{result and f': {result}'}"
    )
    return said if said.rstrip("*").endswith((".", "!", "?")) else f"{said}."


@trivia.register
def _missed(event: Acted, after: Sequence[Event]) -> Trivia | None:
    """A band is worth telling, even the lowest."""
    is_miss = event.target and not (event.succeeds or event.heals or after)
    has_band = event.roll and event.roll.throws[0].band
    return Trivia(event.name, missed=event.target) if is_miss and not has_band else None


@fates.register
def _damaged(event: Damaged) -> list[Fate]:
    state = event.left and f"is at {escape(event.left)}"
    return [
        Fate(
            event.name, not event.npc, event.amount * (not event.heals), state=state, topic="track"
        )
    ]
