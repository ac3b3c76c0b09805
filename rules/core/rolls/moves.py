"""Rolls outside a fight: open, secret, and called for by the GM."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Self

from rules.core import roster
from rules.core.asking import Asking
from rules.core.character import Character
from rules.core.combat import standing_orders
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, UserId, UserText
from rules.core.model import Event
from rules.core.odds import Odds
from rules.core.play import Expand, Move, Play
from rules.core.rolls import macros, notation
from rules.core.rolls.own_terms import read_by
from rules.core.table import Table
from rules.core.visibility import is_public, may_see_secret_roll
from rules.refusal import Refusal
from rules.text import short_text

# One button each, and a message holds 25.
MOST_CALLED = 25
MOST_OPEN_CALLS = 50


class Call(Asking):
    """A prompt outside a fight: the GM has asked these characters for a roll."""

    kind: ClassVar[str] = "call"

    request: RollRequest
    who: list[int]
    # What it is for, where only the GM is to know.
    hidden_note: UserText = ""

    def awaited(self, table: Table[Any]) -> list[Character[Any]]:
        return [each for each in table.characters if each.id in self.who]

    def lapse(self, play: Play[Any], silent: Collection[int]) -> None:
        called = self.awaited(play.table)
        standing_orders.mark_defaulted(play, [each.id for each in called])
        for character in called:
            # If they can no longer make that roll, it is let go.
            with suppress(Refusal):
                answer_call(play, self, character)
        play.table.drop(self)


class RollCalled(Event, stored="core.RollCalled"):
    call: int
    request: RollRequest
    # Each character's id, name and player.
    who: tuple[tuple[int, CharacterName, UserId], ...]


class RolledInSecret(Event, stored="core.RolledInSecret"):
    user: UserId


class RolledUnseen(Event, stored="core.RolledUnseen"):
    """Heads a GM's roll of which the table is told nothing."""


class NoteHidden(Event, stored="core.NoteHidden"):
    note: UserText


class Revealed(Event, stored="core.Revealed"):
    user: UserId


def _understood(table: Table[Any], request: RollRequest) -> RollRequest:
    """Tidied, and with the text of the campaign's macro if it names one."""
    what, note = short_text(request.what, "A roll"), short_text(request.note, "A note")
    request = request.model_copy(update={"what": what, "note": note})
    return macros.expanded(request, table.all(macros.CampaignMacro))


def _naming_its_macro(request: RollRequest) -> RollRequest:
    note = " · ".join(filter(None, [request.macro, request.note]))
    return request.model_copy(update={"note": note})


def rolled(play: Play[Any], character: Character[Any] | None, request: RollRequest) -> Event:
    """Rolls a macro, plain notation or the game's own terms. The caller tells of the result."""
    request = _naming_its_macro(_understood(play.table, request))
    if expressions := notation.notation_in(play.table, request):
        return notation.roll(play, character, request, expressions)
    return read_by(partial(play.table.game.rolls.roll, play, character), play.table, request)


def _roll(play: Play[Any], character: Character[Any] | None, request: RollRequest) -> None:
    result = rolled(play, character, request)
    if not request.secret:
        play.tell(result)
        return
    play.whisper(result)
    stub = RolledInSecret(user=play.actor.user)
    if stub not in play.events and RolledUnseen() not in play.private_events:
        play.tell(stub)


class Roll(Move, stored="core.Roll"):
    needs_campaign: ClassVar[bool] = False
    answers_cue: ClassVar[bool] = True

    request: RollRequest
    character: CharacterName = ""
    hidden: bool = False

    def with_macros(self, expand: Expand) -> Self:
        return self.model_copy(update={"request": expand(self.request)})

    def apply(self, play: Play[Any]) -> None:
        table, user, request = play.table, play.actor.user, _understood(play.table, self.request)
        if self.hidden:
            if not play.by_gm:
                raise Refusal("Only a campaign's GM can roll unseen. Use the secret option.")
            play.whisper(RolledUnseen())
            request = request.model_copy(update={"secret": True})
        if not self.character:
            _roll(play, roster.active(table, user), request)
        elif play.by_gm:
            rollers = roster.find_several(self.character, table.characters)
            notation.check_for(rollers, table, request)
            if not all(map(is_public, rollers)):
                request = request.model_copy(update={"secret": True})
            for each in rollers:
                _roll(play, each, request)
        else:
            _roll(play, roster.find_own(table, user, self.character), request)


