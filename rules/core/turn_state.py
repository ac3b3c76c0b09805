"""The state of a fight by turns."""

from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from pydantic import Field

from rules.core.fight import Fight
from rules.core.marks import GameText, MixedText
from rules.core.model import Value
from rules.core.visibility import may_see_prep

if TYPE_CHECKING:
    from rules.core.table import Table

# The kinds of action that every such game has.
WAIT, OTHER = "wait", "other"
# On a map, these two become an attack if a foe is in reach when the turn comes.
READY = CLOSE_IN, WATCH = "close in", "keep watch"
COMMON = (WAIT, OTHER, *READY)


class Action(Value):
    """What is done with a turn. It is public once declared. A game's fields all need defaults."""

    kind: GameText = WAIT
    target: int | None = None
    # For `other`: the deed in words, and any roll for it.
    what: MixedText = ""
    roll: MixedText = ""
    # On a map, where they move first. With none, only as far as the deed needs. A foe's is secret.
    goal: GameText = Field(default="", max_length=30, exclude_if=lambda goal: not goal)

    def heading(self, goal: str) -> Self:
        return self if goal == self.goal else self.model_copy(update={"goal": goal})

    def without_squares(self) -> Self:
        """For when the ground has changed under it."""
        return type(self)() if self.kind in READY else self.heading("")

    def at(self, target: int | None) -> Self:
        return self.model_copy(update={"target": target})

    def thrifty(self) -> Self:
        """Without whatever spends points, so that it is safe to repeat unasked."""
        return self


ActionT = TypeVar("ActionT", bound=Action)


class TurnFight(Fight, Generic[ActionT]):
    # A round is new until it is known whether its actions are declared first.
    stage: Literal["unready", "new", "declare", "act"] = "unready"
    order: list[int] = Field(default_factory=list)
    # Those whose turn this round has begun, and those who have had or lost it.
    begun: list[int] = Field(default_factory=list)
    done: list[int] = Field(default_factory=list)
    # Each is played when its turn comes, in this round or a later one.
    declared: dict[int, ActionT] = Field(default_factory=dict)
    last: dict[int, ActionT] = Field(default_factory=dict)
    # Whether there are two sides, so that the GM is asked once if one of them is gone.
    contested: bool = False
    idle: bool = False
    # Whether anyone has had a turn this round. `done` can't say: the fallen leave it.
    under_way: bool = Field(default=False, exclude_if=lambda under_way: not under_way)
    # The id of the map that its squares are on, or 0.
    board: int = Field(default=0, exclude_if=lambda board: not board)

    def move_to(self, board: int) -> None:
        """Forgets whatever names a square of the old ground."""
        self.board = board
        self.declared = {each: a.without_squares() for each, a in self.declared.items()}
        self.last = {each: a.without_squares() for each, a in self.last.items()}

    def exported(self, user: int, table: "Table[Any]") -> Self:
        """A player's copy comes without the map."""
        fight = super().exported(user, table)
        if fight.board and not may_see_prep(table, user):
            fight.move_to(0)
        return fight

    @property
    def rounds_played(self) -> int:
        return self.round - (not self.under_way)

    @property
    def is_idle(self) -> bool:
        return self.idle

    def has_last_action(self, character_id: int) -> bool:
        return character_id in self.last
