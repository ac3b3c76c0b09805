"""The games a campaign can play."""

import copyreg
from typing import Any

from rules.battleforce.game import BATTLEFORCE
from rules.chain_reaction.game import CHAIN_REACTION
from rules.core.game import Game
from rules.core.registry import load_all
from rules.freeform.game import FREEFORM
from rules.heavy_ordnance.game import HEAVY_ORDNANCE
from rules.hero_world.game import HERO_WORLD
from rules.one_bullet.game import ONE_BULLET

GAMES: dict[str, Game[Any]] = {
    game.key: game
    for game in (HEAVY_ORDNANCE, HERO_WORLD, ONE_BULLET, CHAIN_REACTION, BATTLEFORCE, FREEFORM)
}
# Also reads the pools rolled outside any campaign.
DEFAULT_GAME: Game[Any] = HEAVY_ORDNANCE


def _game_called(key: str) -> Game[Any]:
    return GAMES[key]


# A game is full of functions, so it goes to a child process by its key.
copyreg.pickle(Game, lambda game: (_game_called, (game.key,)))

for _package in ("core", *(game.package for game in GAMES.values())):
    load_all(f"rules.{_package}")
