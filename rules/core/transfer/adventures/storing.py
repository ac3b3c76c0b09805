"""Putting an adventure that has been read and checked on a campaign's shelf."""

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import Field

from rules.core.characters.npcs import MOST_TEMPLATES, SavedTemplate
from rules.core.members import BotGm
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.scenes.library import PREP, Cover, PreparedMap, PreparedScene
from rules.core.scenes.script import MOST_SCENE_MAPS, MOST_SCENES, Adventure, Monster
from rules.core.scenes.writing.preparing import relink
from rules.core.table import Table
from rules.core.transfer.limits import MOST_PREP_MEGABYTES
from rules.core.transfer.toml_text import lean
from rules.names import fold
from rules.refusal import Refusal

# Of an adventure's file.
FORMAT = 1
MAY_IMPORT = "import an adventure"


class Clashes(NamedTuple):
    """What a campaign has already under a file's names."""

    scenes: list[str]
    monsters: list[str]
    maps: list[str]
    gear: list[str]


class AdventureImported(Event, stored="core.AdventureImported"):
    """Counts, as whoever imported it may be going to play it."""

    scenes: int
    monsters: int
    maps: int
    gear: int

    @classmethod
    def of(cls, adventure: Adventure) -> Self:
        return cls(**{key: len(getattr(adventure, key)) for key in cls.model_fields})


def clashes(table: Table[Any], adventure: Adventure) -> Clashes:
    def among(own: Iterable[Any], given: Iterable[str]) -> list[str]:
        folded = set(map(fold, given))
        return [each.name for each in own if fold(each.name) in folded]

    gear = {fold(name): fields for name, fields in adventure.gear.items()}
    homemade = table.game.adventures.homemade(table)
    return Clashes(
        among(table.all(PreparedScene), adventure.scenes),
        among(table.all(SavedTemplate), adventure.monsters),
        among(table.all(PreparedMap), adventure.maps),
        [name for name, e in homemade.items() if gear.get(fold(name)) not in (None, lean(e))],
    )


def _id_for(table: Table[Any], model: type[Any], name: str, renamed: dict[str, str]) -> int:
    """That of the one which it replaces, so that a scene keeps its place in the list."""
    same = [each for each in table.all(model) if fold(each.name) == fold(name)]
    for each in same:
        renamed[each.name] = name
        table.drop(each)
    return int(same[0].id) if same else table.new_id()


def keep_monster(table: Table[Any], key: str, monster: Monster) -> None:
    table.put(
        SavedTemplate(
            id=_id_for(table, SavedTemplate, key, {}),
            name=key,
            copy_name=monster.name * (monster.name != key),
            unique=monster.unique,
            sheet=monster.sheet or {},
        )
    )


def _require_room(table: Table[Any]) -> None:
    limits: tuple[tuple[type[Any], int, str], ...] = (
        (PreparedScene, MOST_SCENES, "scenes"),
        (PreparedMap, MOST_SCENE_MAPS, "maps for scenes"),
        (SavedTemplate, MOST_TEMPLATES, "saved NPC templates"),
    )
    cure = "Delete some, or import it into a new campaign."
    for model, most, what in limits:
        if (count := len(table.all(model))) > most:
            raise Refusal(f"That would make {count} {what}, and the most is {most}. {cure}")
    prep = (*table.all(PreparedScene), *table.all(PreparedMap))
    if sum(len(each.model_dump_json().encode()) for each in prep) > MOST_PREP_MEGABYTES * 2**20:
        raise Refusal(f"That would make over {MOST_PREP_MEGABYTES} MB of scenes and maps. {cure}")


def shelve(table: Table[Any], adventure: Adventure, writer: int) -> None:
    """Its monsters must have whole sheets."""
    for name, fields in adventure.gear.items():
        table.game.adventures.add_homemade(table, name, fields)
    for key, monster in adventure.monsters.items():
        keep_monster(table, key, monster)
    were_used = {each.script.map for each in table.all(PreparedScene)}
    scenes: dict[str, str] = {}
    maps: dict[str, str] = {}
    for name, drawn in adventure.maps.items():
        id_ = _id_for(table, PreparedMap, name, maps)
        table.put(PreparedMap(id=id_, writer=writer, name=name, map=drawn))
    for name, script in adventure.scenes.items():
        id_ = _id_for(table, PreparedScene, name, scenes)
        table.put(PreparedScene(id=id_, writer=writer, name=name, script=script))
    for each in table.all(PreparedScene):
        if each.script.map in maps:
            each.script = each.script.model_copy(update={"map": maps[each.script.map]})
    for old, new in scenes.items():
        if old != new:
            relink(table, old, new)
    # A map goes with the last scene that used it.
    given_up = were_used.difference(
        adventure.maps, (e.script.map for e in table.all(PreparedScene))
    )
    for spare in (each for each in table.all(PreparedMap) if each.name in given_up):
        table.drop(spare)
    cover = adventure.model_dump(include={"title", "blurb", "rests"})
    table.put(Cover(id=table.new_id(), writer=writer, start=adventure.first, **cover))
    table.keep_newest(Cover, 1)
    _require_room(table)


class ImportAdventure(Move, stored="core.ImportAdventure"):
    """Only the bot's own code makes it, from what `reading.read_adventure` has passed."""

    gm_only: ClassVar[str] = MAY_IMPORT
    manages: ClassVar[bool] = True
    shelved: ClassVar[tuple[str, ...]] = PREP

    # Kept out of the log, which outlasts the scenes.
    adventure: Adventure = Field(exclude=True)
    replaces: bool = False

    def apply(self, play: Play[Any]) -> None:
        table, adventure = play.table, self.adventure
        if not self.replaces and any(clashes(table, adventure)):
            raise Refusal("Something of the same name has just been saved. Import the file again.")
        shelve(table, adventure, play.actor.user)
        if bot := table.get(BotGm, ""):
            bot.has_own = True
        play.whisper(AdventureImported.of(adventure))
