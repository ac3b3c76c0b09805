"""Posting, with rolls in the text."""

from typing import Any, ClassVar, Self
from zlib import crc32

from pydantic import Field

from rules.core import roster
from rules.core.combat.drafts import SubmitDraft, open_draft
from rules.core.marks import (
    CharacterName,
    GameText,
    LooseFields,
    MixedText,
    OwnerId,
    UserId,
    UserText,
)
from rules.core.model import Document, Event
from rules.core.play import Expand, Move, Play
from rules.core.rolls.macros import MoveWithRolls
from rules.core.rolls.moves import rolled
from rules.core.story import addressees, cues, voices
from rules.core.story.posts import NARRATOR, Said, Whispered, rolls_in, without_asides
from rules.core.story.voices import Speaker, Voice
from rules.core.table import Table
from rules.notation.typed import INLINE_ROLL
from rules.refusal import Refusal
from rules.text import long_text, within

MOST_ROLLS = 5
MOST_OPEN_CUES = 50


class VoiceWanted(Event, stored="core.VoiceWanted"):
    gm: UserId


class ToldOfVoice(Document):
    """The GM has been told what lets characters speak under their own names."""

    kind: ClassVar[str] = "told-of-voice"

    @property
    def key(self) -> str:
        return ""

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return None


def post(table: Table[Any], writer: int, speaker: Speaker, text: str, **more: Any) -> Said:
    fields: dict[str, Any] = {
        "formatted": table.house_rules.formatting == "on",
        "pings": addressees.mentioned(table, text),
        "rolls": (),
    }
    return Said(
        name=speaker.name, portrait=speaker.portrait, text=text, writer=writer, **fields | more
    )


class Posting(MoveWithRolls, stored=None):
    shelved: ClassVar[tuple[str, ...]] = (Voice.kind,)

    # Kept out of the log's input, so that an edit or a deletion leaves no copy of it.
    text: UserText = Field(default="", exclude=True)
    # Whether the bot may post under another name here.
    voiced: bool = True

    @property
    def rolls(self) -> list[str]:
        """Any more are refused, so they are not looked up as macros first."""
        return rolls_in(self.text)[:MOST_ROLLS]

    def results(self, play: Play[Any], speaker: Speaker, text: str, secret: bool = False) -> None:
        rolls = rolls_in(text)
        within(len(rolls), 0, MOST_ROLLS, "The number of rolls in a post")
        if "[[" in INLINE_ROLL.sub("", text) or "" in rolls:
            raise Refusal("Put each roll between double brackets, like [[2d6+3]].")
        for what in rolls:
            request = self.request_for(play.table, what).model_copy(update={"secret": secret})
            (play.whisper if secret else play.tell)(rolled(play, speaker.character, request))

    def speak(self, play: Play[Any], speaker: Speaker, text: str, **more: Any) -> None:
        table, rolls = play.table, tuple(rolls_in(text))
        play.tell(
            post(table, play.actor.user, speaker, text, voiced=self.voiced, rolls=rolls, **more)
        )
        self.results(play, speaker, text)
        if not self.voiced and not table.get(ToldOfVoice, ""):
            table.put(ToldOfVoice())
            play.tell(VoiceWanted(gm=table.head_gm))


class PostDraft(Document):
    """The options of a `/say` whose box is open. They are too long for the form's id."""

    kind: ClassVar[str] = "post-draft"

    user: OwnerId
    character: CharacterName
    voice: MixedText
    to: MixedText

    @property
    def key(self) -> str:
        return str(self.user)

    @property
    def check(self) -> int:
        """A form holds it, so that one left open can't be sent to the wrong people."""
        return crc32(self.model_dump_json().encode()) or 1


class OpenPost(Move, stored="core.OpenPost"):
    """Refuses bad options before the typing."""

    edits_draft: ClassVar[bool] = True
    shelved: ClassVar[tuple[str, ...]] = (Voice.kind,)

    character: CharacterName = ""
    voice: MixedText = ""
    to: MixedText = ""

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        voices.speaker(Table(table.snapshot()), user, self.character, self.voice)
        addressees.listeners(table, user, self.to)
        table.put(PostDraft(user=user, **self.model_dump()))


