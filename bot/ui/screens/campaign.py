"""Private screens about the campaign."""

from typing import Any

from bot.app.campaigns import Status, ToDelete
from bot.app.scene import Scene
from bot.ui.kit.menus import GM_TOOLS
from bot.ui.kit.text import bold, dotted, escape, fit_lines, lines, mention, small
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel
from bot.ui.screens.characters import LIST_LENGTH, player_line
from rules.core import roster
from rules.core.character import Character
from rules.core.members import CoGm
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
                    f"GM: {mention(scene.campaign.gm_id)}",
                    f"Co-GM: {listed(co_gms)}" * bool(co_gms),
                    _timekeeping(table),
                    "This is a story channel." * bool(table.get(StoryChannel, scene.channel)),
                    f"Played in {where}" if where else "**Ended.** `/campaign resume` goes on.",
                ]
            ),
            fit_lines(party, LIST_LENGTH) or "Nobody has a character yet.",
            [Button("New character", ("new-character",)), *[GM_TOOLS] * scene.is_gm] * bool(where),
        ]
    )


def settings(scene: Scene) -> Panel:
    blocks: list[Block] = ["### Settings"]
    for setting in scene.table.settings(scene.table.game.settings).described():
        blocks.append(f"**{setting.title}:** {setting.value}\n{small(setting.description)}")
        if scene.is_gm:
            options = [Option(c, c, chosen=c == setting.value) for c in setting.choices]
            blocks.append(Menu(setting.title, ("setting", setting.key), options))
    is_story = bool(scene.table.get(StoryChannel, scene.channel))
    story = Button(
        f"{'Stop reading' if is_story else 'Read'} messages here", ("story", int(not is_story))
    )
    return Panel([*blocks, [story, Button("Check for damage", ("repair",))] * scene.is_gm])


def confirm_delete(campaign: ToDelete) -> Panel:
    return Panel(
        [
            f"Delete {bold(campaign.name)}, of <#{campaign.channel}>, with all its characters "
            "and its log? **This can't be undone.** "
            "`/campaign end` stops play and keeps everything.",
            [Button("Delete for good", ("delete-campaign",), "danger")],
        ]
    )
