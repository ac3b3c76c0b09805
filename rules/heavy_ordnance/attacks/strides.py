"""How far an action moves someone on a map, and moving them (R46, R47)."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from rules.core.maps import routes, walking
from rules.core.maps.field import Field
from rules.core.maps.routes import Route
from rules.core.maps.walking import Walked
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import are_foes
from rules.geometry.paths import STRAIGHT, cost_of
from rules.geometry.squares import Square
from rules.heavy_ordnance.attacks.queuing import place_in_line
from rules.heavy_ordnance.state.fight import Battle, Step
from rules.heavy_ordnance.state.items import Firearm
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal

LEAST_YARDS, YARDS_PER_DIE = 4, 2


class Advanced(Event, stored="heavy_ordnance.Advanced"):
    # As the whole action, to close for a strike, or one square beside any other action.
    how: Literal["move", "rush", "step"]
    walked: Walked
    # The foe whom they make for, if they are seen to.
    quarry: CharacterName = ""


def move_yards(person: Person) -> int:
    dice = person.sheet.dice("Agility") + person.sheet.dice("Running")
    return LEAST_YARDS + YARDS_PER_DIE * dice


def squares_for(field: Field, person: Person, step: Step) -> int:
    yards = {"move": move_yards(person), "strike": move_yards(person) / 2}
    return field.squares_in(yards.get(step.kind, 0))


def yards_of(field: Field, way: Route) -> int:
    return round(cost_of(way.path) / STRAIGHT * field.floor.yards)


def longest_shot(person: Person) -> int:
    """Of the guns that a default action would fire."""
    sheet = person.sheet
    guns = sheet.holding(Firearm).items()
    ready = (g for name, g in guns if sheet.carried(name).ready and not g.takes_loads)
    return max((gun.long for gun in ready if not gun.is_heavy), default=0)


def goal_of(step: Step) -> str:
    """A strike goes to its target, and so does first aid that has been sent nowhere else."""
    closes = step.kind == "strike" or (step.kind == "treat" and not step.goal)
    return routes.toward(step.target) if closes else step.goal


def quarry_of(goal: str) -> int:
    """Whom it leads to, or 0."""
    kind, _, whom = goal.partition("/")
    return int(whom) if kind == "to" and whom.isdecimal() and len(whom) < 20 else 0


def way_for(field: Field, battle: Battle, person: Person, step: Step) -> Route:
    """They stay put once they have moved, or if the goal is no longer somewhere to go."""
    if (goal := goal_of(step)) and not battle.now(person.id).has_moved:
        with suppress(Refusal):
            routes.require_known(field, person, goal)
            return _route(field, battle, person, step, goal)
    return Route([field.at(person.id)], arrives=True)


def _route(field: Field, battle: Battle, person: Person, step: Step, goal: str) -> Route:
    if battle.brief and step.kind == "treat":
        # Outside a fight there is time to walk over.
        return routes.route(field, person, goal, None)
    squares = squares_for(field, person, step)
    if not quarry_of(goal):
        return routes.route(field, person, goal, squares)
    aim, longest = field.at(quarry_of(goal)), longest_shot(person) * step.for_a_shot

    def is_there(square: Square) -> bool:
        is_near = square.steps_to(aim) <= 1 or field.yards(square, aim) <= longest
        return is_near and field.is_clear(square, aim)

    if waiting := place_in_line(field, person, aim, is_there):
        way = routes.route(field, person, routes.at(waiting), squares)
        return replace(way, arrives=False, opens=routes.door_to_open(field, person, way.end))
    return routes.route(field, person, goal, squares, is_there)


def can_close(field: Field, battle: Battle, person: Person, step: Step) -> bool:
    """Whether a strike can get to its target. It looks no further than they could go."""
    start, aim = field.at(person.id), field.at(step.target)
    squares = 0 if battle.now(person.id).has_moved else squares_for(field, person, step)
    if start.steps_to(aim) > squares + 1:
        return False

    def is_enough(square: Square) -> bool:
        return field.in_reach(square, aim) or start.steps_to(square) > squares + 2

    return field.in_reach(routes.route(field, person, goal_of(step), squares, is_enough).end, aim)


def _told(field: Field, person: Person, step: Step, walked: Walked, yards: int) -> Advanced:
    how = {"move": "move", "strike": "rush"}.get(step.kind, "step")
    if step.kind == "treat" and yards > 2 * field.floor.yards:
        how = "move"
    other = quarry_of(goal_of(step))
    quarry = field.table.character(other) if walked.to and other in field.board.figures else None
    name = quarry.name if quarry and are_foes(person, quarry) and not step.for_a_shot else ""
    walked = walked.model_copy(update={"yards": yards}) if walked.to and yards else walked
    return Advanced.model_validate({"how": how, "walked": walked, "quarry": name})


def advance(play: Play[Sheet], field: Field, battle: Battle, person: Person, step: Step) -> None:
    way, combatant = way_for(field, battle, person, step), battle.combatants[person.id]
    combatant.now.has_moved = True
    if way.does_nothing:
        return
    # How far a foe came would say where from.
    yards = yards_of(field, way) * field.is_seen(person)
    so_far = len(play.events)
    walking.walk(play, field, person, way)
    play.events[so_far:] = [
        _told(field, person, step, each, yards) if isinstance(each, Walked) else each
        for each in play.events[so_far:]
    ]
    if len(way.path) > 1:
        combatant.leave_position()
    if way.arrives and step.goal.startswith("door/"):
        # Or "Same as last round" would take them back through it.
        there = routes.at(way.end)
        combatant.now.as_declared = tuple(each.going(there) for each in combatant.now.as_declared)
