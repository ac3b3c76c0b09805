"""What a viewer may see. Text, pictures, menus, autocomplete and exports all ask here.

An event or a card is read by the whole table, so it holds only what is public.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from rules.core.character import Character
    from rules.core.table import Table

# Who may read the private part of a log entry, besides whoever made it.
Audience = Literal["everyone", "gm", "user"]
SeenBy = Literal["party", "me", "gm"]


def is_public(character: Character[Any]) -> bool:
    """Whether everyone may know that they exist."""
    return not character.hidden


def has_public_sheet(character: Character[Any]) -> bool:
    """Whether everyone may see their numbers. Of the rest, players see wounds in words."""
    return not character.is_npc


def may_see_prep(table: Table[Any], viewer: int) -> bool:
    """Whatever is behind the GM's screen: hidden NPCs, stat blocks, templates, what is to come."""
    return table.is_gm(viewer)


def may_see(table: Table[Any], viewer: int, character: Character[Any]) -> bool:
    return is_public(character) or may_see_prep(table, viewer)


def may_see_sheet(table: Table[Any], viewer: int, character: Character[Any]) -> bool:
    return has_public_sheet(character) or may_see_prep(table, viewer)


def may_see_orders(table: Table[Any], viewer: int, character: Character[Any]) -> bool:
    """Standing orders are kept even from the GM, who can set them only unseen."""
    return table.plays(viewer, character)


def may_export_sealed(table: Table[Any], viewer: int, character: Character[Any]) -> bool:
    """Sealed answers and standing orders. While a character is lent, they are the borrower's."""
    return table.controller(character) == viewer


def may_see_secret_roll(table: Table[Any], viewer: int, roller: int) -> bool:
    return viewer == roller or table.is_gm(viewer)


def may_read_every_whisper(table: Table[Any], viewer: int) -> bool:
    return table.is_gm(viewer)


def may_read_whisper(table: Table[Any], viewer: int, between: Collection[int]) -> bool:
    return viewer in between or may_read_every_whisper(table, viewer)


def may_read_undone_post(table: Table[Any], viewer: int, writer: int) -> bool:
    """It is gone for the table, but its words are not lost."""
    return viewer == writer or table.is_gm(viewer)


def may_read_note(
    table: Table[Any], viewer: int, writer: int, seen_by: SeenBy, is_member: bool
) -> bool:
    if seen_by == "party" and is_member:
        return True
    return viewer == writer or (seen_by == "gm" and table.is_gm(viewer))


def may_read_every_channel(table: Table[Any], viewer: int) -> bool:
    """A linked channel or a private thread may not be open to every player."""
    return table.is_gm(viewer)


def may_read_channel(
    table: Table[Any], viewer: int, *, is_here: bool, is_private_thread: bool, can_view: bool
) -> bool:
    """Nothing says who is in a private thread, so it is open to nobody outside it."""
    return is_here or (can_view and not is_private_thread) or may_read_every_channel(table, viewer)


def may_read_private_part(table: Table[Any], viewer: int, audience: str) -> bool:
    """In a copy of the log, which leaves a sealed move out even for whoever made it."""
    return audience != "user" and table.is_gm(viewer)
