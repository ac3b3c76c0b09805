"""Checking an adventure's file whole, on a copy of the campaign. Anyone may have written it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from textwrap import dedent
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from rules.core.characters.moves import named_templates
from rules.core.characters.npcs import MOST_TEMPLATES, SavedTemplate
from rules.core.maps import upkeep
from rules.core.maps.plans import read_plan, reading_of
from rules.core.members import BotGm
from rules.core.play import Actor, Play
from rules.core.registry import models_of
from rules.core.rolls.macros import CampaignMacro
from rules.core.scenes import library
from rules.core.scenes.script import (
    MOST_SCENE_MAPS,
    MOST_SCENES,
    Adventure,
    Monster,
    SceneMap,
    Script,
)
from rules.core.scenes.writing import checking
from rules.core.scenes.writing.preparing import relinked
from rules.core.table import State, Table
from rules.core.transfer import sheets, toml_text
from rules.core.transfer.adventures import storing
from rules.core.transfer.adventures.exporting import with_whole_names
from rules.core.transfer.limits import MOST_FAULTS, MOST_GEAR
from rules.core.transfer.untrusted import BadFile
from rules.dice import ScriptedDice
from rules.names import Named, did_you_mean, exact_matches, fold, valid_name
from rules.refusal import Refusal
from rules.text import listed, paragraphs, quoted

M = TypeVar("M", bound=BaseModel)

_PARTS = {
    "scenes": MOST_SCENES,
    "monsters": MOST_TEMPLATES,
    "gear": MOST_GEAR,
    "maps": MOST_SCENE_MAPS,
    "pictures": MOST_SCENE_MAPS,
}
_FILE = "The file"
# Gives the key under which a picture in Base64 will be kept, or refuses it.
TakePicture = Callable[[str], str]


class Flaw(NamedTuple):
    # Such as `Scene “gate”`.
    where: str
    key: str
    why: str


@dataclass
class Reading:
    # Whole and fit to store, if there are no flaws.
    adventure: Adventure
    flaws: list[Flaw] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)
    # The campaign's earlier scenes to which no path would lead.
    stranded: list[str] = field(default_factory=list)


def bare_stage(state: State, user: int) -> State:
    """The campaign's rules and preparations, with nobody in it and nothing going on.

    It holds only what the user may see, so that no fault's wording can give a secret away.
    """
    table: Table[Any] = Table(state)
    models, kinds = models_of(state.game), (*library.PREP, SavedTemplate.kind, CampaignMacro.kind)
    lasting = (at for at in state.documents if at[0] in kinds or not at[1])
    found = (table.get(models[kind], key) for kind, key in lasting if kind != BotGm.kind)
    seen = filter(None, (each.exported(user, table) for each in found if each))
    return replace(state, documents={(e.kind, e.key): e.model_dump_json() for e in seen})


def _key_for(given: Sequence[Named[str]], every: Sequence[Named[str]], typed: str) -> str:
    """The file's own come before the rest. What names no one thing is left for the checks."""
    if not typed or any(each.name == typed for each in every):
        return typed
    return library.meant(typed, given) or library.meant(typed, every) or typed


def _joined(own: Adventure, scenes: dict[str, Script]) -> Adventure:
    """With a file's scenes in place of those of the same name, as they would be shelved."""
    names = {fold(name): name for name in scenes}
    kept = {
        name: relinked(each, lambda to: names.get(fold(to), to))
        for name, each in own.scenes.items()
        if fold(name) not in names
    }
    return own.model_copy(update={"scenes": kept | scenes})


