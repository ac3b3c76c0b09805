"""The state of a fight."""

from collections.abc import Sequence
from operator import not_
from typing import Any, Literal, Self, cast

from pydantic import Field

from rules.core.combat.lineup import require_fight
from rules.core.fight import Fight
from rules.core.maps.state import CoverLevel, SquareName
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Model, Value
from rules.core.table import Table
from rules.core.visibility import may_see_prep
from rules.heavy_ordnance.state.body import Location
from rules.heavy_ordnance.state.items import SUPPORTS
from rules.heavy_ordnance.state.pool import Pool, PoolRoll

Kind = Literal[
    "shoot", "spray", "throw", "strike", "dodge", "move", "reload", "treat", "other", "wait"
]
RANGED: tuple[Kind, ...] = ("shoot", "spray", "throw")
ATTACKS: tuple[Kind, ...] = (*RANGED, "strike")


class Step(Value):
    """Something to do, as it was declared."""

    kind: Kind
    # Only a spray has more than one.
    targets: tuple[int, ...] = ()
    weapon: GameText = ""
    rounds: int | None = None
    # A spray's width in degrees.
    arc: int = 0
    # Sheet terms, a task or words alone; where to move; the 40mm round to load; or the bipod or
    # tripod that a reload sets up instead.
    what: MixedText = ""
    yards: int | None = None
    difficulty: int | None = None
    modifier: int = 0
    ability: MixedText = ""
    # On a map, where to go: all of a move, or one square beside another action.
    goal: GameText = Field(default="", exclude_if=not_)
    # For a move toward a foe: whether to stop on having a line of fire.
    for_a_shot: bool = Field(default=False, exclude_if=not_)

    @property
    def target(self) -> int:
        return self.targets[0] if self.targets else 0

    @property
    def sets_up(self) -> bool:
        return self.kind == "reload" and self.what in SUPPORTS

    def at(self, *targets: int) -> "Step":
        """A distance that was given for one target does not carry over to another."""
        switched = self.targets and not set(targets) <= set(self.targets)
        return self.model_copy(update={"targets": targets} | ({"yards": None} if switched else {}))

    def going(self, goal: str) -> "Step":
        if goal == self.goal:
            return self
        return self.model_copy(update={"goal": goal, "for_a_shot": False})

    def veiled(self) -> "Step":
        return self.going("").model_copy(update={"yards": None, "arc": 0})


class RuledStep(Value):
    """The GM's ruling on a declared step. It holds all round, for any step of the same kind."""

    kind: Kind
    what: MixedText = ""
    # The distance is to these.
    targets: tuple[int, ...] = ()
    yards: int | None = None
    difficulty: int | None = None
    modifier: int | None = None

    def is_like(self, step: Step) -> bool:
        return (step.kind, step.what) == (self.kind, self.what)

    def changes_to(self, step: Step) -> dict[str, int]:
        in_range = bool(step.targets) and set(step.targets) <= set(self.targets)
        fields = {"difficulty", "modifier", *["yards"] * in_range}
        return self.model_dump(include=fields, exclude_none=True) if self.is_like(step) else {}


class Arm(Value):
    """What a weapon does when it hits."""

    # How many damage dice, and their sides.
    damage: tuple[int, int] = (0, 0)
    bonus: int = 0
    radius: int = 0
    fused: bool = False
    flame: bool = False
    # Whether a miss is gone for good, and does not come down nearby (R55).
    flies_on: bool = Field(default=False, exclude_if=not_)
    # Rounds of reeling, in place of damage (R58).
    dazes: int = Field(default=0, exclude_if=not_)

    @property
    def is_heavy(self) -> bool:
        return bool(self.radius or self.flame)


class Placing(Value):
    """What a map has to say about an action."""

    # Where they go, in words: "toward Demon 1".
    way: MixedText = ""
    # The most that a move covers, or what a strike closes.
    yards: int = 0
    cover: CoverLevel = "none"
    # A spray's width in degrees, and whom it takes in besides its targets.
    arc: int = 0
    swept: tuple[int, ...] = ()
    # Where to make for if whoever they are after slips out of sight.
    last_seen: SquareName | None = None


