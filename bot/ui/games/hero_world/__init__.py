from bot.ui.games.hero_world import help_topics, screens, sheet, words  # noqa: F401
from bot.ui.games.hero_world.demo import DEMO
from bot.ui.kit.by_turns import TurnUi
from bot.ui.kit.game_ui import BuilderUi, GameUi
from bot.ui.kit.widgets import Button

HERO_WORLD_UI = GameUi(
    sheet=sheet.sheet_panel,
    builder=BuilderUi(lambda scene, work, page: [sheet.origin_summary(scene, work)]),
    condition=lambda table, person: sheet.condition(person),
    fights=TurnUi(
        preview=screens.preview, chance=screens.chance, situation=screens.situation
    ).fight_ui(),
    gm_tools=screens.gm_tools,
    after_fight=(Button("Rest the party", ("hw-rest",)),),
    owed=screens.owed,
    help_topics=help_topics.TOPICS,
    demo=DEMO,
)
