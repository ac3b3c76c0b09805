"""Finding what is wrong with an adventure's scenes before anyone plays them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from rules.core.characters.moves import ready_heroes
from rules.core.characters.npcs import MOST_AT_ONCE
from rules.core.combat.lineup import MOST_COMBATANTS
from rules.core.game import RollRequest
from rules.core.maps.state import MOST_FIGURES, Floor
from rules.core.rolls.moves import check_roll
from rules.core.scenes import awards, library
from rules.core.scenes.script import Adventure, Npcs, Script
from rules.core.table import Table
from rules.geometry.squares import Square, from_bits
from rules.names import Named, did_you_mean, find, valid_name
from rules.refusal import Refusal
from rules.text import listed, quoted

# The rest of a fight's places are kept for the party.
MOST_IN_A_FIGHT = MOST_COMBATANTS - 10

_Checks = Iterator[tuple[str, Callable[[], object]]]


class Fault(NamedTuple):
    scene: str
    key: str
    why: str
    # The scene that it names, if all that is wrong is that there is none yet.
    unwritten: str = ""


def check_name(text: str) -> None:
    if "\n" in text:
        raise Refusal(f"{quoted(text)} must be on one line.")
    valid_name(text)


def names_in(script: Script) -> Iterator[tuple[str, str]]:
    """Whatever becomes a heading, a button, a note's title or a name, each after its key."""
    yield "title", script.title
    yield from (("handouts", each.title) for each in script.handouts)
    yield from (("npcs", each.name) for each in script.npcs if each.name)
    yield from (("kit", each.item) for each in script.kit)
    yield from (("rolls", each.name) for each in script.rolls)
    yield from (("rolls", way.label) for each in script.rolls for way in each.ways if way.label)
    yield from (("awards", each.reason) for each in script.awards)
    yield from (("choices", each.label) for each in script.choices)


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


def _check_npcs(table: Table[Any], adventure: Adventure, npcs: Npcs) -> None:
    sheet, arrival = library.template_for(table, adventure, npcs.monster).sheet, npcs.arrival
    if arrival:
        _check_roll(table, [sheet], RollRequest(what=arrival.roll, difficulty=arrival.difficulty))


def another_scene_like(adventure: Adventure, name: str, to: str) -> str:
    return did_you_mean(to, (e for e in library.named_scenes(adventure) if e.name != name))


def _loose_links(adventure: Adventure, name: str) -> Iterator[Fault]:
    script = adventure.scenes[name]
    for choice in (each for each in script.choices if not each.to):
        yield Fault(name, "choices", f"{quoted(choice.label)} leads to no scene.")
    for key, to in (*script.links(), *(("awards", e.after) for e in script.awards if e.after)):
        if to not in adventure.scenes:
            why = f"There is no scene {quoted(to)}.{another_scene_like(adventure, name, to)}"
            yield Fault(name, key, why, unwritten=to)


def _checks(table: Table[Any], adventure: Adventure, script: Script) -> _Checks:
    heroes = [each.sheet for each in ready_heroes(table).values()]
    for key, name in names_in(script):
        yield key, partial(check_name, name)
    for npcs in script.npcs:
        yield "npcs", partial(_check_npcs, table, adventure, npcs)
    for way in (way for each in script.rolls for way in each.ways):
        yield "rolls", partial(_check_roll, table, heroes, RollRequest(what=way.roll))
    for choice in script.choices:
        if choice.roll:
            yield "choices", partial(_check_roll, table, heroes, RollRequest(what=choice.roll))
    for award in script.awards:
        yield "awards", partial(awards.field_for, table, award)


def _refused(name: str, checks: _Checks) -> Iterator[Fault]:
    for key, check in checks:
        try:
            check()
        except Refusal as refusal:
            yield Fault(name, key, str(refusal))


