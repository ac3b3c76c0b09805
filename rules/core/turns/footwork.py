"""What a map does to a turn: the move that comes before its deed, and whom the deed can reach."""

from dataclasses import replace
from typing import Any, cast

from rules.core.hooks.map_rules import Intent
from rules.core.hooks.turn_rules import Footwork, TurnRules
from rules.core.maps import routes, walking
from rules.core.maps.field import Person, require_field
from rules.core.maps.routes import STAY, Route
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import are_foes, side_of
from rules.core.table import Table
from rules.core.turn_state import CLOSE_IN, COMMON, Action, TurnFight
from rules.core.turns.survey import Survey, survey_of
from rules.refusal import Refusal

Turns = TurnFight[Any]


class OutOfReach(Refusal):
    """It names no square or distance, as a report may read it out."""


class OpenedDoor(Event, stored="core.OpenedDoor"):
    name: CharacterName


def _rules(table: Table[Any]) -> TurnRules[Any, Any, Any]:
    return cast("TurnRules[Any, Any, Any]", table.game.fights.turns)


def ruling_map(table: Table[Any], fight: Turns) -> Survey | None:
    """The fight's map, unless the game takes only positions from it."""
    return None if table.game.maps.moves_freely else survey_of(table, fight)


class Steps:
    """One combatant's action, on the map."""

    def __init__(self, survey: Survey, fight: Turns, person: Person, action: Action) -> None:
        self.map, self.fight, self.person, self.action = survey, fight, person, action
        self._about = survey.table, fight, person, action
        self._rules: Footwork[Any, Any, Any] = _rules(survey.table).footwork

    @property
    def squares(self) -> int:
        """How far they may move."""
        yards = self._rules.yards(*self._about)
        return self.map.squares_in(yards) if yards else 0

    @property
    def goal(self) -> str:
        """Empty if they go only as far as the deed needs."""
        return (self.action.goal or self._rules.usual_goal(*self._about)) if self.squares else STAY

    @property
    def target(self) -> Person | None:
        """Someone else, who is still in the fight."""
        whom = self.action.target
        is_there = whom and whom != self.person.id and whom in self.fight.members
        return self.map.table.character(whom) if whom and is_there else None

    @property
    def reach(self) -> float | None:
        return None if self.action.kind in COMMON else self._rules.reach(*self._about)

    def _to_the_goal(self, goal: str) -> Route:
        if goal in ("", STAY):
            return self.map.staying(self.person)
        return self.map.route(self.person, goal, self.squares)

    def to_the_deed(self) -> Route | None:
        """The move after which it can be done, if there is one."""
        survey, person, target, goal = self.map, self.person, self.target, self.goal
        if target is None or (reach := self.reach) is None:
            return self._to_the_goal(goal)
        if not survey.knows_of(person, target):
            return None
        if not goal:
            return survey.vantage(person, self.squares, survey.at(target.id), reach)
        way = self._to_the_goal(goal)
        return way if survey.reaches(person, way.end, survey.at(target.id), reach) else None

    def way(self) -> Route:
        """Left to themselves, they go after someone who is out of reach."""
        survey, person = self.map, self.person
        if self.action.kind == CLOSE_IN:
            quarry = known_foes(survey, self.fight, person)
        elif way := self.to_the_deed():
            return way
        else:
            quarry = [each for each in [self.target] if each and survey.knows_of(person, each)]
        if (goal := self.goal) or not quarry:
            return self._to_the_goal(goal)
        return survey.pursuit(person, self.squares, tuple(survey.at(each.id) for each in quarry))

    def require_reach(self) -> None:
        if (target := self.target) is None:
            return
        if not self.map.knows_of(self.person, target):
            raise OutOfReach(f"{target.name} is out of sight. Pick another target, or move.")
        if self.to_the_deed() is None:
            lack = "can't get next to" if self.reach == 0 else "has no line of fire to"
            when = "this turn" if not self.goal else "from there"
            raise OutOfReach(
                f"{self.person.name} {lack} {target.name} {when}. Pick another target or move."
            )

    def require_goal(self) -> None:
        """As it is chosen. Once on their way, they may follow someone round a corner."""
        if (goal := self.action.goal) not in ("", STAY):
            if not self.squares:
                raise Refusal(f"{self.person.name} can't move with that. Stay put to do it.")
            routes.require_known(self.map, self.person, goal)
            if goal == routes.COVER:
                routes.route(self.map, self.person, goal, self.squares)


def steps_of(table: Table[Any], fight: Turns, person: Person, action: Action) -> Steps | None:
    survey = ruling_map(table, fight)
    return Steps(survey, fight, person, action) if survey else None


def known_foes(survey: Survey, fight: Turns, person: Person) -> list[Person]:
    """The nearest first."""
    start, everyone = survey.at(person.id), survey.standing().values()
    foes = (each for each in everyone if are_foes(each, person) and each.id in fight.members)
    known = (each for each in foes if survey.knows_of(person, each))
    return sorted(known, key=lambda each: start.distance(survey.at(each.id)))


def is_for_a_door(goal: str) -> bool:
    return goal.startswith("door/")


def _open_the_way(play: Play[Any], fight: Turns, person: Person) -> None:
    """A door with someone right behind it can't be walked through, but it can be opened."""
    field = require_field(play.table, fight.channel)
    if (number := routes.door_to_open(field, person, field.at(person.id))) is not None:
        field.board.doors[number], play.revealed = "open", True
        play.tell(OpenedDoor(name=person.name))


def walk(play: Play[Any], steps: Steps, most: int | None = None) -> None:
    """All of their move, or only that many steps of it."""
    way, fight, person = steps.way(), steps.fight, steps.person
    if is_cut_short := most is not None and most < len(way.path) - 1:
        way = Route(way.path[: (most or 0) + 1], arrives=False)
    if len(way.path) > 1 or way.locked is not None:
        walking.walk(
            play, require_field(play.table, fight.channel), person, replace(way, opens=None)
        )
    if not is_cut_short and (steps.action.kind == CLOSE_IN or way.opens is not None):
        _open_the_way(play, fight, person)


def go(play: Play[Any], fight: Turns, person: Person, action: Action) -> bool:
    """The move that begins a turn. Returns whether they are fit for the rest of it."""
    if own := _rules(play.table).go:
        return own(play, fight, person, action)
    if steps := steps_of(play.table, fight, person, action):
        walk(play, steps)
    return True


def intents(table: Table[Any], fight: Turns) -> list[Intent]:
    if (survey := survey_of(table, fight)) is None:
        return []
    found = []
    for person in map(table.character, fight.declared):
        steps = Steps(survey, fight, person, fight.declared[person.id])
        # No route is worked out for those whom the party can't see, unless the GM has set it.
        is_plain = steps.action.goal or (survey.is_seen(person) and steps.action.kind != CLOSE_IN)
        way = steps.to_the_deed() if is_plain and not table.game.maps.moves_freely else None
        way = way or survey.staying(person)
        start, shown = way.path[0], routes.shown_end(survey, person, steps.action.goal, way)
        end = shown if shown == way.end and survey.party_sees(shown) else start
        end = end if side_of(person) == "ally" else way.end
        found.append(Intent("move", person.id, start, shown))
        target = steps.target
        if target and steps.action.kind not in COMMON and _rules(table).is_attack(steps.action):
            found.append(Intent("attack", person.id, end, survey.at(target.id), target.id))
    return [each for each in found if each.start != each.end]
