"""The private screen of a character's standing orders."""

from dataclasses import replace

from bot.app.scene import Scene
from bot.ui.kit.menus import blank_menu
from bot.ui.kit.text import escape, lines, small
from bot.ui.kit.widgets import Button, Menu, Option, Panel
from rules.core import roster
from rules.core.combat import standing_orders
from rules.core.visibility import may_see_orders
from rules.refusal import Refusal


def panel(named: str | int, whole_group: bool, scene: Scene, given: str = "") -> Panel:
    """`given` is the key of an order just set, which is all that a GM may see of a player's."""
    table, user = scene.table, scene.user
    own = [each for each in table.characters if may_see_orders(table, user, each)]
    if not (named or own) and scene.is_gm:
        raise Refusal("You have nobody to give orders to yet. /npc add brings in some NPCs.")
    if not named and own:
        named = (roster.active(table, user) or own[0]).id
        whole_group = True
    character = (
        roster.find_controlled(table, user, named)[0] if named else roster.find_own(table, user, "")
    )
    if isinstance(named, str):
        whole_group = len(roster.find_controlled(table, user, named)) > 1
    whole_group = whole_group and bool(character.group)
    name = f"every {character.group}" if whole_group else character.name
    firsts = {each.group or each.id: each for each in reversed(own)}.values()
    others = [
        Option(f"Every {each.group}" if each.group else each.name, str(each.id))
        for each in reversed(firsts)
    ]
    route = ("order", character.id, int(whole_group))
    when_played = (
        "They answer for you while a round is resolved, and play your turn if you are away or "
        "late. Each choice is saved at once, and only you see it."
    )
    blanks = standing_orders.blanks(table, character)
    if not may_see_orders(table, user, character):
        blanks = [each if each.key == given else replace(each, value="") for each in blanks]
        when_played = "You can set them, but not see what their player chose. The table is told."
    return Panel(
        [
            lines([f"### Standing orders for {escape(name)}", small(when_played)]),
            *(blank_menu(blank, route) for blank in blanks),
            Menu("Orders for another", ("orders",), others * (len(others) > 1)),
            [Button("My turn", ("turn",))],
        ]
    )
