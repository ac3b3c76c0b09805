"""How a report tells the events that every game shares."""

from collections.abc import Sequence

from bot.ui.kit.text import bold, escape, names_in_bold
from bot.ui.kit.wording import (
    Fate,
    Trivia,
    actor,
    ends_a_round,
    fates,
    in_paragraph,
    in_short,
    joins,
    markdown,
    reason_words,
    trivia,
    words,
)
from rules.core.combat import effects, lineup, pace
from rules.core.model import Event
from rules.core.rolls.notation import NotationRolled
from rules.core.tactics import RanAway
from rules.core.turns import rounds


@in_short.register
def _heading(event: pace.Resolved) -> str:
    return markdown(words(event))


@in_short.register
def _new_round(event: rounds.NewRound) -> str:
    return f"🔔 **Round {event.round}** begins."


@ends_a_round.register
def _bell(event: rounds.NewRound | lineup.FightEnded) -> bool:
    return True


@in_short.register
def _declared(event: rounds.ActionDeclared) -> str:
    return markdown(words(event))


@actor.register
def _whose_turn(event: rounds.TurnedOn | rounds.DidSomethingElse | rounds.CouldNotAct) -> str:
    return event.name


@in_paragraph.register
def _turned_on(event: rounds.TurnedOn, before: Sequence[Event], after: Sequence[Event]) -> str:
    return f"🎯 {bold(event.name)} switches target." if after else in_short(event)


@trivia.register
def _waits(event: rounds.DidSomethingElse, after: Sequence[Event]) -> Trivia | None:
    return None if event.what or after else Trivia(event.name, "✋ {} wait.")


@trivia.register
def _could_not(event: rounds.CouldNotAct, after: Sequence[Event]) -> Trivia | None:
    return None if after else Trivia(event.name, f"✋ {{}} do not act.{reason_words(event.reason)}")


@in_short.register
def _does_not_act(event: rounds.CouldNotAct) -> str:
    return f"✋ {bold(event.name)} does not act.{reason_words(event.reason)}"


@joins.register
def _rolled_for_a_deed(event: NotationRolled, paragraph: Sequence[Event]) -> bool:
    return event.name == actor(paragraph[0]) != ""


@in_paragraph.register
def _fell(event: lineup.Fell, before: Sequence[Event], after: Sequence[Event]) -> str:
    """The blow may have said it better: the dead are not just down."""
    if any(f.is_out and f.name == event.name for each in before for f in fates(each)):
        return ""
    return f"💀 **{escape(event.name)} is {'down' if event.npc else 'out of the fight'}.**"


@fates.register
def _fallen(event: lineup.Fell) -> list[Fate]:
    return [Fate(event.name, not event.npc, state="is **out of the fight**", is_out=True)]


@in_short.register
def _ran_away(event: RanAway) -> str:
    return f"🏃 {names_in_bold(event.names)} {'runs' if len(event.names) == 1 else 'run'} away."


@in_short.register
def _effect_ended(event: effects.EffectEnded) -> str:
    return f"✨ {bold(event.effect)} wears off for {escape(event.name)}."


@trivia.register
def _effects_ended(event: effects.EffectEnded, after: Sequence[Event]) -> Trivia | None:
    return (
        None
        if after
        else Trivia(event.name, f"✨ {{}} are no longer under {escape(event.effect)}.")
    )
