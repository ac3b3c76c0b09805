"""The GM's private screens."""

from collections.abc import Sequence
from typing import Any

from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import (
    CAMPAIGN,
    CUE,
    MAP,
    MY_TURN,
    NARRATE,
    NOTES,
    NPCS,
    PLAYERS,
    REVIEW,
    SETTINGS,
    UNDO,
    WOUNDS,
    require_gm,
    way_home,
)
from bot.ui.kit.text import clip, escape, lines, small
from bot.ui.kit.widgets import PANEL_COMPONENTS, Block, Button, Menu, Option, Panel
from bot.ui.kit.wording import headline
from bot.ui.screens.new_map import maps_to_bring
from bot.ui.screens.scenes import listing
from rules.core import prompts
from rules.core.approvals import Request
from rules.core.character import Character
from rules.core.characters import npcs
from rules.core.combat import lineup, pace
from rules.core.fight import Fight
from rules.core.model import Event
from rules.core.transfer.handing_over import fights_elsewhere, waiting_fights, waiting_maps
from rules.core.visibility import is_public
from rules.text import listed

_REQUESTS_SHOWN = 20
_COUNTS_OFFERED = (1, 2, 4)
_CALL = Button("Call a roll…", ("call-form",))


def _hidden(character: Character[Any]) -> str:
    return "" if is_public(character) else "hidden"


def _options(characters: Sequence[Character[Any]]) -> list[Option]:
    return [Option(each.name, str(each.id), _hidden(each)) for each in characters]


def _npc_menu(scene: Scene) -> Menu:
    options = [
        Option(f"{template.title} ×{count}", f"{count}/{key}", template.blurb * (count == 1))
        for key, template in npcs.foes(scene.table).items()
        for count in _COUNTS_OFFERED[: 1 if template.unique else None]
    ]
    return Menu("Add NPCs", ("add-npcs",), options)


def _fights_to_bring(scene: Scene) -> Menu:
    imported = waiting_fights(scene.table)
    options = [
        Option(f"Round {fight.round}: {listed(e.name for e in members)}", str(fight.id))
        for fight in imported or fights_elsewhere(scene.table, scene.channel)
        for members in [lineup.members(scene.table, fight)]
    ]
    which = "an imported fight" if imported else "another channel's fight"
    return Menu(f"Go on with {which} here", ("bring-fight",), options)


def _in_a_fight(scene: Scene, fight: Fight) -> list[Block]:
    blocks: list[Block] = []
    actions = [UNDO, Button("End the fight", ("end-fight", fight.id), "danger"), MY_TURN]
    if fight.prompt and pace.can_resolve(scene.table, fight):
        actions.insert(0, Button("The round", ("round", fight.prompt.id), "primary"))
    elif fight.prompt and fight.members:
        waiting_for = escape(prompts.waiting_for(scene.table, fight.prompt))
        hint = small("**Move on** plays their standing order, or the default.")
        blocks.append(f"Waiting for {waiting_for}.\n{hint}")
        actions.insert(0, Button("Move on", ("next", fight.prompt.id), "primary"))
    return [
        *blocks,
        actions,
        Menu("Bring into the fight", ("join",), _options(lineup.could_join(scene.table))),
        Menu("Take out of the fight", ("leave",), _options(lineup.members(scene.table, fight))),
    ]


def tools(scene: Scene) -> Panel:
    require_gm(scene)
    always: list[Block] = [
        *ui_of(scene).gm_tools(scene),
        [
            NARRATE,
            CUE,
            _CALL,
            NOTES,
            *[MAP] * (not scene.table.game.maps.refusal),
            *[REVIEW] * bool(scene.table.all(Request)),
        ],
        [WOUNDS, NPCS, PLAYERS, SETTINGS, CAMPAIGN],
    ]
    scenes = listing.tools_row(scene)
    if fight := lineup.fight_in(scene.table, scene.channel):
        first: list[Block] = ["### GM tools", *_in_a_fight(scene, fight), scenes]
        rest = [_npc_menu(scene), *always]
    else:
        names = listed(each.name for each in lineup.starters(scene.table, scene.channel))
        leads = scenes[0].style == "primary"
        start = Button("Start a fight", ("start-fight",), "secondary" if leads else "primary")
        rows = [[start, UNDO, MY_TURN], scenes]
        first = [
            f"### GM tools\nA fight here would take in {escape(names or 'nobody yet')}.",
            *(reversed(rows) if leads else rows),
        ]
        rest = [
            _npc_menu(scene),
            _fights_to_bring(scene),
            maps_to_bring(waiting_maps(scene.table, scene.channel)),
            *always,
        ]
    whole = Panel([*first, listing.set_up_menu(scene), *rest])
    return whole if whole.components <= PANEL_COMPONENTS else Panel([*first, *rest])


def approvals(scene: Scene) -> Panel:
    """Players see what is waiting too."""
    waiting = scene.table.all(Request)
    shown = waiting[:_REQUESTS_SHOWN]
    rows = [clip(headline(map(Event.restore, each.says)), 150) for each in shown]
    more = small(f"And {len(waiting) - len(shown)} more after these.") * (len(waiting) > len(shown))
    blocks: list[Block] = [
        "### Waiting for the GM",
        lines([*(f"({n}) {row}" for n, row in enumerate(rows, 1)), more]) or "Nothing.",
    ]
    if shown and scene.manages:
        batch = (shown[0].id, shown[-1].id)
        options = [Option(f"Reject ({n})", str(each.id)) for n, each in enumerate(shown, 1)]
        blocks += [
            Menu("Reject one", ("reject",), options),
            [
                Button("Approve all", ("rule", 1, *batch), "success"),
                Button("Reject all", ("rule", 0, *batch), "danger"),
            ],
        ]
    return Panel([*blocks, way_home(scene)])
