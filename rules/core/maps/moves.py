"""The GM's moves on a map. What the party can't see of them is told to the GM alone."""

from typing import Any, ClassVar, Literal

from pydantic import Field as Stored

from rules.core import roster
from rules.core.combat import lineup
from rules.core.maps import figures
from rules.core.maps.field import Field, field_in, require_field
from rules.core.maps.state import (
    MOST_FIGURES,
    MOST_STRENGTH,
    Board,
    CoverLevel,
    Door,
    DoorState,
    Floor,
    Ground,
    Spot,
    require_within_limits,
)
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.geometry import walls
from rules.geometry.paths import Search
from rules.geometry.squares import Square, as_bits, box, crossed, from_bits
from rules.names import fold, valid_name
from rules.refusal import Refusal
from rules.text import within

MOST_MAPS = 12
OFF = "off"

Change = Literal["open", "shut", "locked", "wall", "gap", "cover", "no cover", "revealed", "fog"]


class MapOpened(Event, stored="core.MapOpened"):
    name: MixedText


class MapClosed(Event, stored="core.MapClosed"):
    name: MixedText


class MapChanged(Event, stored="core.MapChanged"):
    what: Change
    # Empty for the whole map.
    where: GameText = ""


class Placed(Event, stored="core.Placed"):
    names: tuple[CharacterName, ...]
    # Empty if they are taken off.
    at: MixedText


def _drop(field: Field) -> None:
    field.table.drop(field.board)
    field.table.drop(field.ground)


def lay_out(play: Play[Any], floor: Floor) -> Field:
    """In place of any that is here, with the party and this channel's NPCs on it."""
    table, channel = play.table, play.actor.channel
    if table.game.maps.refusal:
        raise Refusal(table.game.maps.refusal)
    if old := field_in(table, channel):
        _drop(old)
    if len(table.all(Board)) >= MOST_MAPS:
        raise Refusal(f"A campaign has {MOST_MAPS} maps out at most. /map close puts one away.")
    ground = table.put(Ground(id=table.new_id(), floor=floor.require_sound()))
    states = [door.state for door in floor.doors]
    as_seen: list[DoorState] = ["shut"] * len(states)
    board = Board(id=ground.id, channel=channel, doors=states, doors_as_seen=as_seen)
    field = Field(table, table.put(board), ground)
    npcs = (e for e in table.characters if e.channel == channel and not field.is_out(e))
    here = (*roster.party(table), *npcs)
    fights = {each.id: lineup.fight_of(table, each) for each in here}
    free = (each for each, fight in fights.items() if fight is None or fight.channel == channel)
    figures.bring_on_if_room(field, map(table.character, free))
    play.tell(MapOpened(name=floor.name))
    return field


class NewMap(Move, stored="core.NewMap"):
    gm_only: ClassVar[str] = "lay out a map"

    # Kept out of the log, as the map itself has it.
    floor: Floor = Stored(exclude=True)

    def apply(self, play: Play[Any]) -> None:
        lay_out(play, self.floor)


class _OnMap(Move, stored=None):
    gm_only: ClassVar[str] = "change the map"

    def apply(self, play: Play[Any]) -> None:
        self.change(play, require_field(play.table, play.actor.channel))

    def change(self, play: Play[Any], field: Field) -> None:
        raise NotImplementedError


def _square(play: Play[Any], field: Field, typed: str) -> Square:
    return field.find(play.actor.user, typed)[0]


def _span(start: Square, end: Square) -> str:
    return start.name if start == end else f"{start.name} to {end.name}"


def _report(play: Play[Any], field: Field, what: Change, *ends: Square) -> None:
    event = MapChanged(what=what, where=_span(ends[0], ends[-1]))
    (play.tell if all(map(field.party_sees, ends)) else play.whisper)(event)


def _rebuild(field: Field, **changes: Any) -> None:
    floor = field.floor.model_copy(update=changes)
    require_within_limits(walls.from_text(floor.walls), len(floor.doors), floor.spots)
    field.ground.floor = floor


