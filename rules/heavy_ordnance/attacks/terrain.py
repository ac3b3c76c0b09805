"""All that the rules ask about where people are. Zones answer it, or else a map."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from rules.core.play import Play
from rules.core.sides import is_bystander, opposes_party
from rules.core.table import Table
from rules.heavy_ordnance.attacks.zones import zone_of
from rules.heavy_ordnance.state.body import Location
from rules.heavy_ordnance.state.fight import Battle, Impact, Placing, PreparedAction, Step
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal

# Whether the person could take a step.
Works = Callable[[Step], bool]

# The M202 burns "an area of 20", which we take for its width in yards (R53).
FLAME_RADIUS = 10


class TargetGone(Refusal):
    pass


class Placed(NamedTuple):
    """A step that the ground allows."""

    step: Step
    # To each target and then to anyone swept up, where that is known.
    yards: tuple[int | None, ...] = ()
    placing: Placing | None = None


class Terrain(ABC):
    """Make one for each question: it may remember who could be seen."""

    def __init__(self, table: Table[Sheet], battle: Battle) -> None:
        self.table, self.battle = table, battle

    @abstractmethod
    def directed(self, user: int, step: Step, typed: str) -> Step:
        """A command's step, with where it was told to go."""

    @abstractmethod
    def place(self, person: Person, step: Step, longest: int | None = None) -> Placed:
        """Or refuses. `longest` is a weapon's range."""

    @abstractmethod
    def aim(
        self, person: Person, step: Step, foes: Sequence[Person], turn: int, works: Works
    ) -> Step:
        """At the `turn`th of the foes that it can reach, or else at one that it can't."""

    @abstractmethod
    def moves(self, person: Person, foes: Sequence[Person]) -> list[Step]:
        """For the Action menu, with the way to the foe first."""

    @abstractmethod
    def position(self, person: Person) -> Hashable: ...

    @abstractmethod
    def cover(self, attacker: int, target: int, location: Location) -> int:
        """The points that it takes off a shot."""

    @abstractmethod
    def yards_from(self, impact: Impact, person: Person) -> float | None:
        """None if the blast can't get at them."""

    @abstractmethod
    def blast_cover(self, impact: Impact, person: Person) -> int: ...

    @abstractmethod
    def in_flames(self, target: Person) -> list[Person]: ...

    @abstractmethod
    def shown(self, person: Person, action: PreparedAction) -> PreparedAction:
        """As everyone may see it now."""

    def impact(self, action: PreparedAction, target: Person, hit: bool) -> Impact:
        zone = zone_of(self.battle, target.id)
        return Impact(
            weapon=action.step.weapon,
            arm=action.arm,
            target=target.id,
            zone=zone.name if zone else "",
            among_npcs=opposes_party(target),
            hit=hit,
            aside=is_bystander(target),
        )

    # The rest do nothing without a map.

    def astray(self, play: Play[Sheet], impact: Impact) -> Impact:
        """Where a miss comes down."""
        return impact

    def is_seen(self, person: Person) -> bool:
        """Whether everyone may know where they are."""
        return True

    def knows(self, person: Person, other: Person) -> bool:
        """Whether the one may aim at the other."""
        return True

    def lined_up(self, person: Person, step: Step) -> Step:
        """With a one-square step, if that is what it takes to have a shot."""
        return step

    def go(self, play: Play[Sheet], person: Person, action: PreparedAction) -> None:
        """Whatever moving there is to an action, as its turn begins."""
        return

    def leave(self, person: Person) -> None:
        return

    def take_in(self, play: Play[Sheet], has_spread: bool) -> None:
        """For an attack outside a fight, which may hit more than its target."""
        return