class Say(Posting, stored="core.Say"):
    character: CharacterName = ""
    voice: MixedText = ""
    to: MixedText = ""
    picture: GameText = ""
    # A new one, for the voice.
    portrait: MixedText = ""
    # The `check` of a `PostDraft`, which then has the options.
    draft: int = 0

    def _options(self, play: Play[Any]) -> "Say | PostDraft":
        if not self.draft:
            return self
        draft = play.table.get(PostDraft, play.actor.user)
        if draft is None or draft.check != self.draft:
            raise Refusal("You have opened another box since. Repeat your /say: it keeps the text.")
        return draft

    def apply(self, play: Play[Any]) -> None:
        table, user, options = play.table, play.actor.user, self._options(play)
        if not ((text := long_text(self.text, "A post")) or self.picture):
            raise Refusal("That post is empty. Give it some words or a picture.")
        if self.portrait:
            voices.set_portrait(table, user, options.character, options.voice, self.portrait)
        speaker = voices.speaker(table, user, options.character, options.voice)
        if options.to:
            to = addressees.listeners(table, user, options.to)
            fields = {"to": to, "picture": self.picture, "rolls": tuple(rolls_in(text))}
            play.tell(Whispered(user=user, to=to))
            play.whisper(post(table, user, speaker, text, voiced=False, **fields))
            self.results(play, speaker, text, secret=True)
        else:
            self.speak(play, speaker, text, picture=self.picture)
        if without_asides(text) or self.picture:
            cues.answer(play, user)


class Cue(Posting, stored="core.Cue"):
    """Whoever has yet to answer an earlier one here is still awaited."""

    gm_only: ClassVar[str] = "cue the players"

    who: CharacterName = ""
    in_private_thread: bool = False

    def apply(self, play: Play[Any]) -> None:
        table, user, channel = play.table, play.actor.user, play.actor.channel
        if self.in_private_thread and not self.who:
            raise Refusal("Say who to wait for. Mentioning the party would let them all in here.")
        heroes = addressees.heroes(table, self.who)
        if text := long_text(self.text, "A cue"):
            self.speak(play, voices.speaker(table, user, voice=NARRATOR), text)
        earlier = cues.cue_in(table, channel)
        cues.close(play)
        ids = [each.id for each in heroes if not table.plays(user, each) or self.who]
        ids += [each for each in (earlier.who if earlier else ()) if each not in ids]
        cue = table.put(cues.OpenCue(id=table.new_id(), channel=channel, gm=user, who=ids))
        if not cue.users(table):
            raise Refusal("Everyone you would wait for is away. /say posts without waiting.")
        table.keep_newest(cues.OpenCue, MOST_OPEN_CUES)
        who = tuple((each.name, table.controller(each)) for each in cue.awaited(table))
        play.tell(cues.Cued(who=who, away=tuple(u for _, u in who if table.is_away(u))))


class WithProse(Move, stored="core.WithProse"):
    """A declaration and its post, which stand or fall together."""

    shelved: ClassVar[tuple[str, ...]] = Say.shelved

    say: Say
    move: GameText
    input: LooseFields

    @classmethod
    def of(cls, move: Move, say: Say) -> Self:
        return cls(say=say, move=move.stored_name, input=move.model_dump(mode="json"))

    def _declaration(self) -> Move:
        return Move.stored_as(self.move).model_validate(self.input)

    def with_macros(self, expand: Expand) -> Self:
        return self.of(self._declaration().with_macros(expand), self.say.with_macros(expand))

    def _speaker(self, play: Play[Any], declaration: Move) -> dict[str, str]:
        """Whoever acts. The Narrator tells of several of the GM's."""
        table, user = play.table, play.actor.user
        acting = []
        if isinstance(declaration, SubmitDraft):
            acting = open_draft(table, user, play.actor.channel, declaration.prompt).people
        elif named := self.input.get("character"):
            acting = roster.acting_openly(roster.find_controlled(table, user, named))
        if len(acting) == 1:
            return {"character": acting[0].name}
        return {"voice": NARRATOR} if acting and play.by_gm else {}

    def apply(self, play: Play[Any]) -> None:
        declaration = self._declaration()
        self.say.model_copy(update=self._speaker(play, declaration)).apply(play)
        declaration.apply(play)
        play.sealed = play.sealed or declaration.sealed
