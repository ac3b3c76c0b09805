"""Searching the posts and notes that a viewer may see."""

import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, Scene, load_scene, with_shelved
from bot.app.story import places
from bot.app.story.places import CanView
from bot.store.queries import documents, log
from bot.store.queries.log import Entry
from bot.store.queries.story import messages, note_words, posts
from bot.store.queries.story.places import Place
from rules.core.character import Character
from rules.core.story import notes
from rules.core.story.notes import Note
from rules.core.story.posts import MENTION
from rules.core.story.voices import Voice
from rules.core.visibility import may_read_every_channel, may_read_every_whisper
from rules.names import fold, searchable
from rules.refusal import Refusal
from rules.text import one_line

POSTS_A_PAGE, MOST_WORDS = 5, 8
_TERM = re.compile(r'["“”„]([^"“”„]+)["“”]|([^\s"“”„]+)')


@dataclass(frozen=True)
class Found:
    scene: Scene
    text: str
    speaker: str
    words: list[str]
    notes: list[Note]
    posts: list[Entry]
    # Each post's first message, by its entry.
    messages: dict[int, int]
    places: dict[int, Place]
    has_older: bool

    @property
    def campaign_id(self) -> int:
        return self.scene.campaign_id


def _terms(text: str) -> list[str]:
    """Each word, or phrase in quotation marks."""
    terms = (
        phrase or word.strip(".,;!?") or word for phrase, word in _TERM.findall(one_line(text))
    )
    words = list(dict.fromkeys(filter(None, map(searchable, terms))))
    if not 0 < len(words) <= MOST_WORDS:
        raise Refusal(f"Search for 1 to {MOST_WORDS} words. Put a phrase in quotation marks.")
    return words


async def _notes(db: AsyncConnection, scene: Scene, words: list[str]) -> list[Note]:
    keys = await note_words.search(db, scene.campaign_id, words)
    found = await documents.at(db, scene.campaign_id, [(Note.kind, key) for key in keys])
    return notes.readable(scene.including(found).table, scene.user)[::-1]


async def _names_a_speaker(db: AsyncConnection, scene: Scene, text: str) -> bool:
    table = (await with_shelved(db, scene, [Voice.kind])).table
    speakers: list[Character[Any] | Voice] = [*table.characters, *table.all(Voice)]
    return bool(fold(text)) and any(fold(text) in fold(each.name) for each in speakers)


async def search(
    text: str, speaker: str, before: int, can_view: CanView, db: AsyncConnection, origin: Origin
) -> Found:
    """Notes come with the first page, for which `before` is 0."""
    scene, words, writer = await load_scene(db, origin), _terms(text), MENTION.search(speaker)
    table, user = scene.table, scene.user
    readable = await places.readable(db, origin, scene, can_view)
    sought = posts.Sought(
        words,
        speaker="" if writer else fold(speaker),
        writer=min(int(writer[1]), 2**63 - 1) if writer else None,
        channels=None if may_read_every_channel(table, user) else list(readable),
        reader=None if may_read_every_whisper(table, user) else user,
    )
    ids = await posts.search(db, scene.campaign_id, sought, before, POSTS_A_PAGE + 1)
    if not (ids or before or speaker) and await _names_a_speaker(db, scene, text):
        by_name = sought._replace(words=(), speaker=fold(text))
        ids = await posts.search(db, scene.campaign_id, by_name, before, POSTS_A_PAGE)
    page = ids[:POSTS_A_PAGE]
    noted = [] if before or speaker else await _notes(db, scene, words)
    found = noted, await log.several(db, page), await messages.firsts(db, page)
    return Found(scene, text, speaker, words, *found, readable, has_older=ids != page)
