"""The state of a fight: each combatant's situation, and what lies on the ground."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.core.combat import lineup
from rules.core.combat.moves import MOST_DAMAGE
from rules.core.maps.routes import STAY
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event, Model, Value
from rules.core.play import Play
from rules.core.sides import side_of
from rules.core.table import Table
from rules.core.turn_state import Action, TurnFight
from rules.one_bullet.gear import Band, BodyPart
from rules.one_bullet.ground import FIRST_LAYOUT, LAYOUTS, MOST_SPOTS, AnySquare, Axis, Spot, Square
from rules.one_bullet.loadout import NOTHING
from rules.one_bullet.sheet import MOST_POINTS, Sheet, Soldier

MOST_MODIFIER = 9
# As an order's `move`, or on a map one of its `extras`: to keep moving without leaving the square.
WEAVE = "weave"
# As an order's `second`: to fire only once.
HOLD_FIRE = 0
MOST_CHARGES = 24
# Deeds done at arm's length. With no move chosen, the doer runs up to the target.
HANDS_ON = ("melee", "taser", "cuff", "aid", "douse")
CARRY = "carry"
_SPENDING = ("aid", "grenade", "launcher", "rocket", "plant")

Stance = Literal["standing", "crouched", "prone"]
# Having moved lasts until their next turn; moving, until someone says otherwise.
Motion = Literal["still", "moved", "moving"]
Gun = Literal["main", "pistol"]


class Order(Action):
    """A whole turn: any move, and then one deed."""

    # On the grid. A map's is the `goal`.
    move: Square | Literal["", "weave"] = ""
    gun: Gun = "main"
    part: BodyPart = "torso"
    power: int = Field(default=0, ge=0, le=MOST_POINTS)
    modifier: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    # The ticks of the Extras menu.
    extras: tuple[GameText, ...] = Field(default=(), max_length=20)
    # Whom an SMG attacks second. With None it is the same target.
    second: int | None = None
    # A square to blast in place of the target's, and further cover for an LMG to pin.
    square: AnySquare | None = None
    also: tuple[AnySquare, ...] = Field(default=(), max_length=2)
    axis: Axis = "across"
    # Whom they carry. The fallen are out of the fight, and so are nobody's `target`.
    load: int | None = Field(default=None, exclude_if=lambda load: load is None)

    @model_validator(mode="before")
    @classmethod
    def _without_nothing(cls, fields: object) -> object:
        """A menu's choice can't be empty, so `NOTHING` stands for these fields' defaults."""
        if not isinstance(fields, dict):
            return fields
        menus = ("move", "second", "square")
        return {key: v for key, v in fields.items() if key not in menus or v != NOTHING}

    @property
    def weaves(self) -> bool:
        return self.move == WEAVE or WEAVE in self.extras

    def without_squares(self) -> Self:
        if self.square:
            return type(self)()
        kept = {"move": WEAVE * (self.move == WEAVE), "also": ()}
        return super().without_squares().model_copy(update=kept)

    def thrifty(self) -> Self:
        if self.kind in _SPENDING or "power" in self.roll.casefold():
            # No such action is ever on offer, so nothing repeats it.
            return type(self)(kind="spent")
        travels = self.kind in ("move", "drag", CARRY)
        move = self.move if travels or self.move == WEAVE else ""
        goal = self.goal if travels or self.goal == STAY else ""
        lasting = tuple(each for each in self.extras if each not in ("dash", "detonate", "danger"))
        return self.model_copy(update={"power": 0, "move": move, "goal": goal, "extras": lasting})


class Position(Model):
    # On the grid. It means nothing while there is a map, so ask the `Terrain`.
    square: Square
    stance: Stance = "standing"
    motion: Motion = "still"
    # The gun last fired, which is the one that a hit to the arm knocks away.
    holding: Gun = "main"
    dropped: list[Gun] = Field(default_factory=list, max_length=3)
    aimed: bool = False
    # The square that a mounted bipod faces.
    bipod: AnySquare | None = None
    rocket_loaded: bool = False
    shield_slung: bool = False
    # These two last until their next turn.
    arm_out: bool = False
    pinning: list[AnySquare] = Field(default_factory=list, max_length=3)
    stunned: bool = False
    # The turns left in which to put it out.
    burning: int = Field(default=0, ge=0, le=2)
    # Knocked out by gas, and not yet safe from it.
    gassed: bool = False
    # Fallen here, and not yet carried to safety. Those who left on their feet have positions too.
    lying: bool = Field(default=False, exclude_if=lambda lying: not lying)

    @property
    def is_moving(self) -> bool:
        return self.motion != "still"

    def unsettle(self) -> None:
        self.aimed, self.bipod, self.pinning = False, None, []

    def go_to(self, square: str) -> None:
        self.square = square
        self.unsettle()


