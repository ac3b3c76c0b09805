"""What a skirmish keeps: the table, where each figure stands, and whose activation it is."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from rules.chain_reaction.gear import MOST_CARRIED, WeaponName
from rules.chain_reaction.ground import OFF_TABLE, SECTIONS, Facing, Section, Terrain
from rules.core.combat.lineup import MOST_COMBATANTS
from rules.core.hooks.truce import LOST
from rules.core.marks import GameText
from rules.core.model import Model, Value
from rules.core.turn_state import Action, TurnFight

ENTER, MOVE, HOLD, SHOOT, MELEE = "enter", "move", "hold", "shoot", "melee"
RELOAD, GATHER, HIDE = "reload", "gather", "hide"

Colour = Literal["red", "white", "blue"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
Side = Literal["company", "enemy"]
# A bystander has no phase, and can't win.
Allegiance = Literal["company", "enemy", "bystander"]
Posture = Literal["standing", "prone", "ducked back", "hunkered down", "fled"]
# A weapon that is `reloading` is ready when next active; one `not loaded` tests again then.
Unready = Literal["reloading", "not loaded", "empty", "misfired"]


class Order(Action):
    # With none, the best at the time.
    weapon: GameText = ""
    # The section to head for. With none, a move is towards the enemy and a shot is from here.
    to: Section = 0
    gait: Literal["walk", "run", "sneak"] = "walk"
    one_hand: bool = False
    # Further targets for the weapon's dice.
    also: tuple[int, ...] = Field(default=(), max_length=5)
    facing: Facing | None = None

    def thrifty(self) -> Self:
        """Nobody enters twice: the same again is to press on."""
        return self.model_copy(update={"kind": MOVE, "to": 0}) if self.kind == ENTER else self


class Stance(Model):
    # A copy of the figure's, for the map on the card.
    side: Allegiance = "company"
    section: Section = OFF_TABLE
    facing: Facing = "north"
    posture: Posture = "standing"
    # Until it is next active.
    running: bool = False
    locked_with: int | None = None
    unready: dict[WeaponName, Unready] = Field(default_factory=dict)
    # The sections where its thrown weapons lie.
    thrown: dict[WeaponName, Annotated[list[Section], Field(max_length=MOST_CARRIED)]] = Field(
        default_factory=dict
    )

    @property
    def is_hidden(self) -> bool:
        return self.posture in ("ducked back", "hunkered down")


class Pef(Model):
    """A possible enemy force. What it hides is not kept here."""

    colour: Colour
    section: int = Field(ge=SECTIONS[0], le=SECTIONS[-1])
    rep: int = Field(ge=1, le=6)


class Movement(Value):
    """A figure that has moved, and has yet to be seen and to attack."""

    figure: int
    order: Order
    start: Section
    seen_by: tuple[int, ...] = ()


class Phase(Value):
    side: Side
    # None while the company enters, which takes no roll.
    die: int | None = Field(default=None, ge=1, le=6)


class Skirmish(TurnFight[Order]):
    terrain: list[Terrain] = Field(
        default_factory=lambda: ["clear"] * 9,  # type: ignore[arg-type]
        min_length=9,
        max_length=9,
    )
    # The scenario has its PEFs even where NPCs take part from the start.
    is_scenario: bool = False
    pefs: list[Pef] = Field(default_factory=list, max_length=len(COLOURS))
    entrance: Section = OFF_TABLE
    stances: dict[int, Stance] = Field(default_factory=dict)
    # This round's that are still to finish, and those whom the first has activated, once it begins.
    phases: list[Phase] = Field(default_factory=list, max_length=2)
    active: list[int] | None = None
    steps: list[Movement] = Field(default_factory=list, max_length=MOST_COMBATANTS)
    # Those who have had their In Sight test in this phase.
    looked: list[int] = Field(default_factory=list)
    # Set while the GM is asked whether a change of sides has ended the fight.
    winner: Side | None = None
    # Everyone who has been in the fight, in order, so that each keeps their letter on the map.
    lettered: list[int] = Field(default_factory=list)

    @property
    def roll_call(self) -> list[int]:
        return list(dict.fromkeys([*self.lettered, *self.members]))

    def stance(self, figure: int) -> Stance:
        return self.stances.get(figure) or Stance()

    def unlock(self, figure: int) -> None:
        for each, stance in self.stances.items():
            if figure in (each, stance.locked_with):
                stance.locked_with = None

    def disengage(self, figure: int) -> None:
        """After a change of side. Those who have moved to attack it must find another target."""
        self.unlock(figure)
        for place, step in enumerate(self.steps):
            if step.order.target == figure:
                self.steps[place] = step.model_copy(update={"order": step.order.at(LOST)})

    def forget(self, gone: int) -> None:
        self.unlock(gone)
        self.stances.pop(gone, None)
        self.steps = [step for step in self.steps if step.figure != gone]
