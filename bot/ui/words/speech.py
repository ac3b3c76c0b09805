"""The wording of posts, and of what else belongs to the story."""

from bot.ui.kit import prose
from bot.ui.kit.menus import MY_TURN, SAY
from bot.ui.kit.text import SPEECH, bold, escape, lines, mention, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, pings, words
from rules.core.story import cues, items, notes, saying, typed, voices
from rules.core.story.posts import PostChanged, Said, Whispered
from rules.text import listed

SEEN_BY = {"party": "the party", "me": "its writer alone", "gm": "its writer and the GM"}


def body(said: Said) -> str:
    """As the bot quotes it."""
    text = prose.as_text(prose.with_rolls_marked(said), said.formatted, said.pings)
    return lines([said.title and f"📜 {bold(said.title)}", text]) or "*a picture*"


def spoken(said: Said) -> str:
    """Alone in a message, under its speaker's name."""
    if not said.formatted:
        return " ".join(
            [body(said) if said.text or said.title else "", escape(said.asides)]
        ).strip()
    text = prose.as_typed(f"{prose.with_rolls_marked(said)} {said.asides}".strip())
    return lines([said.title and f"### 📜 {escape(said.title)}", text])


def to_whom(said: Said | Whispered) -> str:
    return listed(map(mention, said.to), most=25)


@words.register
def quotation(event: Said) -> str:
    """In the bot's own voice. Further lines are quoted, so that none can pass for a result."""
    if event.is_deleted:
        return f"{SPEECH} A post by {bold(event.name)}, now gone."
    whisper = f", in a whisper to {to_whom(event)}" * bool(event.to)
    return f"{SPEECH} {bold(event.name)}{whisper}: " + body(event).replace("\n", "\n> ")


@words.register
def whisper_stub(event: Whispered) -> str:
    return f"🤫 {mention(event.user)} whispers to {to_whom(event)}."


@words.register
def _changed(event: PostChanged) -> str:
    return "🗑️ The deletion of a post" if event.deleted else "✏️ A change to a post"


@words.register
def _voice_wanted(event: saying.VoiceWanted) -> Wording:
    return Aside(
        f"{mention(event.gm)}: with **Manage Webhooks** in this channel, I could post that under "
        "the character's own name and portrait."
    )


@pings.register
def _ping_the_gm(event: saying.VoiceWanted | cues.CueAnswered) -> list[int]:
    return [event.gm]


@words.register
def _portrait_set(event: voices.PortraitSet) -> str:
    return f"🖼️ {bold(event.name)} now speaks with {'that' if event.shown else 'no'} portrait."


@words.register
def _cued(event: cues.Cued) -> Wording:
    who = [
        f"{escape(name)} {'(away)' if user in event.away else mention(user)}"
        for name, user in event.who
    ]
    return ["🎬 **What do you do?**", listed(who, most=25), Aside("A post or a roll answers it.")]


@pings.register
def _cue_pings(event: cues.Cued) -> list[int]:
    return [user for _, user in event.who if user not in event.away]


@buttons.register
def _cue_buttons(event: cues.Cued, entry: int) -> list[Button]:
    return [Button(SAY.label, SAY.route, "primary"), Button("Pass", ("cue-pass",)), MY_TURN]


@words.register
def _cue_passed(event: cues.CuePassed) -> Wording:
    return Aside(f"{mention(event.user)} {'has stopped waiting' if event.ends_it else 'passes'}.")


@words.register
def _cue_answered(event: cues.CueAnswered) -> Wording:
    silent = Aside(f"No word from {names_in_bold(event.silent)}.") if event.silent else ""
    return [
        f"🎬 {'Over' if silent else 'Everyone is in. Over'} to you, {mention(event.gm)}.",
        silent,
    ]


@buttons.register
def _next_cue(event: cues.CueAnswered, entry: int) -> list[Button]:
    return [MY_TURN]


@words.register
def _story_channel(event: typed.StoryChannelSet) -> Wording:
    if not event.on:
        return "📕 **This is no longer a story channel.** I keep no more of its ordinary messages."
    return [
        "📖 **This is now a story channel.** I read what the players and GMs type here, and keep "
        "it in the campaign's story, with their edits and deletions.",
        "- Open with your character's name and a colon to post as them.",
        "- `[[2d6+3]]` rolls.",
        "- `((Asides))` are left out.",
        Aside("A thread is read only once the GM uses `/campaign story` in it."),
    ]


@words.register
def _note_changed(event: notes.NoteChanged) -> Wording:
    if event.how == "deleted":
        return [f"🗑️ The note {bold(event.title)} is deleted.", Aside("`/undo` brings it back.")]
    news = "A new note" if event.how == "added" else "Saved"
    return [f"📓 {news}: {bold(event.title)}", Aside(f"Seen by {SEEN_BY[event.seen_by]}.")]


@buttons.register
def _note_button(event: notes.NoteChanged, entry: int) -> list[Button]:
    return [Button("Open the note", ("note", event.note))] * (event.how != "deleted")


def item_words(name: str, count: int) -> str:
    return f"{escape(name)}{f' ×{count:,}' * (count > 1)}"


@words.register
def _item_moved(event: items.ItemMoved) -> str:
    item = f"**{item_words(event.item, event.count)}**"
    giver, taker = (escape(each or "the stash") for each in (event.giver, event.taker))
    news = f"{item} goes from {giver} to {taker}."
    if event.giver is None:
        news = f"{taker} has {item}." if event.taker else f"{item} goes in the stash."
    elif event.taker is None:
        news = (
            f"{giver} no longer has {item}." if event.giver else f"{item} is gone from the stash."
        )
    return f"🎒 {news}"
