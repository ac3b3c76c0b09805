"""Alembic migrations, applied at start by bot.store.schema."""

import sqlalchemy as sa

# 64 bits in both databases. SQLite only counts rows in a column that is called INTEGER.
WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
