"""Each game's wording and screens. Importing a game registers the words for its events."""

from bot.app.scene import Scene
from bot.ui.games.battleforce import BATTLEFORCE_UI
from bot.ui.games.chain_reaction import CHAIN_REACTION_UI
from bot.ui.games.freeform import FREEFORM_UI
from bot.ui.games.heavy_ordnance import HEAVY_ORDNANCE_UI
from bot.ui.games.hero_world import HERO_WORLD_UI
from bot.ui.games.one_bullet import ONE_BULLET_UI
from bot.ui.kit.game_ui import GameUi

GAME_UIS = {
    "heavy-ordnance": HEAVY_ORDNANCE_UI,
    "hero-world": HERO_WORLD_UI,
    "one-bullet": ONE_BULLET_UI,
    "chain-reaction": CHAIN_REACTION_UI,
    "battleforce": BATTLEFORCE_UI,
    "freeform": FREEFORM_UI,
}


def ui_of(scene: Scene) -> GameUi:
    return GAME_UIS[scene.campaign.game]
