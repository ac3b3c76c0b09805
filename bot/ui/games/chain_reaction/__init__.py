from bot.ui.games.chain_reaction import gm_screens, help_topics, map_screen, screens
from bot.ui.games.chain_reaction.demo import DEMO
from bot.ui.games.chain_reaction.words.table import MAP
from bot.ui.kit.by_turns import TurnUi
from bot.ui.kit.game_ui import BuilderUi, GameUi

CHAIN_REACTION_UI = GameUi(
    sheet=screens.sheet_panel,
    builder=BuilderUi(lambda scene, work, page: [screens.sheet_lines(scene, work)]),
    condition=lambda table, person: screens.condition(person),
    fights=TurnUi(
        preview=screens.preview,
        situation=map_screen.situation,
        details=screens.details,
        standing_buttons=lambda fight: [MAP],
    ).fight_ui(),
    gm_tools=gm_screens.tools,
    own_map=map_screen.map_panel,
    owed=screens.owed,
    help_topics=help_topics.TOPICS,
    demo=DEMO,
)
