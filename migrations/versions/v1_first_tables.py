"""The first tables."""

import sqlalchemy as sa
from alembic import op

from migrations import WHOLE

revision = "1"
down_revision = None


def _campaign(primary_key: bool = True) -> sa.Column[int]:
    return sa.Column(
        "campaign_id",
        WHOLE,
        sa.ForeignKey("campaign.id", ondelete="CASCADE"),
        primary_key=primary_key,
        nullable=False,
    )


def upgrade() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", WHOLE, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("gm_id", sa.BigInteger, nullable=False),
        sa.Column("last_id", WHOLE, nullable=False),
        sa.Column("last_step", WHOLE, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seat",
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False),
        _campaign(primary_key=False),
    )
    op.create_index("ix_seat_campaign_id", "seat", ["campaign_id"])
    op.create_table(
        "document",
        _campaign(),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("revision", WHOLE, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "entry",
        sa.Column("id", WHOLE, primary_key=True),
        _campaign(primary_key=False),
        sa.Column("interaction_id", sa.BigInteger, unique=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("move", sa.String, nullable=False),
        sa.Column("input", sa.JSON, nullable=False),
        sa.Column("dice", sa.JSON, nullable=False),
        sa.Column("events", sa.JSON, nullable=False),
        sa.Column("private_events", sa.JSON, nullable=False),
        sa.Column("audience", sa.String, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("follows", WHOLE, index=True),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("undelivered", sa.Boolean, nullable=False, index=True),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_entry_campaign", "entry", ["campaign_id", "id"])
    op.create_table(
        "undo_step",
        _campaign(),
        sa.Column("step", WHOLE, primary_key=True),
        sa.Column("entry_id", WHOLE, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("can_take_back", sa.Boolean, nullable=False),
        sa.Column("earlier", sa.JSON, nullable=False),
    )
    op.create_table(
        "card",
        _campaign(),
        sa.Column("channel_id", sa.BigInteger, primary_key=True),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("fight", WHOLE, nullable=False),
        sa.Column("round", WHOLE, nullable=False),
    )
    op.create_table(
        "command_sync",
        sa.Column("application_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.String, nullable=False),
    )
