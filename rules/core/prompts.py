"""Asking a fight's questions, and knowing whom they await."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.fight import DECLARE, RESOLVE, Fight, Prompt
from rules.core.marks import UserId
from rules.core.model import Event
from rules.core.play import NOBODY, Actor
from rules.core.table import Changes, State, Table
from rules.refusal import Refusal
from rules.text import listed


@dataclass(frozen=True)
class Question:
    kind: str
    who: tuple[int, ...] = ()
    # The first is the default.
    choices: tuple[str, ...] = ()
    subject: int | None = None


class Awaiting(Event, stored="core.Awaiting"):
    """Ends a result with the fight's open prompt. Only those newly awaited are pinged."""

    prompt: int
    pings: tuple[UserId, ...]


def ask(table: Table[Any], fight: Fight, question: Question) -> None:
    """A question that is still open keeps its id, so buttons already posted go on working."""
    old = fight.prompt
    same = (
        old is not None
        and (old.kind, old.round, old.subject) == (question.kind, fight.round, question.subject)
        # Those asked together come and go; a list of choices is for one character.
        and (old.who == question.who or not question.choices)
    )
    # Declarations can be changed, with the same buttons, until the round is resolved.
    if old and old.round == fight.round and {old.kind, question.kind} == {DECLARE, RESOLVE}:
        same = True
    fight.prompt = Prompt(
        id=old.id if old and same else table.new_id(),
        kind=question.kind,
        round=fight.round,
        subject=question.subject,
        who=question.who,
        choices=question.choices,
    )


def awaited_users(table: Table[Any], prompt: Prompt) -> list[int]:
    users = [table.controller(table.character(each)) for each in prompt.who]
    return [user for user in dict.fromkeys(users) if not table.is_away(user)] or [table.gm]


def waiting_for(table: Table[Any], prompt: Prompt) -> str:
    """`Sniffles and Demon 1 to bid`."""
    gm = "Heropool" if table.is_bot_run else "the GM"
    who = listed(table.character(each).name for each in prompt.who) or gm
    return f"{who} {table.game.fights.awaits[prompt.kind]}"


def now_awaited(table: Table[Any], channel: int) -> str:
    """For refusals: what the channel is waiting for instead."""
    waits = [f.prompt for f in table.fights if f.channel == channel and f.prompt]
    if not waits:
        return "There is no fight here now. The GM starts one with /combat start."
    return f"Now waiting for {waiting_for(table, waits[0])}. /turn has the buttons."


def open_prompt(table: Table[Any], channel: int, prompt_id: int) -> tuple[Fight, Prompt]:
    for fight in table.fights:
        if fight.channel == channel and fight.prompt and fight.prompt.id == prompt_id:
            return fight, fight.prompt
    raise Refusal(f"That moment has passed. {now_awaited(table, channel)}")


def new_waits(
    before: State,
    asked: Mapping[int, Prompt | None],
    after: Table[Any],
    changes: Changes,
    actor: Actor,
    always: bool,
) -> tuple[Awaiting, ...]:
    """One for each fight here whose prompt changed, or with `always`, that changed at all.

    `asked` has each fight's prompt as it was before.
    """
    waits = []
    for fight in after.fights:
        address = (fight.kind, fight.key)
        if fight.channel != actor.channel or not fight.prompt or address not in changes:
            continue
        old = asked.get(fight.id)
        if always or fight.prompt != old:
            told = {actor.user, NOBODY}
            if old and old.id == fight.prompt.id:
                told.update(awaited_users(Table(before), old))
            pings = tuple(user for user in awaited_users(after, fight.prompt) if user not in told)
            waits.append(Awaiting(prompt=fight.prompt.id, pings=pings))
    return tuple(waits)
