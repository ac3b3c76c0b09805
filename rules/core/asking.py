"""What the table waits for outside a fight. Deadlines, absences and `/turn` treat all alike."""

from collections.abc import Collection
from typing import Any

from rules.core.character import Character
from rules.core.marks import ChannelId
from rules.core.model import Numbered
from rules.core.play import Play
from rules.core.registry import models_of
from rules.core.table import Table


class Asking(Numbered):
    channel: ChannelId

    @property
    def wait(self) -> int:
        """The id that its deadline runs under. A new one starts the time again."""
        return self.id

    @property
    def wanted(self) -> str:
        """To finish "You owe …"."""
        return "a roll"

    def awaited(self, table: Table[Any]) -> list[Character[Any]]:
        raise NotImplementedError

    def lapse(self, play: Play[Any], silent: Collection[int]) -> None:
        """These users' time has run out."""
        raise NotImplementedError

    def go_on(self, play: Play[Any]) -> None:
        """Someone has gone away or left, and may have been the last one awaited."""

    def users(self, table: Table[Any]) -> tuple[int, ...]:
        """Those awaited who are not away."""
        users = dict.fromkeys(map(table.controller, self.awaited(table)))
        return tuple(user for user in users if not table.is_away(user))


def askings(table: Table[Any]) -> list[Asking]:
    models = (each for each in models_of(table.game).values() if issubclass(each, Asking))
    return sorted((each for model in models for each in table.all(model)), key=lambda e: e.id)
