"""“What do you do?”: the table waits for a post or a roll from each of these players."""

from collections.abc import Collection
from typing import Any, ClassVar

from rules.core.asking import Asking
from rules.core.character import Character
from rules.core.marks import CharacterName, UserId
from rules.core.model import Event
from rules.core.play import Play
from rules.core.table import Table


class Cued(Event, stored="core.Cued"):
    # Each character's name and player.
    who: tuple[tuple[CharacterName, UserId], ...]
    # Those of the players who are away, and so not awaited.
    away: tuple[UserId, ...] = ()


class CueAnswered(Event, stored="core.CueAnswered"):
    gm: UserId
    # Those who never answered.
    silent: tuple[CharacterName, ...] = ()


class OpenCue(Asking):
    """A channel has one at most."""

    kind: ClassVar[str] = "open-cue"

    gm: UserId
    who: list[int]

    @property
    def wanted(self) -> str:
        return "a post"

    def awaited(self, table: Table[Any]) -> list[Character[Any]]:
        return [each for each in table.characters if each.id in self.who]

    def lapse(self, play: Play[Any], silent: Collection[int]) -> None:
        table = play.table
        table.drop(self)
        gm = self.gm if table.is_gm(self.gm) else table.gm
        play.tell(CueAnswered(gm=gm, silent=tuple(each.name for each in self.awaited(table))))

    def go_on(self, play: Play[Any]) -> None:
        if not self.users(play.table):
            self.lapse(play, ())


def cue_in(table: Table[Any], channel: int) -> OpenCue | None:
    return next((each for each in table.all(OpenCue) if each.channel == channel), None)


def answer(play: Play[Any], user: int) -> None:
    """For all whom the user plays."""
    table = play.table
    if cue := cue_in(table, play.actor.channel):
        left = [each.id for each in cue.awaited(table) if not table.plays(user, each)]
        if left != cue.who:
            cue.who = left
            cue.go_on(play)
