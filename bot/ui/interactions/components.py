"""Turns widgets into discord.py objects that fit Discord's limits.

A custom id is `hp:<campaign>:<handler>:<arguments…>`. It holds all that its handler needs, so
nothing waits in memory and no button or form expires. Every view is stopped before it is sent,
which keeps discord.py from storing it.
"""

import math
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui.kit.text import MESSAGE_LENGTH, clip, length
from bot.ui.kit.widgets import (
    MENU_OPTIONS,
    PANEL_LENGTH,
    ROW_BUTTONS,
    Button,
    Control,
    Form,
    Menu,
    Note,
    Panel,
    Picture,
    Route,
)
from rules.core.play import FORGOTTEN, NOBODY

PREFIX = "hp"
_MESSAGE_ROWS = 5
_MOST_PINGS = 100
_ALT_TEXT_LENGTH = 1024


def custom_id(campaign: int, route: Route) -> str:
    return ":".join(map(str, (PREFIX, campaign, *route)))


def _select(campaign: int, menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=option.value,
            description=clip(option.description, 100) or None,
            default=option.chosen,
        )
        for option in menu.options[:MENU_OPTIONS]
    ]
    placeholder = clip(menu.placeholder, 150)
    return ui.Select(
        custom_id=custom_id(campaign, menu.route),
        placeholder=placeholder,
        options=options,
        min_values=int(menu.most == 1),
        required=menu.most == 1,
        max_values=min(menu.most, len(options)),
    )


def _button(campaign: int, button: Button) -> ui.Button[Any]:
    return ui.Button(
        label=clip(button.label, 80),
        style=discord.ButtonStyle[button.style],
        custom_id=custom_id(campaign, button.route),
    )


def _rows(campaign: int, control: Control) -> Iterator[Sequence[ui.Item[Any]]]:
    if isinstance(control, Menu):
        if control.options:
            yield [_select(campaign, control)]
        return
    for start in range(0, len(control), ROW_BUTTONS):
        yield [_button(campaign, button) for button in control[start : start + ROW_BUTTONS]]


def allowed_mentions(users: Sequence[int] = ()) -> discord.AllowedMentions:
    pinged = [
        discord.Object(user) for user in users[:_MOST_PINGS] if user not in (FORGOTTEN, NOBODY)
    ]
    return discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=pinged or False
    )


def fits(note: Note) -> bool:
    """In one message, with nothing left out."""
    rows = sum(
        1 if isinstance(each, Menu) else math.ceil(len(each) / ROW_BUTTONS)
        for each in note.controls
    )
    is_short = length(note.text) <= MESSAGE_LENGTH
    return is_short and rows <= _MESSAGE_ROWS and len(note.pings) <= _MOST_PINGS


def _note(campaign: int, note: Note) -> dict[str, Any]:
    message: dict[str, Any] = {"content": note.text, "suppress_embeds": True}
    rows = [row for control in note.controls for row in _rows(campaign, control)]
    if rows:
        view = message["view"] = ui.View(timeout=None)
        for index, row in enumerate(rows[:_MESSAGE_ROWS]):
            for item in row:
                item.row = index
                view.add_item(item)
        view.stop()
    if note.files:
        message["files"] = [
            discord.File(
                BytesIO(each.data),
                each.filename,
                description=clip(each.alt_text, _ALT_TEXT_LENGTH) or None,
            )
            for each in note.files
        ]
    return message | {"allowed_mentions": allowed_mentions(note.pings)}


def _panel(campaign: int, panel: Panel) -> dict[str, Any]:
    container: ui.Container[ui.LayoutView] = ui.Container()
    room = PANEL_LENGTH
    files = []
    for block in panel.blocks:
        if isinstance(block, Picture):
            alt_text = clip(block.alt_text, _ALT_TEXT_LENGTH)
            files.append(discord.File(BytesIO(block.draw()), block.filename, description=alt_text))
            shown = discord.MediaGalleryItem(f"attachment://{block.filename}", description=alt_text)
            container.add_item(ui.MediaGallery(shown))
        elif not isinstance(block, str):
            for row in _rows(campaign, block):
                container.add_item(ui.ActionRow(*row))
        elif block and room > 0:
            container.add_item(ui.TextDisplay(text := clip(block, room)))
            room -= length(text)
    view = ui.LayoutView(timeout=None).add_item(container)
    view.stop()
    return {"view": view, "files": files, "allowed_mentions": allowed_mentions()}


def message(campaign: int, content: Note | Panel) -> dict[str, Any]:
    """Keyword arguments for discord.py's send methods."""
    return _note(campaign, content) if isinstance(content, Note) else _panel(campaign, content)


def edit(campaign: int, content: Note | Panel, keeps_files: bool = False) -> dict[str, Any]:
    """Keyword arguments for its edit methods."""
    arguments = message(campaign, content)
    arguments.pop("suppress_embeds", None)
    files = arguments.pop("files", [])
    if not keeps_files:
        arguments["attachments"] = files
    arguments.setdefault("view", None)
    return arguments


def modal(campaign: int, form: Form, typed: dict[str, str]) -> ui.Modal:
    shown = ui.Modal(title=clip(form.title, 45), custom_id=custom_id(campaign, form.route))
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            placeholder=clip(field.example, 100) or None,
            default=clip(typed.get(field.name, field.value), field.length) or None,
            required=field.required,
            max_length=field.length,
        )
        hint = clip(field.hint, 100) or None
        shown.add_item(ui.Label(text=clip(field.label, 45), description=hint, component=box))
    if form.footnote:
        shown.add_item(ui.TextDisplay(clip(form.footnote, PANEL_LENGTH)))
    shown.stop()
    return shown
