"""The two kinds of export. Their fields are a stored format: a new one needs a default."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from pydantic import Field

from rules.core.character import Side
from rules.core.game import Game
from rules.core.model import Value
from rules.core.transfer.limits import HIGHEST_NUMBER, HIGHEST_STORED, LATEST_TIME
from rules.core.transfer.untrusted import parsed, require, validated
from rules.core.visibility import Audience
from rules.refusal import Refusal
from rules.text import quoted

FORMAT = 2
_MARK = "heropool"
# What a chat message puts round JSON.
_FENCE = re.compile(r"\A```(?:json)?|```\Z", re.IGNORECASE)


class _File(Value):
    # Which kind of file it is.
    heropool: str
    format: int = Field(default=1, ge=1)
    game: str
    name: str


class CharacterFile(_File):
    heropool: Literal["character"] = "character"
    npc: bool = False
    side: Side = Field(default="foe", exclude_if=lambda side: side == "foe")
    portrait: str = ""
    items: dict[str, int] = Field(default_factory=dict)
    sheet: dict[str, Any]


class Filed(Value):
    """A document."""

    kind: str
    body: dict[str, Any]


class FiledPlace(Value):
    """A channel or thread of the log."""

    channel: int = Field(ge=0, le=HIGHEST_STORED)
    name: str = Field(max_length=100)
    # Whether only the GM is to read it in its new home.
    private: bool = False


class FiledPicture(Value):
    key: str = Field(pattern=r"^[A-Za-z0-9_-]{1,60}\.webp$")
    user: int = Field(ge=0, le=HIGHEST_STORED)
    at: int = Field(ge=0, le=LATEST_TIME)
    # WebP, in Base64.
    data: str


class CampaignFile(_File):
    heropool: Literal["campaign"] = "campaign"
    # Where it was exported. What goes on there goes on where it is imported.
    channel: int
    last_id: int
    documents: list[Filed]
    places: list[FiledPlace] = Field(default_factory=list)
    # Each is read as a `FiledPicture`, so that a bad one loses only itself.
    pictures: list[Any] = Field(default_factory=list)
    # How many of the oldest moves did not fit.
    log_left_out: int = Field(default=0, ge=0, le=HIGHEST_NUMBER)
    # Oldest first. Each is read as a `FiledEntry`, so that one bad move loses only itself.
    log: list[Any] = Field(default_factory=list)


class FiledEntry(Value):
    """A log entry."""

    channel: int = Field(ge=0)
    user: int = Field(ge=0)
    at: int = Field(ge=0, le=LATEST_TIME)
    move: str
    audience: Audience = "everyone"
    undone: bool = False
    input: dict[str, Any] = Field(default_factory=dict)
    # Sides, face, and whom it was rolled for if that is not `user`.
    dice: list[tuple[int, int] | tuple[int, int, int]] = Field(default_factory=list)
    events: list[dict[str, Any]] = Field(default_factory=list)
    private_events: list[dict[str, Any]] = Field(default_factory=list)


F = TypeVar("F", bound=_File)


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{") or f'"{_MARK}":' in text


def read_file(text: str, model: type[F]) -> F:
    wanted = model.model_fields[_MARK].default
    found = parsed(_FENCE.sub("", text.rstrip())) if is_json(text) else None
    kind = found.get(_MARK) if isinstance(found, dict) else None
    if found is None or kind not in ("character", "campaign"):
        raise Refusal(f"That is not one of Heropool's exports. /{wanted} export makes one.")
    version = found.get("format")
    require(type(version) is int, "Its format number is missing, or is not a whole number.")
    if version > FORMAT:
        raise Refusal(
            f"That file is from a newer Heropool, and this one reads format {FORMAT}. "
            "Ask whoever hosts this bot to upgrade it."
        )
    if kind != wanted:
        raise Refusal(f"That file holds a {kind}, not a {wanted}. Use /{kind} import.")
    return validated(model, found, "the file")


def game_of(file: _File, games: Mapping[str, Game[Any]]) -> Game[Any]:
    if file.game not in games:
        raise Refusal(
            f"That file is for a game called {quoted(file.game)}, which this Heropool doesn't "
            "have. Ask whoever hosts this bot to upgrade it."
        )
    return games[file.game]
