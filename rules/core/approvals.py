"""The `strict` setting: players' changes to their sheets wait for the GM, who rules in a batch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

from rules.core import roster
from rules.core.character import Character
from rules.core.marks import CharacterName, GameText, LooseFields, MixedText, OwnerId
from rules.core.model import Event, Numbered, StoredEvent
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.dice import ScriptedDice
from rules.refusal import Refusal

MOST_WAITING, MOST_WAITING_IN_ALL = 100, 500
# The move of a request that changes no sheet.
JOIN = "core.Join"


class Approvable(Move, stored=None):
    """A change to a sheet. It rolls no dice, so it can be tried now and made later."""

    # For one that brings a new character, and so names none.
    makes_character: ClassVar[bool] = False

    character: CharacterName = ""

    def subject(self, table: Table[Any], user: int) -> Character[Any] | None:
        """Whose sheet it changes, if it is about one that is there."""
        return None if self.makes_character else roster.find_own(table, user, self.character)

    def pinned(self, character: Character[Any]) -> "Approvable":
        """With any default filled in that could mean something else by the time it is approved."""
        return self


class Request(Numbered):
    kind: ClassVar[str] = "request"

    user: OwnerId
    character: int
    move: GameText
    input: LooseFields
    # What it would have said when it was asked for, in stored form.
    says: list[StoredEvent]

    @property
    def is_to_join(self) -> bool:
        return self.move == JOIN

    def restored(self) -> Approvable:
        return Approvable.stored_as(self.move).model_validate(self.input)

    def exported(self, user: int, table: Table[Any]) -> Self:
        """Everyone can see what is waiting."""
        return self


class ApprovalAsked(Event, stored="core.ApprovalAsked"):
    says: tuple[StoredEvent, ...]


class RequestsRuled(Event, stored="core.RequestsRuled"):
    approved: int
    rejected: int
    # Why some could no longer be made.
    lapsed: tuple[MixedText, ...] = ()
    # How many of the batch were requests to join.
    to_join: int = 0


def needed(play: Play[Any]) -> bool:
    return not play.by_gm and play.table.settings(play.table.game.settings).strict == "on"


def _tried(play: Play[Any], user: int, move: Approvable) -> Sequence[Event]:
    """What the move would say, or its refusal, leaving the table as it is."""
    trial: Play[Any] = Play(
        Table(play.table.snapshot()), replace(play.actor, user=user), ScriptedDice([])
    )
    move.apply(trial)
    return trial.events


def ask(play: Play[Any], move: Approvable) -> Request:
    table, user = play.table, play.actor.user
    if sum(request.user == user for request in table.all(Request)) >= MOST_WAITING:
        raise Refusal(
            f"You have {MOST_WAITING} changes waiting. Ask the GM for /campaign approvals."
        )
    if len(table.all(Request)) >= MOST_WAITING_IN_ALL:
        raise Refusal(
            f"This campaign has {MOST_WAITING_IN_ALL} changes waiting. "
            "Ask the GM for /campaign approvals."
        )
    character = move.subject(table, user)
    return table.put(
        Request(
            id=table.new_id(),
            user=user,
            character=character.id if character else 0,
            move=move.stored_name,
            input=(move.pinned(character) if character else move).model_dump(mode="json"),
            says=[event.stored() for event in _tried(play, user, move)],
        )
    )


def announce(play: Play[Any], move: Approvable) -> None:
    play.tell(ApprovalAsked(says=tuple(ask(play, move).says)))


def _carry_out(play: Play[Any], request: Request) -> None:
    move = request.restored()
    if request.character:
        character = roster.find_controlled(play.table, request.user, request.character)[0]
        move = move.model_copy(update={"character": character.name})
    _tried(play, request.user, move)
    # It shares the GM's lists of events.
    move.apply(replace(play, actor=replace(play.actor, user=request.user)))


class RuleOnRequests(Move, stored="core.RuleOnRequests"):
    gm_only: ClassVar[str] = "approve changes"
    manages: ClassVar[bool] = True

    approve: bool
    # The ids of the first and last that the GM was shown.
    first: int
    last: int

    def apply(self, play: Play[Any]) -> None:
        batch = [each for each in play.table.all(Request) if self.first <= each.id <= self.last]
        if not batch:
            raise Refusal("Those have been dealt with. /campaign approvals shows what is waiting.")
        lapsed = []
        for request in batch:
            play.table.drop(request)
            try:
                if self.approve:
                    _carry_out(play, request)
            except Refusal as refusal:
                lapsed.append(str(refusal))
        approved = (len(batch) - len(lapsed)) * self.approve
        rejected = len(batch) * (not self.approve)
        to_join = sum(each.is_to_join for each in batch)
        ruled = RequestsRuled(
            approved=approved, rejected=rejected, lapsed=tuple(lapsed), to_join=to_join
        )
        play.events.insert(0, ruled)