class PreparedAction(Value):
    """A step that has been checked, with the pool it gives. Without one it needs no roll."""

    step: Step
    target_names: tuple[CharacterName, ...] = ()
    pool: Pool | None = None
    # A spray bids from `pool` and rolls this.
    bullets: Pool | None = None
    arm: Arm = Arm()
    # To each of `in_its_way`, where that is known.
    yards: tuple[int | None, ...] = ()
    # Everyone whom a flame would destroy, or all but foes whom a blast or spray would catch.
    endangered: tuple[CharacterName, ...] = ()
    task: int | None = None
    placing: Placing | None = Field(default=None, exclude_if=not_)

    @property
    def fires_bullets(self) -> bool:
        """Only these are doubled, at point blank and on the head. Arrows count."""
        return self.step.kind in ("shoot", "spray") and not (self.arm.is_heavy or self.arm.dazes)

    @property
    def in_its_way(self) -> tuple[int, ...]:
        return self.step.targets + (self.placing.swept if self.placing else ())

    def veiled(self) -> "PreparedAction":
        """Without anything that says where on a map anyone is."""
        if self.placing is None:
            return self
        changes = {"step": self.step.veiled(), "placing": Placing(), "yards": (), "endangered": ()}
        if self.bullets:
            parts = tuple(each for each in self.bullets.parts if each.label != "arc")
            changes["bullets"] = self.bullets.model_copy(update={"parts": parts})
        return self.model_copy(update=changes)


class Sealed(Value):
    """Answers given with a declaration, and shown to nobody until they are used."""

    bid: int | None = None
    rush: int = 0
    block: int | None = None
    # The smallest hero pool worth a point; 0 is none, whatever the standing order.
    claim: int | None = None


class ThisRound(Model):
    """All about a combatant that is forgotten when the round ends."""

    sits_out: Literal["surprised", "just arrived", "out cold"] | None = None
    can_only_defend: bool = False
    # Whether their player has been told of an attack, though they are not awaited.
    warned: bool = False
    # Empty until declared.
    actions: list[PreparedAction] = Field(default_factory=list)
    # Before any overrule or change of target, for "Same as last round".
    as_declared: tuple[Step, ...] = ()
    # Whether another action of a split pool is still to be declared.
    more_to_come: bool = False
    sealed: Sealed = Sealed()
    # As declared: they settle ties, point blank and how far one can rush.
    pool: int = 0
    difficulty: int = 0

    bid: int = 0
    rush: int = 0
    up_to: int = 0
    stance: Literal["undecided", "bid", "overtaken", "passed", "sealed"] = "undecided"

    # Whether they have said aloud that they take the hero pool once bidding closes.
    will_claim: bool = Field(default=False, exclude_if=not_)

    spent_on_blocks: int = 0
    hero_dice: int = 0
    # On a map, whether their turn's moving is over.
    has_moved: bool = Field(default=False, exclude_if=not_)
    rolled: bool = False
    done: bool = False
    dodge_successes: int = 0
    # The GM's word on how far they are from any blast.
    yards_from_blast: int | None = None
    # The latest last.
    rulings: tuple[RuledStep, ...] = Field(default=(), exclude_if=lambda rulings: not rulings)

    def ruled_on(self, step: Step) -> dict[str, int]:
        """The fields of it that the GM has set, with their values."""
        return {key: n for each in self.rulings for key, n in each.changes_to(step).items()}

    def sets_aside_a_ruling(self, actions: Sequence[PreparedAction]) -> bool:
        """Whether these, in place of what is declared, would escape some of what was ruled."""
        if not self.rulings:
            return False
        before, after = (
            {key for action in each for key in self.ruled_on(action.step)}
            for each in (self.actions, actions)
        )
        return bool(before - after)

    @property
    def is_free(self) -> bool:
        """Whether they have a choice of action."""
        return not (self.sits_out or self.can_only_defend)


class Cover(Value):
    points: int = 0
    covers: tuple[Location, ...] = ()


class Zone(Value):
    name: MixedText
    # Along the one line that all zones lie on (R24).
    yards: int = 0
    cover: Cover = Cover()


