"""All that the combat rules ask about the ground. Squares go by name."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rules.core.play import Play
from rules.core.table import Table
from rules.one_bullet import ground
from rules.one_bullet.fight import Firefight, Order, standing
from rules.one_bullet.gear import GEAR, Band
from rules.one_bullet.ground import Spot
from rules.one_bullet.sheet import Sheet, Soldier


class Terrain(ABC):
    # Whether anything can be out of sight, mines included.
    has_secrets: ClassVar[bool]
    # Whether a move finds its way, and so takes the shared Move menu.
    has_paths: ClassVar[bool]

    def __init__(self, table: Table[Sheet], fight: Firefight) -> None:
        self.table, self.fight = table, fight

    @abstractmethod
    def square(self, person: Soldier) -> str: ...

    @abstractmethod
    def put(self, person: Soldier, square: str) -> None: ...

    @abstractmethod
    def has(self, square: str) -> bool:
        """Whether someone could stand there."""

    @abstractmethod
    def spot(self, square: str) -> Spot: ...

    @abstractmethod
    def set_spot(self, square: str, spot: Spot | None) -> None: ...

    @abstractmethod
    def places(self, person: Soldier | None = None) -> dict[str, Spot]:
        """The named ones that they know of, or else all."""

    @abstractmethod
    def shelter(self, start: str, square: str) -> Spot:
        """What someone there has between them and a shot from `start`."""

    @abstractmethod
    def is_clear(self, start: str, end: str) -> bool:
        """Of whatever stops a bullet, a blast or a cloud."""

    @abstractmethod
    def sees(self, person: Soldier, start: str, square: str) -> bool: ...

    @abstractmethod
    def is_in_view(self, square: str) -> bool:
        """Whether everyone may know what goes on there."""

    @abstractmethod
    def knows_of(self, person: Soldier, other: Soldier) -> bool: ...

    @abstractmethod
    def place_name(self, square: str, by: Soldier | None = None) -> str:
        """Fit for everyone to read. `by` is whoever picked the square."""

    @abstractmethod
    def apart(self, start: str, end: str) -> str:
        """`3 squares`."""

    @abstractmethod
    def band_between(self, start: str, end: str) -> Band: ...

    @abstractmethod
    def is_under_fire(self, gunner: Soldier, square: str) -> bool:
        """Whether their suppression pins whoever is there."""

    @abstractmethod
    def route(self, person: Soldier, order: Order) -> list[str]:
        """The squares that the order would have them enter."""

    @abstractmethod
    def run(self, play: Play[Sheet], person: Soldier, order: Order, squares: list[str]) -> str:
        """Takes them that far along it. Gives where to, unless it has told that itself."""

    @abstractmethod
    def fallen(self) -> list[Soldier]:
        """Those who lie on it, out of the fight."""

    @abstractmethod
    def wreck(self, square: str, reach: int) -> tuple[str, ...]:
        """Flattens the cover around it, and gives the names of what is seen to go."""

    @abstractmethod
    def find(self, user: int, typed: str) -> str:
        """A square, a place's name, or the name of someone who is there."""

    @abstractmethod
    def heading(self, user: int, order: Order, typed: str) -> Order:
        """The order with a typed move."""

    def band(self, start: str, end: str) -> Band:
        return self.fight.range or self.band_between(start, end)

    def is_within(self, centre: str, reach: int, square: str) -> bool:
        """Of a blast, a cloud or an arm. The book gives these in squares, whatever their size."""
        return ground.distance(centre, square) <= reach and self.is_clear(centre, square)

    def around(self, square: str, reach: int) -> list[Soldier]:
        everyone = standing(self.table, self.fight)
        return [each for each in everyone if self.is_within(square, reach, self.square(each))]

    def fallen_around(self, square: str, reach: int) -> list[Soldier]:
        alive = (each for each in self.fallen() if each.sheet.out != "dead")
        return [each for each in alive if self.is_within(square, reach, self.square(each))]

    def nearest_first(self, square: str, people: list[Soldier]) -> list[Soldier]:
        """A tie goes to whoever joined the fight first."""
        return sorted(people, key=lambda each: ground.distance(square, self.square(each)))

    def in_cloud(self, square: str, kind: str) -> bool:
        clouds = (each for each in self.fight.clouds if each.kind == kind)
        return any(self.is_within(e.square, GEAR.grenades[kind].reach, square) for e in clouds)

    def scattered(self, square: str, d8: int) -> str:
        """One square off, bouncing back from an edge or a wall."""
        bounces = (
            e for e in ground.bounces(square, d8) if self.has(e) and self.is_clear(square, e)
        )
        return next(bounces, square)
