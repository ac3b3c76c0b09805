"""What Heavy Ordnance adds to GM tools and My turn."""

from bot.app.scene import Scene
from bot.ui.kit.widgets import Block, Button
from rules.core.combat import lineup
from rules.core.maps.field import field_in
from rules.heavy_ordnance.tasks.progress import could_roll, here

GEAR, HERO_POINTS = Button("Gear", ("gear",)), Button("Hero Points", ("hero",))
REST, AWARDS = Button("Rest", ("resting",)), Button("Awards", ("awards",))
_TASKS_SHOWN = 3


def gm_tools(scene: Scene) -> list[Block]:
    row = [REST, AWARDS, Button("Start a task…", ("task-form",))]
    if lineup.fight_in(scene.table, scene.channel):
        zones = (
            [] if field_in(scene.table, scene.channel) else [Button("Zone…", ("zone-set-form",))]
        )
        row = [Button("Overrule", ("overruling",)), AWARDS, *zones]
    return [row]


def owed(scene: Scene) -> list[Block]:
    """For My turn: the tasks here that the user can roll for."""
    table = scene.table
    row = [
        Button(f"Roll for {task.name}", ("task", task.id, task.rolls), "primary")
        for task in here(table, scene.channel)
        if any(table.plays(scene.user, each) for each in could_roll(table, task))
    ]
    return [row[:_TASKS_SHOWN]] if row else []
