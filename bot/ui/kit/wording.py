"""Each kind of event registers its words here, and any buttons that go with it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import NamedTuple, TypeVar

from bot.ui.kit.text import clip, dotted, escape, small
from bot.ui.kit.widgets import Button
from rules.core.model import Event
from rules.text import listed

_HEADLINE_LENGTH = 220
# The emoji that opens a line.
_MARK = re.compile("[\u2190-\u2bff\U0001f000-\U0001faff][^\\w\\s*]* ")
_ADVICE = re.compile(r"(?<=\.) (Pick|Choose|Move|Advance|Get|Stay|Try|Use|To risk it)\b.*")

EventT = TypeVar("EventT", bound=Event)


@dataclass(frozen=True)
class Line:
    text: str


class Result(Line):
    """What happened. A plain `str` is read as this."""


class Heading(Result):
    """Opens what follows."""


class Working(Line):
    """Dice and arithmetic, in small print."""


class Faces(Working):
    """Dice that are shown at full size."""


class Aside(Line):
    """A hint or a reminder, in small print."""


# Lines in the order they are read. An empty `str` is no line.
Wording = str | Line | Sequence["Wording"]


def lines_of(wording: Wording) -> list[Line]:
    if isinstance(wording, Line):
        return [wording]
    if isinstance(wording, str):
        return [Result(row) for row in wording.split("\n")] if wording else []
    return [line for part in wording for line in lines_of(part)]


def markdown(wording: Wording) -> str:
    return "\n".join(map(_marked, lines_of(wording)))


def _marked(line: Line) -> str:
    if isinstance(line, Heading):
        return f"### {line.text}"
    return small(line.text) if is_small_print(line) else line.text


def is_small_print(line: Line) -> bool:
    return isinstance(line, Working | Aside) and not isinstance(line, Faces)


@singledispatch
def words(event: Event) -> Wording:
    raise NotImplementedError(f"No wording for {type(event).__name__}")


@singledispatch
def buttons(event: Event, entry: int) -> list[Button]:
    return []


@singledispatch
def pings(event: Event) -> Sequence[int]:
    return ()


@singledispatch
def every_die(event: Event) -> Wording:
    """The long form of an event whose `words` are a summary."""
    return words(event)


def mark_and_text(line: str) -> tuple[str, str]:
    """The mark keeps the space after it."""
    mark = found[0] if (found := _MARK.match(line)) else ""
    return mark, line.removeprefix(mark)


def sentences(parts: Iterable[str]) -> str:
    """On one line, each with its full stop, and under the first one's mark."""
    rows = [mark_and_text(part) for part in parts if part]
    texts = (text + "." * (text.rstrip("*”")[-1:] not in ".!?:") for _, text in rows)
    return rows[0][0] + " ".join(texts) if rows else ""


def gear_words(name: str) -> str:
    """As a common noun in a sentence, though an LMG stays one."""
    return escape(name.lower() if name[1:].islower() else name)


def reason_words(refusal: str) -> str:
    """With a space before it. The turn is over, so any advice on what to do instead is left off."""
    return refusal and f" {escape(_ADVICE.sub('', refusal))}"


def order_words(names: Iterable[str]) -> str:
    return f"🚦 Initiative is rolled: {escape(listed(names, 'then', most=12))}."


@singledispatch
def in_short(event: Event) -> str:
    """One line of sentences for a report, without the small print."""
    rows = (line.text for line in lines_of(words(event)) if not is_small_print(line))
    return sentences(row.removeprefix("> ").replace(" · ", ", ") for row in rows)


@singledispatch
def follows_on(event: Event) -> bool:
    """Whether it continues the action before it, as a hit, a dodge or a fall does."""
    return False


def as_following_on(*kinds: type[Event]) -> None:
    for kind in kinds:
        follows_on.register(kind, lambda _: True)


@singledispatch
def actor(event: Event) -> str:
    """Whose turn it is part of. A report gives each turn one paragraph."""
    return ""


@singledispatch
def joins(event: Event, paragraph: Sequence[Event]) -> bool:
    """Whether a report tells it in the paragraph that has these events so far."""
    return actor(event) == actor(paragraph[0]) if actor(event) else follows_on(event)


@singledispatch
def in_paragraph(event: Event, before: Sequence[Event], after: Sequence[Event]) -> str:
    """Its `in_short` among the rest of its paragraph, which it may sum up or leave the word to."""
    return in_short(event)


def among(events: Iterable[Event], kind: type[EventT]) -> list[EventT]:
    return [each for each in events if isinstance(each, kind)]


class Trivia(NamedTuple):
    """A turn that changes nothing. A report gathers those that are alike into one sentence."""

    name: str
    # Markdown, with `{}` for all their names: "✋ {} wait." Empty for a miss.
    together: str = ""
    missed: str = ""


@singledispatch
def trivia(event: Event, after: Sequence[Event]) -> Trivia | None:
    """For the paragraph that it opens."""
    return None


class Fate(NamedTuple):
    """What an event did to someone. A round's report ends with those of players' characters."""

    name: str
    # One event of a round that says so is enough.
    is_player: bool = False
    damage: int = 0
    # Those that have no damage yet.
    hits: int = 0
    # Markdown to follow their name: "is stunned". It replaces the last of the same topic.
    state: str = ""
    topic: str = ""
    # Whether they are out of the fight, so that no other state matters.
    is_out: bool = False
    # Good news, which is told last.
    gain: str = ""


@singledispatch
def fates(event: Event) -> Sequence[Fate]:
    return ()


@singledispatch
def ends_a_round(event: Event) -> bool:
    """As the start of the next does, or the end of the fight."""
    return False


@singledispatch
def is_a_plan(event: Event) -> bool:
    """Whether it only leads up to an action, so that a catch-up can pass over it."""
    return False


@singledispatch
def is_bookkeeping(event: Event) -> bool:
    """Whether it is about the table and not the story, so that a catch-up or book leaves it out."""
    return False


def as_bookkeeping(*kinds: type[Event]) -> None:
    for kind in kinds:
        is_bookkeeping.register(kind, lambda _: True)


@singledispatch
def scene_title(event: Event) -> str:
    """For an event that opens a scene. The first line of its `words` must be that heading."""
    return ""


def every_die_button(entry: int) -> Button:
    return Button("Every die", ("dice", entry))


def result_of(event: Event) -> list[str]:
    return [line.text for line in lines_of(words(event)) if isinstance(line, Result)]


def headline(events: Iterable[Event]) -> str:
    """The start of their result, on one line."""
    rows = [row.removeprefix("> ") for event in events for row in result_of(event)]
    return clip(dotted(rows[:2]), _HEADLINE_LENGTH)


@singledispatch
def ways_on(refusal: BaseException) -> list[Button]:
    """The buttons under a refusal."""
    return []
