"""Where someone means to go, and how far a move takes them.

A goal is text, so that a menu and a declared action can hold it: `at/C5`, `to/<id>`, `from/<id>`,
`door/<number>` or `cover`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from rules.core.choices import Choice
from rules.core.maps.field import Field, Person
from rules.core.sides import are_foes, side_of
from rules.core.visibility import is_public
from rules.geometry.paths import STRAIGHT, Search, budget, cost_of
from rules.geometry.squares import Square
from rules.geometry.walls import touches, walls_of
from rules.refusal import Refusal
from rules.text import counted

COVER = "cover"
# The key of a draft's Move menu, and its value for not moving.
GOAL, STAY = "goal", "stay"
# How far to look, in squares: for cover, for room beside someone, and to back off with no limit.
_COVER_WITHIN, _WAY_ROUND, _BACKS_OFF = 15, 6, 6
_DOORS_OFFERED, _PEOPLE_OFFERED, _PLACES_OFFERED, _AWAY_OFFERED = 4, 8, 9, 2
# Searching counts towards the work that one move may do.
LOOKS_PER_SQUARE = 4
_NO_LONGER = "That is no longer somewhere to go. Open the menu again."

Test = Callable[[Square], bool]


@dataclass(frozen=True)
class Route:
    # From where they stand to where this move ends.
    path: list[Square]
    # Whether that is the goal.
    arrives: bool
    # The number of a door that they come to and find locked.
    locked: int | None = None
    # The number of a door that they open without going through, as someone is right behind it.
    opens: int | None = None

    @property
    def does_nothing(self) -> bool:
        return len(self.path) == 1 and self.locked is None and self.opens is None

    @property
    def end(self) -> Square:
        return self.path[-1]


def at(square: Square) -> str:
    return f"at/{square.name}"


def toward(character: int) -> str:
    return f"to/{character}"


def typed_goal(field: Field, viewer: int, typed: str) -> str:
    """A square, a place, someone's name, `away from` someone, or `cover`."""
    words = typed.casefold().split()
    if words in ([COVER], ["into", COVER]):
        return COVER
    if words[:2] == ["away", "from"] and (found := field.find(viewer, " ".join(words[2:]))[1]):
        return f"from/{found.id}"
    square, person = field.find(viewer, typed)
    return toward(person.id) if person else at(square)


def _others(field: Field, mover: Person) -> list[tuple[Person, Square]]:
    """Foes first, and the nearest first."""
    start = field.at(mover.id)
    known = (e for e in field.figures() if e[0].id != mover.id and field.knows_of(mover, e[0]))
    return sorted(
        known,
        key=lambda e: (not are_foes(mover, e[0]) or field.is_out(e[0]), start.distance(e[1])),
    )


def _threats(field: Field, mover: Person) -> list[tuple[Person, Square]]:
    return [
        (e, at) for e, at in _others(field, mover) if are_foes(mover, e) and not field.is_out(e)
    ]


