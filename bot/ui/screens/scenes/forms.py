"""The forms in which a scene is prepared."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.scene import Scene
from bot.ui.kit.text import length
from bot.ui.kit.widgets import Button, Field, Form, Route
from bot.ui.screens import new_map
from bot.ui.screens.scenes.parts import A_ROLL, A_SCENE, PARTS, prose_box, short_box
from rules.core.model import Value
from rules.core.scenes import library
from rules.core.scenes.library import PreparedScene
from rules.core.scenes.writing import boxes, preparing
from rules.names import valid_name
from rules.refusal import Refusal
from rules.text import NAME_LENGTH

_NAME = short_box("name", "Name", "For you, and for other scenes to lead to", required=True)
_WORDS = (
    short_box("title", "Title", "The players see it when the scene starts"),
    prose_box("text", "Text to read out"),
    prose_box("notes", "GM's notes", "The players never see these"),
)
# Besides each list's usual one: the list whose keys they set, if any, their titles and their boxes.
_OTHERS: dict[str, tuple[str, str, Sequence[Field]]] = {
    "words": ("", "Text and notes", (replace(_WORDS[0], required=True), *_WORDS[1:])),
    "links": (
        "",
        "What comes next",
        (short_box("next", "If it goes well", A_SCENE), short_box("failure", "If not", A_SCENE)),
    ),
    "outcomes": (
        "rolls",
        "To read out afterwards",
        (prose_box("passed", "If they succeed"), prose_box("failed", "If they fail")),
    ),
}


def require_prep(scene: Scene) -> None:
    if not scene.sees_prep:
        raise Refusal("Prepared scenes are the GM's secret. /turn shows what you can do.")


def prepared(scene: Scene, named: str | int) -> PreparedScene:
    require_prep(scene)
    return preparing.find_scene(scene.table, named)


def _in_a_route(name: str) -> str:
    """Nothing, if a custom id could not hold it."""
    return name * (":" not in name and length(name) <= NAME_LENGTH)


def new_button(label: str, name: str = "") -> Button:
    return Button(label, ("prep-new-form", _in_a_route(name)))


def _filled(fields: Sequence[Field], item: Value | None, **given: str) -> list[Field]:
    values = {each.name: boxes.shown(item, each.name) if item else "" for each in fields}
    return [replace(each, value=given.get(each.name) or values[each.name]) for each in fields]


def for_saving(name: str, title: str, notes: str, scene: Scene) -> Form:
    require_prep(scene)
    name = name and valid_name(name)
    if found := name and preparing.called(scene.table, name):
        form = for_editing(found.id, "words", "", scene)
        return replace(form, fields=_filled(form.fields, found.script, title=title, notes=notes))
    preparing.require_room(scene.table)
    asked = _WORDS if _in_a_route(name) else (_NAME, *_WORDS)
    fields = _filled(asked, None, name=name, title=title, notes=notes)
    return Form("A new scene", ("prep-new", _in_a_route(name)), fields)


def for_editing(number: int, which: str, tag: str, scene: Scene) -> Form:
    script = prepared(scene, number).script
    if which in _OTHERS:
        part, title, fields = _OTHERS[which]
    else:
        boxes.part_called(which)
        part, title, fields = which, PARTS[which].title, PARTS[which].boxes
    item: Value | None = None if part else script
    if tag:
        item = getattr(script, part)[boxes.place_of(script, part, tag)]
    elif part:
        boxes.require_room(script, part)
    roll = scene.table.game.adventures.example_roll
    fields = [
        replace(e, hint=e.hint.replace(A_ROLL, roll), example=e.example.replace(A_ROLL, roll))
        for e in fields
    ]
    route: Route = ("prep-typed", number, part, tag)
    return Form(title, route, _filled(fields, item))


def for_renaming(number: int, scene: Scene) -> Form:
    box = replace(_NAME, value=prepared(scene, number).name)
    return Form("Rename the scene", ("prep-rename", number), [box], "What leads to it still will.")


def for_a_plan(number: int, scene: Scene) -> Form:
    key = prepared(scene, number).script.map
    usual, old = new_map.plan_form(scene), library.prepared(scene.table).maps.get(key)
    fields = [usual.fields[0], short_box("name", "The map's name", "The players see it")]
    typed = old if old and old.plan else None
    return replace(usual, route=("prep-plan", number), fields=_filled(fields, typed))
