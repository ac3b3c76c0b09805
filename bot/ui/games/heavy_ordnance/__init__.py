from bot.ui.game_ui import FightUi, GameUi
from bot.ui.games.heavy_ordnance import (
    adventure_words,
    builder,
    help_topics,
    hit_words,  # noqa: F401 (registers words)
    questions,
    round_words,  # noqa: F401
    sheet,
    sheet_words,  # noqa: F401
    task_words,
    tracker,
    wound_words,  # noqa: F401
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
    gm_tools=adventure_words.gm_tools,
    owed=task_words.owed,
    help_topics=help_topics.TOPICS,
)
