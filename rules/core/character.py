from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field

from rules.core.marks import ChannelId, CharacterName, MixedText, UserId
from rules.core.model import Model, Numbered, Value
from rules.core.visibility import may_see_sheet

if TYPE_CHECKING:
    from rules.core.table import Table

SheetT = TypeVar("SheetT", bound=Model)
Side = Literal["foe", "ally", "bystander"]


class Effect(Value):
    name: MixedText
    # How many more rounds' ends it lasts to.
    rounds: int
    dice: int = 0
    difficulty: int = 0
    # In a game without pools, `dice` is a plain bonus.
    in_pools: bool = True


class Character(Numbered, Generic[SheetT]):
    """A player's character or an NPC. The sheet is the game's; the rest is shared."""

    kind: ClassVar[str] = "character"

    name: CharacterName
    sheet: SheetT
    owner: UserId | None = None
    active: bool = False
    retired: bool = False
    effects: list[Effect] = Field(default_factory=list)
    # A link to the picture that /say shows.
    portrait: MixedText = ""
    # Things with no rules, each with its count.
    items: dict[MixedText, int] = Field(default_factory=dict, exclude_if=lambda items: not items)
    # For NPCs only:
    group: MixedText = ""
    channel: ChannelId | None = None
    hidden: bool = False
    # Ask `sides`. The default is not written, so a player's character is stored without one.
    side: Side = Field(default="foe", exclude_if=lambda side: side == "foe")

    @property
    def is_npc(self) -> bool:
        return self.owner is None

    @property
    def in_party(self) -> bool:
        """Whether a player fields them. In most games that is one character at a time."""
        return self.active

    def exported(self, user: int, table: "Table[Any]") -> Self | None:
        return self if may_see_sheet(table, user, self) else None


class Template(Value, Generic[SheetT]):
    """A ready-made character or stat block."""

    title: str
    blurb: str
    sheet: SheetT
    # What NPC copies are called; a unique one gets no number.
    copy_name: str = ""
    unique: bool = False
