"""The wording of the events that every game shares. Importing this registers it all."""

from bot.ui.words import (  # noqa: F401
    bookkeeping,
    campaign,
    fights,
    macros,
    maps,
    notation,
    people,
    preparing,
    reports,
    scenes,
    story,
    time_off,
    transfer,
    turns,
)
