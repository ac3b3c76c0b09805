"""The list of NPCs, and changing their sides from it."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import way_home
from bot.ui.kit.text import bold, dotted, fit_lines, lines, names_in_bold, small
from bot.ui.kit.widgets import Button, Menu, Option, Panel
from rules.core.character import Character, Side
from rules.core.characters import npcs
from rules.core.sides import side_word
from rules.core.visibility import is_public, may_see, may_see_sheet
from rules.refusal import Refusal

ONE, GROUP = "one", "group"
_SIDES_HINT = (
    "You play an ally on the party's side. A bystander is never waited for, "
    "and is attacked only on purpose."
)


def _hidden(character: Character[Any]) -> str:
    return "" if is_public(character) else "hidden"


def _side_menu(everyone: Sequence[Character[Any]]) -> Menu:
    """Groups come first, so that a crowd too long for the menu can still be changed."""
    groups: dict[str, list[Character[Any]]] = {}
    for npc in everyone:
        groups.setdefault(npc.group, []).append(npc)
    options = [
        Option(f"Every {name}", f"{GROUP}/{copies[0].id}")
        for name, copies in groups.items()
        if name and len(copies) > 1
    ]
    options += [
        Option(npc.name, f"{ONE}/{npc.id}", dotted([npc.side, _hidden(npc)]))
        for npc in sorted(everyone, key=lambda each: bool(each.group))
    ]
    return Menu("Change a side", ("npc-sides",), options)


def _for_the_gm(everyone: Sequence[Character[Any]]) -> list[Menu]:
    def options(these: Iterable[Character[Any]]) -> list[Option]:
        return [Option(each.name, str(each.id)) for each in these]

    return [
        _side_menu(everyone),
        Menu("Reveal to the players", ("npc-reveal",), options(filter(_hidden, everyone))),
        Menu("Remove from the campaign", ("npc-remove",), options(everyone)),
    ]


def npc_list(scene: Scene) -> Panel:
    """Players see the NPCs that aren't hidden, and their wounds in words."""
    table = scene.table
    seen = [each for each in npcs.npcs(table) if may_see(table, scene.user, each)]
    rows = [
        dotted(
            [
                bold(npc.name),
                side_word(npc),
                _hidden(npc),
                # The condition of the dead says so.
                "down"
                * (table.game.fights.is_down(table, npc) and not table.game.care.is_dead(npc)),
                ui_of(scene).condition(table, npc),
            ]
        )
        for npc in seen
    ]
    readable = [each for each in seen if may_see_sheet(table, scene.user, each)]
    sheets = [Option(each.name, str(each.id), _hidden(each)) for each in readable]
    return Panel(
        [
            "### NPCs",
            fit_lines(rows, 3800) or "None yet.",
            Menu("See a sheet", ("sheet",), sheets),
            *(_for_the_gm(seen) if scene.is_gm else ()),
            [*[Button("Your own NPC…", ("npc-form",))] * scene.is_gm, *way_home(scene)],
        ]
    )


def side_panel(npc: int, scope: str, scene: Scene) -> Panel:
    if not scene.is_gm:
        raise Refusal("Only the GM can change an NPC's side. /campaign status shows who that is.")
    meant = npcs.picked(scene.table, npc, scope == GROUP)
    row = [
        Button(side.capitalize(), ("npc-side", npc, scope, side), "primary")
        for side in get_args(Side)
        if any(each.side != side for each in meant)
    ]
    who = names_in_bold([each.name for each in meant])
    return Panel(
        [lines([f"Which side for {who}?", small(_SIDES_HINT)]), [*row, Button("Back", ("npcs",))]]
    )
