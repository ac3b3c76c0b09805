"""The map as one turn finds it. Choosing an action asks the same few things many times over."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any, TypeVar, cast

from rules.core.hooks.map_rules import Senses
from rules.core.maps import routes
from rules.core.maps.field import Field, Person, field_in, require_field
from rules.core.maps.routes import Route
from rules.core.sides import are_foes, side_of
from rules.core.table import Table
from rules.core.turn_state import TurnFight
from rules.geometry.paths import Search, budget, cost_of
from rules.geometry.squares import Square, as_bits
from rules.geometry.walls import Walls, walls_of
from rules.refusal import Refusal

# In squares: how far anyone looks for a line of fire, however small the squares are.
_LOOKS_WITHIN = 12

T = TypeVar("T")


@lru_cache(maxsize=8)
def _dead_ends(walls: str, locked: str, size: tuple[int, int]) -> list[int]:
    """The bits of each region that has been searched to its end, so that nobody does it again."""
    return []


class Survey(Field):
    """Only for reading. It remembers its answers, so `survey_of` gives a new one after a change."""

    def __init__(self, field: Field) -> None:
        super().__init__(field.table, field.board, field.ground)
        self._answers: dict[Hashable, Any] = {}

    def once(self, question: Hashable, answer: Callable[[], T]) -> T:
        if question not in self._answers:
            self._answers[question] = answer()
        return cast("T", self._answers[question])

    @cached_property
    def barriers(self) -> list[Walls]:
        return super().barriers

    def lookouts(self) -> list[tuple[Person, Square]]:
        return self.once("lookouts", super().lookouts)

    def standing(self) -> dict[Square, Person]:
        return self.once("standing", super().standing)

    def senses(self, person: Person) -> Senses:
        return self.once(("senses", person.id), lambda: Field.senses(self, person))

    def party_sees(self, square: Square) -> bool:
        return self.once(("sees", square), lambda: Field.party_sees(self, square))

    def is_seen(self, person: Person) -> bool:
        return self.once(("is seen", person.id), lambda: Field.is_seen(self, person))

    def staying(self, person: Person) -> Route:
        return Route([self.at(person.id)], arrives=True)

    def route(self, person: Person, goal: str, squares: int) -> Route:
        """A goal that has gone leads nowhere."""

        def find() -> Route:
            try:
                return routes.route(self, person, goal, squares)
            except Refusal:
                return Route([self.at(person.id)], arrives=False)

        return self.once(("route", person.id, goal, squares), find)

    def reaches(self, person: Person, start: Square, aim: Square, yards: float) -> bool:
        is_near = start.steps_to(aim) <= 1 or self.yards(start, aim) <= yards
        return is_near and self.once(
            ("line", person.id, start, aim), lambda: self.can_see(person, aim, start)
        )

    def search(self, person: Person, aim: Square | None = None, past_foes: bool = False) -> Search:
        layers = [walls_of(self.floor.walls), walls_of(self.doors_that_are("locked"))]
        foes = {at for at, each in self.standing().items() if are_foes(person, each)}
        return Search(layers, self.size, self.at(person.id), aim, () if past_foes else foes)

    def _nearby(self, person: Person, squares: int) -> tuple[Search, list[Square]]:
        """Where they could stop, nearest first. The party plans only on ground that it knows."""
        search, most = self.search(person), budget(min(squares, _LOOKS_WITHIN))
        near = (at for at, _ in takewhile(lambda each: each[1] <= most, search))
        free = [each for each in near if each not in self.standing()]
        return search, list(filter(self.party_knows, free)) if side_of(person) == "ally" else free

    def vantage(self, person: Person, squares: int, aim: Square, yards: float) -> Route | None:
        """The shortest move that gives them a line to it, within that many yards."""
        start = self.at(person.id)
        if self.reaches(person, start, aim, yards):
            return self.staying(person)
        if start.steps_to(aim) > squares + max(yards / self.floor.yards, 1):
            return None

        def find() -> Route | None:
            search, near = self.once(
                ("near", person.id, squares), lambda: self._nearby(person, squares)
            )
            found = next((each for each in near if self.reaches(person, each, aim, yards)), None)
            return found and Route(search.path_to(found), arrives=True)

        return self.once(("vantage", person.id, squares, aim, yards), find)

    def _first_of(self, wanted: tuple[Square, ...], start: Square, search: Search) -> Square | None:
        regions = _dead_ends(self.floor.walls, self.doors_that_are("locked"), self.size)
        if any(start.is_in(each) and not each & as_bits(wanted) for each in regions):
            return None
        tried = []
        for square, _ in search:
            if square in wanted:
                return square
            tried.append(square)
        regions.append(as_bits(tried))
        return None

    def pursuit(self, person: Person, squares: int, quarry: tuple[Square, ...]) -> Route:
        """Toward the first of those squares, or any other that there is a way to."""

        def find() -> Route:
            # A foe who blocks the way is as good a place to stop as any.
            search, taken = self.search(person, quarry[0], past_foes=True), self.standing()
            if (found := self._first_of(quarry, self.at(person.id), search)) is None:
                return Route([self.at(person.id)], arrives=False)
            start, *onward = search.path_to(found)[: squares + 1]
            free = takewhile(lambda at: not (at in taken and are_foes(person, taken[at])), onward)
            path = [start, *free]
            while len(path) > 1 and (path[-1] in taken or cost_of(path) > budget(squares)):
                path.pop()
            return Route(path, arrives=False)

        return self.once(("pursuit", person.id, squares, quarry), find)


@lru_cache(maxsize=2)
def _survey(table: Table[Any], channel: int, moment: Hashable) -> Survey:
    return Survey(require_field(table, channel))


def survey_of(table: Table[Any], fight: TurnFight[Any]) -> Survey | None:
    """None with no map. Smoke, light and wounds change only from one turn to the next."""
    if (field := field_in(table, fight.channel)) is None:
        return None
    board, turn = field.board, (fight.round, len(fight.begun), len(fight.done), *fight.members)
    squares = tuple([each.square for each in board.figures.values()])
    return _survey(table, fight.channel, (turn, squares, tuple(board.doors), id(field.floor)))
