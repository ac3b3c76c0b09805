"""Time off: a player away, a character on loan, a campaign paused.

The rules have no clock. Each of these lasts until a move ends it, and `until` tells the bot when to
make that move. None is undone, since an undo can't turn the time back.
"""

from typing import Any, ClassVar

from rules.core import roster
from rules.core.marks import CharacterName, GameText, UserId
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.time_off import Absence, Loan, Pause, TimeOff
from rules.refusal import Refusal

TIME_OFF: tuple[type[TimeOff], ...] = (Absence, Loan, Pause)


class WentAway(Event, stored="core.WentAway"):
    user: UserId
    until: int


class CameBack(Event, stored="core.CameBack"):
    user: UserId


class Lent(Event, stored="core.Lent"):
    name: CharacterName
    user: UserId
    until: int


class Returned(Event, stored="core.Returned"):
    name: CharacterName
    user: UserId


class Paused(Event, stored="core.Paused"):
    until: int | None
    by_itself: bool = False


class Unpaused(Event, stored="core.Unpaused"):
    pass


def _end(play: Play[Any], time_off: TimeOff) -> None:
    play.table.drop(time_off)
    if isinstance(time_off, Absence):
        play.tell(CameBack(user=time_off.id))
    elif isinstance(time_off, Loan):
        # Someone who has retired since is not on the table.
        if character := play.table.get(play.table.game.sheets.character, time_off.id):
            play.tell(Returned(name=character.name, user=play.table.controller(character)))
    else:
        play.tell(Unpaused())


class TimeIsUp(Move, stored="core.TimeIsUp"):
    aside: ClassVar[bool] = True

    kind: GameText
    id: int

    def apply(self, play: Play[Any]) -> None:
        model = next(each for each in TIME_OFF if each.kind == self.kind)
        if time_off := play.table.get(model, self.id):
            _end(play, time_off)


class GoAway(Move, stored="core.GoAway"):
    aside: ClassVar[bool] = True

    # With none, they are back.
    until: int | None
    # A GM can name a player.
    user: UserId | None = None

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, self.user or play.actor.user
        if self.user and not table.manages(play.actor.user):
            raise Refusal("Only the GM can mark someone away. /me away is for yourself.")
        if self.until is None:
            if (absence := table.get(Absence, user)) is None:
                raise Refusal(f"{'They' if self.user else 'You'} are not away in this campaign.")
            _end(play, absence)
        elif not table.may_go_away(user):
            raise Refusal("Play can't go on without the GM. /campaign pause stops the deadlines.")
        elif user not in roster.members(table):
            raise Refusal("They have no character here." if self.user else roster.NO_CHARACTER)
        else:
            table.put(Absence(id=user, channel=play.actor.channel, until=self.until))
            play.tell(WentAway(user=user, until=self.until))


class Lend(Move, stored="core.Lend"):
    aside: ClassVar[bool] = True

    # A name as typed, or an id from a menu.
    character: CharacterName | int = ""
    user: UserId
    # With none, the loan ends.
    until: int | None

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        character = roster.find_one(table, play.actor.user, self.character)
        if self.until is None or self.user == character.owner:
            if (loan := table.get(Loan, character.id)) is None:
                raise Refusal(f"{character.name} is not on loan. Name who is to play them.")
            _end(play, loan)
        elif character.is_npc:
            raise Refusal(f"{character.name} is an NPC. /campaign cogm lets someone share those.")
        elif not (play.by_gm or play.actor.user == character.owner):
            raise Refusal(f"Only {character.name}'s own player or the GM can lend them.")
        else:
            channel = play.actor.channel
            table.put(Loan(id=character.id, channel=channel, until=self.until, user=self.user))
            play.tell(Lent(name=character.name, user=self.user, until=self.until))


class LendAsGm(Lend, stored="core.LendAsGm"):
    gm_only: ClassVar[str] = "lend a character from that screen"


class PauseDeadlines(Move, stored="core.PauseDeadlines"):
    gm_only: ClassVar[str] = "pause the campaign"
    manages: ClassVar[bool] = True
    aside: ClassVar[bool] = True

    until: int | None = None

    def apply(self, play: Play[Any]) -> None:
        play.table.put(Pause(channel=play.actor.channel, until=self.until))
        play.tell(Paused(until=self.until))


class PauseItself(Move, stored="core.PauseItself"):
    aside: ClassVar[bool] = True

    def apply(self, play: Play[Any]) -> None:
        play.table.put(Pause(channel=play.actor.channel, by_itself=True))
        play.tell(Paused(until=None, by_itself=True))


class Unpause(Move, stored="core.Unpause"):
    aside: ClassVar[bool] = True

    def apply(self, play: Play[Any]) -> None:
        if (pause := play.table.get(Pause, 0)) is None:
            raise Refusal("The campaign is not paused.")
        plays = pause.by_itself and roster.controlled(play.table, play.actor.user)
        if not (play.table.manages(play.actor.user) or plays):
            raise Refusal("Only the GM can end this pause. /campaign status shows who that is.")
        _end(play, pause)
