"""Who a post is from: a character, or for a GM any name at all. Each can have a portrait."""

import re
from typing import Any, ClassVar, NamedTuple, Self

from rules.core import roster
from rules.core.character import Character
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event, Numbered
from rules.core.play import Move, Play
from rules.core.story.posts import NARRATOR
from rules.core.table import Table
from rules.core.visibility import may_see_prep
from rules.names import fold, valid_name
from rules.refusal import Refusal

MOST_VOICES = 500
_PORTRAIT = re.compile(r"https://[!-~]{4,500}")


class Voice(Numbered):
    kind: ClassVar[str] = "voice"

    name: MixedText
    portrait: MixedText = ""

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return self if may_see_prep(table, user) else None


class PortraitSet(Event, stored="core.PortraitSet"):
    name: CharacterName
    shown: bool


class Speaker(NamedTuple):
    name: str
    portrait: str
    # Whose sheet its rolls are read from.
    character: Character[Any] | None = None


def known_voice(table: Table[Any], name: str) -> Voice | None:
    return next((each for each in table.all(Voice) if fold(each.name) == fold(name)), None)


def _remembered(table: Table[Any], name: str) -> Voice:
    if voice := known_voice(table, name):
        return voice
    if len(every := table.all(Voice)) >= MOST_VOICES:
        # The name alone is no loss: it can be typed again.
        if (faceless := next((each for each in every if not each.portrait), None)) is None:
            raise Refusal(
                f"A campaign keeps {MOST_VOICES} voices' portraits. Take one away with "
                "/character portrait and its voice option."
            )
        table.drop(faceless)
    name = NARRATOR if fold(name) == fold(NARRATOR) else valid_name(name)
    return table.put(Voice(id=table.new_id(), name=name))


def require_may_voice(table: Table[Any], user: int, character: str) -> None:
    if not table.is_gm(user):
        raise Refusal("Only the GM can speak as any name. Leave out voice to speak as your own.")
    if character:
        raise Refusal("Give a character or a voice, and not both.")


def speaker(table: Table[Any], user: int, character: str = "", voice: str = "") -> Speaker:
    """By default their active character, or for a GM with none the Narrator."""
    if not (character or voice or roster.active(table, user)) and table.is_gm(user):
        narrator = known_voice(table, NARRATOR)
        return Speaker(NARRATOR, narrator.portrait if narrator else "")
    if voice:
        require_may_voice(table, user, character)
        # A character in sight keeps their own face and sheet.
        named = (each.name for each in roster.public(table) if fold(each.name) == fold(voice))
        if not (character := next(named, "")):
            found = _remembered(table, voice)
            return Speaker(found.name, found.portrait)
    own = roster.find_own(table, user, character)
    roster.find_in_the_open(table, own.id)
    return Speaker(own.name, own.portrait, own)


def valid_portrait(link: str) -> str:
    if link and not _PORTRAIT.fullmatch(link):
        raise Refusal("A portrait's link starts with https:// and has no spaces. Or attach one.")
    return link


def set_portrait(table: Table[Any], user: int, character: str, voice: str, link: str) -> str:
    """Gives whose it is."""
    subject: Character[Any] | Voice
    if not (character or voice or roster.active(table, user)) and table.is_gm(user):
        voice = NARRATOR
    if voice:
        subject = speaker(table, user, character, voice).character or _remembered(table, voice)
    else:
        subject = roster.find_own(table, user, character)
    subject.portrait = valid_portrait(link)
    return subject.name


class SetPortrait(Move, stored="core.SetPortrait"):
    shelved: ClassVar[tuple[str, ...]] = (Voice.kind,)

    character: CharacterName = ""
    voice: MixedText = ""
    # Empty takes it away.
    link: MixedText

    def apply(self, play: Play[Any]) -> None:
        name = set_portrait(play.table, play.actor.user, self.character, self.voice, self.link)
        play.whisper(PortraitSet(name=name, shown=bool(self.link)))
