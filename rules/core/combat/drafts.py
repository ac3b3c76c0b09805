"""The moves of the private draft behind the Declare button."""

from typing import Any, ClassVar

from rules.core import prompts
from rules.core.character import Character
from rules.core.hooks.drafting import Drafting, FightDraft
from rules.core.marks import GameText, MixedText
from rules.core.play import Move, Play
from rules.core.registry import models_of
from rules.core.table import Table
from rules.dice import ScriptedDice
from rules.refusal import Refusal


class NothingNew(Refusal):
    def __init__(self) -> None:
        super().__init__("That is declared already. Change the draft to declare something else.")


def open_draft(table: Table[Any], user: int, channel: int, prompt: int) -> Drafting:
    fight, _ = prompts.open_prompt(table, channel, prompt)
    return table.game.fights.drafting(table, fight, user, prompt)


def has_unsent_draft(play: Play[Any], prompt: int) -> bool:
    """Whether the actor has edited one for this prompt, and it is not what they have declared."""
    table, user, channel = play.table, play.actor.user, play.actor.channel
    kinds = [model for model in models_of(table.game).values() if issubclass(model, FightDraft)]
    if not any(kind.stored_for(table, user, channel, prompt) for kind in kinds):
        return False
    trial: Play[Any] = Play(Table(table.snapshot()), play.actor, ScriptedDice([]))
    try:
        now = open_draft(trial.table, user, channel, prompt)
    except Refusal:
        return False
    try:
        now.submit(trial)
    except Refusal as refusal:
        return not isinstance(refusal, NothingNew)
    return True


def _focus(choice: str, people: list[Character[Any]]) -> list[int]:
    scope, _, named = choice.partition("/")
    chosen = [each for each in people if str(each.id) == named]
    if chosen and scope == "group":
        chosen = [each for each in people if each.group == chosen[0].group]
    return [each.id for each in chosen]


class _OnDraft(Move, stored=None):
    prompt: int

    def _open(self, play: Play[Any]) -> Drafting:
        return open_draft(play.table, play.actor.user, play.actor.channel, self.prompt)


class EditDraft(_OnDraft, stored="core.EditTurn"):
    """One change to the draft."""

    edits_draft: ClassVar[bool] = True

    # `all`, or `one/<id>` or `group/<id>` for a character or every copy of them.
    focus: GameText = ""
    offer: GameText = ""
    target: int | None = None
    # A further menu's key, and its new value.
    dial: tuple[GameText, GameText] | None = None
    # The deed and its roll.
    other: tuple[MixedText, MixedText] | None = None
    spread: bool = False

    def apply(self, play: Play[Any]) -> None:
        now = self._open(play)
        if self.focus:
            now.draft.focus = _focus(self.focus, now.people)
        if self.spread:
            now.spread_targets()
        for turn, person in enumerate(now.focused):
            if self.other:
                now.do_something_else(person, *self.other)
            elif self.offer:
                now.choose(person, self.offer, turn)
            elif self.target:
                now.aim(person, self.target)
            elif self.dial:
                now.set_dial(person, *self.dial, turn)
        now.keep()


class SubmitDraft(_OnDraft, stored="core.SubmitTurn"):
    def apply(self, play: Play[Any]) -> None:
        self._open(play).submit(play)


class RepeatLastRound(_OnDraft, stored="core.RepeatTurn"):
    def apply(self, play: Play[Any]) -> None:
        self._open(play).repeat(play)
