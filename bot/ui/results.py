"""Puts a log entry's events together as the messages that report it."""

from collections.abc import Sequence

from bot.app.journal import Saved
from bot.store.log import Entry
from bot.ui import event_words, fight_screens, fight_words, macro_words, notation_words  # noqa: F401 (registers words)
from bot.ui.text import fit_lines, lines, mention
from bot.ui.widgets import Button, Control, Note, Panel
from bot.ui.wording import buttons, every_die, pings, words
from rules.core.model import Event
from rules.core.prompts import Awaiting
from rules.core.roll_moves import RolledInSecret


def _buttons_of(events: Sequence[Event], entry: int) -> list[Button]:
    return list(dict.fromkeys(button for event in events for button in buttons(event, entry)))


def text_of(events: Sequence[Event]) -> str:
    return lines(map(words, events))


def public_note(saved: Saved) -> Note | None:
    entry = saved.entry
    if not entry.events:
        return None
    pinged = {user for event in entry.events for user in pings(event)} - {entry.user_id}
    texts = [text_of(entry.events)]
    controls: list[Control] = [_buttons_of(entry.events, entry.id)]
    # A move seldom starts two waits, and /turn shows them all.
    waits = (fight_screens.wait(saved.scene, e) for e in entry.events if isinstance(e, Awaiting))
    if wait := next(filter(None, waits), None):
        texts.append(wait.text)
        controls += wait.controls
        pinged.update(wait.pings)
    text = "\n\n".join(filter(None, texts))
    return Note(text, controls, sorted(pinged)) if text else None


def private_note(entry: Entry) -> Note:
    secret = RolledInSecret(user=entry.user_id) in entry.events
    reveal = [Button("Reveal to everyone", ("reveal", entry.id))]
    offered = reveal if secret else _buttons_of(entry.private_events, entry.id)
    return Note(text_of(entry.private_events), [offered])


def every_die_note(entry: Entry) -> Note:
    return Note(lines(map(every_die, entry.events)))


def log_panel(entries: Sequence[Entry]) -> Panel:
    rows = [
        f"<t:{entry.at}:R> {mention(entry.user_id)}: {'**(undone)** ' * entry.undone}"
        + event_words.headline(text)
        for entry in reversed(entries)
        if (text := text_of(entry.events))
    ]
    return Panel(["### Recent moves here, newest first", fit_lines(rows, 3900) or "None yet."])
