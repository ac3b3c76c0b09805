"""Campaigns that nobody can reach: those being deleted, and those still being imported."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.queries.campaigns import NOWHERE
from bot.store.queries.log import one_page
from bot.store.shards import Shards
from bot.store.tables import (
    CampaignRow,
    DocumentRow,
    EntryRow,
    PictureRow,
    SeatRow,
    TimerRow,
    UndoStepRow,
    core,
)

_campaign, _entry = core(CampaignRow), core(EntryRow)
_document, _step, _picture = core(DocumentRow), core(UndoStepRow), core(PictureRow)
# Each takes about ten milliseconds.
_ENTRIES, _ENTRY_BYTES, _DOCUMENTS, _STEPS, _PICTURES = 1000, 2**20, 500, 10, 10


async def discard(db: AsyncConnection, campaign: int) -> None:
    for table in (core(SeatRow), core(TimerRow)):
        await db.execute(sa.delete(table).filter_by(campaign_id=campaign))
    nobodys = {"channel_id": NOWHERE, "gm_id": 0}
    await db.execute(sa.update(_campaign).filter_by(id=campaign).values(nobodys))


async def bring_out(db: AsyncConnection, campaign: int, channel: int, gm: int) -> None:
    await db.execute(
        sa.update(_campaign).filter_by(id=campaign).values(channel_id=channel, gm_id=gm)
    )


async def every(db: AsyncConnection, shards: Shards) -> list[int]:
    row = _campaign.alias()
    query = sa.select(row.c.id).where(row.c.channel_id == NOWHERE, shards.own(row.c.id))
    return list((await db.execute(query)).scalars())


async def delete_piece(db: AsyncConnection, campaign: int) -> bool:
    """Whether there is more to delete."""
    found = sa.select(_campaign.c.id).filter_by(id=campaign, channel_id=NOWHERE)
    if await db.scalar(found) is None:
        return False
    entries = sa.select(_entry.c.id).filter_by(campaign_id=campaign)
    address = _document.c["kind", "key"]
    documents = sa.select(*address).filter_by(campaign_id=campaign).limit(_DOCUMENTS)
    steps = sa.select(_step.c.step).filter_by(campaign_id=campaign).limit(_STEPS)
    pictures = sa.select(_picture.c.key).filter_by(campaign_id=campaign).limit(_PICTURES)
    for table, key, some in (
        (_entry, _entry.c.id, one_page(entries, rows=_ENTRIES, size=_ENTRY_BYTES)),
        (_step, _step.c.step, steps),
        (_picture, _picture.c.key, pictures),
        (_document, sa.tuple_(*address), documents),
    ):
        piece = (
            sa.delete(table).filter_by(campaign_id=campaign).where(key.in_(some.correlate(None)))
        )
        if (await db.execute(piece)).rowcount:
            return True
    await db.execute(sa.delete(_campaign).filter_by(id=campaign))
    return False
