"""Puts a log entry's events together as the messages that report it."""

from collections.abc import Sequence

import bot.ui.words  # noqa: F401 (registers words)
from bot.app.journal import Saved
from bot.app.records import Entry
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import clip, dotted, fit_lines, lines, mention, small
from bot.ui.kit.widgets import Button, Note, Panel
from bot.ui.kit.wording import (
    buttons,
    every_die,
    every_die_button,
    headline,
    in_short,
    is_a_plan,
    markdown,
    pings,
    words,
)
from bot.ui.screens.report import round_report
from rules.core.campaign.deadlines import Nudged
from rules.core.combat.pace import Resolved
from rules.core.model import Event
from rules.core.prompts import Awaiting
from rules.core.rolls.moves import is_secret_roll
from rules.core.scenes.trials import TrialStands
from rules.core.scenes.votes import VoteStands
from rules.core.story.posts import PostChanged, Said, Whispered, post_in, without_post
from rules.luck import Tally

_REPORT_BUTTONS, _PLANS_LENGTH = 10, 1000
# About a dozen messages, which Discord takes a quarter of a minute to let through.
MOST_TEXT = 24_000


def _buttons_of(events: Sequence[Event], entry: int) -> list[Button]:
    # The way on comes before a scene's map and kit.
    events = sorted(events, key=lambda each: not isinstance(each, TrialStands | VoteStands))
    return list(dict.fromkeys(button for event in events for button in buttons(event, entry)))


def _within_bounds(text: str) -> str:
    return text if len(text) <= MOST_TEXT else fit_lines(text.split("\n"), MOST_TEXT)


def text_of(events: Sequence[Event]) -> str:
    return _within_bounds(markdown([words(event) for event in events]))


def _is_on_the_prompt(event: Event) -> bool:
    nudges = isinstance(event, Nudged) and event.in_fight
    return nudges or is_a_plan(event) or isinstance(event, Awaiting)


def news(entry: Entry) -> list[Event]:
    """What a result tells. A post has messages of its own, and the live prompt shows plans."""
    posts = Said | Whispered | PostChanged
    return [e for e in entry.events if not (isinstance(e, posts) or _is_on_the_prompt(e))]


def plans(entry: Entry) -> str:
    """Its declarations and bids, on one line."""
    return clip(" ".join(in_short(e) for e in entry.events if is_a_plan(e)), _PLANS_LENGTH)


def newly_awaited(saved: Saved) -> set[int]:
    """Unless the fight has moved on since."""
    waits = [each for each in saved.entry.events if isinstance(each, Awaiting)]
    still_open = {f.prompt.id for f in saved.scene.table.fights if f.prompt} if waits else ()
    return {user for each in waits if each.prompt in still_open for user in each.pings}


def is_a_report(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Resolved) for event in events)


def public_note(entry: Entry, with_plans: bool = False) -> Note | None:
    events = news(entry)
    pinged = {user for event in events for user in pings(event)} - {entry.user_id}
    row = _buttons_of(events, entry.id)
    if is_a_report(events):
        text = _within_bounds(round_report(events))
        row = list(dict.fromkeys([every_die_button(entry.id), *row]))[:_REPORT_BUTTONS]
    else:
        text = lines([plans(entry) if with_plans else "", text_of(events)])
    return Note(text, [row], sorted(pinged)) if text else None


def private_note(entry: Entry) -> Note:
    secret = is_secret_roll(entry.events, entry.private_events)
    reveal = [Button("Reveal to everyone", ("reveal", entry.id))]
    offered = reveal if secret else _buttons_of(entry.private_events, entry.id)
    return Note(text_of(entry.private_events), [offered * (not post_in(entry.private_events))])


def every_die_note(entry: Entry) -> Note:
    return Note(_within_bounds(markdown([every_die(event) for event in entry.events])))


def _headline(entry: Entry) -> str:
    """Speech has its own, or it would crowd out what was rolled with it."""
    said = [event for event in entry.events if isinstance(event, Said)]
    rest = [event for event in entry.events if not isinstance(event, Said)]
    return dotted([headline(without_post(said) if entry.undone else said), headline(rest)])


def log_panel(entries: Sequence[Entry]) -> Panel:
    rows = [
        f"<t:{entry.at}:R> {mention(entry.user_id)}: {'**(undone)** ' * entry.undone}{text}"
        for entry in reversed(entries)
        if (text := _headline(entry))
    ]
    return Panel(
        ["### Recent moves here, newest first", fit_lines(rows, 3900) or "None yet.", [MY_TURN]]
    )


def luck_panel(tallies: dict[int, dict[int, Tally]]) -> Panel:
    def row(tally: Tally) -> str:
        low, high = tally.usual_range
        verdict = "**low**" if tally.mean < low else "**high**" if tally.mean > high else "as usual"
        average = f"average **{tally.mean:.2f}** against {tally.expected:g}"
        return f"{tally.count} × d{tally.sides}: {average}, {verdict}"

    rows = [lines([mention(user), *map(row, own.values())]) for user, own in tallies.items()]
    method = small(
        "The dice rolled in public on each person's turns, for their four commonest kinds. Fair "
        "dice come out high or low about one time in twenty."
    )
    return Panel(["### Everyone's dice", fit_lines(rows, 3600) or "None rolled yet.", method])
