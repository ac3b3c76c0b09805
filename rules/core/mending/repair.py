"""Going on after damage: each record goes back to an earlier version, or is dropped."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar

from pydantic_core import from_json

from rules.core import hiding, roster
from rules.core.character import Character
from rules.core.fight import Fight
from rules.core.game import Game
from rules.core.maps import upkeep
from rules.core.maps.state import Board, Ground
from rules.core.marks import CharacterName
from rules.core.mending.forgetting import blank_retired, stand_in
from rules.core.model import Document, Event
from rules.core.play import Move, Play
from rules.core.prompts import Awaiting
from rules.core.registry import models_of
from rules.core.scenes import upkeep as scene_upkeep
from rules.core.table import Address, State, Table
from rules.core.visibility import has_public_sheet
from rules.names import fold
from rules.refusal import Refusal


class Repaired(Event, stored="core.Repaired"):
    """Counts, as a record may be a secret."""

    restored: int
    dropped: int
    # Players' characters that went back a change, and whether any character had to go.
    sheets: tuple[CharacterName, ...] = ()
    lost_a_sheet: bool = False


def is_readable(game: Game[Any], address: Address, body: str) -> bool:
    kind, key = address
    with suppress(LookupError, ValueError, Refusal):
        if isinstance(document := models_of(game)[kind].read(body), Ground):
            upkeep.require_playable(document.floor)
        scene_upkeep.require_sound(document)
        return document.key == key
    return False


def fits_its_ground(board: str, ground: str | None) -> bool:
    """Each of the two can be read, and a map may still be damaged."""
    with suppress(Refusal):
        return bool(upkeep.floor_under(Board.read(board), Ground.read(ground) if ground else None))
    return False


def legible(body: str) -> dict[str, Any]:
    """As much of a damaged document as can be made out."""
    with suppress(ValueError):
        if isinstance(fields := from_json(body, allow_partial=True), dict):
            return fields
    return {}


def patched(game: Game[Any], earlier: Mapping[Address, str | None]) -> dict[Address, str]:
    """What takes the damaged documents' place, so that `Repair` has a table that it can read."""
    dropped = [key for (kind, key), body in earlier.items() if kind == Character.kind and not body]
    stand_ins: list[Document] = [stand_in(game, int(key)) for key in dropped if key.isdecimal()]
    kept = {address: body for address, body in earlier.items() if body}
    return kept | {(each.kind, each.key): each.model_dump_json() for each in stand_ins}


def may_come_back(state: State, address: Address, body: str) -> bool:
    """An earlier fight can't, if its channel or its members have gone on without it."""
    if address[0] != Fight.kind:
        return True
    table: Table[Any] = Table(state)
    fight = state.game.fights.fight.read(body)
    rivals = [each for each in table.fights if not (each.brief or fight.brief)]
    free = {each.id for each in roster.public(table)}.difference(*(e.members for e in rivals))
    return free >= set(fight.members) and all(each.channel != fight.channel for each in rivals)


def _fit_in(table: Table[Any], character: Character[Any]) -> None:
    """An earlier version can clash with what has happened since."""
    others = [each for each in table.characters if each is not character]
    if any(character.id in fight.members for fight in table.fights):
        character.hidden = character.retired = False
    if any(each.active and each.owner == character.owner for each in others):
        character.active = False
    if not character.retired and fold(character.name) in {fold(each.name) for each in others}:
        character.name = hiding.another_name(table, character)


class Repair(Move, stored="core.Repair"):
    aside: ClassVar[bool] = True

    restored: int
    dropped: int
    characters_restored: tuple[int, ...] = ()
    characters_dropped: tuple[int, ...] = ()

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        blank_retired(table, self.characters_dropped)
        for character in (back := list(map(table.character, self.characters_restored))):
            _fit_in(table, character)
        upkeep.set_right(table)
        scene_upkeep.set_right(table)
        sheets = tuple(each.name for each in back if has_public_sheet(each))
        counts = {"restored": self.restored, "dropped": self.dropped}
        play.tell(Repaired(**counts, sheets=sheets, lost_a_sheet=bool(self.characters_dropped)))
        for fight in table.fights:
            if fight.prompt and fight.channel == play.actor.channel:
                play.tell(Awaiting(prompt=fight.prompt.id, pings=()))
