"""“What do you do?”: the table waits for a post or a roll from each of these players."""

from collections.abc import Collection
from typing import Any, ClassVar

from rules.core.asking import Asking
from rules.core.character import Character
from rules.core.marks import CharacterName, UserId
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.refusal import Refusal


class Cued(Event, stored="core.Cued"):
    # Each character's name and player.
    who: tuple[tuple[CharacterName, UserId], ...]
    # Those of the players who are away, and so not awaited.
    away: tuple[UserId, ...] = ()


class CueAnswered(Event, stored="core.CueAnswered"):
    gm: UserId
    # Those who never answered.
    silent: tuple[CharacterName, ...] = ()


class CuePassed(Event, stored="core.CuePassed"):
    user: UserId
    ends_it: bool


class OpenCue(Asking):
    """A channel has one at most."""

    kind: ClassVar[str] = "open-cue"

    gm: UserId
    # With none, it is the GM's turn, which has no deadline.
    who: list[int]

    @property
    def wanted(self) -> str:
        return "a post"

    def awaited(self, table: Table[Any]) -> list[Character[Any]]:
        return [each for each in table.characters if each.id in self.who]

    def asker(self, table: Table[Any]) -> int:
        return self.gm if table.is_gm(self.gm) else table.gm

    def lapse(self, play: Play[Any], silent: Collection[int]) -> None:
        names, self.who = tuple(each.name for each in self.awaited(play.table)), []
        play.tell(CueAnswered(gm=self.asker(play.table), silent=names))

    def go_on(self, play: Play[Any]) -> None:
        if self.who and not self.users(play.table):
            self.lapse(play, ())


def cue_in(table: Table[Any], channel: int) -> OpenCue | None:
    return next((each for each in table.all(OpenCue) if each.channel == channel), None)


def close(play: Play[Any]) -> None:
    if cue := cue_in(play.table, play.actor.channel):
        play.table.drop(cue)


def answer(play: Play[Any], user: int) -> None:
    """For all whom the user plays."""
    table = play.table
    if (cue := cue_in(table, play.actor.channel)) is None:
        return
    if not cue.who and table.is_gm(user):
        table.drop(cue)
    elif theirs := [each.id for each in cue.awaited(table) if table.plays(user, each)]:
        cue.who = [each for each in cue.who if each not in theirs]
        if not cue.users(table):
            cue.lapse(play, ())


class PassOnCue(Move, stored="core.PassOnCue"):
    """A player has nothing to add, or the GM stops waiting."""

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        cue = cue_in(table, play.actor.channel)
        if cue and any(table.plays(user, each) for each in cue.awaited(table)):
            play.tell(CuePassed(user=user, ends_it=False))
            answer(play, user)
        elif cue and play.by_gm:
            play.tell(CuePassed(user=user, ends_it=True))
            table.drop(cue)
        else:
            raise Refusal("No cue here is waiting for you. /turn shows what is.")
