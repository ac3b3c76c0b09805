from bot.ui.games.battleforce import help_topics, reports, screens, words  # noqa: F401
from bot.ui.games.battleforce.demo import DEMO
from bot.ui.kit.by_turns import TurnUi
from bot.ui.kit.game_ui import BuilderUi, GameUi
from bot.ui.kit.widgets import Button

BATTLEFORCE_UI = GameUi(
    sheet=screens.sheet_panel,
    builder=BuilderUi(lambda scene, work, page: [screens.sheet_so_far(scene, work)]),
    condition=lambda table, person: screens.condition(person),
    fights=TurnUi(
        preview=screens.preview,
        chance=screens.chance,
        details=screens.details,
        questions=screens.QUESTIONS,
    ).fight_ui(),
    gm_tools=screens.gm_tools,
    after_fight=(Button("Rest a month", ("bf-rest",)),),
    help_topics=help_topics.TOPICS,
    demo=DEMO,
)
