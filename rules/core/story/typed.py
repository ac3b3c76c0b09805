"""Ordinary messages that join the story: one at a time, or all of a story channel's."""

import re
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.core import roster
from rules.core.marks import ChannelId, GameText, UserId, UserText
from rules.core.model import Document, Event
from rules.core.play import Move, Play
from rules.core.story import cues, editing, voices
from rules.core.story.posts import NARRATOR, Said, post_in, rolls_in, without_asides
from rules.core.story.saying import Posting, post
from rules.core.story.voices import Speaker, Voice
from rules.core.table import Table
from rules.names import fold, words_of
from rules.refusal import Refusal
from rules.text import NAME_LENGTH, PROSE_LENGTH, long_text, paragraphs

# `Pip:`, `**Pip**:` or `**Pip:**`.
_OPENING = re.compile(rf"([*_]*)([^:\n*_]{{1,{NAME_LENGTH}}})(?:\1:|:\1)\s*(?=\S)")


class NotForTheStory(Refusal):
    pass


class StoryChannel(Document):
    kind: ClassVar[str] = "story-channel"

    channel: ChannelId

    @property
    def key(self) -> str:
        return str(self.channel)

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        """Each channel must be told for itself that it is read."""
        return None


class StoryChannelSet(Event, stored="core.StoryChannelSet"):
    on: bool


class SetStoryChannel(Move, stored="core.SetStoryChannel"):
    gm_only: ClassVar[str] = "mark a story channel"
    manages: ClassVar[bool] = True
    # So that nobody's messages are read again, or no longer, by way of a stray undo.
    aside: ClassVar[bool] = True

    on: bool
    host_reads: bool

    def apply(self, play: Play[Any]) -> None:
        mark = StoryChannel(channel=play.actor.channel)
        if self.on and not self.host_reads:
            raise Refusal(
                "I can't read ordinary messages unless whoever hosts me sets READ_MESSAGES=true. "
                "Meanwhile use /say, or hold a message and pick Apps, then Add to story."
            )
        if self.on == bool(play.table.get(StoryChannel, mark.key)):
            raise Refusal(f"This is {'already' if self.on else 'not'} a story channel.")
        (play.table.put if self.on else play.table.drop)(mark)
        play.tell(StoryChannelSet(on=self.on))


def _called(table: Table[Any], writer: int, name: str) -> Speaker | None:
    """A whole name, or a first name that only one has. Less would catch "Note:" and "PS:"."""
    own = [each for each in roster.public(table) if table.plays(writer, each)]
    whole = [each for each in own if fold(each.name) == fold(name)]
    is_voice = fold(name) == fold(NARRATOR) or voices.known_voice(table, name)
    if not whole and is_voice and table.is_gm(writer):
        return voices.speaker(table, writer, voice=name)
    meant = whole or [each for each in own if words_of(each.name)[0] == fold(name)]
    return voices.speaker(table, writer, meant[0].name) if len(meant) == 1 else None


def _named_speaker(table: Table[Any], writer: int, text: str) -> tuple[Speaker | None, str]:
    """Whom it opens with, and the rest."""
    opening = _OPENING.match(text)
    if opening and (speaker := _called(table, writer, opening[2])):
        return speaker, text[opening.end() :]
    return None, text


class TakeIn(Posting, stored="core.TakeIn"):
    """It stays its writer's message, unless it names a speaker and is `voiced`."""

    message: int
    writer: UserId
    picture: GameText = ""
    # The link to the message that it answers.
    replies_to: GameText = ""
    # In a story channel, rather than added by someone.
    overheard: bool = False
    rolling: bool = True
    # It was in the story once before, and had its rolls then.
    spent: bool = False

    def apply(self, play: Play[Any]) -> None:
        table, members = play.table, roster.members(play.table)
        if play.actor.user not in members:
            raise Refusal(roster.NO_CHARACTER)
        if self.writer not in members:
            raise Refusal("Its writer has no character here, so it can't join the story.")
        typed = long_text(without_asides(self.text), "A post")
        named, text = _named_speaker(table, self.writer, typed)
        if not (text or self.picture):
            raise NotForTheStory("That has nothing for the story: ((asides)) are left out.")
        speaker = named or voices.speaker(table, self.writer)
        rolling = self.rolling and not self.spent and play.actor.user == self.writer
        _, in_full = _named_speaker(table, self.writer, paragraphs(self.text))
        in_full = f"-# ↩ {self.replies_to}\n{in_full}" if self.replies_to else in_full
        reposts = self.voiced and named is not None and len(in_full) <= PROSE_LENGTH
        # Or chat would bury the game's moves. Its writer can delete the message instead.
        play.is_undoable = reposts or not self.overheard or bool(rolling and rolls_in(text))
        fields = {
            "voiced": reposts,
            "in_full": in_full if reposts and in_full != text else "",
            "rolls": tuple(rolls_in(text)) * (rolling or self.spent),
            # Discord has formatted it, and pinged whom it mentions.
            **({} if reposts else {"formatted": True}),
        }
        play.tell(
            post(table, self.writer, speaker, text, typed=True, picture=self.picture, **fields)
        )
        if rolling:
            self.results(play, speaker, text)
        cues.answer(play, self.writer)


class RollPost(Posting, stored="core.RollPost"):
    """The rolls of a message that someone other than its writer added."""

    entry: int

    @property
    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        said = post_in(play.recalled.events) if play.recalled else None
        if said is None or said.writer != user or said.rolls or not rolls_in(said.text):
            raise Refusal("That is in the story already.")
        speaker = _called(table, user, said.name) or voices.speaker(table, user)
        self.results(play, speaker, said.text)


class FollowMessage(editing.Changing, stored="core.FollowMessage"):
    """Its message was edited or deleted in Discord, where no undo can bring it back."""

    aside: ClassVar[bool] = True
    shelved: ClassVar[tuple[str, ...]] = (Voice.kind,)

    # None if it was deleted.
    text: UserText | None = Field(exclude=True)

    def changed(self, play: Play[Any], said: Said) -> Said:
        if self.text is None:
            return said.deleted()
        _, text = _named_speaker(play.table, said.writer or 0, without_asides(self.text))
        return editing.reworded(play, said, text)
