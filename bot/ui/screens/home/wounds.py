"""How the party is, and what can be done about it."""

from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import led_by_the_first, way_home
from bot.ui.kit.text import bold, dotted, fit_lines, lines, small
from bot.ui.kit.widgets import Button, Panel
from bot.ui.words.aftermath import danger_lines, first_aid_buttons, medic_line
from rules.core.combat import aftermath, lineup

_BY_HAND = [Button("Damage or heal…", ("damage-form",)), Button("Effect…", ("effect-form", 0))]


def panel(scene: Scene) -> Panel:
    table, ui = scene.table, ui_of(scene)
    hurt = aftermath.casualties(table, aftermath.friends(table))
    rows = [dotted([bold(e.name), ui.condition(table, table.character(e.character))]) for e in hurt]
    advice, help_ = medic_line(ui, hurt), first_aid_buttons(hurt)
    wanted = any(each.wants_first_aid for each in hurt)
    after_fight = list(ui.after_fight)
    if lineup.fight_in(table, scene.channel):
        advice = "In a fight, first aid is an action. Choose it from **My turn**." * wanted
        help_, after_fight = [], []
    elif scene.is_gm and wanted and ui.send_help:
        help_.append(ui.send_help)
    return Panel(
        [
            lines(["### Wounds", *danger_lines(hurt)]),
            fit_lines(rows, 2400) or "Nobody in the party is hurt.",
            advice and small(advice),
            led_by_the_first(help_),
            [*after_fight, *_BY_HAND] * scene.is_gm,
            way_home(scene),
        ]
    )
