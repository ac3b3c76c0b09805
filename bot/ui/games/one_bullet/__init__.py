from bot.ui.games.one_bullet import field, help_topics, screens, sheet, words  # noqa: F401
from bot.ui.games.one_bullet.demo import DEMO
from bot.ui.kit.by_turns import TurnUi
from bot.ui.kit.game_ui import BuilderUi, GameUi
from bot.ui.kit.widgets import Button

ONE_BULLET_UI = GameUi(
    sheet=sheet.sheet_panel,
    builder=BuilderUi(sheet.recruit_summary),
    condition=lambda table, person: sheet.condition(person),
    fights=TurnUi(
        preview=screens.preview,
        chance=screens.chance,
        situation=field.situation,
        details=field.details,
        questions=screens.QUESTIONS,
        standing_buttons=screens.standing_buttons,
    ).fight_ui(),
    gm_tools=screens.gm_tools,
    after_fight=(Button("Hospital", ("ob-refresh", 1)), Button("New session", ("ob-refresh", 0))),
    help_topics=help_topics.TOPICS,
    demo=DEMO,
)
