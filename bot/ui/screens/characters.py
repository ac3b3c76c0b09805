"""Private screens about characters: the list, a sheet, and making a new one."""

from typing import Any

from bot.app.retired import OFFERED
from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import CHARACTERS, MY_TURN, NEW_CHARACTER, way_home
from bot.ui.kit.text import bold, clip, dotted, escape, fit_lines, lines, mention, small
from bot.ui.kit.widgets import Button, Field, Form, Menu, Option, Panel
from bot.ui.words.story.items import item_words
from rules.core import roster
from rules.core.character import Character
from rules.core.characters.moves import own_characters, ready_heroes
from rules.core.visibility import may_see_sheet
from rules.names import find
from rules.refusal import Refusal

LIST_LENGTH, _ITEMS_LENGTH = 3000, 600


def player_line(character: Character[Any]) -> str:
    state = "retired" if character.retired else "active" if character.active else ""
    return dotted([bold(character.name), mention(character.owner or 0), state])


def character_list(scene: Scene) -> Panel:
    own = own_characters(scene.table, scene.user)
    others = [each for each in scene.table.characters if each.owner not in (None, scene.user)]
    rows = [player_line(each) for each in own + others]
    retired = sum(each.retired for each in own)
    spare = [Option(each.name, str(each.id)) for each in own if not each.active]
    return Panel(
        [
            "### Characters",
            fit_lines(rows, LIST_LENGTH) or "None yet.",
            small("`/character use` finds any older ones by name.") if retired >= OFFERED else "",
            Menu("Play another of yours", ("use",), spare),
            Menu("See a sheet", ("sheet",), [Option(e.name, str(e.id)) for e in own + others]),
            [NEW_CHARACTER, *way_home(scene)],
        ]
    )


def _sheet(scene: Scene, character: Character[Any]) -> Panel:
    if not may_see_sheet(scene.table, scene.user, character):
        raise Refusal("NPC sheets are the GM's. /combat status shows what you can see of them.")
    blocks = list(ui_of(scene).sheet(scene, character).blocks)
    if character.items:
        carried = ", ".join(item_words(*each) for each in character.items.items())
        last_text = max(index for index, each in enumerate(blocks) if isinstance(each, str))
        blocks.insert(last_text + 1, f"**Items:** {clip(carried, _ITEMS_LENGTH)}")
    may_edit = roster.may_act_for(scene.table, scene.user, character) and not character.retired
    row = [*[Button("Edit…", ("edit-form", character.id))] * may_edit, CHARACTERS, MY_TURN]
    return Panel([*blocks, row])


def sheet_by_name(typed: str, scene: Scene) -> Panel:
    if not typed:
        return _sheet(scene, roster.find_own(scene.table, scene.user, ""))
    visible = roster.visible(scene.table, scene.user)
    return _sheet(scene, find(typed, roster.by_name(visible), "character"))


def sheet_by_id(character_id: int, scene: Scene) -> Panel:
    character = scene.table.get(scene.table.game.sheets.character, character_id)
    if character is None:
        raise Refusal("That character is gone. /character list shows who is here.")
    return _sheet(scene, character)


def new_character(scene: Scene) -> Panel:
    ready = ready_heroes(scene.table)
    return Panel(
        [
            "### A new character\nBuild your own in a few steps, or take a ready one.",
            [Button("Build my own", ("name-form", ""), "primary")],
            lines(f"{bold(each.title)}: {escape(each.blurb)}" for each in ready.values()),
            [Button(each.title, ("name-form", key)) for key, each in ready.items()],
        ]
    )


def name_form(template: str, scene: Scene) -> Form:
    ready = ready_heroes(scene.table).get(template)
    suggested = ready.title if ready and not roster.is_taken(scene.table, ready.title) else ""
    return Form("A new character", ("create", template), [Field("name", "Name", value=suggested)])
