"""The scene that a channel is playing."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from rules.core import roster
from rules.core.character import Character
from rules.core.combat.lineup import is_able
from rules.core.marks import ChannelId
from rules.core.model import Model
from rules.core.scenes.library import Prep
from rules.core.scenes.script import Key, Script
from rules.core.table import Table

# Its rolls, its fight, the rest after that, its choices, waiting for the next to open, or done.
Stage = Literal["roll", "fight", "breather", "choose", "next", "over"]


class Trail(Model):
    """What passes from one scene to the next."""

    # Whether these are the campaign's own scenes, and not the game's.
    own: bool = False
    visited: list[Key] = Field(default_factory=list)
    rests: int = 0
    # The last scene with a roll or a fight, which a beaten party may try again.
    tested_in: Key = ""
    # Those of the roll that went with the last choice.
    successes: int = 0


class Running(Prep):
    """It has a copy of its scene, so that the GM may change or delete that meanwhile."""

    kind: ClassVar[str] = "running-scene"

    channel: ChannelId
    name: Key
    script: Script
    trail: Trail
    stage: Stage = "roll"
    # How many of its rolls have been called for.
    step: int = Field(default=0, ge=0)
    # The id of the roll, fight or vote that it is waiting on.
    waits_on: int = 0
    passed: bool = True
    leads_to: Key = ""
    # Whether the adventure ended with it.
    is_the_end: bool = False
    npcs: list[int] = Field(default_factory=list)
    # Those of its foes who run when things go badly.
    timid: list[int] = Field(default_factory=list)
    board: int = 0
    awarded: list[int] = Field(default_factory=list)

    @property
    def is_unfinished(self) -> bool:
        return self.stage in ("roll", "fight", "choose")

    @property
    def is_won(self) -> bool:
        return self.passed and self.script.ending != "defeat"


def running_in(table: Table[Any], channel: int) -> Running | None:
    return next((each for each in table.all(Running) if each.channel == channel), None)


def able_party(table: Table[Any]) -> list[Character[Any]]:
    return [each for each in roster.party(table) if is_able(table, each)]


def party_size(table: Table[Any]) -> int | None:
    """What figures are scaled to. A person as GM gets the usual ones."""
    return len(able_party(table)) if table.is_bot_run else None


def _present(table: Table[Any]) -> set[int]:
    players = {table.controller(each) for each in roster.party(table)}
    return {each for each in players if not table.is_away(each)}


def is_deserted(table: Table[Any]) -> bool:
    """If everyone is away, the adventure must not go by without them."""
    return not _present(table)


def needs_pinging(table: Table[Any]) -> bool:
    """Whatever the bot asks of a lone player comes straight after their own move."""
    return not table.is_bot_run or len(_present(table)) > 1
