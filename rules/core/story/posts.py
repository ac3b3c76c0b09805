"""A post. It lives in its log entry, whose id is its own, and an edit rewrites it there."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.core.marks import CharacterName, GameText, MixedText, OwnerId, UserId, UserText
from rules.core.model import Event, Numbered
from rules.core.table import Table
from rules.notation.typed import INLINE_ROLL
from rules.text import one_line

NARRATOR = "Narrator"
MENTION = re.compile(r"<@!?([0-9]{1,19})>")
# A roll may have double brackets of its own. Only a whole message's aside can be left open.
_ASIDE = re.compile(rf"{INLINE_ROLL.pattern}|(?P<aside> *\(\(.*?\)\)+|\A\s*\(\(.*)", re.DOTALL)
# Bars that are escaped, or inside code, hide nothing.
_SPOILER = re.compile(r"\\.|```.+?```|`[^`]+`|\|\|(.+?)\|\|", re.DOTALL)


class Said(Event, stored="core.Said"):
    name: CharacterName
    portrait: MixedText
    text: UserText
    # Whether the bot may post it under that name.
    voiced: bool
    # With none, it is whoever made the entry.
    writer: UserId | None = None
    formatted: bool = True
    pings: tuple[UserId, ...] = ()
    # Those of its rolls that were made, as typed. With None, all were.
    rolls: tuple[UserText, ...] | None = None
    # The key of a picture that the campaign keeps.
    picture: GameText = ""
    # A handout's.
    title: UserText = ""
    # For a whisper, whom it is to.
    to: tuple[UserId, ...] = ()
    # Whether it began as an ordinary message.
    typed: bool = False
    # What to post again, if that is more than the story keeps: `((asides))`, or what it replies to.
    in_full: UserText = ""
    edited: bool = False

    @property
    def is_deleted(self) -> bool:
        return not (self.text or self.picture or self.title)

    @property
    def between(self) -> tuple[int, ...]:
        """Those in on a whisper, besides the GMs."""
        return (self.writer or 0, *self.to)

    def deleted(self) -> Self:
        gone = dict.fromkeys(("text", "picture", "title", "in_full"), "")
        return self.model_copy(update=gone | {"pings": (), "rolls": self.rolls and ("",)})

    def was_rolled(self, what: str) -> bool:
        return self.rolls is None or one_line(what) in self.rolls


class Whispered(Event, stored="core.Whispered"):
    """All that the table sees. It names no character, as a voice may be a secret."""

    user: UserId
    to: tuple[UserId, ...]


class PostChanged(Event, stored="core.PostChanged"):
    """Its messages are to be made to match."""

    entry: int
    deleted: bool


class EarlierPost(Numbered):
    """A post before its edit. It is only ever in an undo step, so it does not last."""

    kind: ClassVar[str] = "post"

    writer: OwnerId
    # Its `Said`, as JSON.
    said: UserText = Field(repr=False)

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return None


def post_in(*events: Iterable[Event]) -> Said | None:
    return next((each for some in events for each in some if isinstance(each, Said)), None)


def without_post(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(each.deleted() if isinstance(each, Said) else each for each in events)


def rolls_in(text: str) -> list[str]:
    return [one_line(each) for each in INLINE_ROLL.findall(text)]


def without_asides(text: str) -> str:
    return _ASIDE.sub(lambda found: "" if found["aside"] else found[0], text).strip()


def runs(text: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is a spoiler."""
    start = 0
    for found in _SPOILER.finditer(text):
        if found[1]:
            yield text[start : found.start()], False
            yield found[1], True
            start = found.end()
    yield text[start:], False
