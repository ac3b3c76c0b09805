"""Setting a scene up: its words, handouts, map and NPCs, in place of the last one's."""

from itertools import cycle
from typing import Any

from rules.core.character import Character
from rules.core.characters.npcs import NpcsAdded, add_npcs
from rules.core.combat import lineup
from rules.core.combat.lineup import is_able
from rules.core.combat.standing_orders import Orders
from rules.core.game import RollRequest
from rules.core.maps import figures
from rules.core.maps.field import field_in
from rules.core.maps.moves import MapOpened, lay_out
from rules.core.marks import CharacterName
from rules.core.model import Event, StoredEvent
from rules.core.play import Play
from rules.core.rolls.moves import rolled
from rules.core.scenes import library
from rules.core.scenes.running import Running, able_party, party_size
from rules.core.scenes.script import Adventure, Arrival, Handout, Line, Name, Npcs, Prose, scaled
from rules.core.scenes.trials import Trial, successes_of
from rules.core.scenes.votes import Vote
from rules.core.sides import side_of
from rules.core.story.notes import MOST_NOTES_IN_ALL, Note
from rules.core.table import Table
from rules.core.visibility import is_public
from rules.names import fold


class HandedOut(Event, stored="core.HandedOut"):
    title: Name
    text: Prose


class Arrived(Event, stored="core.Arrived"):
    # Each name, with how it went.
    fates: tuple[tuple[CharacterName, Line], ...]
    difficulty: int | None
    rolls: tuple[StoredEvent, ...]


def stop_asking(table: Table[Any], channel: int) -> None:
    for asking in (*table.all(Trial), *table.all(Vote)):
        if asking.channel == channel:
            table.drop(asking)


def cast_of(table: Table[Any], scene: Running) -> list[Character[Any]]:
    return [each for each in table.characters if each.id in scene.npcs and each.is_npc]


def dismiss(table: Table[Any], scene: Running, keeps_allies: bool) -> list[int]:
    """Its NPCs go. Gives those who stay, for being in a fight or with the party."""
    busy, staying = {member for fight in table.fights for member in fight.members}, []
    for npc in cast_of(table, scene):
        follows = keeps_allies and side_of(npc) == "ally" and not table.game.care.is_dead(npc)
        if follows or npc.id in busy:
            staying.append(npc.id)
            continue
        table.drop(npc)
        if orders := table.get(Orders, npc.id):
            table.drop(orders)
    return staying


def hand_out(play: Play[Any], handout: Handout, writer: int | None) -> None:
    """It becomes one of the party's notes too, if it is not one already."""
    table, notes = play.table, play.table.all(Note)
    is_there = any(e.seen_by == "party" and fold(e.title) == fold(handout.title) for e in notes)
    if not is_there and len(notes) < MOST_NOTES_IN_ALL:
        writer = table.gm if writer is None else writer
        table.put(Note(id=table.new_id(), writer=writer, **handout.model_dump()))
    play.tell(HandedOut(**handout.model_dump()))


def lay_map(play: Play[Any], adventure: Adventure, scene: Running, last: Running | None) -> None:
    """The last scene's map stays if this one has the same, or if a fight is on it."""
    table, script = play.table, scene.script
    field = field_in(table, scene.channel)
    was_laid = bool(field and last and field.board.id == last.board)
    goes_on = was_laid and last and last.script.map == script.map and last.name != scene.name
    if field and (goes_on or lineup.fight_in(table, scene.channel)):
        scene.board = field.board.id * was_laid
        figures.bring_on_if_room(field, able_party(table))
    elif script.map:
        field = lay_out(play, library.floor_for(table, adventure, script.map))
        field.board.fog, scene.board = script.fog, field.board.id
        # The dead are left behind, and so are the NPCs of whatever went on here before.
        for each, _ in list(field.figures()):
            if table.game.care.is_dead(each) or side_of(each) != "ally":
                del field.board.figures[each.id]
        # A fight shows its map by itself.
        if script.fight and not script.rolls:
            play.events[:] = [each for each in play.events if not isinstance(each, MapOpened)]
    elif field and was_laid:
        table.drop(field.board)
        table.drop(field.ground)


def _place(play: Play[Any], npc: Character[Any], at: str) -> None:
    if field := field_in(play.table, play.actor.channel):
        if at:
            square, _ = field.find(play.table.gm, at)
            figures.put(field, npc, next(figures.free_squares_near(field, [square], npc), square))
        figures.bring_on_if_room(field, [npc])


def _arrive(
    play: Play[Any], npcs: list[Character[Any]], arrival: Arrival, successes: int
) -> list[bool]:
    difficulty = arrival.difficulty
    if difficulty is not None:
        difficulty = min(difficulty + max(successes, 0), play.table.game.adventures.hardest)
    request = RollRequest(what=arrival.roll, difficulty=difficulty, called=True)
    play.rolls_for(None)
    rolls = [rolled(play, npc, request) for npc in npcs]
    made = [successes_of(play.table, each) > 0 for each in rolls]
    fates = tuple(
        (npc.name, arrival.made if did else arrival.missed)
        for npc, did in zip(npcs, made, strict=True)
    )
    if is_public(npcs[0]):
        stored = tuple(each.stored() for each in rolls)
        play.tell(Arrived(fates=fates, difficulty=difficulty, rolls=stored))
    return made


def bring_on(play: Play[Any], adventure: Adventure, scene: Running, group: Npcs) -> None:
    table = play.table
    template = library.template_for(table, adventure, group.monster)
    name = fold(group.name or template.copy_name)
    # An ally who has come along is not brought on twice.
    along = [e for e in cast_of(table, scene) if name in (fold(e.name), fold(e.group))]
    along = [each for each in along if side_of(each) == "ally" and is_able(table, each)]
    if (count := scaled(group.count, group.scaled, party_size(table)) - len(along)) < 1:
        return
    npcs = add_npcs(play, template, count, group.name, group.start_hidden, group.side)
    scene.npcs += [each.id for each in npcs]
    scene.timid += [each.id for each in npcs if group.flees and group.side == "foe"]
    made = [True] * count
    if group.arrival:
        made = _arrive(play, npcs, group.arrival, scene.trail.successes)
    for npc, at, did in zip(npcs, cycle(group.at or [""]), made, strict=False):
        _place(play, npc, at if did or not group.arrival else group.arrival.or_at)
    added = NpcsAdded(names=tuple(e.name for e in npcs), hidden=group.start_hidden, side=group.side)
    if group.start_hidden:
        play.whisper(added)
    elif group.side == "ally":
        play.tell(added)
