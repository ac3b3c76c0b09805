from bot.ui.games.heavy_ordnance import (
    bid_screen,
    builder,
    draft,
    help_topics,
    questions,
    screens,
    setting,
    sheet,
    tracker,
    words,  # noqa: F401
)
from bot.ui.games.heavy_ordnance.demo import DEMO
from bot.ui.games.heavy_ordnance.home.own import gear_summary
from bot.ui.games.heavy_ordnance.words.wounds import DOCTOR
from bot.ui.kit.game_ui import BuilderUi, FightUi, GameUi

HEAVY_ORDNANCE_UI = GameUi(
    sheet=sheet.sheet_panel,
    builder=BuilderUi(builder.paragraphs, builder.choice_hint),
    condition=lambda table, person: sheet.condition(person),
    fights=FightUi(
        heading=tracker.heading,
        places=tracker.standings,
        progress=tracker.progress,
        details=tracker.details,
        draft=draft.view,
        declared=draft.declared,
        other_boxes=draft.OTHER_BOXES,
        questions=questions.QUESTIONS,
        screens={"bid": lambda scene, prompt: bid_screen.bid_panel(prompt.id, 0, scene)},
        standing_buttons=questions.standing_buttons,
    ),
    gm_tools=screens.gm_tools,
    owed=screens.owed,
    gear_summary=gear_summary,
    own_tools=(screens.GEAR, screens.HERO_POINTS),
    after_fight=(screens.REST, screens.AWARDS),
    send_help=DOCTOR,
    help_topics=help_topics.TOPICS,
    gm_help_topics=setting.FOR_THE_GM,
    demo=DEMO,
)
