"""The private screens and forms of a character's import."""

from dataclasses import replace
from typing import Any

from bot.app.records import Stored
from bot.app.scene import Scene
from bot.app.transfer.importing import Incoming
from bot.ui.games import ui_of
from bot.ui.kit.autocomplete import Filled, names
from bot.ui.kit.text import bold, clip, escape, fit_lines, lines, small
from bot.ui.kit.widgets import (
    Attachment,
    Block,
    Button,
    Field,
    Form,
    Menu,
    Note,
    Option,
    Panel,
    Picture,
)
from rules.core import roster
from rules.core.character import Character
from rules.core.maps.state import Board
from rules.core.table import Table
from rules.core.transfer import characters
from rules.core.transfer.campaigns import ELSEWHERE
from rules.core.transfer.characters import Newcomer, PendingImport
from rules.core.transfer.text_sheets.reading import example_line
from rules.text import counted, listed

PASTE_LENGTH = 4000
_REMARKS_LENGTH = 1800
_REMARK_LENGTH = 300
_NAMES_LENGTH = 1000


def with_character(scene: Scene, character: Character[Any]) -> Scene:
    """As it would be with one more, who is not saved."""
    stored = {(character.kind, character.key): Stored(0, character.model_dump_json())}
    campaign = scene.campaign._replace(last_id=character.id)
    return replace(scene, campaign=campaign, stored=scene.stored | stored, opened=None)


def _sheet(scene: Scene, character: Character[Any]) -> list[Block]:
    """Without its buttons, which are for a character in play."""
    panel = ui_of(scene).sheet(with_character(scene, character), character)
    return [block for block in panel.blocks if isinstance(block, str | Picture)]


def paste_form(scene: Scene) -> Form:
    example = f"Name: Robin\n{example_line(scene.table)}"
    hint = "A field to a line, or the text of an export"
    box = Field("text", "The sheet", hint, example, long=True, length=PASTE_LENGTH)
    return Form("Import a character", ("import-pasted",), [box])


def name_form(import_id: int, scene: Scene) -> Form:
    name = characters.pending(scene.table, scene.user, import_id).newcomer.name
    return Form("Their name", ("import-name", import_id), [Field("name", "Name", value=name)])


def _what_is_next(scene: Scene, newcomer: Newcomer) -> tuple[str, str]:
    """A line, and the label of the button that saves, if it can be pressed."""
    if not newcomer.name:
        return "I found no name. Press **Name** to give one.", ""
    if roster.is_taken(scene.table, newcomer.name):
        return f"The name {escape(newcomer.name)} is taken. Press **Name** to change it.", ""
    gm_only = characters.awaits_gm(scene.table, scene.user, newcomer)
    if gm_only is None:
        return "Nothing is saved until you press **Save**.", "Save"
    why = f"Only the GM can allow {listed(gm_only)}" if gm_only else "This campaign is strict"
    return (
        f"{clip(escape(why), _REMARK_LENGTH)}, so it will await their approval.",
        "Send to the GM",
    )


def preview(scene: Scene) -> Panel:
    waiting = characters.pending_of(scene.table, scene.user)[-1]
    return preview_of(waiting.id, scene)


def _which(waiting: PendingImport) -> Menu:
    options = [
        Option(
            each.name or f"Sheet {index + 1}, with no name",
            str(index),
            chosen=index == waiting.picked,
        )
        for index, each in enumerate(waiting.several)
    ]
    return Menu("Pick a character", ("import-pick", waiting.id), options)


def all_remarks(import_id: int, scene: Scene) -> Note:
    remarks = characters.pending(scene.table, scene.user, import_id).newcomer.remarks
    file = Attachment("remarks.txt", "\n".join(remarks).encode())
    return Note("This lists all that I left out or had to guess at.", files=[file])


def preview_of(import_id: int, scene: Scene) -> Panel:
    table = scene.table
    waiting = characters.pending(table, scene.user, import_id)
    cancel = Button("Cancel", ("import-cancel", import_id))
    if waiting.awaits_pick:
        found = f"I found {len(waiting.several)}. To bring in another afterwards, import it again."
        return Panel([f"### 📥 Which character?\n{found}", _which(waiting), [cancel]])
    newcomer = waiting.newcomer
    character = newcomer.as_character(table, scene.user)
    remarks = [f"❗ {clip(escape(each), _REMARK_LENGTH)}" for each in newcomer.remarks]
    advice = table.game.sheets.files.advice(table, character.sheet)
    shown = fit_lines(remarks, _REMARKS_LENGTH)
    is_cut = shown != lines(remarks)
    next_step, save = _what_is_next(scene, newcomer)
    return Panel(
        [
            f"### 📥 This is what I read\n{next_step}",
            shown,
            lines(small(clip(escape(each), _REMARK_LENGTH)) for each in advice),
            *_sheet(scene, character),
            *([_which(waiting)] if waiting.several else []),
            [
                *[Button(save, ("import-save", import_id), "success")] * bool(save),
                Button("Name", ("import-name-form", import_id), "secondary" if save else "primary"),
                *[Button("All remarks", ("import-remarks", import_id))] * is_cut,
                cancel,
            ],
        ]
    )


def cancelled(scene: Scene) -> Panel:
    return Panel(["Nothing was imported."])


def offered(request_id: int, scene: Scene) -> Panel:
    character = characters.offered(scene.table, request_id)
    return Panel([small("📋 This import awaits the GM's approval."), *_sheet(scene, character)])


def campaign_preview(coming: Incoming) -> Note:
    state = coming.arrival.state
    table: Table[Any] = Table(state)
    heroes = [each.name for each in table.characters if not each.is_npc]
    boards = table.all(Board)
    waiting = sum(each.channel in ELSEWHERE for each in boards)
    counts = [
        counted(len(table.characters) - len(heroes), "NPC"),
        counted(sum(not fight.brief for fight in table.fights), "fight"),
        *[counted(len(boards), "map")] * bool(boards),
        f"{counted(len(coming.log), 'move')} of its log",
    ]
    lost = counted(coming.not_logged, "more move")
    text = [
        "### 📥 This is what I read",
        f"{bold(coming.arrival.name)}, a campaign of {state.game.title}.",
        f"Players' characters: {clip(escape(listed(heroes)), _NAMES_LENGTH) or 'none'}.",
        f"It has {listed(counts)}.",
        f"{counted(waiting, 'map')} of other channels will wait under **GM tools**, in a thread."
        * bool(waiting),
        f"❗ {lost} did not fit in the file or can't be read." * bool(coming.not_logged),
        f"❗ {counted(coming.damaged_pictures, 'picture')} can't be read."
        * bool(coming.damaged_pictures),
        "Nothing is saved until you press **Import here**, which makes you its GM.",
    ]
    go_ahead = Button("Import here", ("import-campaign",), "success")
    return Note(lines(text), [[go_ahead]])


def exportable(scene: Scene, typed: str, filled: Filled) -> list[str]:
    table, user = scene.table, scene.user
    own = [*roster.controlled(table, user), *characters.retired(table, user)]
    return names(typed, roster.by_name(own))


def givable(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """Those whom the GM still holds come first."""
    table = scene.table
    heroes = [each for each in table.characters if not each.is_npc]
    heroes = sorted(heroes, key=lambda each: each.owner != scene.user)
    offered = roster.by_name([*heroes, *characters.retired(table, scene.user)])
    head, comma, tail = typed.rpartition(",")
    return [f"{head}, {n}" if comma else n for n in names(tail, offered)] if scene.is_gm else []
