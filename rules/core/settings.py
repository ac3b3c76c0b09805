"""A campaign's house rules. A game lists its own as `Literal` fields of a subclass."""

from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from pydantic import Field

from rules.core.model import Document

FIXED_FOR_THE_BOT = {"npcs": "on", "resolver": "last to declare"}


@dataclass(frozen=True)
class Setting:
    key: str
    title: str
    description: str
    value: str
    choices: tuple[str, ...]


class Settings(Document):
    kind: ClassVar[str] = "settings"

    pace: Literal["live", "post"] = Field(
        default="live",
        title="Pace",
        description="Live asks each in turn. Post takes one declaration each, then plays the round",
    )
    resolver: Literal["GM", "last to declare"] = Field(
        default="GM",
        title="Resolved by",
        description="Who sets off a round at the post pace",
    )
    npcs: Literal["off", "rolls", "on"] = Field(
        default="off",
        title="NPCs play themselves",
        description="On: they follow standing orders, or attack. Rolls: the GM just chooses",
    )
    deadline: Literal[
        "off", "10 minutes", "1 hour", "4 hours", "12 hours", "1 day", "2 days", "3 days", "1 week"
    ] = Field(
        default="off",
        title="Deadline",
        description="How long anyone is waited for. After one nudge, their standing orders play",
    )
    strict: Literal["off", "on"] = Field(
        default="off",
        title="Strict",
        description="Players' sheet changes, new gear and pips from uncalled rolls await the GM",
    )
    formatting: Literal["on", "off"] = Field(
        default="on",
        title="Formatting",
        description="Whether new posts show italics, quotes and spoilers, or stay plain text",
    )
    joining: Literal["open", "approval"] = Field(
        default="open",
        title="Joining",
        description="Whether anyone may make a first character, or must ask the GM",
    )

    @property
    def key(self) -> str:
        return ""

    def described(self) -> list[Setting]:
        return [
            Setting(key, field.title, field.description or "", getattr(self, key), choices)
            for key, field in type(self).model_fields.items()
            if field.title and (choices := get_args(field.annotation))
        ]
