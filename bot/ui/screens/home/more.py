"""All of a player's that My turn has no room for."""

from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import (
    CAMPAIGN,
    CHARACTERS,
    ITEMS,
    NOTES,
    NPCS,
    RECAP,
    SEARCH,
    SETTINGS,
    TAKE_BACK,
    UNDO,
    WOUNDS,
    way_home,
)
from bot.ui.kit.widgets import Block, Button, Panel
from rules.core import roster
from rules.core.time_off import Absence

ORDERS = Button("Standing orders", ("orders", 0))
ROLL = Button("Roll…", ("roll-form",))


def _time_off(scene: Scene) -> list[Button]:
    table, user = scene.table, scene.user
    if table.get(Absence, user):
        return [Button("I am back", ("back",))]
    may_go = user in roster.members(table) and table.may_go_away(user)
    return [Button("Away…", ("away-form",))] * may_go


def panel(scene: Scene) -> Panel:
    table, ui = scene.table, ui_of(scene)
    plays = any(table.plays(scene.user, each) for each in table.characters)
    own = ui.own_tools if roster.active(table, scene.user) else ()
    wounds = Button("First aid", WOUNDS.route) if table.game.care.first_aid else WOUNDS
    blocks: list[Block] = [
        "### More\n**Your character**",
        [ROLL, *own, wounds, CHARACTERS],
        "**The story**",
        [RECAP, NOTES, ITEMS, SEARCH, NPCS],
        "**When you are not here**",
        [*[ORDERS] * plays, *_time_off(scene), Button("Reminders", ("reminders",))],
        "**The table**",
        [UNDO, Button("Help", ("help-in", table.game.key, "")), CAMPAIGN, *way_home(scene)],
        [SETTINGS, TAKE_BACK] * (table.is_bot_run and table.is_head_gm(scene.user)),
    ]
    return Panel(blocks)
