"""Queries on the earlier values that undo puts back."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.quick import Quick, given
from bot.store.tables import EntryRow, UndoStepRow, core
from rules.core.model import Damaged

KEPT = 200

_step, _entry = core(UndoStepRow), core(EntryRow)
_INSERT = Quick(sa.insert(_step).values(given(_step)))
_PRUNE = Quick(
    sa.delete(_step).where(
        _step.c.campaign_id == sa.bindparam("campaign"), _step.c.step <= sa.bindparam("oldest")
    )
)


class Earlier(NamedTuple):
    """A document as it was before a move; no body means that the move created it."""

    kind: str
    key: str
    revision: int
    body: str | None
    deleted: bool


class UndoStep(NamedTuple):
    campaign_id: int
    step: int
    entry_id: int
    channel_id: int
    user_id: int
    can_take_back: bool
    earlier: list[Earlier]


def _step_from(row: sa.Row[*tuple[Any, ...]]) -> UndoStep:
    try:
        return UndoStep(*row)._replace(earlier=[Earlier(*earlier) for earlier in row.earlier])
    except TypeError as error:
        raise Damaged from error


async def push(db: AsyncConnection, step: UndoStep) -> None:
    await _INSERT.run(db, **step._asdict())
    if step.step > KEPT:
        await _PRUNE.run(db, campaign=step.campaign_id, oldest=step.step - KEPT)


async def latest(
    db: AsyncConnection, campaign: int, user: int, personal: Collection[str], **matching: int
) -> UndoStep | None:
    """It passes over those of the `personal` moves that someone else made in private."""
    anothers = sa.exists().where(
        _entry.c.id == _step.c.entry_id,
        _entry.c.user_id != user,
        ~_entry.c.public,
        _entry.c.move.in_(personal),
    )
    query = sa.select(*_step.c[UndoStep._fields]).where(~anothers)
    query = query.filter_by(campaign_id=campaign, **matching).order_by(_step.c.step.desc())
    row = (await db.execute(query.limit(1))).first()
    return _step_from(row) if row else None


async def texts_after(db: AsyncConnection, campaign: int, step: int) -> dict[int, str]:
    """The next few steps' earlier documents, as JSON text. One step can hold a whole campaign."""
    query = sa.select(_step.c.step, sa.cast(_step.c.earlier, sa.Text))
    query = query.filter_by(campaign_id=campaign).where(_step.c.step > step)
    return dict((await db.execute(query.order_by(_step.c.step).limit(5))).all())


async def drop(db: AsyncConnection, step: UndoStep) -> None:
    await db.execute(sa.delete(_step).filter_by(campaign_id=step.campaign_id, step=step.step))


async def drop_those_of(db: AsyncConnection, campaign: int, kind: str, key: str) -> None:
    """Those that would put this back."""
    holds = sa.cast(_step.c.earlier, sa.Text).contains(
        json.dumps([kind, key])[:-1], autoescape=True
    )
    await db.execute(sa.delete(_step).filter_by(campaign_id=campaign).where(holds))


async def clear(db: AsyncConnection, campaign: int) -> None:
    await db.execute(sa.delete(_step).filter_by(campaign_id=campaign))
