"""Notes: the party's, a person's own, and the GM's, which can become handouts."""

from collections import Counter
from typing import Any, ClassVar, Literal, Self

from pydantic import Field

from rules.core import roster
from rules.core.marks import GameText, OwnerId, UserId, UserText
from rules.core.model import Event, Numbered
from rules.core.play import Move, Play
from rules.core.story import voices
from rules.core.story.posts import NARRATOR
from rules.core.story.saying import post
from rules.core.table import Table
from rules.core.visibility import SeenBy, may_read_note
from rules.names import Named, find, fold, valid_name
from rules.refusal import Refusal
from rules.text import long_text, quoted

MOST_NOTES, MOST_NOTES_IN_ALL = 300, 500
# The party's note of this title heads `/recap`.
STORY_SO_FAR = "Story so far"


class Note(Numbered):
    kind: ClassVar[str] = "note"

    title: UserText
    text: UserText = ""
    picture: GameText = ""
    seen_by: SeenBy = "party"
    writer: UserId
    # The writer again, for a note that is theirs alone, and so in no campaign's export.
    keeper: OwnerId | None = None

    @property
    def written_by(self) -> int:
        return self.writer

    def is_open_to(self, table: Table[Any], user: int) -> bool:
        return may_read_note(table, user, self.writer, self.seen_by, user in roster.members(table))

    def may_be_changed_by(self, table: Table[Any], user: int) -> bool:
        is_theirs = user == self.writer and (self.keeper or user in roster.members(table))
        return bool(is_theirs) or (table.is_gm(user) and self.is_open_to(table, user))

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return self if self.is_open_to(table, user) else None


class NoteChanged(Event, stored="core.NoteChanged"):
    note: int
    title: UserText
    how: Literal["added", "edited", "deleted"]
    seen_by: SeenBy


def readable(table: Table[Any], user: int) -> list[Note]:
    is_member = user in roster.members(table)
    return [
        e for e in table.all(Note) if may_read_note(table, user, e.writer, e.seen_by, is_member)
    ]


def by_title(table: Table[Any], user: int) -> list[Named[Note]]:
    """Newest first. People who can't see each other's notes may give two the same title."""
    notes = readable(table, user)[::-1]
    uses = Counter(fold(each.title) for each in notes)
    return [
        Named(
            f"{each.title} ({each.seen_by}, no. {each.id})"
            if uses[fold(each.title)] > 1
            else each.title,
            each,
        )
        for each in notes
    ]


def find_note(table: Table[Any], user: int, named: str | int) -> Note:
    if isinstance(named, str):
        return find(named, by_title(table, user), "note")
    if (note := table.get(Note, named)) is None or not note.is_open_to(table, user):
        raise Refusal("That note is gone. /note list shows what there is.")
    return note


def find_to_change(table: Table[Any], user: int, named: str | int) -> Note:
    if not (note := find_note(table, user, named)).may_be_changed_by(table, user):
        raise Refusal("Only its writer or the GM can change a note. /note add makes your own.")
    return note


def _is_story_so_far(note: Note) -> bool:
    return note.seen_by == "party" and fold(note.title) == fold(STORY_SO_FAR)


def story_so_far(table: Table[Any]) -> Note | None:
    return next(filter(_is_story_so_far, table.all(Note)), None)


def _check_title(table: Table[Any], user: int, note: Note) -> None:
    if any(e is not note and fold(e.title) == fold(note.title) for e in readable(table, user)):
        raise Refusal(f"There is a note called {quoted(note.title)}. /note edit changes it.")
    if _is_story_so_far(note) and not table.is_gm(user):
        raise Refusal("The story so far is the GM's to write. Give yours another title.")


def _tell(play: Play[Any], note: Note, how: Literal["added", "edited", "deleted"]) -> None:
    """The channel hears only of a new note for the party."""
    event = NoteChanged(note=note.id, title=note.title, how=how, seen_by=note.seen_by)
    (play.tell if (note.seen_by, how) == ("party", "added") else play.whisper)(event)
    play.sealed = play.sealed or note.seen_by == "me"


class _OnNotes(Move, stored=None):
    shelved: ClassVar[tuple[str, ...]] = (Note.kind, voices.Voice.kind)


class AddNote(_OnNotes, stored="core.AddNote"):
    title: UserText
    # Kept out of the log, which outlasts the note.
    text: UserText = Field(default="", exclude=True)
    picture: GameText = ""
    # By default the party. A GM's is kept back, as a secret can't be untold.
    seen_by: SeenBy | None = None

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        if user not in roster.members(table):
            raise Refusal(roster.NO_CHARACTER)
        every = table.all(Note)
        if sum(e.writer == user for e in every) >= MOST_NOTES or len(every) >= MOST_NOTES_IN_ALL:
            raise Refusal(
                f"There is room for {MOST_NOTES} notes each, and {MOST_NOTES_IN_ALL:,} in a "
                "campaign. Make more with /note delete."
            )
        is_prep = play.by_gm and fold(self.title) != fold(STORY_SO_FAR)
        note = Note(
            id=table.new_id(),
            title=valid_name(self.title),
            text=long_text(self.text, "A note"),
            picture=self.picture,
            seen_by=self.seen_by or ("gm" if is_prep else "party"),
            writer=user,
            keeper=user if self.seen_by == "me" else None,
        )
        _check_title(table, user, note)
        _tell(play, table.put(note), "added")


class EditNote(_OnNotes, stored="core.EditNote"):
    """What is None stays as it is."""

    note: UserText | int
    title: UserText | None = None
    text: UserText | None = Field(default=None, exclude=True)
    picture: GameText | None = None
    seen_by: SeenBy | None = None

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        note = find_to_change(table, user, self.note)
        was = fold(note.title), note.seen_by
        if self.seen_by == "me" and user != note.writer:
            raise Refusal("Only its writer can keep a note to themselves.")
        note.title = valid_name(self.title or note.title)
        note.text = long_text(note.text if self.text is None else self.text, "A note")
        note.picture = note.picture if self.picture is None else self.picture
        note.seen_by = self.seen_by or note.seen_by
        note.keeper = note.writer if note.seen_by == "me" else None
        if was != (fold(note.title), note.seen_by):
            _check_title(table, user, note)
        _tell(play, note, "edited")


class DeleteNote(_OnNotes, stored="core.DeleteNote"):
    note: UserText | int

    def apply(self, play: Play[Any]) -> None:
        play.table.drop(note := find_to_change(play.table, play.actor.user, self.note))
        _tell(play, note, "deleted")


class HandOut(_OnNotes, stored="core.HandOut"):
    """The Narrator posts it, and it becomes the party's."""

    gm_only: ClassVar[str] = "reveal a note as a handout"
    answers_cue: ClassVar[bool] = True

    note: UserText | int
    voiced: bool = True

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        note = find_note(table, user, self.note)
        note.seen_by, note.keeper = "party", None
        narrator = voices.speaker(table, user, voice=NARRATOR)
        fields = {"title": note.title, "picture": note.picture, "voiced": self.voiced}
        play.tell(post(table, note.writer, narrator, note.text, **fields))
