from bot.ui.games.freeform import fights, help_topics, reports, sheet, words  # noqa: F401
from bot.ui.games.freeform.demo import DEMO
from bot.ui.games.freeform.rule_words import RULES
from bot.ui.kit.by_turns import TurnUi
from bot.ui.kit.game_ui import BuilderUi, GameUi
from bot.ui.kit.widgets import Button

FREEFORM_UI = GameUi(
    sheet=sheet.sheet_panel,
    builder=BuilderUi(lambda scene, work, page: [sheet.sheet_lines(scene.table, work)]),
    condition=sheet.condition,
    fights=TurnUi(preview=fights.preview, chance=fights.chance, details=fights.details).fight_ui(),
    first_step=(
        "First it needs rules: take a preset, or make your own sheet.",
        Button("Set the rules", RULES.route),
    ),
    gm_tools=lambda scene: [[RULES]],
    own_tools=(RULES,),
    help_topics=help_topics.TOPICS,
    demo=DEMO,
)
