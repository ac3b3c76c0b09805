"""Queries on campaigns and the channels they sit in."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import CampaignRow, DocumentRow, EntryRow, SeatRow, core
from rules.core.members import CoGm

_campaign, _seat, _entry = core(CampaignRow), core(SeatRow), core(EntryRow)
_document = core(DocumentRow)
# The channel of a campaign that has been discarded.
NOWHERE = 0
# A name is sought among this many of a GM's newest campaigns in a server, and of a channel's.
MOST_BY_NAME = 200


class Campaign(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    name: str
    game: str
    gm_id: int
    last_id: int
    last_step: int


_SELECT = sa.select(*_campaign.c[Campaign._fields])
_PLAYED_IN = Quick(
    _SELECT.join(_seat, _seat.c.campaign_id == _campaign.c.id).where(
        _seat.c.channel_id == sa.bindparam("channel")
    )
)
_KEPT = _campaign.c.channel_id != NOWHERE
_NEWEST_FIRST = _SELECT.where(_KEPT).order_by(_campaign.c.id.desc())
_ENDED = ~sa.exists().where(_seat.c.campaign_id == _campaign.c.id)
_LAST_CHANNEL = (
    sa.select(_entry.c.channel_id)
    .where(_entry.c.campaign_id == _campaign.c.id)
    .order_by(_entry.c.id.desc())
    .limit(1)
    .scalar_subquery()
)
_WITH_ID = _campaign.c.id == sa.bindparam("campaign")
_BY_ID = Quick(_SELECT.where(_WITH_ID, _KEPT))
_CHANGING = ("channel_id", "name", "gm_id", "last_id", "last_step")
_UPDATE = Quick(sa.update(_campaign).where(_WITH_ID).values(given(_campaign, *_CHANGING)))


async def _one(db: AsyncConnection, query: Quick, **values: Any) -> Campaign | None:
    rows = await query.run(db, **values)
    return Campaign(*rows[0]) if rows else None


async def played_in(
    db: AsyncConnection, channel: int, parent: int | None = None
) -> Campaign | None:
    """The channel's own campaign, or else its parent's."""
    own = await _one(db, _PLAYED_IN, channel=channel)
    return await _one(db, _PLAYED_IN, channel=parent) if parent and not own else own


async def by_id(db: AsyncConnection, campaign: int) -> Campaign | None:
    return await _one(db, _BY_ID, campaign=campaign)


async def every(db: AsyncConnection) -> list[Campaign]:
    return [Campaign(*row) for row in await db.execute(_NEWEST_FIRST)][::-1]


async def ended_in(db: AsyncConnection, channel: int) -> list[Campaign]:
    """Newest first."""
    query = _NEWEST_FIRST.where(_campaign.c.channel_id == channel, _ENDED).limit(MOST_BY_NAME)
    return [Campaign(*row) for row in await db.execute(query)]


async def last_ended_around(
    db: AsyncConnection, guild: int, channel: int, parent: int | None
) -> Campaign | None:
    """The newest whose own channel is this or its parent, or whose last move was made there."""
    here = [channel, parent or channel]
    was_here = sa.or_(_campaign.c.channel_id.in_(here), _LAST_CHANNEL.in_(here))
    query = _NEWEST_FIRST.where(_campaign.c.guild_id == guild, _ENDED, was_here)
    row = (await db.execute(query.limit(1))).first()
    return Campaign(*row) if row else None


async def run_by(db: AsyncConnection, guild: int, user: int) -> list[Campaign]:
    """As its GM or a co-GM."""
    helps = sa.exists().where(
        _document.c.campaign_id == _campaign.c.id,
        _document.c.kind == CoGm.kind,
        _document.c.key == str(user),
    )
    query = _NEWEST_FIRST.filter_by(guild_id=guild).where((_campaign.c.gm_id == user) | helps)
    return [Campaign(*row) for row in await db.execute(query.limit(MOST_BY_NAME))]


async def games_played(db: AsyncConnection) -> set[str]:
    return set(await db.scalars(sa.select(_campaign.c.game).distinct()))


async def create(db: AsyncConnection, application_id: int | None = None, **values: Any) -> Campaign:
    insert = sa.insert(_campaign).values(
        last_id=0, last_step=0, application_id=application_id, **values
    )
    new_id = (await db.execute(insert.returning(_campaign.c.id))).scalar_one()
    return Campaign(id=new_id, last_id=0, last_step=0, **values)


async def update(db: AsyncConnection, campaign: Campaign, **values: Any) -> Campaign:
    changed = campaign._replace(**values)
    if changed != campaign:
        row = {name: getattr(changed, name) for name in _CHANGING}
        await _UPDATE.run(db, campaign=campaign.id, **row)
    return changed


async def seats(db: AsyncConnection, campaign: int) -> list[int]:
    query = sa.select(_seat.c.channel_id).where(_seat.c.campaign_id == campaign)
    return list((await db.execute(query.order_by(_seat.c.channel_id))).scalars())


async def seat(db: AsyncConnection, campaign: int, channel: int) -> None:
    await db.execute(sa.insert(_seat).values(campaign_id=campaign, channel_id=channel))


async def unseat(db: AsyncConnection, channels: list[int]) -> None:
    await db.execute(sa.delete(_seat).where(_seat.c.channel_id.in_(channels)))
