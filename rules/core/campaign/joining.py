"""Joining a table, and being removed from it."""

from typing import Any, ClassVar

from rules.core import approvals, roster
from rules.core.approvals import Approvable, Request
from rules.core.character import Character
from rules.core.combat import lineup
from rules.core.marks import CharacterName, UserId
from rules.core.members import Admitted
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.core.time_off import Absence, Loan
from rules.refusal import Refusal


class NotAdmitted(Refusal):
    pass


class Welcomed(Event, stored="core.Welcomed"):
    user: UserId


class AskedToJoin(Event, stored="core.AskedToJoin"):
    user: UserId
    gm: UserId


class PlayerRemoved(Event, stored="core.PlayerRemoved"):
    user: UserId
    retired: tuple[CharacterName, ...]


def _is_admitted(table: Table[Any], user: int) -> bool:
    if table.manages(user) or any(each.owner == user for each in table.characters):
        return True
    ruling = table.get(Admitted, user)
    return ruling.allowed if ruling else table.house_rules.joining == "open"


def require_admitted(table: Table[Any], user: int) -> None:
    if not _is_admitted(table, user):
        raise NotAdmitted("The GM approves who joins this campaign. Ask first, and then try again.")


class Join(Approvable, stored=approvals.JOIN):
    """Only ever made by way of a request."""

    makes_character: ClassVar[bool] = True

    def apply(self, play: Play[Any]) -> None:
        play.table.put(Admitted(id=play.actor.user))
        play.tell(Welcomed(user=play.actor.user))


class AskToJoin(Move, stored="core.AskToJoin"):
    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        if _is_admitted(table, user):
            raise Refusal("You may join already. /character create makes your character.")
        if any(each.user == user and each.is_to_join for each in table.all(Request)):
            raise Refusal("You have asked already. You will be mentioned when the GM agrees.")
        play.tell(asked := AskedToJoin(user=user, gm=table.head_gm))
        approvals.ask(play, Join()).says = [asked.stored()]


def _retire(table: Table[Any], character: Character[Any]) -> None:
    if fight := lineup.fight_of(table, character):
        lineup.withdraw(table, fight, character)
    for fight in table.fights:
        if fight.brief and character.id in fight.members:
            table.drop(fight)
    character.retired, character.active = True, False


class RemovePlayer(Move, stored="core.RemovePlayer"):
    """Their characters retire, their posts and notes stay, and they must ask to come back."""

    gm_only: ClassVar[str] = "remove a player"
    manages: ClassVar[bool] = True

    user: UserId

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, self.user
        if table.manages(user):
            raise Refusal("That is one of the GMs. /campaign gm and /campaign cogm change those.")
        ruling = table.get(Admitted, user)
        if not (user in roster.players(table) or (ruling and ruling.allowed)):
            raise Refusal("They are not playing here. /campaign status shows who is.")
        own = [each for each in table.characters if each.owner == user]
        loans = [e for e in table.all(Loan) if e.user == user or e.id in [c.id for c in own]]
        requests = [each for each in table.all(Request) if each.user == user]
        for each in filter(None, (*loans, *requests, table.get(Absence, user))):
            table.drop(each)
        for character in own:
            _retire(table, character)
        table.put(Admitted(id=user, allowed=False))
        play.tell(PlayerRemoved(user=user, retired=tuple(each.name for each in own)))
