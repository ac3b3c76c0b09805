"""The wording of Heavy Ordnance's events. Importing this registers it all."""

from bot.ui.games.heavy_ordnance.words import (  # noqa: F401
    fates,
    gear,
    hits,
    moving,
    old_scenes,
    reports,
    rolls,
    rounds,
    rulings,
    sheets,
    tasks,
    warnings,
    wounds,
)
