"""Queries on the index of notes."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import NoteWordsRow, core
from rules.core.story.notes import Note
from rules.names import searchable

_words = core(NoteWordsRow)
_AT = [_words.c[name] == sa.bindparam(name) for name in ("campaign_id", "key")]
_DELETE = Quick(sa.delete(_words).where(*_AT))
_INSERT = Quick(sa.insert(_words).values(given(_words)))


async def save(db: AsyncConnection, campaign: int, key: str, note: Note | None) -> None:
    await _DELETE.run(db, campaign_id=campaign, key=key)
    if note:
        words = searchable(f"{note.title} {note.text}")
        await _INSERT.run(db, campaign_id=campaign, key=key, words=words)


async def search(db: AsyncConnection, campaign: int, words: Sequence[str]) -> list[str]:
    """The keys of those that have them all, whoever may read them."""
    has_all = (_words.c.words.contains(word, autoescape=True) for word in words)
    return list(
        await db.scalars(sa.select(_words.c.key).filter_by(campaign_id=campaign).where(*has_all))
    )
