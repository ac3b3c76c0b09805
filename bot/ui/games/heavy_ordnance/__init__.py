from bot.ui.game_ui import GameUi
from bot.ui.games.heavy_ordnance import builder, roll_words, sheet  # noqa: F401 (registers words)

HEAVY_ORDNANCE_UI = GameUi(sheet=sheet.sheet_panel, builder=builder.builder_panel, help_topics={})
