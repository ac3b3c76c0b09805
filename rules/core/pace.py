"""Playing a fight on, at either pace.

At the `post` pace everyone declares at once. Resolving then answers each prompt of the round with
its standing order or default, so that nothing stops it.
"""

from collections.abc import Sequence
from typing import Any

from rules.core import orders
from rules.core.fight import DECLARE, RESOLVE, Fight, Prompt
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.core.settings import Settings
from rules.core.table import Table


class Resolved(Event):
    """Heads the report of a `post` round."""

    round: int


def _settings(table: Table[Any]) -> Settings:
    return table.settings(table.game.settings)


def is_post(table: Table[Any], fight: Fight) -> bool:
    return _settings(table).pace == "post" and not fight.brief


def declaring(table: Table[Any], fight: Fight, missing: Sequence[int]) -> Question | None:
    """What a round waits for before its actions, or None when they can begin."""
    if not is_post(table, fight):
        return Question(DECLARE, tuple(missing)) if missing else None
    if fight.resolving:
        return None
    # The NPCs come first, so that a player's one visit finds what is aimed at them.
    npcs = [each for each in missing if table.character(each).is_npc]
    if missing:
        return Question(DECLARE, tuple(npcs or missing))
    return Question(RESOLVE, choices=(RESOLVE,))


def can_resolve(table: Table[Any], fight: Fight) -> bool:
    declarations = fight.prompt is not None and fight.prompt.kind in (DECLARE, RESOLVE)
    return declarations and is_post(table, fight)


def resolve(play: Play[Any], fight: Fight) -> None:
    play.tell(Resolved(round=fight.round))
    play.table.game.fights.move_past(play, fight)
    fight.resolving, play.revealed = True, True


def answer(play: Play[Any], fight: Fight, prompt: Prompt, choice: str) -> None:
    if prompt.kind == RESOLVE:
        resolve(play, fight)
    else:
        # Cleared first, so that the same question asked again gets a new id.
        fight.prompt = None
        play.table.game.fights.answer(play, fight, prompt, choice)


def answer_for_them(play: Play[Any], fight: Fight) -> None:
    """Give the standing order or the default for whoever is awaited."""
    rules, prompt = play.table.game.fights, fight.prompt
    if can_resolve(play.table, fight):
        resolve(play, fight)
    elif prompt and prompt.choices:
        choice = rules.by_order(play.table, fight, prompt) if prompt.who else ""
        answer(play, fight, prompt, choice if choice in prompt.choices else prompt.choices[0])
    elif prompt:
        rules.move_past(play, fight)


def _needs_nobody(table: Table[Any], fight: Fight, prompt: Prompt, may_resolve: bool) -> bool:
    if prompt.kind == RESOLVE:
        return may_resolve and _settings(table).resolver == "last to declare"
    asked = any(orders.wants_asking(table, each, prompt.kind) for each in prompt.who)
    return fight.resolving and bool(prompt.who and prompt.choices) and not asked


def play_on(play: Play[Any], fight: Fight) -> None:
    """Until a person is needed."""
    table = play.table
    while table.get(type(fight), fight.id):
        table.game.fights.advance(play, fight)
        # One round a move: if nobody has anything to declare, the rounds must not fly by.
        may_resolve = not any(isinstance(event, Resolved) for event in play.events)
        if not (fight.prompt and _needs_nobody(table, fight, fight.prompt, may_resolve)):
            return
        answer_for_them(play, fight)
