"""Campaigns can play a game of their own making.

No table changes. The new number makes a backup first, and keeps out older versions, which could not
read what this one writes.
"""

revision = "9"
down_revision = "8"


def upgrade() -> None:
    pass
