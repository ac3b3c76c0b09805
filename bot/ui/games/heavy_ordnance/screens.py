"""What Heavy Ordnance adds to GM tools and My turn, and the list of what is home-made."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.words.gear import item_summary
from bot.ui.kit.text import bold, fit_lines
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel
from rules.heavy_ordnance.adventure import SCENES
from rules.heavy_ordnance.state.rulebook import Homebrew
from rules.heavy_ordnance.tasks.progress import could_roll, here

_TASKS_SHOWN = 3


def gm_tools(scene: Scene) -> list[Block]:
    options = [Option(each.title, key) for key, each in SCENES.items()]
    return [Menu("Set up a scene", ("scene",), options)]


def owed(scene: Scene) -> list[Block]:
    """For My turn: the tasks here that the user can roll for."""
    table = scene.table
    row = [
        Button(f"Roll for {task.name}", ("task", task.id, task.rolls), "primary")
        for task in here(table, scene.channel)
        if any(table.plays(scene.user, each) for each in could_roll(table, task))
    ]
    return [row[:_TASKS_SHOWN]] if row else []


def homebrew_panel(scene: Scene) -> Panel:
    own = scene.table.get(Homebrew, "") or Homebrew()
    rows = [f"{bold(name)}: a skill, with {skill.attribute}" for name, skill in own.skills.items()]
    rows += [f"{bold(name)}: {item_summary(item)}" for name, item in own.items.items()]
    return Panel(["### Home-made", fit_lines(rows, 3900) or "Nothing yet."])
