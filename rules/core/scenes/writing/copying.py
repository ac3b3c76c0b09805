"""The map that is out in a channel, and the NPCs on it, as a scene would have them."""

from functools import partial
from itertools import count
from typing import Any

from rules.core.character import Character, Side
from rules.core.characters.npcs import MOST_AT_ONCE, MOST_TEMPLATES, SavedTemplate
from rules.core.maps.field import Field
from rules.core.maps.state import Floor
from rules.core.scenes import library
from rules.core.scenes.script import Npcs
from rules.core.table import Table
from rules.core.visibility import is_public
from rules.names import fold
from rules.refusal import Refusal
from rules.text import NAME_LENGTH


def floor_of(field: Field) -> Floor:
    """With its doors as they stand."""
    doors = zip(field.floor.doors, field.board.doors, strict=True)
    now = tuple(door.model_copy(update={"state": state}) for door, state in doors)
    return field.floor.model_copy(update={"doors": now})


def _template_of(table: Table[Any], npc: Character[Any]) -> str:
    """An NPC who is like no template is saved as one."""
    known, unhurt = library.templates(table), partial(table.game.sheets.unhurt, table)
    sheet = unhurt(npc.sheet)
    if alike := next((key for key, e in known.items() if unhurt(e.sheet) == sheet), None):
        return alike
    if len(table.all(SavedTemplate)) >= MOST_TEMPLATES:
        raise Refusal(
            f"{npc.name} would need a template, and a campaign has {MOST_TEMPLATES} at most. "
            "/npc forget makes room."
        )
    taken = {fold(name) for key, each in known.items() for name in (key, each.title)}
    stem = (npc.group or npc.name)[: NAME_LENGTH - len(" 100")].strip()
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    name = next(each for each in names if fold(each) not in taken)
    table.put(SavedTemplate(id=table.new_id(), name=name, sheet=sheet.model_dump(mode="json")))
    return name


def with_those_standing(field: Field, groups: tuple[Npcs, ...]) -> tuple[Npcs, ...]:
    """A group that the scene has already takes its count and places from the map."""
    table = field.table
    squares: dict[tuple[str, str, Side, bool], list[str]] = {}
    for npc, square in field.figures():
        if npc.is_npc and not field.is_out(npc):
            kind = (_template_of(table, npc), npc.group or npc.name, npc.side, not is_public(npc))
            squares.setdefault(kind, []).append(square.name)
    known, merged = library.templates(table), list(groups)

    def kind_of(group: Npcs) -> tuple[str, str, Side, bool]:
        usual = known[group.monster].copy_name if group.monster in known else ""
        return group.monster, group.name or usual, group.side, group.start_hidden

    for kind, at in squares.items():
        monster, name, side, hidden = kind
        if len(at) > MOST_AT_ONCE:
            raise Refusal(f"A scene's group is {MOST_AT_ONCE} at most. Remove some of {name}.")
        if kind not in map(kind_of, merged):
            merged.append(Npcs(monster=monster, name=name, side=side, hidden=hidden))
        place = list(map(kind_of, merged)).index(kind)
        merged[place] = merged[place].model_copy(update={"count": len(at), "at": tuple(at)})
    return tuple(merged)
