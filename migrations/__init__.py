"""Alembic migrations, applied at start by bot.store.schema."""
