"""Each game's wording and screens. Importing a game registers the words for its events."""

from bot.app.scene import Scene
from bot.ui.game_ui import GameUi
from bot.ui.games.battleforce import BATTLEFORCE_UI
from bot.ui.games.heavy_ordnance import HEAVY_ORDNANCE_UI

GAME_UIS = {"heavy-ordnance": HEAVY_ORDNANCE_UI, "battleforce": BATTLEFORCE_UI}


def ui_of(scene: Scene) -> GameUi:
    return GAME_UIS[scene.campaign.game]
