"""The wording of Chain Reaction's events. Importing this registers it all."""

from bot.ui.games.chain_reaction.words import fights, reports, table  # noqa: F401
