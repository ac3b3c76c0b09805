"""Puts a log entry's events together as the messages that report it."""

from collections.abc import Sequence

from bot.app.journal import Saved
from bot.store.log import Entry
from bot.ui import event_words, games  # noqa: F401 (importing the games registers their words)
from bot.ui.text import fit_lines, lines, mention
from bot.ui.widgets import Button, Note, Panel
from bot.ui.wording import buttons, words
from rules.core.model import Event
from rules.core.roll_moves import RollCalled, RolledInSecret


def _pings(event: Event) -> list[int]:
    return [user for *_, user in event.who] if isinstance(event, RollCalled) else []


def text_of(events: Sequence[Event]) -> str:
    return lines(map(words, events))


def public_note(saved: Saved) -> Note | None:
    entry = saved.entry
    if not entry.events:
        return None
    offered = [button for event in entry.events for button in buttons(event, entry.id)]
    pings = {user for event in entry.events for user in _pings(event)} - {entry.user_id}
    return Note(text_of(entry.events), [list(dict.fromkeys(offered))], sorted(pings))


def private_note(entry: Entry) -> Note:
    secret = RolledInSecret(user=entry.user_id) in entry.events
    controls = [[Button("Reveal to everyone", ("reveal", entry.id))]] if secret else []
    return Note(text_of(entry.private_events), controls)


def log_panel(entries: Sequence[Entry]) -> Panel:
    rows = [
        f"<t:{entry.at}:R> {mention(entry.user_id)} {'**(undone)** ' * entry.undone}"
        + event_words.headline(entry.events)
        for entry in reversed(entries)
    ]
    return Panel(["### Recent moves here, newest first", fit_lines(rows, 3900) or "None yet."])