def _cut(field: Field, start: Square, end: Square) -> str:
    """The walls, with a way through them from one square to the other."""
    every = walls.from_text(field.floor.walls)
    return walls.as_text(
        e for wall in every for e in walls.with_gap(wall, start.centre, end.centre)
    )


class CloseMap(_OnMap, stored="core.CloseMap"):
    def change(self, play: Play[Any], field: Field) -> None:
        _drop(field)
        play.tell(MapClosed(name=field.floor.name))


class Place(_OnMap, stored="core.Place"):
    character: CharacterName | int
    square: MixedText

    def change(self, play: Play[Any], field: Field) -> None:
        people = roster.find_controlled(play.table, play.actor.user, self.character)
        if fold(self.square) == OFF:
            self._take_off(play, field, people)
            return
        square = _square(play, field, self.square)
        if field.is_in_a_wall(square):
            raise Refusal(f"{square.name} is inside a wall. Pick a square beside it.")
        newcomers = {each.id for each in people} - set(field.board.figures)
        if newcomers and len(field.board.figures) + len(newcomers) > MOST_FIGURES:
            raise Refusal(f"A map holds {MOST_FIGURES} figures. Place some off it first.")
        for person in people:
            lineup.require_not_elsewhere(play, person)
            free = next(figures.free_squares_near(field, [square], person), square)
            figures.put(field, person, square if len(people) == 1 else free)
        for person in people:
            placed = Placed(names=(person.name,), at=field.words_for(field.at(person.id)))
            (play.tell if field.is_seen(person) else play.whisper)(placed)

    def _take_off(self, play: Play[Any], field: Field, people: list[Any]) -> None:
        for person in people:
            if (
                fight := lineup.fight_of(play.table, person)
            ) and fight.channel == field.board.channel:
                raise Refusal(f"{person.name} is in the fight. Use /combat remove first.")
            field.at(person.id)
            (play.tell if field.is_seen(person) else play.whisper)(
                Placed(names=(person.name,), at="")
            )
            del field.board.figures[person.id]


class SetDoor(_OnMap, stored="core.SetDoor"):
    square: MixedText
    state: DoorState
    # The square on its other side: to tell it from another, or to make a door where there is none.
    to: MixedText = ""

    def change(self, play: Play[Any], field: Field) -> None:
        square = _square(play, field, self.square)
        sides = {square, _square(play, field, self.to)} if self.to else {square}
        doors = list(enumerate(field.floor.doors))
        found = [n for n, door in doors if sides <= set(door.sides)]
        if not (found or self.to):
            found = [n for n, e in doors if square in set(walls.squares_touched(e.ends))]
        for number in found or [self._build(field, sorted(sides))]:
            field.board.doors[number] = self.state
            if field.board.doors_as_seen[number] == "locked" and self.state != "locked":
                field.board.doors_as_seen[number] = "shut"
        # Nobody can tell a lock by looking.
        if self.state == "locked":
            play.whisper(MapChanged(what="locked", where=square.name))
        else:
            _report(play, field, self.state, square)

    def _build(self, field: Field, sides: list[Square]) -> int:
        if len(sides) < 2 or sides[0].distance(sides[1]) != 1:
            raise Refusal(
                f"There is no door at {sides[0].name}. To make one, give the square on its other "
                "side as to. The two must be side by side."
            )
        if any(map(field.is_in_a_wall, sides)):
            raise Refusal("One of those squares is solid. Clear it with /map wall and remove.")
        door = Door(ends=walls.edge_between(*sides), state=self.state)
        _rebuild(field, walls=_cut(field, *sides), doors=(*field.floor.doors, door))
        field.board.doors.append(self.state)
        field.board.doors_as_seen.append("shut")
        return len(field.board.doors) - 1


def _remove_doors(field: Field, start: Square, end: Square) -> None:
    board, doors = field.board, field.floor.doors
    kept = [n for n, e in enumerate(doors) if not walls.touches(e.ends, start.centre, end.centre)]
    board.doors = [board.doors[n] for n in kept]
    board.doors_as_seen = [board.doors_as_seen[n] for n in kept]
    _rebuild(field, doors=tuple(doors[n] for n in kept))


