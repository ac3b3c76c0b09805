"""A sheet, drawn from the campaign's fields."""

from bot.app.scene import Scene
from bot.ui.games.freeform.rule_words import RULES
from bot.ui.kit.text import clip, dotted, effect_words, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Menu, Option, Panel
from rules.core import roster
from rules.core.character import Character
from rules.core.table import Table
from rules.core.visibility import has_public_sheet
from rules.freeform.definition import FieldRule, definition_of
from rules.freeform.fighting import health
from rules.freeform.rolls import rollable
from rules.freeform.sheet import Sheet
from rules.freeform.values import Values

# So many to a line, for a phone.
_ABREAST = 3


def condition(table: Table[Sheet], person: Character[Sheet]) -> str:
    if (track := health.track_of(table, person.sheet)) is None:
        return health.standing(table, person.sheet) if person.sheet.damage else "unhurt"
    if track.is_used_up:
        return "down"
    if has_public_sheet(person):
        return escape(health.standing(table, person.sheet))
    if not track.used:
        return "unhurt"
    return "badly hurt" if track.is_half_used else "hurt"


def _value(values: Values, rule: FieldRule) -> str:
    shown = escape(values.shown(rule).replace("-", "−"))
    return f"{escape(rule.name)} **{shown}**" + " (set by the GM)" * (
        bool(rule.formula) and values.fixed(rule) is not None
    )


def sheet_lines(table: Table[Sheet], sheet: Sheet) -> str:
    values, rows = Values(rules := definition_of(table), sheet), []
    for kinds in (("number",), ("dice", "derived"), ("track",)):
        alike = [_value(values, each) for each in rules.fields if each.kind in kinds]
        rows += [dotted(alike[n : n + _ABREAST]) for n in range(0, len(alike), _ABREAST)]
    texts = ((e.name, values.shown(e)) for e in rules.sheet_fields if e.kind == "text")
    rows += [f"{escape(name)}: {escape(text)}" for name, text in texts if text]
    aside = ", ".join(values.set_aside())
    return lines(
        [
            fit_lines(rows, 2400) or "This game's sheet has no fields yet.",
            aside and small(clip(f"Kept from earlier rules: {escape(aside)}", 400)),
        ]
    )


def sheet_panel(scene: Scene, person: Character[Sheet]) -> Panel:
    table = scene.table
    is_shown_above = health.track_of(table, person.sheet) and not health.is_down(table, person)
    state = "" if is_shown_above else condition(table, person).capitalize()
    is_own = roster.active(table, scene.user) is person
    return Panel(
        [
            f"### {escape(person.name)}",
            sheet_lines(table, person.sheet),
            dotted([state, *map(effect_words, person.effects)]),
            Menu("Roll…", ("ff-roll-it",), [Option(e, e) for e in rollable(table)] * is_own),
            [RULES],
        ]
    )
