"""The games a campaign can play."""

from typing import Any

from rules.battleforce.game import BATTLEFORCE
from rules.core.game import Game
from rules.heavy_ordnance.game import HEAVY_ORDNANCE

GAMES: dict[str, Game[Any]] = {game.key: game for game in (HEAVY_ORDNANCE, BATTLEFORCE)}
# Also reads the pools rolled outside any campaign.
DEFAULT_GAME: Game[Any] = HEAVY_ORDNANCE
