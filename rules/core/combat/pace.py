"""Playing a fight on, at either pace.

At the `post` pace everyone declares at once. Resolving then answers each prompt of the round with
its standing order or default, so that nothing stops it.
"""

from collections.abc import Collection, Sequence
from typing import Any

from rules.core.combat import standing_orders
from rules.core.fight import DECLARE, END, GO_ON, INTERVAL, LULL, RESOLVE, Fight, Prompt
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.core.sides import is_bystander
from rules.core.table import Table

# The work of one move. Only blasts in a crowd, or a fight near its largest, come to this much.
MOST_DICE_AT_ONCE, MOST_LOOKS_AT_ONCE = 2000, 150_000

# In a game that has it, the prompt that asks for no more than a roll.
ROLL = "roll"


class Resolved(Event, stored="core.Resolved"):
    """Heads the report of a `post` round."""

    round: int


def is_post(table: Table[Any], fight: Fight) -> bool:
    return table.house_rules.pace == "post" and not fight.brief


def declaring(table: Table[Any], fight: Fight, missing: Sequence[int]) -> Question | None:
    """What a round waits for before its actions, or None when they can begin."""
    if not is_post(table, fight):
        return Question(DECLARE, tuple(missing)) if missing else None
    if fight.resolving:
        return None
    missing = [e for e in missing if not table.is_away(table.controller(table.character(e)))]
    # The NPCs come first, so that a player's one visit finds what is aimed at them.
    npcs = [each for each in missing if table.character(each).is_npc]
    if missing:
        return Question(DECLARE, tuple(npcs or missing))
    return Question(RESOLVE, choices=(RESOLVE,))


def has_done_enough(play: Play[Any]) -> bool:
    return play.dice_rolled >= MOST_DICE_AT_ONCE or play.table.looks >= MOST_LOOKS_AT_ONCE


def interval(play: Play[Any], fight: Fight) -> Question | None:
    """Asked between turns, as blasts in a crowd could make one move take minutes."""
    if has_done_enough(play) or (fight.prompt and fight.prompt.kind == INTERVAL):
        return Question(INTERVAL, choices=(GO_ON,))
    return None


def can_resolve(table: Table[Any], fight: Fight) -> bool:
    declarations = fight.prompt is not None and fight.prompt.kind in (DECLARE, RESOLVE)
    return declarations and is_post(table, fight)


def resolve(play: Play[Any], fight: Fight) -> None:
    play.tell(Resolved(round=fight.round))
    play.table.game.fights.move_past(play, fight, fight.members)
    fight.resolving, play.revealed = True, True


def answer(play: Play[Any], fight: Fight, prompt: Prompt, choice: str) -> None:
    if prompt.kind == RESOLVE:
        resolve(play, fight)
    elif prompt.kind == INTERVAL:
        fight.prompt = None
    else:
        # Cleared first, so that the same question asked again gets a new id.
        fight.prompt = None
        play.rolls_for(play.table.character(prompt.who[0]) if prompt.who else None)
        play.table.game.fights.answer(play, fight, prompt, choice)


def _play_orders(play: Play[Any], fight: Fight, prompt: Prompt) -> None:
    rules = play.table.game.fights
    if prompt.choices:
        choice = rules.by_order(play.table, fight, prompt) if prompt.who else ""
        answer(play, fight, prompt, choice if choice in prompt.choices else prompt.choices[0])
    else:
        rules.move_past(play, fight, prompt.who)


def answer_for_them(play: Play[Any], fight: Fight) -> None:
    """Give the standing order or the default for whoever is awaited, or resolve the round."""
    if can_resolve(play.table, fight):
        resolve(play, fight)
    elif fight.prompt:
        _play_orders(play, fight, fight.prompt)


def _is_unattended(table: Table[Any], prompt: Prompt, silent: Collection[int]) -> bool:
    users = [table.controller(table.character(each)) for each in prompt.who] or [table.gm]
    return all(user in silent or table.is_away(user) for user in users)


def _is_left_to_orders(table: Table[Any], fight: Fight, prompt: Prompt) -> bool:
    asked = any(standing_orders.wants_asking(table, each, prompt.kind) for each in prompt.who)
    return fight.resolving and bool(prompt.who and prompt.choices) and not asked


def _asks_a_bystander(table: Table[Any], prompt: Prompt) -> bool:
    """They are left out of any question that is put to several, but may be asked to defend."""
    return bool(prompt.who and prompt.choices) and is_bystander(table.character(prompt.who[0]))


def _npcs_to_play(table: Table[Any], prompt: Prompt) -> tuple[int, ...]:
    """Those whom it asks and the GM has left to themselves."""
    if table.house_rules.npcs == "off":
        return ()
    return tuple(
        each
        for each in prompt.who
        if (table.character(each).is_npc and prompt.kind == ROLL)
        or standing_orders.plays_itself(table, each)
        if not standing_orders.wants_asking(table, each, prompt.kind)
    )


def play_on(play: Play[Any], fight: Fight, silent: Collection[int] = ()) -> None:
    """Until a person is needed. `silent` users are not waited for again this round."""
    table, first_round = play.table, fight.round
    was_declaring = can_resolve(table, fight)
    while table.get(type(fight), fight.id):
        play.rolls_for(None)
        table.game.fights.advance(play, fight)
        if fight.prompt and _asks_a_bystander(table, fight.prompt):
            _play_orders(play, fight, fight.prompt)
            continue
        # If everyone is away, the rounds must not fly by.
        if (prompt := fight.prompt) is None or fight.round > first_round + 1:
            return
        if prompt.kind == INTERVAL and has_done_enough(play):
            return
        if npcs := _npcs_to_play(table, prompt):
            _play_orders(play, fight, prompt.model_copy(update={"who": npcs}))
            continue
        # A question left over from the last round is asked under this one's number.
        if can_resolve(table, fight) and not was_declaring:
            silent = ()
        if not _is_left_to_orders(table, fight, prompt):
            if not _is_unattended(table, prompt, silent if fight.round == first_round else ()):
                return
            if prompt.kind == LULL and not fight.is_idle:
                # With nobody to say otherwise, the winners don't go on at the fallen.
                answer(play, fight, prompt, END)
                continue
            standing_orders.mark_defaulted(play, prompt.who)
        _play_orders(play, fight, prompt)
