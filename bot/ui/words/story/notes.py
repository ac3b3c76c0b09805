"""The wording of notes."""

from bot.ui.kit.text import bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, words
from rules.core.story import notes

SEEN_BY = {"party": "the party", "me": "its writer alone", "gm": "its writer and the GM"}


@words.register
def _note_changed(event: notes.NoteChanged) -> Wording:
    if event.how == "deleted":
        return [f"🗑️ The note {bold(event.title)} is deleted.", Aside("`/undo` brings it back.")]
    news = "A new note" if event.how == "added" else "Saved"
    return [f"📓 {news}: {bold(event.title)}", Aside(f"Seen by {SEEN_BY[event.seen_by]}.")]


@buttons.register
def _note_button(event: notes.NoteChanged, entry: int) -> list[Button]:
    return [Button("Open the note", ("note", event.note))] * (event.how != "deleted")
