"""The state of a fight, and an action in it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.core.character import Character
from rules.core.marks import GameText
from rules.core.turn_state import Action, TurnFight
from rules.hero_world import arms
from rules.hero_world.book import POWERS, SHOP, Element
from rules.hero_world.sheet import Sheet, one_of

Range = Literal["short", "long"]
Fighter = Character[Sheet]


class Attack(Action):
    # With none, the best that they have.
    means: Annotated[GameText, one_of({"", arms.HANDS, *POWERS, *SHOP})] = ""
    # With none, the fight's.
    range: Range | None = None
    modifier: int = 0

    def thrifty(self) -> Self:
        means = "" if arms.is_bomb(self.means) else self.means
        return self.model_copy(update={"means": means, "modifier": 0})


class Battle(TurnFight[Attack]):
    range: Range = "short"
    # Each one's d6, and then any rolled to break ties.
    initiative: dict[int, list[int]] = Field(default_factory=dict)
    # What everyone has seen bounce off each of them.
    immunities: dict[int, Element] = Field(default_factory=dict)

    @property
    def is_long(self) -> bool:
        """For everyone. On a map it depends on where each stands."""
        return self.range == "long" and not self.board
