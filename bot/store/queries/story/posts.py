"""Queries on the index of posts."""

import json
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.queries.log import Entry, rows_after
from bot.store.quick import Quick, given
from bot.store.tables import EntryRow, PostRow, core
from rules.core.model import UNREADABLE, Event
from rules.core.story.posts import Said, post_in
from rules.names import fold, searchable

_post, _entry = core(PostRow), core(EntryRow)
_INSERT = Quick(sa.insert(_post).values(given(_post)))
_DELETE = Quick(sa.delete(_post).filter_by(entry_id=sa.bindparam("entry")))
_EVENTS = [sa.cast(column, sa.Text) for column in _entry.c["events", "private_events"]]
# The entries that may hold a post, with what `rows_from_log` takes.
IN_THE_LOG = sa.select(*_entry.c["id", "campaign_id", "channel_id", "user_id"], *_EVENTS).where(
    ~_entry.c.undone, sa.or_(*(each.contains(f'"{Said.stored_name}"') for each in _EVENTS))
)
_COMMONEST_LETTERS = " etaoinsrhldcumfpgwybvkxjqz"


class Sought(NamedTuple):
    words: Sequence[str]
    # A part of a folded name, or else a writer.
    speaker: str
    writer: int | None
    # None for a viewer who may read everything.
    channels: Collection[int] | None
    reader: int | None


def _row(entry: int, campaign: int, channel: int, user: int, said: Said) -> dict[str, Any]:
    return {
        "entry_id": entry,
        "campaign_id": campaign,
        "channel_id": channel,
        "writer_id": said.writer or user,
        "readers": f" {' '.join(map(str, said.between))} " if said.to else "",
        "picture": said.picture,
        "portrait": said.portrait,
        "speaker": fold(said.name),
        "words": searchable(f"{said.title} {said.text}"),
    }


def rows_from_log(found: Iterable[Sequence[Any]]) -> list[dict[str, Any]]:
    rows = []
    for entry, campaign, channel, user, *texts in found:
        with suppress(*UNREADABLE):
            stored = (each for text in texts for each in json.loads(text))
            said = post_in(Event.restore(e) for e in stored if e["event"] == Said.stored_name)
            if said and not said.is_deleted:
                rows.append(_row(entry, campaign, channel, user, said))
    return rows


async def remove(db: AsyncConnection, entry: int) -> None:
    await _DELETE.run(db, entry=entry)


async def add(db: AsyncConnection, entry: Entry, said: Said) -> None:
    if not (said.is_deleted or entry.undone):
        row = _row(entry.id, entry.campaign_id, entry.channel_id, entry.user_id, said)
        await _INSERT.run(db, **row)


async def refresh(db: AsyncConnection, entry: int) -> None:
    """After its entry has been rewritten."""
    await remove(db, entry)
    found = await db.execute(IN_THE_LOG.where(_entry.c.id == entry))
    await _INSERT.run_each(db, rows_from_log(found))


async def add_from_log(db: AsyncConnection, campaign: int, after: int) -> None:
    query = IN_THE_LOG.where(_entry.c.campaign_id == campaign)
    while found := await rows_after(db, query, after):
        after = found[-1][0]
        await _INSERT.run_each(db, rows_from_log(found))


def _has(word: str, dialect: str) -> sa.ColumnElement[bool]:
    """The quickest way on each database, by a half or so."""
    if dialect == "postgresql":
        return sa.func.strpos(_post.c.words, word) > 0
    # SQLite stops at every letter that a pattern starts with, so it first tries from a rare one.
    ranks = [_COMMONEST_LETTERS.find(letter) % (len(_COMMONEST_LETTERS) + 1) for letter in word]
    tail = word[ranks.index(max(ranks[:-1] or ranks)) :]
    return sa.and_(*(_post.c.words.contains(each, autoescape=True) for each in (tail, word)))


async def search(
    db: AsyncConnection, campaign: int, sought: Sought, before: int | None, most: int
) -> list[int]:
    """Their entries' ids, newest first."""
    query = sa.select(_post.c.entry_id).filter_by(campaign_id=campaign)
    if before:
        query = query.where(_post.c.entry_id < before)
    if sought.writer:
        query = query.filter_by(writer_id=sought.writer)
    if sought.speaker:
        query = query.where(_post.c.speaker.contains(sought.speaker, autoescape=True))
    # The longest is likeliest to rule a post out.
    for word in sorted(sought.words, key=len, reverse=True):
        query = query.where(_has(word, db.dialect.name))
    if sought.channels is not None:
        query = query.where(_post.c.channel_id.in_(sought.channels))
    if sought.reader is not None:
        is_theirs = _post.c.readers.contains(f" {sought.reader} ")
        query = query.where((_post.c.readers == "") | is_theirs)
    return list(await db.scalars(query.order_by(_post.c.entry_id.desc()).limit(most)))


async def pictures_shown(db: AsyncConnection, campaign: int) -> list[tuple[str, str]]:
    """Each picture's key and portrait's link, either of which may be empty."""
    query = sa.select(*_post.c["picture", "portrait"]).filter_by(campaign_id=campaign).distinct()
    return [(picture, portrait) for picture, portrait in await db.execute(query)]


def written_by(user: int) -> sa.ColumnElement[bool]:
    """Of log entries. Someone else may have added their message to the story."""
    return sa.exists().where(_post.c.entry_id == _entry.c.id, _post.c.writer_id == user)
