"""The list of what is home-made."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.words.gear import item_summary
from bot.ui.kit.menus import way_home
from bot.ui.kit.text import bold, fit_lines
from bot.ui.kit.widgets import Menu, Option, Panel
from rules.heavy_ordnance.state.rulebook import homebrew_for


def homebrew_panel(scene: Scene) -> Panel:
    own = homebrew_for(scene.table, scene.user)
    rows = [f"{bold(name)}: a skill, with {skill.attribute}" for name, skill in own.skills.items()]
    rows += [
        f"{bold(name)}{' (hidden)' * (name in own.hidden_items)}: {item_summary(item)}"
        for name, item in own.items.items()
    ]
    hidden = [Option(name, name) for name in own.hidden_items]
    return Panel(
        [
            "### Home-made",
            fit_lines(rows, 3900) or "Nothing yet.",
            Menu("Reveal to the players", ("reveal-gear",), hidden),
            way_home(scene),
        ]
    )