def _on_the_map(table: Table[Any], adventure: Adventure, name: str) -> Iterable[Fault]:
    script = adventure.scenes[name]
    if script.map and table.game.maps.refusal:
        return [Fault(name, "map", table.game.maps.refusal)]
    try:
        floor = library.floor_for(table, adventure, script.map) if script.map else None
    except Refusal as refusal:
        others = (e for e in library.named_maps(table, adventure) if e.name != script.map)
        near = did_you_mean(script.map, others)
        why = f"There is no map {quoted(script.map)}.{near}" if near else str(refusal)
        return [Fault(name, "map", why)]
    places = (at for e in script.npcs for at in (*e.at, e.arrival.or_at if e.arrival else "") if at)
    return _refused(name, (("npcs", partial(_check_place, floor, at)) for at in places))


def faults_key_by_key(table: Table[Any], adventure: Adventure, name: str) -> list[Fault]:
    """Those that stand even if some of the scene's other keys could not be read."""
    found = _refused(name, _checks(table, adventure, adventure.scenes[name]))
    loose = _loose_links(adventure, name)
    return list(dict.fromkeys([*_on_the_map(table, adventure, name), *found, *loose]))


def _most_of(npcs: Npcs) -> int:
    return max((npcs.count, *npcs.scaled))


def _crowds(script: Script) -> Iterator[tuple[str, str]]:
    fighting = [each for each in script.npcs if each.side != "bystander" and not each.start_hidden]
    counts = (
        (max(map(_most_of, script.npcs), default=0), MOST_AT_ONCE, "of one kind"),
        (sum(map(_most_of, fighting)) * script.fight, MOST_IN_A_FIGHT, "in its fight"),
        (sum(map(_most_of, script.npcs)), MOST_FIGURES, "in all"),
    )
    for count, most, where in counts:
        if count > most:
            yield "npcs", f"It can have {count} NPCs {where}, and the most is {most}."
    if script.fight and not any(each.side == "foe" and _most_of(each) for each in fighting):
        yield "fight", "A fight needs a foe in sight."


def _idle_keys(script: Script) -> Iterator[tuple[str, str]]:
    """Those that the others leave with nothing to do."""
    for key in ("surprised", "lasts", "unarmed", "joins", "flight"):
        if not script.fight and getattr(script, key) != Script.model_fields[key].default:
            yield key, "That is for a fight, and the scene has none."
    if script.failure and not (script.fight or script.rolls):
        yield "failure", "The scene has no roll or fight to fail."
    if script.next and script.choices:
        yield "choices", "They would never be offered, as “next” leads on first. Keep one of them."
    if script.next and script.ending:
        yield "ending", "It would never come, as “next” leads on. Keep one of them."
    if script.snap and not script.choices:
        yield "snap", "That is for choices, and the scene has none."
    for each in script.choices:
        if each.failure and not each.roll:
            yield "choices", f"{quoted(each.label)} has a “failure”, and no roll to fail."


def _circle(adventure: Adventure, name: str) -> Iterator[tuple[str, str]]:
    path: list[str] = []
    at = name
    while at not in path and (script := adventure.scenes.get(at)):
        if script.rolls or script.fight:
            return
        path.append(at)
        at = script.next
    if at == name:
        why = "with no roll, fight or choice on the way. Add one, or lead elsewhere."
        yield "next", f"It leads round {listed(map(quoted, path), most=4)} for ever, {why}"


def faults_in(table: Table[Any], adventure: Adventure, name: str) -> list[Fault]:
    script = adventure.scenes[name]
    together = (*_crowds(script), *_idle_keys(script), *_circle(adventure, name))
    return [*faults_key_by_key(table, adventure, name), *(Fault(name, *e) for e in together)]


def unreached(adventure: Adventure) -> list[str]:
    """The scenes to which no path leads from the first."""
    reached, to_visit = set(), [adventure.first]
    while to_visit:
        if (name := to_visit.pop()) in adventure.scenes and name not in reached:
            reached.add(name)
            to_visit += [to for _, to in adventure.scenes[name].links()]
    return [name for name in adventure.scenes if name not in reached]
