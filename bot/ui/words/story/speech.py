"""The wording of posts."""

from bot.ui.kit import prose
from bot.ui.kit.text import SPEECH, bold, escape, lines, mention
from bot.ui.kit.wording import Aside, Wording, pings, words
from rules.core.story import saying, typed, voices
from rules.core.story.posts import PostChanged, Said, Whispered
from rules.text import listed


def body(said: Said) -> str:
    """As the bot quotes it."""
    text = prose.as_text(prose.with_rolls_marked(said), said.formatted, said.pings)
    return lines([said.title and f"📜 {bold(said.title)}", text]) or "*a picture*"


def spoken(said: Said) -> str:
    """Alone in a message, under its speaker's name."""
    said = said.model_copy(update={"text": said.in_full or said.text})
    if not said.formatted:
        return body(said) if said.text or said.title else ""
    text = prose.as_typed(prose.with_rolls_marked(said))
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
def _ping_the_gm(event: saying.VoiceWanted) -> list[int]:
    return [event.gm]


@words.register
def _portrait_set(event: voices.PortraitSet) -> str:
    return f"🖼️ {bold(event.name)} now speaks with {'that' if event.shown else 'no'} portrait."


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
