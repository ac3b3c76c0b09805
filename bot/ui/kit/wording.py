"""Each kind of event registers its words here, and any buttons that go with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import singledispatch

from bot.ui.kit.text import clip, dotted, small
from bot.ui.kit.widgets import Button
from rules.core.model import Event

_HEADLINE_LENGTH = 220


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


@singledispatch
def in_short(event: Event) -> str:
    """One line of Markdown for a round's report, without the small print."""
    return dotted(markdown(line) for line in lines_of(words(event)) if not is_small_print(line))


@singledispatch
def follows_on(event: Event) -> bool:
    """Whether a report puts it on the line of the action before it."""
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
    rows = [row for event in events for row in result_of(event)]
    return clip(dotted(rows[:2]), _HEADLINE_LENGTH)


@singledispatch
def ways_on(refusal: BaseException) -> list[Button]:
    """The buttons under a refusal."""
    return []