class _Finder:
    def __init__(self, field: Field, mover: Person) -> None:
        self.field, self.mover, self.start = field, mover, field.at(mover.id)
        self.others = {at: e for at, e in field.standing().items() if e.id != mover.id}

    def search(self, aim: Square | None = None) -> Search:
        """Shut doors are opened on the way. Friends can be passed, and foes can't."""
        field = self.field
        layers = [walls_of(field.floor.walls), walls_of(field.doors_that_are("locked"))]
        foes = {at for at, each in self.others.items() if are_foes(self.mover, each)}
        return Search(layers, field.size, self.start, aim, foes)

    def toward(self, aim: Square, is_there: Test) -> tuple[list[Square], bool]:
        """If there is no way there, to the free square that is nearest to it."""
        search, nearest, enough = self.search(aim), (self.start.distance(aim), self.start), None
        for square, cost in search:
            self.field.table.looks += LOOKS_PER_SQUARE
            if square in self.others and square != self.start:
                continue
            if is_there(square):
                return search.path_to(square), True
            nearest = min(nearest, (square.distance(aim), square), key=lambda each: each[0])
            if enough is None and square.steps_to(aim) <= 2 and self.field.is_clear(square, aim):
                enough = cost + _WAY_ROUND * STRAIGHT
            elif enough is not None and cost > enough:
                break
        return search.path_to(nearest[1]), False

    def _within(self, search: Search, squares: int) -> list[Square]:
        near = takewhile(lambda each: each[1] <= budget(squares), search)
        return [each for each, _ in near if each not in self.others or each == self.start]

    def away_from(self, threat: Square, squares: int) -> list[Square]:
        return (search := self.search()).path_to(
            max(self._within(search, squares), key=threat.distance)
        )

    def into_cover(self) -> list[Square]:
        """From the nearest foe: with a line of fire if any is near, or else out of their sight."""
        field, search = self.field, self.search()
        threat = next((at for _, at in _threats(field, self.mover)), None)
        near = self._within(search, _COVER_WITHIN)
        if side_of(self.mover) == "ally":
            near = list(filter(field.party_knows, near))
        tests: list[Test] = [lambda each: bool((spot := field.spot(each)) and spot.cover != "none")]
        if threat:
            tests = [
                lambda each: bool(field.cover(threat, each)) and field.is_clear(threat, each),
                lambda each: not field.is_clear(threat, each),
            ]
        for test in tests:
            if found := next(filter(test, near), None):
                return search.path_to(found)
        raise Refusal(f"There is no cover near {self.mover.name}. Pick another move.")

    def through(self, number: int) -> tuple[list[Square], int | None]:
        """Also gives the door's number if it is locked."""
        field = self.field
        sides = [each for each in field.floor.doors[number].sides if field.floor.has(each)]
        path, _ = self.toward(min(sides, key=self.start.distance), sides.__contains__)
        far = next((each for each in sides if each != path[-1]), path[-1])
        if field.board.doors[number] == "locked":
            return path, number
        return self.toward(far, lambda each: each == far)[0], None


def _subject(field: Field, goal: str) -> tuple[str, Square | None, Person | None, int]:
    """Its kind, and the square, the figure or the door's number that it names."""
    kind, _, what = goal.partition("/")
    number = int(what) if what.isdecimal() and len(what) < 20 else -1
    if kind == "at" and (square := Square.typed(what)) and field.floor.has(square):
        return kind, square, None, 0
    if kind in ("to", "from"):
        # Someone who was removed from another channel is on the board until its next move.
        for person, square in field.figures():
            if person.id == number:
                return kind, square, person, 0
    if kind == COVER or (kind == "door" and 0 <= number < len(field.floor.doors)):
        return kind, None, None, number
    raise Refusal(_NO_LONGER)


def require_known(field: Field, mover: Person, goal: str) -> None:
    """When it is chosen. An old menu must not lead the party to someone who has slipped away."""
    other = _subject(field, goal)[2]
    if other and not field.knows_of(mover, other):
        raise Refusal(_NO_LONGER)


def route(
    field: Field, mover: Person, goal: str, squares: int | None, until: Test | None = None
) -> Route:
    """As far as `squares` allow, or all the way. Going toward someone can stop `until` early."""
    finder, (kind, aim, other, number) = _Finder(field, mover), _subject(field, goal)
    arrives, locked = True, None
    if aim and kind == "from":
        path = finder.away_from(aim, _BACKS_OFF if squares is None else squares)
    elif aim and other:
        path, arrives = finder.toward(aim, until or (lambda each: field.in_reach(each, aim)))
    elif aim:
        path, arrives = finder.toward(aim, lambda each: each == aim)
    elif kind == COVER:
        path = finder.into_cover()
    else:
        path, locked = finder.through(number)
    taken = path[: None if squares is None else squares + 1]
    while len(taken) > 1 and (
        taken[-1] in finder.others or (squares is not None and cost_of(taken) > budget(squares))
    ):
        taken = taken[:-1]
    if taken != path:
        return Route(taken, False)
    is_held_up = locked is None and (kind == "door" or not arrives)
    return Route(
        path, arrives, locked, door_to_open(field, mover, path[-1]) if is_held_up else None
    )


def door_to_open(field: Field, mover: Person, here: Square) -> int | None:
    """A shut one with someone right behind it, who leaves no room to walk through."""
    taken, walls = field.standing(), walls_of(field.floor.walls)
    behind = (e for e in here.around() if e in taken and taken[e].id != mover.id)
    ways = ([here, each] for each in behind if not walls.block(here.centre, each.centre))
    return next((number for way in ways for number in doors_on(field, way)[1]), None)