class _Reader:
    def __init__(self, table: Table[Any], take_picture: TakePicture) -> None:
        self.table, self.take_picture = table, take_picture
        self.flaws: list[Flaw] = []
        self.remarks: list[str] = []

    @contextmanager
    def noting(self, where: str, key: str = "", model: type[BaseModel] = Script) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            for inner, why in toml_text.misshapen(model, error):
                self.flaws.append(Flaw(where, ", ".join(filter(None, [key, inner])), why))
        except Refusal as why:
            self.flaws.append(Flaw(where, key, why.fault if isinstance(why, BadFile) else str(why)))

    def shaped(self, model: type[M], given: dict[str, Any], where: str, **stand_ins: str) -> M:
        """As much of it as can be read, so that the rest can still be checked."""
        with self.noting(where, model=model):
            try:
                return model.model_validate(given)
            except ValidationError as error:
                bad = {each["loc"][0] for each in error.errors(include_input=False)}
                raise
        return model.model_validate(stand_ins | {k: v for k, v in given.items() if k not in bad})

    def entries(self, given: object, part: str, what: str) -> Iterator[tuple[str, str, Any]]:
        """Each one's key, its name in a fault, and its keys."""
        example = f"Give each a heading such as [{part}.name], with its keys below."
        if not isinstance(given, dict):
            self.flaws.append(Flaw(_FILE, part, example))
            return
        seen: dict[str, str] = {}
        for key, fields in given.items():
            with self.noting(where := f"{what} {quoted(key)}"):
                if valid_name(key) != key:
                    raise Refusal("Its name has stray spaces or hidden marks.")
                if (twin := seen.setdefault(fold(key), key)) != key:
                    raise Refusal(f"Its name is too like {quoted(twin)}. Give it another.")
                if not isinstance(fields, dict):
                    raise Refusal(example)
            if isinstance(fields, dict) and seen.get(fold(key)) == key:
                yield key, where, fields

    def gear(self, given: object) -> dict[str, dict[str, Any]]:
        rules, read = self.table.game.adventures, {}
        entries = self.entries(given, "gear", "Gear")
        # A weapon may need one of the skills.
        for name, where, fields in sorted(entries, key=lambda each: "skill" in each[2]):
            with self.noting(where):
                model = rules.homemade_model(fields)
                with self.noting(where, model=model):
                    read[name] = toml_text.lean(model.model_validate(fields))
                    rules.add_homemade(self.table, name, fields)
        return read

    def _sheet(self, key: str, monster: Monster) -> Any:
        rules = self.table.game.sheets
        if exact_matches(key, named_templates(rules.foes)):
            raise Refusal("That is the name of one of the game's own. Give it another.")
        checking.check_name(monster.name)
        if (monster.sheet is None) != bool(monster.stats or monster.gear):
            raise Refusal("Give it “stats” and “gear”, or else a whole “sheet”.")
        try:
            sheet = library.stat_block(self.table, monster).sheet
        except LookupError as error:
            raise Refusal(f"{quoted(str(error.args[0]))} is unknown.") from None
        sheets.check_sheet(self.table, sheet, True, "its sheet")
        return sheet

    def monsters(self, given: object) -> dict[str, Monster]:
        rules, read = self.table.game.sheets, {}
        for key, where, fields in self.entries(given, "monsters", "Monster"):
            before = len(self.flaws)
            monster = self.shaped(Monster, {"name": key} | fields, where, name=key)
            # One that is at fault has a stand-in, or each of its scenes would be too.
            sheet = next(iter(rules.foes.values())).sheet
            if len(self.flaws) == before:
                with self.noting(where, "" if monster.sheet is None else "sheet", rules.sheet):
                    sheet = self._sheet(key, monster)
            whole = {"stats": "", "gear": "", "sheet": sheet.model_dump(mode="json")}
            read[key] = monster.model_copy(update=whole)
            storing.keep_monster(self.table, key, read[key])
        return read

    def _planned(self, drawn: SceneMap, key: str, where: str) -> SceneMap:
        floor, remarks = reading_of(drawn.plan, drawn.name or key)
        self.remarks += [f"{where}: {each}" for each in remarks]
        # A campaign's file tidies every text, so the plan is kept only if it can stand that.
        with suppress(Refusal):
            if read_plan(plan := paragraphs(dedent(drawn.plan)), floor.name) == floor:
                return SceneMap(name=drawn.name, plan=plan)
        return SceneMap(name=drawn.name, floor=floor)

    def _map(self, drawn: SceneMap, key: str, where: str, pictures: dict[str, Any]) -> SceneMap:
        if refusal := self.table.game.maps.refusal:
            raise Refusal(refusal)
        if bool(drawn.plan) == bool(drawn.floor):
            raise Refusal("Give it a “plan”, or else a whole “floor”.")
        drawn = drawn.model_copy(update={"name": drawn.name and valid_name(drawn.name)})
        if (floor := drawn.floor) is None:
            return self._planned(drawn, key, where)
        upkeep.require_playable(floor)
        # A key that the file does not hold could be that of a picture in someone's own note.
        picture = ""
        if isinstance(data := pictures.get(floor.picture), str):
            picture = self.take_picture(data)
        elif floor.picture:
            self.remarks.append(f"{where}: its picture is not in the file, so its floor is plain.")
        return drawn.model_copy(update={"floor": floor.model_copy(update={"picture": picture})})

    def maps(self, given: object, pictures: object) -> dict[str, SceneMap | None]:
        """With None for one that is at fault."""
        read: dict[str, SceneMap | None] = {}
        for key, where, fields in self.entries(given, "maps", "Map"):
            read[key] = None
            with self.noting(where, model=SceneMap):
                drawn = SceneMap.model_validate(fields)
                read[key] = self._map(
                    drawn, key, where, pictures if isinstance(pictures, dict) else {}
                )
        return read

    def _by_keys(
        self, file: Adventure, whole: Adventure, maps: dict[str, SceneMap | None]
    ) -> dict[str, Script]:
        """A file may name a scene, a map or a monster as the screens show it."""
        scene = partial(_key_for, library.named_scenes(file), library.named_scenes(whole))
        every = library.named_maps(self.table, whole)
        every += [Named(key, key) for key, each in maps.items() if each is None]
        drawn = partial(_key_for, [each for each in every if each.name in maps], every)
        monsters = [Named(key, key, (each.name,)) for key, each in file.monsters.items()]
        monster = partial(_key_for, monsters, [Named(e, e) for e in library.templates(self.table)])

        def by_keys(script: Script) -> Script:
            npcs = tuple(e.model_copy(update={"monster": monster(e.monster)}) for e in script.npcs)
            script = script.model_copy(update={"npcs": npcs, "map": drawn(script.map)})
            return with_whole_names(self.table, relinked(script, scene))

        return {key: by_keys(each) for key, each in file.scenes.items()}

    def scenes(
        self, given: object, monsters: dict[str, Monster], maps: dict[str, SceneMap | None]
    ) -> dict[str, Script]:
        read, partly_read = {}, set()
        for key, where, fields in self.entries(given, "scenes", "Scene"):
            before = len(self.flaws)
            untitled = {"title": key} if fields.get("title", "") == "" else {}
            read[key] = self.shaped(Script, fields | untitled, where, title=key)
            partly_read |= {key} if len(self.flaws) > before else set()
        own = library.prepared(self.table)
        sound = {key: each for key, each in maps.items() if each}
        own = own.model_copy(update={"maps": own.maps | sound})
        file = own.model_copy(update={"scenes": read, "monsters": monsters})
        read = self._by_keys(file, _joined(own, read), maps)
        whole = _joined(own, read)
        for key, script in read.items():
            if len(self.flaws) > MOST_FAULTS:
                break
            check = checking.faults_key_by_key if key in partly_read else checking.faults_in
            told_already = "map" if script.map in maps else None
            self.flaws += [
                Flaw(f"Scene {quoted(key)}", each.key, each.why)
                for each in check(self.table, whole, key)
                if each.key != told_already
            ]
        return read