class Cloud(Value):
    kind: Literal["smoke", "gas"]
    square: AnySquare
    # It clears as the thrower's turn begins in this round.
    thrower: int
    until: int


class Charge(Value):
    kind: Literal["c4", "mine"]
    square: AnySquare
    planter: int
    # Whether the party's foes laid it.
    by_npc: bool
    axis: Axis = "across"


class Hit(Value):
    target: int
    damage: int = Field(ge=0, le=MOST_DAMAGE)
    # None for a blow or a blast.
    part: BodyPart | None = None
    taser: bool = False


class Firefight(TurnFight[Order]):
    layout: GameText = FIRST_LAYOUT
    spots: dict[Square, Spot] = Field(
        default_factory=LAYOUTS[FIRST_LAYOUT].spots.copy, max_length=MOST_SPOTS
    )
    # The GM's word on the range of every shot, in place of the map's.
    range: Band | None = None
    dark: bool = False
    # Kept for those who fall, so that they get up where they lay.
    positions: dict[int, Position] = Field(default_factory=dict)
    initiative: dict[int, int] = Field(default_factory=dict)
    clouds: list[Cloud] = Field(default_factory=list)
    charges: list[Charge] = Field(default_factory=list, max_length=MOST_CHARGES)
    # Those whose victims have yet to say whether they defend.
    hits: list[Hit] = Field(default_factory=list)

    @field_validator("layout")
    @classmethod
    def _is_known(cls, layout: str) -> str:
        if layout not in LAYOUTS:
            raise ValueError("There is no such battlefield")
        return layout

    def position(self, person: Soldier) -> Position:
        """A newcomer takes the emptiest of their side's starting places."""
        if person.id not in self.positions:
            layout = LAYOUTS[self.layout]
            taken = [each.square for who, each in self.positions.items() if who in self.members]
            places = layout.players if side_of(person) == "ally" else layout.npcs
            square = min(places, key=taken.count)
            self.positions[person.id] = Position(square=square)
        return self.positions[person.id]

    def lay_out(self, key: str, everyone: list[Soldier]) -> None:
        """They go to their side's starting places, keeping their ailments."""
        self.layout, self.spots = key, dict(LAYOUTS[key].spots)
        self.clouds, self.charges = [], []
        before, self.positions = self.positions, {}
        for person in everyone:
            square = self.position(person).square
            self.positions[person.id] = before.get(person.id, self.position(person))
            self.position(person).go_to(square)

    def number(self, person: Soldier) -> int:
        """On the map. It lasts as long as the layout, since the fallen keep their positions."""
        self.position(person)
        return list(self.positions).index(person.id) + 1

    def move_to(self, board: int) -> None:
        super().move_to(board)
        self.clouds, self.charges = [], []
        for position in self.positions.values():
            position.unsettle()


News = Literal[
    "aims", "mounts", "loads", "unloads", "slings", "raises", "picks up", "drops", "falls prone",
    "breaks cover", "trips", "dragged", "stunned", "loses the turn", "ignites", "burns",
    "doused", "gassed", "protected", "escapes", "planted", "cuffed", "dazzles", "stays down",
    "reaches", "lifts", "safe",
]  # fmt: skip


class Happened(Event, stored="one_bullet.Happened"):
    """Something that takes no roll to tell."""

    name: CharacterName
    what: News
    # Another's name, a place or a weapon.
    detail: MixedText = ""
    npc: bool = True


def tell(play: Play[Sheet], person: Soldier, what: News, detail: str = "") -> None:
    play.tell(Happened(name=person.name, what=what, detail=detail, npc=person.is_npc))


def firefight_of(table: Table[Sheet], person: Soldier) -> Firefight | None:
    fight = lineup.fight_of(table, person)
    return fight if isinstance(fight, Firefight) else None


def standing(table: Table[Sheet], fight: Firefight) -> list[Soldier]:
    """The fallen stay members until the deed that felled them is over."""
    return [each for each in lineup.members(table, fight) if not each.sheet.is_down]
