from bot.ui.game_ui import FightUi, GameUi
from bot.ui.games.heavy_ordnance import (
    builder,
    help_topics,
    hit_words,  # noqa: F401 (registers words)
    questions,
    round_words,  # noqa: F401
    sheet,
    sheet_words,  # noqa: F401
    tracker,
)

HEAVY_ORDNANCE_UI = GameUi(
    sheet=sheet.sheet_panel,
    builder=builder.builder_panel,
    condition=sheet.condition,
    fights=FightUi(
        heading=tracker.heading,
        combatants=tracker.combatants,
        question=questions.question,
        standing_buttons=questions.standing_buttons,
        draft=questions.draft,
    ),
    help_topics=help_topics.TOPICS,
)
