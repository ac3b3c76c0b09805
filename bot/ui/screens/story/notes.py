"""The list of notes, a note, and the forms to write one in."""

from bot.app.scene import Scene
from bot.app.story.kept_pictures import OpenNote
from bot.ui.kit import prose
from bot.ui.kit.menus import MY_TURN, NOTES, SEARCH
from bot.ui.kit.text import bold, dotted, escape, lines, mention, small
from bot.ui.kit.widgets import Button, Control, Field, Form, Menu, Note, Option, Panel, Route
from bot.ui.screens.story.posts import picture_file
from bot.ui.words.story.notes import SEEN_BY
from rules.core.story import notes
from rules.refusal import Refusal
from rules.text import NAME_LENGTH, PROSE_LENGTH

_A_PAGE = 20
_WHOSE = {"party": "", "me": "only you", "gm": "for the GM"}


def listing(page: int, scene: Scene) -> Panel:
    every = notes.readable(scene.table, scene.user)[::-1]
    start = max(page, 0) * _A_PAGE
    shown = every[start : start + _A_PAGE]
    rows = [dotted([bold(e.title), _WHOSE[e.seen_by], "picture" * bool(e.picture)]) for e in shown]
    turning = [
        *[Button("Newer", ("notes-page", page - 1))] * bool(start),
        *[Button("Older", ("notes-page", page + 1))] * (len(every) > start + _A_PAGE),
    ]
    kinds = [
        Button("New for the party…", ("note-form", "party"), "primary"),
        Button("For me…", ("note-form", "me")),
        Button("For the GM…", ("note-form", "gm")),
    ]
    return Panel(
        [
            lines(["### Notes", *rows, "" if rows else "None yet. Names, clues and maps go here."]),
            Menu(
                "Open a note",
                ("note",),
                [Option(e.title, str(e.id), _WHOSE[e.seen_by]) for e in shown],
            ),
            kinds,
            [*turning, SEARCH, MY_TURN],
        ]
    )


def show(found: OpenNote) -> Note:
    scene, note = found.scene, found.note
    own = [
        Button("Edit…", ("note-edit-form", note.id)),
        Button("Delete", ("note-delete", note.id), "danger"),
    ]
    reveal = [Button("Reveal as a handout", ("note-reveal", note.id))] * scene.is_gm
    controls: list[Control] = [
        [*reveal, *own * note.may_be_changed_by(scene.table, scene.user), NOTES]
    ]
    text = [
        f"### 📓 {escape(note.title)}",
        prose.block_quote(prose.as_text(note.text)) if note.text else "",
        small(f"By {mention(note.writer)}. Seen by {SEEN_BY[note.seen_by]}."),
    ]
    return Note(lines(text), controls, files=picture_file(note.picture, found.picture, note.title))


def _form(heading: str, route: Route, title: str = "", text: str = "") -> Form:
    return Form(
        heading,
        route,
        [
            Field("title", "Title", value=title, length=NAME_LENGTH),
            Field("text", "Text", value=text, required=False, long=True, length=PROSE_LENGTH),
        ],
    )


def new_form(seen_by: str, scene: Scene) -> Form:
    whose = {"me": "you", "gm": "the GM"}.get(seen_by, "the party")
    return _form(f"A note for {whose}", ("note-add", seen_by))


def edit_form(named: str | int, scene: Scene) -> Form:
    note = notes.find_to_change(scene.table, scene.user, named)
    return _form("Edit the note", ("note-edit", note.id), note.title, note.text)


def summary_form(scene: Scene) -> Form:
    if not scene.is_gm:
        raise Refusal("The story so far is the GM's to write. /note add makes a note of your own.")
    if note := notes.story_so_far(scene.table):
        return edit_form(note.id, scene)
    return _form("It heads every recap", ("note-add", "party"), notes.STORY_SO_FAR)
