"""Who runs a table with its GM."""

from typing import Any, ClassVar

from pydantic import Field

from rules.core.marks import GameText, UserId
from rules.core.members import CoGm
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.refusal import Refusal

MOST_CO_GMS = 10


class CoGmSet(Event, stored="core.CoGmSet"):
    user: UserId
    removed: bool


class SetCoGm(Move, stored="core.SetCoGm"):
    """Not undone, or a co-GM could change the GMs that way."""

    aside: ClassVar[bool] = True

    user: UserId
    remove: bool = False
    # Why they can't be one, if they can't.
    unfit: GameText = Field(default="", exclude=True)

    def apply(self, play: Play[Any]) -> None:
        table, co_gm = play.table, CoGm(id=self.user)
        if not table.is_head_gm(play.actor.user):
            raise Refusal("Only the campaign's own GM can change its co-GMs.")
        if self.remove:
            if not table.get(CoGm, self.user):
                raise Refusal("They are not a co-GM. /campaign status shows who is.")
            table.drop(co_gm)
        elif self.unfit or table.is_gm(self.user):
            raise Refusal(self.unfit or "They are one of the GMs already.")
        elif len(table.all(CoGm)) >= MOST_CO_GMS:
            raise Refusal(f"A campaign has {MOST_CO_GMS} co-GMs at most. Remove one first.")
        else:
            table.put(co_gm)
        play.tell(CoGmSet(user=self.user, removed=self.remove))
