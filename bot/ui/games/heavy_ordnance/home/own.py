"""A player's gear and Hero Points, without typing a command."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.questions import standing_buttons
from bot.ui.games.heavy_ordnance.words.gear import carried_words, item_summary
from bot.ui.games.heavy_ordnance.words.sheets import spend_button
from bot.ui.kit.menus import MY_TURN, led_by_the_first
from bot.ui.kit.text import bold, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Button, Field, Form, Panel
from rules.core import roster
from rules.core.combat import lineup
from rules.heavy_ordnance.state.fight import Battle
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.names import find_word
from rules.text import counted

_ITEM = Field("item", "What", "The start of its name is enough", "M16")
_COUNT = Field("count", "How many", "For grenades, rockets and 40mm rounds", required=False)
_TO = Field("to", "Who gets it")
# Each one's label, and its boxes.
_DEALINGS = {
    "give": ("Pick up", [_ITEM, _COUNT]),
    "buy": ("Buy", [_ITEM, _COUNT]),
    "pass": ("Hand over", [_ITEM, _TO, _COUNT]),
    "drop": ("Drop", [_ITEM, _COUNT]),
    "ammo": (
        "Add clips",
        [
            Field("count", "Spare clips", example="2"),
            Field("item", "For which gun", "Left empty, your newest", required=False),
        ],
    ),
    "pay": ("Pay", [Field("count", "Dollars"), _TO]),
    "cover": ("Take cover", [Field("count", "Damage that it stops", "0 leaves cover", "3")]),
}


def gear_panel(scene: Scene) -> Panel:
    person = roster.find_own(scene.table, scene.user, "")
    rows = [f"{carried_words(e)}\n{small(item_summary(e.item))}" for e in person.sheet.gear]
    verbs = [v for v in _DEALINGS if v != "cover" or lineup.fight_of(scene.table, person)]
    row = [Button(f"{_DEALINGS[verb][0]}…", ("gear-form", verb)) for verb in verbs]
    return Panel(
        [
            lines([f"### {escape(person.name)}'s gear", f"💵 ${person.sheet.money:,}"]),
            fit_lines(rows, 3500) or "Nothing in the backpack.",
            row[:4],
            [*row[4:], MY_TURN],
        ]
    )


def gear_form(verb: str, scene: Scene) -> Form:
    label, boxes = _DEALINGS[verb := find_word(verb, _DEALINGS, "thing to do with gear")]
    return Form(label, ("gear-typed", verb), boxes)


def hero_panel(scene: Scene) -> Panel:
    person = roster.find_own(scene.table, scene.user, "")
    sheet, battle = person.sheet, lineup.fight_in(scene.table, scene.channel)
    row = [spend_button(person.id)] * bool(sheet.spare_pips)
    if sheet.hero_points:
        row += standing_buttons(battle) if isinstance(battle, Battle) else []
        row.append(Button("Spend one on pips", ("improve",)))
    return Panel(
        [
            lines(
                [
                    f"⭐ {bold(person.name)} has **{counted(sheet.hero_points, 'Hero Point')}**.",
                    "In a fight, one claims all the dice that were bid that round.",
                    "At any time, one buys 1d6 pips for your skills and attributes.",
                    small("The GM awards them for good play."),
                ]
            ),
            led_by_the_first([*row, MY_TURN]),
        ]
    )


def gear_summary(scene: Scene, name: str) -> str:
    item = rulebook(scene.table, scene.user).items.get(name)
    return item_summary(item) if item else ""
