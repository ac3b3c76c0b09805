"""The documents that pile up, and that a move therefore does not find on its table.

A retired character is there only when asked for by name, and an unfinished one only for its maker.
Notes, voices and prepared scenes are there only for the moves that list them as `shelved`.
"""

from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from rules.core.character import Character
from rules.core.hooks.sheet_rules import SheetDraft
from rules.names import fold

# For each player in a campaign, and in one file.
MOST_RETIRED = 10_000
# The builder's draft, an import that has yet to be saved, and the options of a post's box.
UNFINISHED = (SheetDraft.kind, "import", "post-draft")
SHELVED = ("note", "voice", "scene", "scene-map", "scene-cover")
# Keyed by its character's id, and dormant while they are.
FOLLOWS_CHARACTER = "orders"


class Dormancy(NamedTuple):
    """Whose it is and, for a retired character, their folded name. What is shelved has its kind."""

    dormant_for: int = 0
    dormant_name: str = ""


class _Head(BaseModel):
    name: str = ""
    owner: int | None = None
    retired: bool = False
    user: int = 0


def name_in(body: str) -> str:
    """None, if it is damaged."""
    with suppress(ValueError):
        return _Head.model_validate_json(body).name
    return ""


def dormancy(kind: str, body: str) -> Dormancy:
    """What can't be read is not dormant, so that its damage is found."""
    if kind in SHELVED:
        return Dormancy(0, kind)
    # A search of the text spares nearly every character from being parsed.
    if not (kind in UNFINISHED or (kind == Character.kind and '"retired":true' in body)):
        return Dormancy()
    try:
        head = _Head.model_validate_json(body)
    except ValueError:
        return Dormancy()
    return Dormancy(head.owner or 0, fold(head.name)) if head.retired else Dormancy(head.user)
