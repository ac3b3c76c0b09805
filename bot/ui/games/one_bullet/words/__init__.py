"""The wording of One Bullet's events. Importing this registers it all."""

from bot.ui.games.one_bullet.words import fights, reports, rolls  # noqa: F401
