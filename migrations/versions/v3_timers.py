"""Deadlines, and each user's time zone and reminders."""

import sqlalchemy as sa
from alembic import op

from migrations import WHOLE

revision = "3"
down_revision = "2"


def upgrade() -> None:
    campaign = sa.ForeignKey("campaign.id", ondelete="CASCADE")
    op.create_table(
        "timer",
        sa.Column("campaign_id", WHOLE, campaign, primary_key=True),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("subject", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("ends_at", sa.BigInteger, nullable=False),
        sa.Column("nudged", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.BigInteger, index=True),
    )
    op.create_table(
        "person",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("timezone", sa.String, nullable=False),
        sa.Column("quiet_from", sa.Integer, nullable=False),
        sa.Column("quiet_to", sa.Integer, nullable=False),
        sa.Column("direct_messages", sa.Boolean, nullable=False),
    )
