"""The part of a fight that every game has: who is in it and whom it awaits."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import Field

from rules.core.marks import ChannelId, CharacterName, GameText
from rules.core.model import Numbered, Value
from rules.core.visibility import may_export_sealed

if TYPE_CHECKING:
    from rules.core.table import Table

# The prompts of a round whose actions are declared together.
DECLARE, RESOLVE = "declare", "resolve"
# To take a turn; to pick a new target or hold back; and for the GM, to go on or end the fight.
ACT, TARGET, LULL = "act", "target", "lull"
# For the GM, to go on with a round that is too much for one move.
INTERVAL = "interval"
HOLD, GO_ON, END = "hold", "go on", "end"
AWAITS = {
    DECLARE: "to declare",
    RESOLVE: "to resolve the round",
    ACT: "to act",
    TARGET: "to pick a new target",
    LULL: "to end the fight or go on",
    INTERVAL: "to go on with the round",
}


class Prompt(Value):
    """A question that a fight has stopped on. Buttons name it by id."""

    id: int
    kind: GameText
    round: int
    # Whose turn it concerns, which need not be who is asked.
    subject: int | None
    # The characters asked. With none, the GM is.
    who: tuple[int, ...]
    choices: tuple[GameText, ...] = ()


class Fight(Numbered):
    kind: ClassVar[str] = "fight"

    channel: ChannelId
    round: int = 1
    members: list[int] = Field(default_factory=list)
    fallen: list[CharacterName] = Field(default_factory=list)
    prompt: Prompt | None = None
    # A single action outside a proper fight: it has no tracker card and holds nobody up.
    brief: bool = False
    # From Resolve to the end of a `post` round, while standing orders answer its prompts.
    resolving: bool = False
    # As a scene sets them. It ends with this round, if any.
    last_round: int = Field(default=0, exclude_if=lambda last: not last)
    # The party fights with what is to hand, in a game that has a rule for it.
    unarmed: bool = Field(default=False, exclude_if=lambda unarmed: not unarmed)
    # The NPCs who run when things go badly, if they play themselves.
    timid: list[int] = Field(default_factory=list, exclude_if=lambda ids: not ids)
    # The new characters whom the bot has brought in, as it does once only.
    joined_late: list[int] = Field(default_factory=list, exclude_if=lambda ids: not ids)

    @property
    def is_idle(self) -> bool:
        """Whether it has stopped because many rounds went by with nobody asked anything."""
        return False

    @property
    def rounds_played(self) -> int:
        """Without one that has been announced, but in which nothing has happened."""
        return self.round

    def has_last_action(self, character_id: int) -> bool:
        """For "Same as last round"."""
        return False

    def forget_sealed(self, character_id: int) -> None:
        """Drops the answers that a combatant has given in secret, in a game that has any."""

    def exported(self, user: int, table: "Table[Any]") -> Self:
        own = {each.id for each in table.characters if may_export_sealed(table, user, each)}
        fight = self.model_copy(deep=True)
        for member in set(self.members) - own:
            fight.forget_sealed(member)
        return fight