def shown_end(field: Field, mover: Person, goal: str, way: Route) -> Square:
    """For an arrow. Where one of the party would really stop could give away who is waiting."""
    if side_of(mover) != "ally" or field.party_sees(way.end):
        return way.end
    return Square.typed(goal.removeprefix("at/")) or way.path[0]


def doors_on(field: Field, path: list[Square]) -> dict[int, list[int]]:
    """The numbers of the shut doors that each step opens, by the place in the path that it ends."""
    shut = [(n, e.ends) for n, e in enumerate(field.floor.doors) if field.board.doors[n] == "shut"]
    steps = enumerate(pairwise(each.centre for each in path), start=1)
    return {at: [n for n, ends in shut if touches(ends, *step)] for at, step in steps}


def _door_words(field: Field, number: int) -> str:
    sides = [each for each in field.floor.doors[number].sides if field.floor.has(each)]
    return f"the door at {(next(filter(field.party_knows, sides), None) or sides[0]).name}"


def describe(field: Field, mover: Person, goal: str, viewer: int | None = None) -> str:
    """To follow "move". With no viewer it is fit for everyone, so it may say nothing."""
    try:
        kind, square, other, number = _subject(field, goal)
    except Refusal:
        return ""
    is_open = side_of(mover) == "ally" or (viewer is not None and field.table.is_gm(viewer))
    if not (is_open or field.is_seen(mover)):
        return ""
    if other:
        return f"{'toward' if kind == 'to' else 'away from'} {other.name}" * is_public(other)
    if square:
        return f"to {field.words_for(square)}" if is_open or field.party_sees(square) else ""
    if kind == COVER:
        return "into cover"
    return f"through {_door_words(field, number)}" if is_open else "through a door"


def _how_far(field: Field, start: Square, end: Square) -> str:
    return counted(round(field.yards(start, end)), "yard")


def _doors(field: Field, mover: Person) -> list[Choice]:
    start, is_ally = field.at(mover.id), side_of(mover) == "ally"
    states = field.board.doors_as_seen if is_ally else field.board.doors
    found = []
    for number, door in enumerate(field.floor.doors):
        sides = [each for each in door.sides if field.floor.has(each)]
        if len(sides) == 2 and (not is_ally or any(map(field.party_knows, sides))):
            near = min(sides, key=start.distance)
            found.append((start.distance(near), number, near))
    # Those of this room come before any nearer ones beyond its walls.
    nearest = sorted(found)[: 4 * _DOORS_OFFERED]
    nearest.sort(key=lambda each: not field.is_clear(start, each[2]))
    return [
        Choice(
            f"door/{number}",
            f"Through the door at {near.name}",
            f"{states[number].capitalize()}, {_how_far(field, start, near)} away",
        )
        for _, number, near in nearest[:_DOORS_OFFERED]
    ]


def choices(field: Field, mover: Person) -> list[Choice]:
    """For the Move menu, with room for one more. Each is something that the mover knows of."""
    start, threats = field.at(mover.id), _threats(field, mover)
    viewer = None if side_of(mover) == "ally" else field.table.gm
    apart = (each for each in _others(field, mover) if not field.in_reach(start, each[1]))
    places = sorted(field.places(viewer).items(), key=lambda each: start.distance(each[0]))
    try:
        has_cover = len(_Finder(field, mover).into_cover()) > 1
    except Refusal:
        has_cover = False
    return [
        *(
            Choice(toward(each.id), f"Toward {each.name}", _how_far(field, start, square))
            for each, square in islice(apart, _PEOPLE_OFFERED)
        ),
        *[Choice(COVER, "Into the nearest cover")] * has_cover,
        *(Choice(f"from/{e.id}", f"Away from {e.name}") for e, _ in threats[:_AWAY_OFFERED]),
        *_doors(field, mover),
        *(
            Choice(at(square), f"To {name} ({square.name})", _how_far(field, start, square))
            for square, name in [each for each in places if each[0] != start][:_PLACES_OFFERED]
        ),
    ]
