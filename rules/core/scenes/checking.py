"""Finding what is wrong with an adventure's scenes before anyone plays them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from rules.core.game import RollRequest
from rules.core.maps.state import Floor
from rules.core.rolls.moves import check_roll
from rules.core.scenes import awards, library
from rules.core.scenes.script import Adventure, Npcs, Script
from rules.core.table import Table
from rules.geometry.squares import Square, from_bits
from rules.names import Named, find
from rules.refusal import Refusal
from rules.text import quoted


class Fault(NamedTuple):
    scene: str
    key: str
    why: str


def _check_roll(table: Table[Any], sheets: list[Any], request: RollRequest) -> None:
    """Someone must be able to make it."""
    refusals = []
    for sheet in sheets:
        try:
            check_roll(table, table.game.sheets.character(id=0, name="They", sheet=sheet), request)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0]


def _check_place(floor: Floor | None, typed: str) -> None:
    if floor is None:
        raise Refusal(f"{quoted(typed)} is a place, and the scene has no map.")
    if (square := Square.typed(typed)) and floor.has(square):
        if square in set(from_bits(int(floor.solid, 16))):
            raise Refusal(f"{square.name} is inside a wall.")
    else:
        places = [Named(each.name, at) for at, each in floor.spots.items() if each.name]
        find(typed, places, "square or place on that map")


def _check_npcs(table: Table[Any], adventure: Adventure, floor: Floor | None, npcs: Npcs) -> None:
    sheet, arrival = library.template_for(table, adventure, npcs.monster).sheet, npcs.arrival
    for place in filter(None, (*npcs.at, arrival.or_at if arrival else "")):
        _check_place(floor, place)
    if arrival:
        _check_roll(table, [sheet], RollRequest(what=arrival.roll, difficulty=arrival.difficulty))


def _require(sound: object, why: str) -> None:
    if not sound:
        raise Refusal(why)


def _checks(
    table: Table[Any], adventure: Adventure, script: Script, floor: Floor | None
) -> Iterator[tuple[str, Callable[[], object]]]:
    heroes = [each.sheet for each in table.game.sheets.heroes.values()]
    for npcs in script.npcs:
        yield "npcs", partial(_check_npcs, table, adventure, floor, npcs)
    for way in (way for each in script.rolls for way in each.ways):
        yield "rolls", partial(_check_roll, table, heroes, RollRequest(what=way.roll))
    for choice in (each for each in script.choices if each.roll):
        yield "choices", partial(_check_roll, table, heroes, RollRequest(what=choice.roll))
    for award in script.awards:
        yield "awards", partial(awards.field_for, table, award)
    for key, to in (*script.links(), *(("awards", e.after) for e in script.awards if e.after)):
        yield key, partial(_require, to in adventure.scenes, f"There is no scene {quoted(to)}.")
    has_foes = any(each.side == "foe" and not each.hidden for each in script.npcs)
    yield "fight", partial(_require, has_foes or not script.fight, "A fight needs a foe in sight.")


def faults_in(table: Table[Any], adventure: Adventure, name: str) -> list[Fault]:
    script, floor = adventure.scenes[name], None
    if script.map:
        try:
            _require(not table.game.maps.refusal, table.game.maps.refusal)
            floor = library.floor_for(table, adventure, script.map)
        except Refusal as refusal:
            return [Fault(name, "map", str(refusal))]
    faults = []
    for key, check in _checks(table, adventure, script, floor):
        try:
            check()
        except Refusal as refusal:
            faults.append(Fault(name, key, str(refusal)))
    return faults


def unreached(adventure: Adventure) -> list[str]:
    """The scenes to which no path leads from the first."""
    reached, to_visit = set(), [adventure.first]
    while to_visit:
        if (name := to_visit.pop()) in adventure.scenes and name not in reached:
            reached.add(name)
            to_visit += [to for _, to in adventure.scenes[name].links()]
    return [name for name in adventure.scenes if name not in reached]
