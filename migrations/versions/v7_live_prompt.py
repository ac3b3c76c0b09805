"""A fight's message may also hold results, which stay when its prompt moves on."""

import sqlalchemy as sa
from alembic import op

from migrations import WHOLE

revision = "7"
down_revision = "6"


def upgrade() -> None:
    # Made afresh, as an older SQLite can't drop a column.
    old = op.get_bind().execute(sa.text("SELECT campaign_id, channel_id, message_id FROM card"))
    rows = [{**row, "entries": []} for row in old.mappings()]
    op.drop_table("card")
    campaign = sa.ForeignKey("campaign.id", ondelete="CASCADE")
    card = op.create_table(
        "card",
        sa.Column("campaign_id", WHOLE, campaign, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("entries", sa.JSON, nullable=False),
    )
    op.bulk_insert(card, rows)
