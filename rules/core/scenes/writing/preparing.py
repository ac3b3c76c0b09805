"""The GM's moves on prepared scenes. They tell the table nothing, and keep no text in the log."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal

from pydantic import Field

from rules.core.maps.field import require_field
from rules.core.maps.layouts import LAYOUTS
from rules.core.maps.plans import read_plan
from rules.core.maps.state import Floor
from rules.core.marks import GameText, UserText
from rules.core.model import Event, Value
from rules.core.play import Move, Play
from rules.core.scenes import library
from rules.core.scenes.library import Cover, PreparedMap, PreparedScene
from rules.core.scenes.running import Running
from rules.core.scenes.script import MOST_SCENE_MAPS, MOST_SCENES, Handout, SceneMap, Script
from rules.core.scenes.writing import boxes, copying
from rules.core.story import notes
from rules.core.table import Table
from rules.names import fold, valid_name
from rules.refusal import Refusal
from rules.text import long_text, one_line, quoted

How = Literal["saved", "changed", "renamed", "deleted"]


class ScenePrepared(Event, stored="core.ScenePrepared"):
    name: UserText
    how: How


def find_scene(table: Table[Any], named: str | int) -> PreparedScene:
    if isinstance(named, str):
        if not table.all(PreparedScene):
            raise Refusal("You have prepared no scene. /scene save writes one.")
        named = library.numbers(table, True)[library.scene_named(library.prepared(table), named)]
    if (found := table.get(PreparedScene, named)) is None:
        raise Refusal(library.GONE)
    return found


def called(table: Table[Any], name: str) -> PreparedScene | None:
    return next((e for e in table.all(PreparedScene) if fold(e.name) == fold(name)), None)


def require_room(table: Table[Any]) -> None:
    if len(table.all(PreparedScene)) >= MOST_SCENES:
        raise Refusal(f"A campaign holds {MOST_SCENES} scenes at most. /scene edit can delete one.")


def _taken(name: str) -> Refusal:
    return Refusal(f"There is a scene called {quoted(name)} already. Give this one another name.")


def relinked(script: Script, renamed: Callable[[str], str]) -> Script:
    def mapped(item: Value, *keys: str) -> Any:
        return item.model_copy(update={key: renamed(getattr(item, key)) for key in keys})

    lists = {
        "choices": tuple(mapped(each, "to", "failure") for each in script.choices),
        "awards": tuple(mapped(each, "after") for each in script.awards),
    }
    return script.model_copy(update=dict(mapped(script, "next", "failure", "flight")) | lists)


def relink(table: Table[Any], old: str, new: str) -> None:
    """Whatever named it by either name, however it was spelled, now has the new one."""

    def renamed(name: str) -> str:
        return new if fold(name) in (fold(old), fold(new)) else name

    for scene in table.all(PreparedScene):
        scene.script = relinked(scene.script, renamed)
    for cover in table.all(Cover):
        cover.start = renamed(cover.start)
    for running in (each for each in table.all(Running) if each.trail.own):
        trail, running.script = running.trail, relinked(running.script, renamed)
        running.name, running.leads_to = renamed(running.name), renamed(running.leads_to)
        trail.visited, trail.tested_in = [*map(renamed, trail.visited)], renamed(trail.tested_in)


def _change(scene: PreparedScene, **changes: Any) -> None:
    scene.script = scene.script.model_copy(update=changes)


def _give_up_map(table: Table[Any], scene: PreparedScene) -> None:
    """A map goes with the last scene that used it."""
    key = scene.script.map
    _change(scene, map="")
    if all(each.script.map != key for each in table.all(PreparedScene)):
        for each in table.all(PreparedMap):
            if each.name == key:
                table.drop(each)


def _keep_map(play: Play[Any], scene: PreparedScene, new: SceneMap) -> None:
    table = play.table
    _give_up_map(table, scene)
    if len(kept := table.all(PreparedMap)) >= MOST_SCENE_MAPS:
        raise Refusal(
            f"A campaign's scenes have {MOST_SCENE_MAPS} maps of their own at most. Use one of "
            "those again, or take one off its scenes."
        )
    # Never an earlier map's key, which would make a scene go on with the one that is out.
    while (key := f"map-{table.new_id()}") in (each.name for each in kept):
        pass
    table.put(PreparedMap(id=table.last_id, writer=play.actor.user, name=key, map=new))
    _change(scene, map=key)


class _Preparing(Move, stored=None):
    gm_only: ClassVar[str] = "prepare scenes"
    shelved: ClassVar[tuple[str, ...]] = library.PREP


class SaveScene(_Preparing, stored="core.SaveScene"):
    """Of a scene that is there already, it changes only what is given."""

    name: UserText
    title: UserText = Field(default="", exclude=True)
    text: UserText = Field(default="", exclude=True)
    notes: UserText = Field(default="", exclude=True)
    must_be_new: bool = False

    def apply(self, play: Play[Any]) -> None:
        table, name = play.table, valid_name(self.name)
        if (scene := called(table, name)) and self.must_be_new:
            raise _taken(scene.name)
        how: How = "changed" if scene else "saved"
        if scene is None:
            require_room(table)
            blank = Script(title=name)
            scene = PreparedScene(
                id=table.new_id(), writer=play.actor.user, name=name, script=blank
            )
            table.put(scene)
            relink(table, name, name)
        words = {"title": self.title, "text": self.text, "notes": self.notes}
        given = {key: each for key, each in words.items() if one_line(each)}
        scene.script = boxes.filled(Script, scene.script, given)
        play.whisper(ScenePrepared(name=scene.name, how=how))


class _OnScene(_Preparing, stored=None):
    how: ClassVar[How] = "changed"

    scene: int

    def apply(self, play: Play[Any]) -> None:
        self.change(play, scene := find_scene(play.table, self.scene))
        play.whisper(ScenePrepared(name=scene.name, how=self.how))

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        raise NotImplementedError


class RenameScene(_OnScene, stored="core.RenameScene"):
    how: ClassVar[How] = "renamed"

    name: UserText

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        name = valid_name(self.name)
        if (other := called(play.table, name)) and other is not scene:
            raise _taken(other.name)
        relink(play.table, scene.name, name)
        scene.name = name


class DeleteScene(_OnScene, stored="core.DeleteScene"):
    how: ClassVar[How] = "deleted"

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        _give_up_map(play.table, scene)
        play.table.drop(scene)


def _as_stored(table: Table[Any], key: str, typed: str | int) -> str:
    if isinstance(typed, int):
        return find_scene(table, typed).name if typed else ""
    if key == "monster":
        return library.monster_named(table, typed)
    if key in boxes.LINKS and one_line(typed):
        return found.name if (found := called(table, typed)) else valid_name(typed)
    return typed


class EditScene(_OnScene, stored="core.EditScene"):
    """Sets keys of the scene itself, or of something in one of its lists."""

    part: GameText = ""
    # With none, it is added to the list.
    tag: GameText = ""
    # By key. A link to another scene is its name, or else its id, or 0 for none.
    typed: dict[GameText, UserText | int] = Field(default_factory=dict, exclude=True)

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        script = scene.script
        typed = {key: _as_stored(play.table, key, each) for key, each in self.typed.items()}
        if not self.part:
            scene.script = boxes.filled(Script, script, typed)
            return
        model, items = boxes.part_called(self.part).model, list(getattr(script, self.part))
        if self.tag:
            place = boxes.place_of(script, self.part, self.tag)
            items[place] = boxes.filled(model, items[place], typed)
        else:
            boxes.require_room(script, self.part)
            items.append(boxes.filled(model, None, typed))
        _change(scene, **{self.part: tuple(items)})


class RemoveFromScene(_OnScene, stored="core.RemoveFromScene"):
    part: GameText
    tag: GameText

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        place = boxes.place_of(scene.script, self.part, self.tag)
        items = getattr(scene.script, self.part)
        _change(scene, **{self.part: (*items[:place], *items[place + 1 :])})


class HandoutFromNote(_OnScene, stored="core.HandoutFromNote"):
    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    note: int

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        note = notes.find_note(play.table, play.actor.user, self.note)
        boxes.require_room(scene.script, "handouts")
        _change(scene, handouts=(*scene.script.handouts, Handout(title=note.title, text=note.text)))


class _OnItsMap(_OnScene, stored=None):
    def apply(self, play: Play[Any]) -> None:
        if refusal := play.table.game.maps.refusal:
            raise Refusal(refusal)
        super().apply(play)


class PickSceneMap(_OnScene, stored="core.PickSceneMap"):
    # The id of a prepared map, or the key of a ready one. Empty for none.
    map: GameText | int = ""

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        table, key = play.table, self.map
        if key and table.game.maps.refusal:
            raise Refusal(table.game.maps.refusal)
        if isinstance(key, int):
            if (found := table.get(PreparedMap, key)) is None:
                raise Refusal("That map has gone with its last scene. Pick another.")
            key = found.name
        elif key and key not in (*LAYOUTS, *library.book_of(table.game).maps):
            raise Refusal(boxes.CHANGED)
        if key != scene.script.map:
            _give_up_map(table, scene)
            _change(scene, map=key)


class TypeSceneMap(_OnItsMap, stored="core.TypeSceneMap"):
    plan: UserText = Field(exclude=True)
    name: UserText = Field(default="", exclude=True)

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        # Players see a map's name, so it is not the scene's: an earlier one may use it too.
        name = valid_name(one_line(self.name) or "The map")
        long_text(self.plan, "A plan")
        read_plan(self.plan, name).require_sound()
        _keep_map(play, scene, SceneMap(name=name, plan=self.plan))


class UploadSceneMap(_OnItsMap, stored="core.UploadSceneMap"):
    floor: Floor = Field(exclude=True)

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        _keep_map(play, scene, SceneMap(floor=self.floor.require_sound()))


class CopyMapToScene(_OnItsMap, stored="core.CopyMapToScene"):
    """The one that is out here, with the NPCs who stand on it."""

    def change(self, play: Play[Any], scene: PreparedScene) -> None:
        field = require_field(play.table, play.actor.channel)
        groups = copying.with_those_standing(field, scene.script.npcs)
        boxes.require_room(scene.script, "npcs", len(groups) - len(scene.script.npcs))
        _keep_map(play, scene, SceneMap(floor=copying.floor_of(field)))
        _change(scene, npcs=groups, fog=field.board.fog)


MOVES = (
    *(SaveScene, RenameScene, DeleteScene, EditScene, RemoveFromScene, HandoutFromNote),
    *(PickSceneMap, TypeSceneMap, UploadSceneMap, CopyMapToScene),
)
