"""Private screens about the campaign."""

from typing import Any

from bot.app.campaigns import Status, ToDelete
from bot.app.scene import Scene
from bot.ui.kit.menus import NEW_CHARACTER, SETTINGS, TAKE_BACK, way_home
from bot.ui.kit.text import bold, dotted, escape, fit_lines, lines, mention, names_in_bold, small
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel
from bot.ui.screens.characters import LIST_LENGTH, player_line
from rules.core import roster
from rules.core.character import Character
from rules.core.members import CoGm
from rules.core.settings import FIXED_FOR_THE_BOT, Setting, Settings
from rules.core.story.typed import StoryChannel
from rules.core.table import Table
from rules.core.time_off import Absence, Loan, Pause
from rules.text import listed


def _timekeeping(table: Table[Any]) -> str:
    rules, pause = table.house_rules, table.get(Pause, 0)
    paused = f"**paused**{f' until <t:{pause.until}:f>' * bool(pause.until)}" if pause else ""
    return dotted([f"Pace: {rules.pace}", f"deadline: {rules.deadline}", paused])


def _time_off(table: Table[Any], character: Character[Any]) -> str:
    if loan := table.get(Loan, character.id):
        return f"lent to {mention(loan.user)} until <t:{loan.until}:f>"
    absence = table.get(Absence, character.owner or 0)
    return f"away until <t:{absence.until}:f>" if absence else ""


def _not_played(scene: Scene) -> str:
    """After an import, all are the GM's and nobody is active."""
    spare = [each for each in scene.table.characters if not (each.is_npc or each.in_party)]
    if not spare:
        return ""
    to_give = any(scene.table.is_gm(each.owner or 0) for each in spare)
    how = small("The GM hands them to their players with `/character give`.") * to_give
    return lines([f"Not being played now: {names_in_bold([each.name for each in spare])}.", how])


def _in_play(scene: Scene) -> list[Block]:
    pause = Button("Pause…", ("pause-form",))
    if scene.table.get(Pause, 0):
        pause = Button("Resume", ("unpause",), "primary")
    own = [
        pause,
        Button("Rename…", ("rename-form",)),
        *[Button("Export", ("export",))] * scene.is_gm,
    ]
    if scene.table.is_head_gm(scene.user):
        own.append(
            TAKE_BACK if scene.table.is_bot_run else Button("Hand to Heropool", ("gm-to-bot",))
        )
    log = [
        Button("Recent moves", ("log-recent",)),
        Button("The story as a book", ("log-export", "story")),
        Button("The log as a file", ("log-export", "log")),
    ]
    if not scene.manages:
        own = [Button("Replace a silent owner", ("gm-stand",))] * scene.table.is_bot_run
    return [own, log, [NEW_CHARACTER, SETTINGS, *way_home(scene)]]


def status(found: Status) -> Panel:
    scene, channels = found.scene, found.channels
    table, game = scene.table, scene.table.game
    party = [dotted([player_line(each), _time_off(table, each)]) for each in roster.party(table)]
    co_gms = [mention(each.id) for each in table.all(CoGm)]
    where = " ".join(f"<#{channel}>" for channel in channels[:25])
    return Panel(
        [
            lines(
                [
                    f"### {escape(scene.campaign.name)}",
                    small(f"{game.title}, by {game.author}"),
                    f"GM: {mention(table.gm)}",
                    f"Settings: {mention(table.head_gm)}" * table.is_bot_run,
                    f"Co-GM: {listed(co_gms)}" * bool(co_gms),
                    _timekeeping(table),
                    "This is a story channel." * bool(table.get(StoryChannel, scene.channel)),
                    f"Played in {where}" if where else "**Ended.** `/campaign resume` goes on.",
                ]
            ),
            lines([fit_lines(party, LIST_LENGTH - 600), _not_played(scene)])
            or "Nobody has a character yet.",
            *(_in_play(scene) if where else ()),
        ]
    )


def _described(setting: Setting) -> str:
    return f"**{setting.title}:** {setting.value}\n{small(setting.description)}"


def _with_menus(shown: list[Setting]) -> list[Block]:
    blocks: list[Block] = []
    for setting in shown:
        options = [Option(c, c, chosen=c == setting.value) for c in setting.choices]
        blocks += [_described(setting), Menu(setting.title, ("setting", setting.key), options)]
    return blocks


def _settings(scene: Scene, shared: bool) -> list[Setting]:
    every = scene.table.settings(scene.table.game.settings).described()
    every = [e for e in every if not (scene.table.is_bot_run and e.key in FIXED_FOR_THE_BOT)]
    return [each for each in every if (each.key in Settings.model_fields) == shared]


def house_rules(scene: Scene) -> Panel:
    """The game's own settings. With their menus, one panel has no room for all."""
    own = _settings(scene, shared=False)
    blocks = _with_menus(own) if scene.manages else [lines(map(_described, own))]
    return Panel(
        [f"### House rules of {scene.table.game.title}", *blocks, [SETTINGS, *way_home(scene)]]
    )


def page_with(key: str, scene: Scene) -> Panel:
    return settings(scene) if key in Settings.model_fields else house_rules(scene)


def settings(scene: Scene) -> Panel:
    shared, own = _settings(scene, shared=True), _settings(scene, shared=False)
    if not scene.manages:
        return Panel([lines(["### Settings", *map(_described, shared + own)]), way_home(scene)])
    is_story = bool(scene.table.get(StoryChannel, scene.channel))
    story = Button(
        f"{'Stop reading' if is_story else 'Read'} messages here", ("story", int(not is_story))
    )
    row = [
        *[Button("House rules", ("house-rules",))] * bool(own),
        story,
        Button("Check for damage", ("repair",)),
    ]
    return Panel(["### Settings", *_with_menus(shared), [*row, *way_home(scene)]])


def confirm_delete(campaign: ToDelete) -> Panel:
    return Panel(
        [
            f"Delete {bold(campaign.name)}, of <#{campaign.channel}>, with all its characters "
            "and its log? **This can't be undone.** "
            "`/campaign end` stops play and keeps everything.",
            [Button("Delete for good", ("delete-campaign",), "danger")],
        ]
    )
