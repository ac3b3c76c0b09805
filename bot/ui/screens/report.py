"""Tells events as a story, without their dice."""

from collections.abc import Sequence

import bot.ui.words  # noqa: F401 (registers words)
from bot.ui.kit.text import dotted, lines
from bot.ui.kit.wording import follows_on, in_short, is_a_plan, is_bookkeeping
from rules.core.model import Event
from rules.core.story.posts import Said


def report(events: Sequence[Event]) -> list[str]:
    """A line for each action, and no dice."""
    rows: list[str] = []
    for event in events:
        text = "" if is_a_plan(event) else in_short(event)
        if text and rows and follows_on(event):
            rows[-1] = f"{rows[-1].removesuffix('.')} · {text}"
        elif text:
            rows.append(text)
    return rows


def in_a_line(events: Sequence[Event]) -> str:
    return dotted(map(in_short, events))


def story(events: Sequence[Event]) -> list[str]:
    """What a catch-up tells, besides any post."""
    return report([e for e in events if not (isinstance(e, Said) or is_bookkeeping(e))])


def round_report(events: Sequence[Event]) -> str:
    """The Markdown that the channel gets for a round played in one go."""
    return lines(report(events))
