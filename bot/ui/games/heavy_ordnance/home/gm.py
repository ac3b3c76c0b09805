"""Rest, awards, overruling, zones and tasks, without typing a command."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.screens import AWARDS, REST
from bot.ui.games.heavy_ordnance.sheet import condition
from bot.ui.games.heavy_ordnance.words.wounds import DOCTOR
from bot.ui.kit.menus import GM_TOOLS, WOUNDS, led_by_the_first, require_gm, who_box
from bot.ui.kit.text import bold, dotted, fit_lines, lines, small
from bot.ui.kit.widgets import Button, Field, Form, Menu, Option, Panel
from rules.core import roster
from rules.core.combat import aftermath, lineup
from rules.heavy_ordnance.attacks.zones import require_no_map
from rules.heavy_ordnance.character.hero_points import REASONS
from rules.heavy_ordnance.harm.bleeding import is_doomed
from rules.heavy_ordnance.state.fight import Battle
from rules.names import find_word
from rules.text import counted

_SPANS = {"A night": 1, "A week": 7, "A month": 30}
_WHEN_ROLLING = [
    Field("difficulty", "Difficulty", "2 to 10, for the action they have declared", required=False),
    Field("modifier", "Dice", "Added to it, or below zero taken away", required=False),
    Field("yards", "Yards to their target", required=False),
]
_IN_THE_ROUND = [
    Field("place", "Place in the order", "1 is first", required=False),
    Field("defend_only", "Rounds of reeling", "After this one; 0 frees them", required=False),
    Field("blast", "Yards from any blast this round", required=False),
]
# A form holds five boxes.
_RULINGS = {"roll": _WHEN_ROLLING, "round": _IN_THE_ROUND}


def rest_panel(scene: Scene) -> Panel:
    require_gm(scene)
    hurt = [e for e in aftermath.friends(scene.table) if e.sheet.injuries or e.sheet.out_cold]
    doomed = any(is_doomed(each.sheet) and not each.sheet.dead for each in hurt)
    warning = "🚑 **A day's rest would kill whoever is still bleeding.** Treat them first." * doomed
    spans = [Button(label, ("rest-days", days)) for label, days in _SPANS.items()]
    sleepers = [
        Option(each.name, str(each.id), "Overrules their death" * each.sheet.dead)
        for each in hurt
        if each.sheet.out_cold or each.sheet.dead
    ]
    return Panel(
        [
            lines(["### Rest", warning]),
            fit_lines([dotted([bold(e.name), condition(e)]) for e in hurt], 3000)
            or "Nobody in the party is hurt.",
            small("A point of damage heals in a day for a scratch, and in a week for an injury."),
            led_by_the_first([*[DOCTOR] * doomed, *spans, Button("Other…", ("rest-form",))]),
            Menu("Wake someone", ("wake",), sleepers),
            [WOUNDS, AWARDS, GM_TOOLS],
        ]
    )


def rest_form(scene: Scene) -> Form:
    require_gm(scene)
    boxes = [
        Field("days", "Days", example="3", required=False),
        Field("rounds", "Or rounds", "To run the clocks on", required=False),
        who_box("everyone"),
    ]
    return Form("Pass time", ("rest-typed",), boxes)


def awards_panel(scene: Scene) -> Panel:
    require_gm(scene)
    rows = [
        f"{bold(each.name)} has {counted(each.sheet.hero_points, 'Hero Point')}"
        for each in roster.party(scene.table)
    ]
    return Panel(
        [
            lines(["### Awards", fit_lines(rows, 3000)]),
            "Give everyone in the party 1 Hero Point for:",
            [Button(why, ("award-for", place)) for place, why in enumerate(REASONS)],
            [Button("Someone, or more…", ("award-form",)), REST, GM_TOOLS],
        ]
    )


def award_form(scene: Scene) -> Form:
    require_gm(scene)
    boxes = [
        who_box("the party"),
        Field("points", "Hero Points each", value="1"),
        Field("reason", "What for", required=False),
    ]
    return Form("Award Hero Points", ("award-typed",), boxes)


def overrule_panel(scene: Scene) -> Panel:
    require_gm(scene)
    lineup.require_fight(scene.table, scene.channel)
    return Panel(
        [
            "### Overrule\n**A roll:** its difficulty, its dice, or the distance.\n"
            "**The round:** someone's place in the order, reeling, or distance from a blast.\n"
            + small("Everyone sees the ruling."),
            [
                Button("A roll…", ("overrule-form", "roll"), "primary"),
                Button("The round…", ("overrule-form", "round")),
                GM_TOOLS,
            ],
        ]
    )


def overrule_form(which: str, scene: Scene) -> Form:
    require_gm(scene)
    boxes = [who_box(), *_RULINGS[find_word(which, _RULINGS, "kind of ruling")]]
    return Form("Overrule", ("overrule",), boxes, "What is left empty stays as it is.")


def zone_form(scene: Scene) -> Form:
    require_gm(scene)
    if isinstance(battle := lineup.fight_in(scene.table, scene.channel), Battle):
        require_no_map(battle)
    boxes = [
        Field("name", "Zone", "A new one, or one to change. Everyone starts in the first", "Gym"),
        Field("yards", "Yards along the line", required=False),
        Field("cover", "Cover", "The damage that it stops", required=False),
        who_box("nobody moves there"),
    ]
    return Form("A zone", ("zone-set",), boxes)


def task_form(scene: Scene) -> Form:
    require_gm(scene)
    boxes = [
        Field("name", "What is being attempted", example="Climb the fence"),
        Field("what", "The roll", example="agility+climb vs 6"),
        Field("goal", "Successes needed", "Left empty, a one-round contest", required=False),
        who_box("any of the party"),
        Field("against", "Against whom", required=False),
    ]
    return Form("Start a task", ("task-start",), boxes)
