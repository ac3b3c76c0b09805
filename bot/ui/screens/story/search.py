"""What `/log search` finds."""

from bot.app.records import Entry, Place
from bot.app.scene import Scene
from bot.app.story.search import Found
from bot.ui.kit import prose
from bot.ui.kit.menus import MY_TURN, SEARCH
from bot.ui.kit.text import bold, clip, dotted, escape, length, lines, ordinal, small
from bot.ui.kit.widgets import Button, Field, Form, Menu, Option, Panel
from bot.ui.screens.story.reading import jump, post_head
from rules.core.story.notes import Note
from rules.core.story.posts import post_in
from rules.text import counted, one_line

_NOTES_SHOWN, _NOTE_LENGTH, _EXCERPT_LENGTH = 2, 200, 300
# What a button's id has room for.
_QUERY_LENGTH = 60


def search_form(scene: Scene) -> Form:
    text = Field("text", "Words", "All must be there. Put a phrase in quotation marks", length=200)
    speaker = Field("speaker", "Said by", required=False, length=100)
    return Form("Search the story", ("searched",), [text, speaker])


def _place(place: Place) -> str:
    """By name if it has one, as Discord can't name a thread that is deleted or was imported."""
    return f"in {escape(clip(place.name, 30))}" if place.name else f"<#{place.channel_id}>"


def _post(found: Found, entry: Entry) -> str:
    if (said := post_in(entry.events, entry.private_events)) is None:
        return ""
    is_elsewhere = entry.channel_id != found.scene.channel and entry.channel_id in found.places
    link = jump(found.scene.campaign, entry.channel_id, found.messages.get(entry.id))
    place = _place(found.places[entry.channel_id]) if is_elsewhere else ""
    text = f"{said.title} {prose.with_rolls_marked(said)}".strip()
    excerpt = prose.excerpt(text, found.words[0], said.formatted, said.pings)
    head = post_head(said, entry, place, link)
    return f"{head}\n> {clip(excerpt, _EXCERPT_LENGTH)}"


def _deletable(found: Found) -> list[Option]:
    """For a post whose message is gone, or was never known, and so has no Delete post."""
    posts = ((each, post_in(each.events, each.private_events)) for each in found.posts)
    return [
        Option(f"Delete the {ordinal(place)}, by {said.name}", str(entry.id))
        for place, (entry, said) in enumerate(posts, start=1)
        if said and (found.scene.is_gm or found.scene.user == (said.writer or entry.user_id))
    ]


def _note(found: Found, note: Note) -> str:
    excerpt = clip(prose.excerpt(note.text, found.words[0]), _NOTE_LENGTH)
    return lines([f"📓 {bold(note.title)}", excerpt and f"> {excerpt}"])


def _older(found: Found) -> tuple[str, list[Button]]:
    # An id can't hold a colon, and a search takes this one for it.
    text, speaker = (one_line(e).replace(":", "\uff1a") for e in (found.text, found.speaker))
    if not found.has_older:
        return "", []
    if length(text + speaker) > _QUERY_LENGTH:
        return small("There are older ones. Search for fewer words to page through them."), []
    return "", [Button("Older", ("search", found.posts[-1].id, text, speaker), "primary")]


def results(found: Found) -> Panel:
    notes = [_note(found, each) for each in found.notes[:_NOTES_SHOWN]]
    hint, older = _older(found)
    heading = dotted(
        [f"🔎 {bold(clip(found.text, 60))}", found.speaker and bold(clip(found.speaker, 30))]
    )
    nothing = (
        "Nothing that you can read from here has all of that. Try fewer words, or part of one."
    )
    options = [Option(note.title, str(note.id)) for note in found.notes]
    return Panel(
        [
            heading,
            lines(notes),
            Menu(f"Open a note ({counted(len(options), 'match', 'matches')})", ("note",), options),
            *(_post(found, entry) for entry in found.posts),
            Menu("Delete a post", ("delete-post",), _deletable(found)),
            hint if found.notes or found.posts else nothing,
            [*older, SEARCH, MY_TURN],
        ]
    )
