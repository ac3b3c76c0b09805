"""A map as it is stored. What seldom changes is apart, so that a move need not write it again."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.core.marks import ChannelId, CharacterName, GameText, MixedText
from rules.core.model import Model, Numbered, Value
from rules.core.visibility import may_see_prep
from rules.geometry import walls
from rules.geometry.squares import MOST_SIDE, NAME, UNIT, Square
from rules.geometry.walls import Wall
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.core.table import Table

MOST_WALLS, MOST_DOORS, MOST_SPOTS, MOST_PLACES = 5000, 500, 2000, 60
# In squares: a wall on every edge of the biggest map.
MOST_WALL_LENGTH = 2 * MOST_SIDE * (MOST_SIDE + 1)
USUAL_YARDS, LEAST_YARDS, MOST_YARDS = 2, 0.25, 100
# Besides those in a fight.
MOST_FIGURES = 120
MOST_STRENGTH, MOST_HEIGHT = 999, 9

SquareName = Annotated[GameText, Field(pattern=NAME)]
# A set of squares: its bits, in hexadecimal.
Squares = Annotated[GameText, Field(pattern="^[0-9a-f]+$", max_length=MOST_SIDE**2 // 4)]
Coordinate = Annotated[int, Field(ge=-UNIT, le=(MOST_SIDE + 1) * UNIT)]
DoorState = Literal["open", "shut", "locked"]
# Low is up to the waist and high to the neck. Full hides nobody, but must be shot through.
CoverLevel = Literal["none", "low", "high", "full"]


class Spot(Value):
    """A square with something to it."""

    name: MixedText = Field(default="", max_length=100)
    cover: CoverLevel = "none"
    # What the cover stops, in the game's own measure. With None, the usual for its level.
    strength: int | None = Field(default=None, ge=0, le=MOST_STRENGTH)
    height: int = Field(default=0, ge=0, le=MOST_HEIGHT)


class Door(Value):
    ends: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    # As the map begins.
    state: DoorState = "shut"

    @property
    def sides(self) -> tuple[Square, Square]:
        """The squares that it joins. One may be off the map."""
        ax, ay, bx, by = self.ends
        x, y = (ax + bx) // 2, (ay + by) // 2
        if abs(ax - bx) >= abs(ay - by):
            row = (y + UNIT // 2) // UNIT
            return Square(x // UNIT, row - 1), Square(x // UNIT, row)
        column = (x + UNIT // 2) // UNIT
        return Square(column - 1, y // UNIT), Square(column, y // UNIT)


def require_within_limits(every: list[Wall], doors: int, spots: dict[str, Spot]) -> None:
    counts = (
        (len(every), MOST_WALLS, "wall segments", "Take out some furniture's, or split the map"),
        (round(sum(map(walls.length, every))), MOST_WALL_LENGTH, "squares of wall", "Split it"),
        (doors, MOST_DOORS, "doors", "Split it"),
        (len(spots), MOST_SPOTS, "squares of cover", "Make some of it walls"),
        (sum(bool(e.name) for e in spots.values()), MOST_PLACES, "named places", "Name fewer"),
    )
    for count, most, what, cure in counts:
        if count > most:
            raise Refusal(
                f"That map would have {count:,} {what}, and the most is {most:,}. {cure}."
            )


class Floor(Value):
    """A map with nobody on it: what a file, a plan or a layout gives."""

    name: MixedText = Field(default="", max_length=100)
    width: int = Field(ge=1, le=MOST_SIDE)
    height: int = Field(ge=1, le=MOST_SIDE)
    yards: float = Field(default=USUAL_YARDS, ge=LEAST_YARDS, le=MOST_YARDS)
    # As `walls.as_text` has them. Those around `solid` are among them.
    walls: GameText = ""
    # Squares that are all wall.
    solid: Squares = "0"
    doors: tuple[Door, ...] = ()
    spots: dict[SquareName, Spot] = Field(default_factory=dict)
    # Where newcomers are put.
    party_starts: tuple[SquareName, ...] = Field(default=(), max_length=100)
    foes_start: tuple[SquareName, ...] = Field(default=(), max_length=100)
    # The key of a kept picture, which covers the squares exactly.
    picture: GameText = ""

    def has(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height

    def require_sound(self) -> Self:
        """For one that has come from outside. It is too slow to do at every reading."""
        try:
            every = walls.from_text(self.walls)
        except ValueError:
            raise Refusal("That map's walls can't be read.") from None
        reach = range(-UNIT, (MOST_SIDE + 1) * UNIT + 1)
        named = map(Square.named, (*self.spots, *self.party_starts, *self.foes_start))
        if not (all(end in reach for wall in every for end in wall) and all(map(self.has, named))):
            raise Refusal("Part of that map lies off its edge.")
        require_within_limits(every, len(self.doors), self.spots)
        return self


class Ground(Numbered):
    """It has its board's id."""

    kind: ClassVar[str] = "ground"

    floor: Floor

    def exported(self, user: int, table: "Table[Any]") -> Self | None:
        return self if may_see_prep(table, user) else None


class Figure(Model):
    square: SquareName
    # On their token. It is made again only if their name changes.
    initials: GameText = Field(max_length=3)
    name: CharacterName


class Board(Numbered):
    """What changes as a map is played on."""

    kind: ClassVar[str] = "board"

    channel: ChannelId
    # By character.
    figures: dict[int, Figure] = Field(default_factory=dict)
    # For each of the floor's doors: as it is, and as the party last saw it.
    doors: list[DoorState] = Field(default_factory=list)
    doors_as_seen: list[DoorState] = Field(default_factory=list)
    # What the party has seen.
    known: Squares = "0"
    fog: bool = True
    # The last fight on it. That a fight changes the board keeps earlier walks from being undone.
    fight: int = 0

    @model_validator(mode="after")
    def _has_seen_each_door(self) -> Self:
        if len(self.doors) != len(self.doors_as_seen):
            raise ValueError("Each door has two states")
        return self

    def exported(self, user: int, table: "Table[Any]") -> Self | None:
        return self if may_see_prep(table, user) else None
