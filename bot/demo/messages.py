"""Messages and forms as the page draws them: plain data, with their Markdown rendered."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.demo.markup import Names, rendered
from bot.demo.room import Room

# What a browser may be shown as a picture. SVG is left out, as it can hold a script.
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")

Part = dict[str, Any]


def names_in(room: Room) -> Names:
    channels = {each.id: each.name or "" for each in room.channels}
    return channels | {each.id: each.name for each in room.seats}


def _control(control: discord.Component) -> Part:
    if isinstance(control, discord.Button):
        return {
            "kind": "button",
            "id": control.custom_id,
            "label": control.label,
            "style": control.style.name,
            "disabled": control.disabled,
        }
    if isinstance(control, discord.SelectMenu):
        return {
            "kind": "menu",
            "id": control.custom_id,
            "title": control.placeholder,
            "most": control.max_values,
            "least": control.min_values,
            "disabled": control.disabled,
            "options": [
                {"label": o.label, "value": o.value, "hint": o.description, "chosen": o.default}
                for o in control.options
            ],
        }
    return {"kind": "text", "html": f"<small>The demo can't show a {control.type.name}.</small>"}


def _parts(components: Sequence[discord.Component], names: Names) -> Iterator[Part]:
    for each in components:
        if isinstance(each, discord.Container):
            yield {"kind": "card", "parts": list(_parts(each.children, names))}
        elif isinstance(each, discord.ActionRow):
            yield {"kind": "row", "parts": [_control(child) for child in each.children]}
        elif isinstance(each, discord.TextDisplay):
            yield {"kind": "text", "html": rendered(each.content, names)}
        elif isinstance(each, discord.MediaGalleryComponent):
            for item in each.items:
                yield {"kind": "picture", "url": item.media.url, "alt": item.description or ""}
        else:
            yield _control(each)


def _attachment(file: discord.Attachment) -> Part:
    if file.content_type in PICTURES:
        return {"kind": "picture", "url": file.url, "alt": file.description or file.filename}
    return {"kind": "file", "url": file.url, "name": file.filename, "size": file.size}


def _portrait(room: Room, message: discord.Message) -> str | None:
    """Only an uploaded one: the page fetches nothing from outside."""
    # simcord keeps a webhook's portrait, but gives it to nobody.
    link = room.env.backend.get_message(message.channel.id, message.id).author_avatar
    return link if link and room.env.backend.cdn.get(link) else None


def shown(room: Room, message: discord.Message, names: Names) -> Part:
    parts = [{"kind": "text", "html": rendered(message.content, names)}] * bool(message.content)
    if not message.flags.components_v2:
        parts += map(_attachment, message.attachments)
    if message.flags.loading:
        parts.append({"kind": "text", "html": "<small>Heropool is thinking…</small>"})
    is_bot = message.author == room.bot.user
    return {
        # Too long for a JavaScript number.
        "id": str(message.id),
        "author": message.author.name,
        "role": "bot" if is_bot else "character" if message.webhook_id else "member",
        "portrait": _portrait(room, message),
        "at": message.created_at.timestamp(),
        "edited": message.edited_at is not None,
        "private": message.flags.ephemeral,
        "parts": [*parts, *_parts(message.components, names)],
    }


def form(modal: Part, names: Names) -> Part:
    """The bot's forms hold labelled boxes of text, and perhaps a footnote."""
    boxes = [
        {
            "name": box["custom_id"],
            "label": each["label"],
            "hint": each.get("description"),
            "example": box.get("placeholder"),
            "value": box.get("value"),
            "required": box.get("required", True),
            "long": box["style"] == discord.TextStyle.paragraph.value,
            "length": box.get("max_length"),
        }
        for each in modal["components"]
        if (box := each.get("component"))
    ]
    notes = [rendered(each["content"], names) for each in modal["components"] if "content" in each]
    return {"title": modal["title"], "boxes": boxes, "html": "".join(notes)}
