"""Campaigns can hold scenes, and have the bot as their GM.

No table changes. The new number makes a backup first, and keeps out older versions, which could not
read what this one writes.
"""

revision = "8"
down_revision = "7"


def upgrade() -> None:
    pass
