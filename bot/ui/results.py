"""Puts a log entry's events together as the messages that report it."""

from collections.abc import Sequence

from bot.app.journal import Saved
from bot.store.log import Entry
from bot.ui import event_words, fight_screens, fight_words  # noqa: F401 (registers words)
from bot.ui.text import fit_lines, lines, mention
from bot.ui.widgets import Button, Control, Note, Panel
from bot.ui.wording import buttons, words
from rules.core.model import Event
from rules.core.prompts import Awaiting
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
    texts = [text_of(entry.events)]
    controls: list[Control] = [list(dict.fromkeys(offered))]
    # A move seldom starts two waits, and /turn shows them all.
    waits = (fight_screens.wait(saved.scene, e) for e in entry.events if isinstance(e, Awaiting))
    if wait := next(filter(None, waits), None):
        texts.append(wait.text)
        controls += wait.controls
        pings.update(wait.pings)
    text = "\n\n".join(filter(None, texts))
    return Note(text, controls, sorted(pings)) if text else None


def private_note(entry: Entry) -> Note:
    secret = RolledInSecret(user=entry.user_id) in entry.events
    controls = [[Button("Reveal to everyone", ("reveal", entry.id))]] if secret else []
    return Note(text_of(entry.private_events), controls)


def log_panel(entries: Sequence[Entry]) -> Panel:
    rows = [
        f"<t:{entry.at}:R> {mention(entry.user_id)} {'**(undone)** ' * entry.undone}"
        + event_words.headline(entry.events)
        for entry in reversed(entries)
        if text_of(entry.events)
    ]
    return Panel(["### Recent moves here, newest first", fit_lines(rows, 3900) or "None yet."])
