"""The wording of Hero World's events. Importing this registers it all."""

from bot.ui.games.hero_world.words import groups, reports, rolls, sheets, world  # noqa: F401