def odds_of(table: Table[Any], user: int, named: str, request: RollRequest) -> Odds:
    character = roster.find_own(table, user, named) if named else roster.active(table, user)
    return odds_for(table, character, request)


def odds_for(table: Table[Any], character: Character[Any] | None, request: RollRequest) -> Odds:
    request = _understood(table, request)
    if expressions := notation.notation_in(table, request):
        odds = notation.odds(table, character, request, expressions)
    else:
        odds = read_by(partial(table.game.rolls.odds, table, character), table, request)
    return replace(odds, title=" · ".join(filter(None, [odds.title, request.macro])))


def is_secret_roll(events: Sequence[Event], private_events: Sequence[Event]) -> bool:
    return any(isinstance(e, RolledInSecret | RolledUnseen) for e in (*events, *private_events))


def require_in_on_secret(table: Table[Any], user: int, roller: int) -> None:
    if not may_see_secret_roll(table, user, roller):
        raise Refusal("That roll is secret: only its roller and the GM can see or reveal it.")


class Reveal(Move, stored="core.Reveal"):
    entry: int

    @property
    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play[Any]) -> None:
        secret = play.recalled
        if secret is None or not is_secret_roll(secret.events, secret.private_events):
            raise Refusal("There is no secret roll to reveal.")
        require_in_on_secret(play.table, play.actor.user, secret.user)
        play.revealed = True
        rolls = [each for each in secret.private_events if each != RolledUnseen()]
        play.events += [Revealed(user=secret.user), *rolls]


def check_roll(table: Table[Any], character: Character[Any], request: RollRequest) -> None:
    request = _understood(table, request)
    if not notation.notation_in(table, request):
        read_by(partial(table.game.rolls.check, table, character), table, request)


def _refusal(table: Table[Any], character: Character[Any], request: RollRequest) -> Refusal | None:
    try:
        check_roll(table, character, request)
    except Refusal as refusal:
        return refusal
    return None


class CallForRoll(Move, stored="core.CallForRoll"):
    gm_only: ClassVar[str] = "call for a roll"

    request: RollRequest
    who: CharacterName = ""
    # Whether its note is for the GM alone.
    hidden: bool = False

    def with_macros(self, expand: Expand) -> Self:
        return self.model_copy(update={"request": expand(self.request)})

    def apply(self, play: Play[Any]) -> None:
        table, request = play.table, _understood(play.table, self.request)
        called = roster.find_heroes(table, self.who)
        if len(called) > MOST_CALLED:
            raise Refusal(f"One call reaches {MOST_CALLED} characters at most. Name them in who.")
        if self.hidden and not request.note:
            raise Refusal(
                "The hidden option hides the note, so give one. For the result, use secret."
            )
        hidden_note = request.note * self.hidden
        request = request.model_copy(
            update={"called": True, "note": request.note * (not self.hidden)}
        )
        refusals = {each.id: _refusal(table, each, request) for each in called}
        # Calling on the whole party passes over those who can't make the roll, such as the dead.
        refusal = next(filter(None, refusals.values()), None)
        called = [each for each in called if not refusals[each.id]]
        if refusal and (self.who or not called):
            raise refusal
        ids = [each.id for each in called]
        call = table.put(
            Call(id=table.new_id(), channel=play.actor.channel, request=request, who=ids)
        )
        if hidden_note:
            call.hidden_note = hidden_note
            play.whisper(NoteHidden(note=hidden_note))
        table.keep_newest(Call, MOST_OPEN_CALLS)
        who = tuple((each.id, each.name, table.controller(each)) for each in called)
        shown = notation.written_in(table, _naming_its_macro(request))
        play.tell(RollCalled(call=call.id, request=shown, who=who))


def answer_call(play: Play[Any], call: Call, character: Character[Any]) -> None:
    call.who.remove(character.id)
    if not call.who:
        play.table.drop(call)
    play.rolls_for(character)
    _roll(play, character, call.request)


class AnswerCall(Move, stored="core.AnswerCall"):
    answers_cue: ClassVar[bool] = True

    call: int
    character: int

    def apply(self, play: Play[Any]) -> None:
        call = play.table.get(Call, self.call)
        character = play.table.get(play.table.game.sheets.character, self.character)
        if call is None or character is None or character.retired or character.id not in call.who:
            raise Refusal("That roll is no longer wanted. /turn shows what you still owe.")
        roster.require_control(play.table, play.actor.user, character)
        answer_call(play, call, character)