class Combatant(Model):
    now: ThisRound = Field(default_factory=ThisRound)
    last_steps: tuple[Step, ...] = ()
    # With none named, the first zone.
    zone: MixedText = ""
    cover: Cover = Cover()
    # Rounds after this one in which they can only defend.
    reeling_for: int = 0
    # The gun that stands on its bipod or tripod.
    set_up: GameText = Field(default="", exclude_if=not_)

    def leave_position(self) -> None:
        self.cover, self.set_up = Cover(), ""


class Impact(Value):
    """Where an explosive has come down."""

    weapon: GameText
    arm: Arm
    target: int
    zone: MixedText
    # Whether it is among the party's foes.
    among_npcs: bool
    hit: bool
    # Aimed at a bystander, and so among neither side.
    aside: bool = False
    square: SquareName | None = Field(default=None, exclude_if=not_)


class Attempt(Model):
    """An action on its way from roll to damage. Each field is filled in as it is settled."""

    action: PreparedAction
    block: int | None = None
    roll: PoolRoll | None = None
    # The successes of each target's hero dodge, once they have rolled or declined it.
    hero_dodges: dict[int, int] = Field(default_factory=dict)
    # How many of a spray's bullets come at each target.
    shares: dict[int, int] | None = None
    location_die: int | None = None
    location: Location | None = None


class Turn(Model):
    actor: int
    attempts: list[Attempt]
    # For a split pool: whether its dice, or its Fortune chain, are being given out.
    sharing: bool = False
    chain_open: bool = False


class Battle(Fight):
    # A lull is the gap between two rounds; a nod is the GM's leave for an attack outside a fight.
    phase: Literal["nod", "declare", "bid", "act", "lull"] = "declare"
    combatants: dict[int, Combatant] = Field(default_factory=dict)
    zones: list[Zone] = Field(default_factory=list)
    # The id of the map that it is on. While there is one, any zones are set aside.
    board: int = Field(default=0, exclude_if=not_)
    # Grenades that go off at the end of this round.
    fuses: list[Impact] = Field(default_factory=list)
    sealed_bids: bool = False
    order: list[int] = Field(default_factory=list)
    hero_pool: int = 0
    claimed_by: CharacterName = ""
    turn: Turn | None = None
    # Whether there are two sides, so that the GM is asked once if one of them is gone.
    contested: bool = False
    told_to_go_on: bool = False

    @property
    def on_map(self) -> bool:
        return bool(self.board)

    def move_to(self, board: int) -> None:
        """The squares and doors of one map mean nothing on another."""
        if board and self.board not in (0, board):
            self.fuses = [each.model_copy(update={"square": ""}) for each in self.fuses]
            for each in self.combatants.values():
                each.last_steps = tuple(step.going("") for step in each.last_steps)
                each.now.actions = [
                    action.model_copy(update={"step": action.step.going(""), "placing": None})
                    for action in each.now.actions
                ]
        self.board = board

    def now(self, character_id: int) -> ThisRound:
        return self.combatants[character_id].now

    @property
    def is_pool_spoken_for(self) -> bool:
        return any(each.now.will_claim for each in self.combatants.values())

    @property
    def rounds_played(self) -> int:
        return self.round - (self.phase in ("declare", "bid"))

    def has_last_action(self, character_id: int) -> bool:
        return bool(self.combatants[character_id].last_steps)

    def forget_sealed(self, character_id: int) -> None:
        now = self.combatants.get(character_id, Combatant()).now
        now.sealed, now.up_to = Sealed(), 0
        if now.stance == "sealed":
            now.stance = "undecided"

    def exported(self, user: int, table: Table[Any]) -> Self:
        """A player's copy has no map, and nothing that was read off one."""
        battle = super().exported(user, table)
        if may_see_prep(table, user):
            return battle

        def veil(step: Step) -> Step:
            return step.veiled() if self.on_map else step.going("")

        for each in battle.combatants.values():
            each.now.actions = [action.veiled() for action in each.now.actions]
            each.now.as_declared = tuple(map(veil, each.now.as_declared))
            each.last_steps = tuple(map(veil, each.last_steps))
        for attempt in battle.turn.attempts if battle.turn else ():
            attempt.action = attempt.action.veiled()
        battle.fuses = [each.model_copy(update={"square": None}) for each in battle.fuses]
        return battle


def require_battle(table: Table[Any], channel: int) -> Battle:
    return cast(Battle, require_fight(table, channel))
