"""A channel's map as the rules read it: where everyone is, distance, sight and cover."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.core import roster
from rules.core.character import Character
from rules.core.combat import lineup
from rules.core.hooks.map_rules import Hazard, Senses
from rules.core.maps.state import Board, DoorState, Floor, Ground, Spot
from rules.core.model import Damaged
from rules.core.sides import side_of
from rules.core.table import Table
from rules.core.visibility import is_public, may_see_prep
from rules.geometry import sight, walls
from rules.geometry.squares import UNIT, Square, as_bits, crossed
from rules.geometry.walls import Walls, walls_of
from rules.names import Named, find
from rules.refusal import Refusal
from rules.text import quoted

Person = Character[Any]

NO_MAP = "There is no map here. The GM lays one out with /map new."
# Each costs a pass over all the walls.
MOST_LOOKOUTS = 12
CORNER = Spot(name="", cover="low")
_LEVELS = ("none", "low", "high", "full")
# In squares: how far a figure sticks out from its centre, and how near a corner must be to help.
_SHOULDER, _CORNER_REACH = 0.3, 1.6


@dataclass(frozen=True)
class Sighting:
    """From one square to another."""

    yards: float
    is_clear: bool
    # What shelters the far end, if anything does.
    cover: Spot | None


class Field:
    """Use it for one move or screen: the hazards are read once."""

    def __init__(self, table: Table[Any], board: Board, ground: Ground) -> None:
        self.table, self.board, self.ground = table, board, ground
        self._door_layers: dict[object, str] = {}

    @property
    def floor(self) -> Floor:
        return self.ground.floor

    @property
    def size(self) -> tuple[int, int]:
        return self.floor.width, self.floor.height

    def square_of(self, character: int) -> Square | None:
        figure = self.board.figures.get(character)
        return Square.named(figure.square) if figure else None

    def at(self, character: int) -> Square:
        """For someone who must be on it, as everyone in the channel's fight is."""
        if (square := self.square_of(character)) is None:
            name = self.table.character(character).name
            raise Refusal(f"{name} is not on the map. The GM can put them there with /map place.")
        return square

    def figures(self) -> Iterator[tuple[Person, Square]]:
        for each in self.table.characters:
            if square := self.square_of(each.id):
                yield each, square

    def is_out(self, person: Person) -> bool:
        return not lineup.is_able(self.table, person)

    def standing(self) -> dict[Square, Person]:
        """Those who take up a square. The hidden don't, or they would be found by it."""
        return {at: e for e, at in self.figures() if is_public(e) and not self.is_out(e)}

    def doors_that_are(self, *states: DoorState) -> str:
        """As a layer of walls."""
        key = states, tuple(self.board.doors), id(self.floor)
        if key not in self._door_layers:
            doors = zip(self.floor.doors, self.board.doors, strict=True)
            self._door_layers[key] = walls.as_text(e.ends for e, state in doors if state in states)
        return self._door_layers[key]

    @cached_property
    def hazards(self) -> list[Hazard]:
        found = self.table.game.maps.hazards(self.table, self.board.channel)
        return [each for each in found if self.floor.has(each.square)]

    @cached_property
    def _smoke(self) -> str:
        return walls.as_text(walls.outline(e.square for e in self.hazards if e.blocks_sight))

    @property
    def barriers(self) -> list[Walls]:
        """What stops a shot or a blast."""
        return [walls_of(self.floor.walls), walls_of(self.doors_that_are("shut", "locked"))]

    def is_in_a_wall(self, square: Square) -> bool:
        in_one = walls_of(self.floor.walls).block(square.centre, square.centre)
        return in_one or square.is_in(int(self.floor.solid, 16))

    def yards(self, start: Square, end: Square) -> float:
        return start.distance(end) * self.floor.yards

    def squares_in(self, yards: float) -> int:
        """Any move covers a square at least."""
        return max(int(yards / self.floor.yards), 1)

    def is_clear(self, start: Square, end: Square) -> bool:
        return start == end or not any(e.block(start.centre, end.centre) for e in self.barriers)

    def in_reach(self, start: Square, end: Square) -> bool:
        """Of an arm."""
        return start.steps_to(end) <= 1 and self.is_clear(start, end)

    def spot(self, square: Square) -> Spot | None:
        return self.floor.spots.get(square.name)

    def cover(self, shooter: Square, target: Square) -> Spot | None:
        """In the target's square, next to it on the shooter's side, or a corner that half hides it.

        None of it helps against someone who is next to them.
        """
        if shooter.steps_to(target) <= 1:
            return None
        near = (self.spot(each) for each in (target, crossed(target, shooter)[0]))
        if covering := [each for each in near if each and each.cover != "none"]:
            return max(covering, key=lambda each: _LEVELS.index(each.cover))
        return CORNER if self._is_round_a_corner(shooter, target) else None

    def _is_round_a_corner(self, shooter: Square, target: Square) -> bool:
        (x, y), apart = target.centre, shooter.distance(target)
        dx, dy = (shooter.x - target.x) * UNIT / apart, (shooter.y - target.y) * UNIT / apart
        shoulders = [(x - dy * side, y + dx * side) for side in (-_SHOULDER, _SHOULDER)]
        lines = [
            ((round(a), round(b)), (round(a + dx * _CORNER_REACH), round(b + dy * _CORNER_REACH)))
            for a, b in shoulders
        ]
        return any(layer.block(*line) for layer in self.barriers for line in lines)

    def measure(self, start: Square, end: Square) -> Sighting:
        is_clear = self.is_clear(start, end)
        cover = self.cover(start, end) if is_clear else None
        return Sighting(self.yards(start, end), is_clear, cover)

    def bearing(self, start: Square, end: Square) -> float:
        """In degrees."""
        return math.degrees(math.atan2(end.y - start.y, end.x - start.x))

    def senses(self, person: Person) -> Senses:
        return self.table.game.maps.senses(self.table, self.board.channel, person)

    def can_see(self, person: Person, square: Square, eye: Square | None = None) -> bool:
        """From where they stand, or would stand. What is next to them shows even in smoke."""
        eye, senses = eye or self.at(person.id), self.senses(person)
        if (steps := eye.steps_to(square)) > 1:
            if senses.reach is not None and steps > senses.reach:
                return False
            if not senses.through_smoke and walls_of(self._smoke).block(eye.centre, square.centre):
                return False
        return self.is_clear(eye, square)

    def view(self, person: Person, eye: Square, most: int | None = None) -> int:
        """The bits of every square that `can_see` allows, up to `most` steps away."""
        senses = self.senses(person)
        reach = min((each for each in (senses.reach, most) if each is not None), default=None)
        layers = self.floor.walls, self.doors_that_are("shut", "locked")
        smoke = (self._smoke,) * bool(self._smoke and not senses.through_smoke)
        seen = sight.view((*layers, *smoke), self.size, eye, reach and max(reach, 1))
        return seen | sight.view(layers, self.size, eye, 1) if smoke or reach == 0 else seen

    def lookouts(self) -> list[tuple[Person, Square]]:
        """Those whose eyes are the party's: the players' characters, and then their allies."""
        allies = [
            (each, square)
            for each, square in self.figures()
            if side_of(each) == "ally" and is_public(each) and not self.is_out(each)
        ]
        return sorted(allies, key=lambda each: each[0].is_npc)[:MOST_LOOKOUTS]

    @property
    def everywhere(self) -> int:
        row = as_bits((x, 0) for x in range(self.floor.width))
        return sum(row * Square(0, y).bit for y in range(self.floor.height))

    def in_sight(self) -> int:
        """The bits of what the party sees now."""
        seen = 0 if self.board.fog else self.everywhere
        for person, square in self.lookouts() if self.board.fog else ():
            seen |= self.view(person, square)
        return seen

    def party_sees(self, square: Square) -> bool:
        return not self.board.fog or any(self.can_see(e, square, at) for e, at in self.lookouts())

    def party_knows(self, square: Square) -> bool:
        return not self.board.fog or square.is_in(int(self.board.known, 16))

    def party_can_tell(self, start: Square, end: Square) -> bool:
        """Whether a line is clear: they know all the ground that it crosses, or what stops it."""
        last = start
        for square in (start, *crossed(start, end), end):
            if not self.party_knows(square):
                return square != start and self._is_stopped_by(last, start, end)
            last = square
        return True

    def _is_stopped_by(self, last: Square, start: Square, end: Square) -> bool:
        """By a wall of one of its squares up to that one."""
        near = [
            each
            for each in (start, *crossed(start, end))
            if start.steps_to(each) <= start.steps_to(last)
        ]
        met = (wall for layer in self.barriers for each in near for wall in layer.at.get(each, ()))
        return any(walls.touches(wall, start.centre, end.centre) for wall in met)

    def is_seen(self, person: Person) -> bool:
        """Whether everyone may know their square."""
        if (square := self.square_of(person.id)) is None or not is_public(person):
            return False
        return side_of(person) == "ally" or self.party_sees(square)

    def knows_of(self, person: Person, other: Person) -> bool:
        """The party goes by what it sees. The GM's other figures know where everyone is."""
        if side_of(person) != "ally" or not is_public(other):
            return is_public(other)
        # An ally who is not among the lookouts still has eyes.
        is_own_lookout = person.is_npc and other.id in self.board.figures
        return self.is_seen(other) or (is_own_lookout and self.can_see(person, self.at(other.id)))

    def as_the_party_knows_it(self) -> "Field":
        """Only for reading: its doors are as they were last seen."""
        board = self.board.model_copy(update={"doors": self.board.doors_as_seen})
        return Field(self.table, board, self.ground)

    def may_locate(self, viewer: int, person: Person) -> bool:
        is_on_it = person.id in self.board.figures
        return is_on_it and (may_see_prep(self.table, viewer) or self.is_seen(person))

    def places(self, viewer: int | None = None) -> dict[Square, str]:
        """The named ones that they know of. With no viewer, that the party does."""
        knows_all = viewer is not None and may_see_prep(self.table, viewer)
        named = ((Square.named(at), e.name) for at, e in self.floor.spots.items() if e.name)
        return {at: name for at, name in named if knows_all or self.party_knows(at)}

    def words_for(self, square: Square) -> str:
        """`Teacher's desk (C2)`, if the party knows it as that."""
        spot = self.spot(square)
        return (
            f"{spot.name} ({square.name})"
            if spot and spot.name and self.party_knows(square)
            else square.name
        )

    def find(self, viewer: int, typed: str) -> tuple[Square, Person | None]:
        """A square as typed, or that of a figure or a place that the viewer knows of."""
        if (square := Square.typed(typed)) and self.floor.has(square):
            return square, None
        people = [e for e in roster.visible(self.table, viewer) if self.may_locate(viewer, e)]
        known: list[Named[tuple[Square, Person | None]]] = [
            *(
                Named(e.name, (self.at(e.id), e), [self.board.figures[e.id].initials])
                for e in people
            ),
            *(Named(name, (at, None)) for at, name in self.places(viewer).items()),
        ]
        try:
            return find(typed, known, "figure in sight or known place")
        except Refusal as refusal:
            last = Square(self.floor.width - 1, self.floor.height - 1).name
            why = f"{quoted(typed)} is off the map." if square else str(refusal)
            raise Refusal(f"{why} Its squares run from A1 to {last}.") from None


def board_in(table: Table[Any], channel: int) -> int:
    """The id of the map there, or 0."""
    return next((each.id for each in table.all(Board) if each.channel == channel), 0)


def field_in(table: Table[Any], channel: int) -> Field | None:
    if (board := next((e for e in table.all(Board) if e.channel == channel), None)) is None:
        return None
    ground = table.get(Ground, board.id)
    if ground is None or len(ground.floor.doors) != len(board.doors):
        raise Damaged
    return Field(table, board, ground)


def require_field(table: Table[Any], channel: int) -> Field:
    if field := field_in(table, channel):
        return field
    raise Refusal(table.game.maps.refusal or NO_MAP)
