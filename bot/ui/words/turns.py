"""The wording of a fight by turns."""

from collections.abc import Sequence

from bot.ui.kit.text import bold, escape, names_in_bold
from bot.ui.kit.wording import Trivia, actor, is_a_plan, trivia, words
from rules.core.maps.walking import Walked
from rules.core.model import Event
from rules.core.turns import footwork, rounds


@words.register
def _new_round(event: rounds.NewRound) -> str:
    return f"🔔 **Round {event.round}**"


@words.register
def _declared(event: rounds.ActionDeclared) -> str:
    return f"📝 {names_in_bold(event.names)}: {escape(event.doing)}"


@words.register
def _something_else(event: rounds.DidSomethingElse) -> str:
    name = bold(event.name)
    return f"▶️ {name}: {escape(event.what)}" if event.what else f"✋ {name} waits."


@words.register
def _could_not(event: rounds.CouldNotAct) -> str:
    return f"✋ {bold(event.name)} does not act. {escape(event.reason)}".rstrip()


@words.register
def _turned_on(event: rounds.TurnedOn) -> str:
    return f"🎯 {bold(event.name)} turns on {bold(event.target)}."


@words.register
def _opened_door(event: footwork.OpenedDoor) -> str:
    return f"🚪 {bold(event.name)} opens the door."


@actor.register
def _opener(event: footwork.OpenedDoor) -> str:
    return event.name


@trivia.register
def _unseen_steps(event: Walked, after: Sequence[Event]) -> Trivia | None:
    is_all = not event.to and all(isinstance(each, rounds.CouldNotAct) for each in after)
    return Trivia(event.name, "👣 {} move, out of sight.") if is_all else None


@is_a_plan.register
def _plan(event: rounds.ActionDeclared) -> bool:
    return True
