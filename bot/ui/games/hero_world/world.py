"""The world: its screen and the GM's form."""

from bot.app.scene import Scene
from bot.ui.games.hero_world.words.world import DESCRIBE, note_lines, world_words
from bot.ui.kit.menus import GM_TOOLS, MY_TURN
from bot.ui.kit.text import small
from bot.ui.kit.widgets import Button, Field, Form, Panel
from rules.hero_world import worlds
from rules.hero_world.worlds import World
from rules.refusal import Refusal


def world_panel(scene: Scene) -> Panel:
    world = scene.table.get(World, "")
    if not scene.is_gm:
        world = worlds.require_world(scene.table)
    roll = Button("Roll a new world", ("hw-generate",))
    if world is None:
        hint = small("To choose its type or scenario, use `/heroworld generate`.")
        return Panel([f"### The world\nThere is none yet.\n{hint}", [roll, GM_TOOLS]])
    return Panel(
        [
            f"### The world\n{world_words(world)}",
            *note_lines(world.notes),
            [DESCRIBE, roll, GM_TOOLS] if scene.is_gm else [MY_TURN],
        ]
    )


def notes_form(scene: Scene) -> Form:
    if not scene.is_gm:
        raise Refusal("Only the GM can describe the world. /heroworld world shows it.")
    notes = worlds.require_world(scene.table).notes
    boxes = [
        Field("map", "Map", "A link, or where to find it", value=notes.map, required=False),
        Field("briefing", "Briefing", "What the heroes must do", "", notes.briefing, False, True),
        Field("area", "Area", "What the place is like", "", notes.area, False, True),
    ]
    return Form("The world", ("hw-describe",), boxes, "The players will see all of this.")
