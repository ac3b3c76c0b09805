"""A post's own messages, the forms to write one in, and what its context menus answer."""

from dataclasses import replace

from bot.app.scene import Scene
from bot.app.story.finding import Post
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import bold, clip, dotted, lines, mention, pages, small
from bot.ui.kit.widgets import Attachment, Button, Field, Form, Note, Panel, Route
from bot.ui.screens import results
from bot.ui.words.story import speech
from rules.core import roster
from rules.core.combat.drafts import open_draft
from rules.core.story import voices
from rules.core.story.posts import NARRATOR, Said, Whispered
from rules.core.story.saying import PostDraft
from rules.refusal import Refusal
from rules.text import NAME_LENGTH, PROSE_LENGTH

_ROLLS = "Rolls go in double brackets, like [[2d6+3]]"


def picture_file(key: str, data: bytes, whose: str) -> list[Attachment]:
    return [Attachment(key, data, f"A picture from {whose}")] * bool(data)


def messages(entry: int, said: Said, voiced: bool, picture: bytes = b"") -> list[Note]:
    """What the channel shows of it. Its picture goes with the first, which outlasts any edit."""
    if said.to:
        stub = speech.whisper_stub(Whispered(user=said.writer or 0, to=said.to))
        return [Note(stub, [[Button("Read the whisper", ("whisper", entry))]], said.to)]
    texts = pages(speech.spoken(said) if voiced else speech.quotation(said)) or [""]
    first, *rest = (Note(each, pings=[u for u in said.pings if str(u) in each]) for each in texts)
    return [replace(first, files=picture_file(said.picture, picture, said.name)), *rest]


def whisper(post: Post) -> Note:
    reply = Button("Whisper back…", ("whisper-back", post.entry.id))
    files = picture_file(post.said.picture, post.picture, post.said.name)
    return Note(results.text_of(post.entry.private_events), [[reply, MY_TURN]], files=files)


def who_said(post: Post) -> Note:
    said = post.said
    speaker = "That whisper" if said.to else bold(said.name)
    when = dotted([f"<t:{post.entry.at}:f>", "edited since" * said.edited])
    return Note(lines([f"{speaker} was written by {mention(said.writer or 0)}.", small(when)]))


def _box(label: str, hint: str = _ROLLS, value: str = "", required: bool = True) -> Field:
    return Field(
        "text", label, hint, value=value, required=required, long=True, length=PROSE_LENGTH
    )


def speech_form(scene: Scene) -> Form:
    name = voices.speaker(scene.table, scene.user).name
    voice = Field(
        "voice", "As", f"Any name. Left empty, it is {name}", required=False, length=NAME_LENGTH
    )
    to = Field(
        "to", "Whisper to", "Characters' names, or GM. Left empty, all can read it", required=False
    )
    box = _box("What happens?" if name == NARRATOR else "What do you say or do?")
    return Form(f"Post as {name}", ("said",), [box, *[voice] * scene.is_gm, to])


def drafted_form(scene: Scene) -> Form:
    """For a `/say` that had options and no text."""
    if (draft := scene.table.get(PostDraft, scene.user)) is None:
        raise Refusal("That box is gone. /say opens another.")
    name = draft.voice or voices.speaker(scene.table, scene.user, draft.character).name
    route: Route = ("said-as", draft.check)
    return Form(f"{'Whisper' if draft.to else 'Post'} as {name}", route, [_box("What is said?")])


def reply_form(post: Post) -> Form:
    box = _box("What do you whisper?")
    return Form(f"Whisper back to {post.said.name}", ("whispered-back", post.entry.id), [box])


def declaration_form(prompt: int, scene: Scene) -> Form:
    # It refuses now, rather than after the typing, if the moment has passed.
    open_draft(scene.table, scene.user, scene.channel, prompt)
    footnote = small("This submits your action as it stands, and posts your words with it.")
    return Form("Your turn, in words", ("act-post", prompt), [_box("What happens?")], footnote)


def cue_form(scene: Scene) -> Form:
    if not scene.is_gm:
        raise Refusal("Only the GM can cue the players. Say… posts as your character.")
    party = clip(", ".join(each.name for each in roster.party(scene.table)), 100)
    who = Field("who", "Wait for", "Left empty, the whole party", party, required=False)
    return Form("What do you do?", ("cued",), [_box("Set the scene", required=False), who])


def edit_form(post: Post) -> Form:
    hint = "Dice that were rolled stand, and no new ones are rolled"
    box = _box("Your post", hint, post.said.text, required=not post.said.picture)
    own = small("This changes the story's copy. Only you can edit your own message.")
    return Form("Edit post", ("edit-post", post.entry.id), [box], own * bool(post.own_message))


def edited(scene: Scene) -> Panel:
    return Panel([small("✏️ Edited. `/undo` takes that back.")])


def deleted(is_ordinary: bool, scene: Scene) -> Panel:
    what = "Taken out of the story; the message itself stays" if is_ordinary else "Deleted"
    return Panel([small(f"🗑️ {what}. Any rolls stand. `/undo` brings it back.")])


def taken_in(scene: Scene) -> Panel:
    return Panel([small("📖 It is in the story.")])