def _is_plain_item(state: State, item: str) -> bool:
    play: Play[Any] = Play(Table(state), Actor(state.gm, 0), ScriptedDice([]))
    rules = state.game.sheets
    sheet = next(iter(rules.heroes.values())).sheet.model_copy(deep=True)
    person = play.table.put(rules.character(id=play.table.new_id(), name="They", sheet=sheet))
    with suppress(Refusal):
        return not state.game.adventures.equip(play, person, item, 0)
    return False


def _remark_on_kit(state: State, adventure: Adventure) -> list[str]:
    items = dict.fromkeys(each.item for script in adventure.scenes.values() for each in script.kit)
    if plain := [quoted(each) for each in items if _is_plain_item(state, each)]:
        return [f"Not the game's gear, so only plain items with no rules: {listed(plain)}."]
    return []


def _require_readable(table: Table[Any], game: object, parts: dict[str, Any]) -> None:
    """What makes any other fault beside the point."""
    if game and fold(str(game)) not in (fold(table.game.key), fold(table.game.title)):
        raise Refusal(
            f"That adventure is for the game {quoted(str(game))}, and this campaign plays "
            f"{quoted(table.game.key)}. Import it into a campaign of that game."
        )
    for part, most in _PARTS.items():
        if isinstance(given := parts[part], dict) and len(given) > most:
            raise Refusal(f"That file has {len(given):,} under “{part}”, and the most is {most}.")


def read_adventure(stage: State, text: str, take_picture: TakePicture) -> Reading:
    """Slow: call it in a child process. It raises a refusal only if it can't read on."""
    fields = toml_text.parsed(text, "an adventure", storing.FORMAT)
    parts = {part: fields.pop(part, {}) for part in _PARTS}
    reader = _Reader(table := Table[Any](stage), take_picture)
    _require_readable(table, fields.pop("game", ""), parts)
    head = reader.shaped(Adventure, fields, _FILE, title="Untitled")
    with reader.noting(_FILE, "title"):
        checking.check_name(head.title)
    gear = reader.gear(parts["gear"])
    monsters = reader.monsters(parts["monsters"])
    maps = reader.maps(parts["maps"], parts["pictures"])
    scenes = reader.scenes(parts["scenes"], monsters, maps)
    named = library.named_scenes(head.model_copy(update={"scenes": scenes}))
    head = head.model_copy(update={"start": _key_for(named, named, head.start)})
    if not parts["scenes"]:
        why = "There is none. Start one with a heading such as [scenes.gate]."
        reader.flaws.append(Flaw(_FILE, "scenes", why))
    elif head.start and head.start not in scenes:
        why = f"There is no scene {quoted(head.start)}.{did_you_mean(head.start, named)}"
        reader.flaws.append(Flaw(_FILE, "start", why))
    adventure = head.model_copy(
        update={"scenes": scenes, "monsters": monsters, "gear": gear, "maps": maps}
    )
    if reader.flaws:
        return Reading(head, reader.flaws)
    whole = _joined(library.prepared(table), scenes)
    unreached = checking.unreached(whole.model_copy(update={"start": adventure.first}))
    return Reading(
        adventure,
        remarks=[*reader.remarks, *_remark_on_kit(table.snapshot(), adventure)],
        unreached=[name for name in unreached if name in scenes],
        stranded=[name for name in unreached if name not in scenes],
    )