class SetWall(_OnMap, stored="core.SetWall"):
    """Between two squares that are side by side, or else filling those from one to another."""

    start: MixedText
    end: MixedText = ""
    remove: bool = False

    def change(self, play: Play[Any], field: Field) -> None:
        start = _square(play, field, self.start)
        end = _square(play, field, self.end) if self.end else start
        floor, was_seen = field.floor, all(map(field.party_sees, (start, end)))
        solid = int(floor.solid, 16)
        around = set(walls.outline(from_bits(solid)))
        thin = [each for each in walls.from_text(floor.walls) if each not in around]
        line = [start, *crossed(start, end), end]
        if self.remove:
            _remove_doors(field, start, end)
            solid &= ~as_bits(line)
            thin = [e for wall in thin for e in walls.with_gap(wall, start.centre, end.centre)]
        elif start.distance(end) == 1:
            thin = list(dict.fromkeys([*thin, walls.edge_between(start, end)]))
        elif there := [each.name for each, at in field.figures() if at in line]:
            raise Refusal(f"{there[0]} is in the way. Move them with /map place first.")
        else:
            solid |= as_bits(line)
        every = [*thin, *walls.outline(from_bits(solid))]
        if set(every) == set(walls.from_text(floor.walls)) and floor.doors == field.floor.doors:
            raise Refusal(
                "There is no wall there." if self.remove else "That wall is there already."
            )
        _rebuild(field, walls=walls.as_text(every), solid=f"{solid:x}")
        where = f"{start.name} and {end.name}" if start.distance(end) == 1 else _span(start, end)
        event = MapChanged(what="gap" if self.remove else "wall", where=where)
        is_seen = was_seen or all(map(field.party_sees, (start, end)))
        (play.tell if is_seen else play.whisper)(event)


class SetCover(_OnMap, stored="core.SetCover"):
    square: MixedText
    level: CoverLevel = "low"
    # The far corner of a block of it.
    end: MixedText = ""
    strength: int | None = None
    # Makes the first square a named place.
    name: MixedText = ""

    def change(self, play: Play[Any], field: Field) -> None:
        start = _square(play, field, self.square)
        end = _square(play, field, self.end) if self.end else start
        within(self.strength or 0, 0, MOST_STRENGTH, "Strength")
        spots = dict(field.floor.spots)
        for square in box(start, end):
            changes: dict[str, Any] = {"cover": self.level, "strength": self.strength}
            if self.name and square == start:
                changes["name"] = valid_name(self.name)
            spots[square.name] = spots.get(square.name, Spot()).model_copy(update=changes)
        _rebuild(field, spots={at: each for at, each in spots.items() if each != Spot()})
        _report(play, field, "no cover" if self.level == "none" else "cover", start, end)


class Reveal(_OnMap, stored="core.RevealMap"):
    """A block of squares becomes known. With none named the fog lifts, from figures too."""

    start: MixedText = ""
    end: MixedText = ""
    # Brings the fog back.
    fog: bool = False

    def change(self, play: Play[Any], field: Field) -> None:
        if not self.start:
            if field.board.fog == self.fog:
                raise Refusal(f"The fog is {'there' if self.fog else 'lifted'} already.")
            field.board.fog = self.fog
            play.tell(MapChanged(what="fog" if self.fog else "revealed"))
            return
        start = _square(play, field, self.start)
        if self.end:
            end = _square(play, field, self.end)
            shown, where = as_bits(box(start, end)), _span(start, end)
        else:
            room = Search(field.barriers, field.size, start)
            shown, where = as_bits(square for square, _ in room), f"around {start.name}"
        figures.remember(field, shown)
        # A figure's name can stand for its square.
        if not all(Square.typed(each) for each in (self.start, self.end or self.start)):
            where = "another part of it"
        play.tell(MapChanged(what="revealed", where=where))
