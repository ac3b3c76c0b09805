"""The state of a fight."""

from typing import Literal

from pydantic import Field

from rules.core.fight import Fight
from rules.core.model import Model, Value
from rules.heavy_ordnance.body import Location
from rules.heavy_ordnance.pool import Pool, PoolRoll

Kind = Literal["shoot", "strike", "dodge", "other", "wait"]
ATTACKS: tuple[Kind, ...] = ("shoot", "strike")


class Step(Value):
    """Something to do, as it was declared."""

    kind: Kind
    target: int | None = None
    weapon: str = ""
    # For `other`: sheet terms, or words alone.
    what: str = ""
    yards: int | None = None
    difficulty: int | None = None
    modifier: int = 0
    ability: str = ""


class Action(Value):
    """A step that has been checked, with the pool it gives. Without one it needs no roll."""

    step: Step
    target_name: str = ""
    pool: Pool | None = None


class Sealed(Value):
    """Answers given with a declaration, and shown to nobody until they are used."""

    bid: int | None = None
    rush: int = 0
    block: int | None = None
    claim: int | None = None


class ThisRound(Model):
    """All about a combatant that is forgotten when the round ends."""

    sits_out: Literal["surprised", "just arrived"] | None = None
    # Empty until declared.
    actions: list[Action] = Field(default_factory=list)
    sealed: Sealed = Sealed()
    # As declared: they settle ties, point blank and how far one can rush.
    pool: int = 0
    difficulty: int = 0

    bid: int = 0
    rush: int = 0
    up_to: int = 0
    stance: Literal["undecided", "bid", "overtaken", "passed"] = "undecided"

    spent_on_blocks: int = 0
    hero_dice: int = 0
    rolled: bool = False
    done: bool = False
    dodge_successes: int = 0


class Combatant(Model):
    now: ThisRound = Field(default_factory=ThisRound)
    last_steps: tuple[Step, ...] = ()


class Attempt(Model):
    """An action on its way from roll to damage. Each field is filled in as it is settled."""

    action: Action
    block: int | None = None
    roll: PoolRoll | None = None
    # The successes of each target's hero dodge, once they have rolled or declined it.
    hero_dodges: dict[int, int] = Field(default_factory=dict)
    location_die: int | None = None
    location: Location | None = None


class Turn(Model):
    actor: int
    attempts: list[Attempt]


class Battle(Fight):
    # A lull is the gap between two rounds; a nod is the GM's leave for an attack outside a fight.
    phase: Literal["nod", "declare", "bid", "act", "lull"] = "declare"
    combatants: dict[int, Combatant] = Field(default_factory=dict)
    order: list[int] = Field(default_factory=list)
    hero_pool: int = 0
    claimed_by: str = ""
    turn: Turn | None = None
    # Whether there are two sides, so that the GM is asked once if one of them is gone.
    contested: bool = False

    def now(self, character_id: int) -> ThisRound:
        return self.combatants[character_id].now
