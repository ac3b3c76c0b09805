"""Tables for posts, their messages, places and pictures, for what each has seen, and for members.

Old posts are indexed. Everyone counts as having seen a channel up to their last move in it.
"""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic_core import from_json

from bot.store.queries.story import posts, seen
from migrations import WHOLE

revision = "6"
down_revision = "5"

_ROWS_AT_ONCE = 500
_PEOPLE = sa.text(
    "SELECT campaign_id, CAST(body AS TEXT) FROM document WHERE kind IN ('character', 'loan')"
)


def _column(name: str, kind: Any = sa.BigInteger, *more: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False, autoincrement=False, **options)


def _key_of(table: str, **options: Any) -> sa.Column[Any]:
    return _column(
        f"{table}_id", WHOLE, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options
    )


def _index_posts() -> None:
    post = op.create_table(
        "post",
        _key_of("entry", primary_key=True),
        _column("campaign_id", WHOLE),
        _column("channel_id"),
        _column("writer_id"),
        *(
            _column(name, sa.String)
            for name in ("readers", "picture", "portrait", "speaker", "words")
        ),
    )
    op.create_index("ix_post_campaign", "post", ["campaign_id", "entry_id"])
    db, entry, after = op.get_bind(), posts.IN_THE_LOG.selected_columns.id, 0
    in_order = posts.IN_THE_LOG.order_by(entry).limit(_ROWS_AT_ONCE)
    while found := db.execute(in_order.where(entry > after)).all():
        after = found[-1][0]
        if rows := posts.rows_from_log(found):
            db.execute(sa.insert(post), rows)


def _index_members() -> None:
    member = op.create_table(
        "member",
        _column("user_id", primary_key=True),
        _key_of("campaign", primary_key=True, index=True),
    )
    db, found = op.get_bind(), set()
    for campaign, body in db.execute(_PEOPLE):
        with suppress(AttributeError, ValueError):
            fields = from_json(body)
            user = fields.get("owner") or fields.get("user")
            if type(user) is int and 0 < user < 2**63:
                found.add((user, campaign))
    if found:
        db.execute(sa.insert(member), [{"user_id": u, "campaign_id": c} for u, c in found])


def upgrade() -> None:
    _index_posts()
    _index_members()
    op.create_index("ix_campaign_gm_id", "campaign", ["gm_id"])
    op.create_table(
        "note_words",
        _key_of("campaign", primary_key=True),
        _column("key", sa.String, primary_key=True),
        _column("words", sa.String),
    )
    op.create_table(
        "message",
        _column("message_id", primary_key=True),
        _column("campaign_id", WHOLE),
        _key_of("entry", index=True),
        _column("sender"),
    )
    op.create_table(
        "place",
        _key_of("campaign", primary_key=True),
        _column("channel_id", primary_key=True),
        sa.Column("parent_id", sa.BigInteger),
        _column("name", sa.String),
        _column("private", sa.Boolean),
        _column("last_post", WHOLE),
    )
    op.create_table(
        "picture",
        _key_of("campaign", primary_key=True),
        _column("key", sa.String, primary_key=True),
        _column("user_id", index=True),
        _column("at"),
        _column("size", WHOLE),
        _column("data", sa.LargeBinary),
    )
    op.create_table(
        "seen",
        _column("user_id", primary_key=True),
        _key_of("campaign", primary_key=True, index=True),
        _column("channel_id", primary_key=True),
        _column("entry_id", WHOLE),
    )
    op.execute(seen.from_last_moves())
