"""The forms in which the GM writes a rule. Each is given the rule that it changes, if any."""

from bot.app.scene import Scene
from bot.ui.kit.menus import require_manager
from bot.ui.kit.text import lines, small
from bot.ui.kit.widgets import Field, Form
from rules.freeform.bands import ranges
from rules.freeform.definition import (
    LABEL_LENGTH,
    ActionRule,
    Definition,
    FieldRule,
    Hero,
    RollRule,
    called,
    definition_of,
)
from rules.freeform.sheet import NAME_LENGTH
from rules.freeform.sheets.making import as_typed
from rules.names import fold
from rules.refusal import Refusal
from rules.text import NOTE_LENGTH, PROSE_LENGTH


def _name(value: str, example: str) -> Field:
    return Field("name", "Name", example=example, value=value, length=NAME_LENGTH)


def _box(name: str, label: str, hint: str, value: str, example: str = "") -> Field:
    return Field(name, label, hint, example, value, required=False, length=NOTE_LENGTH)


def _lines(name: str, label: str, hint: str, rows: list[str], example: str) -> Field:
    return Field(name, label, hint, example, lines(rows), False, long=True, length=PROSE_LENGTH)


def _field(old: FieldRule | None) -> Form:
    name, start, formula, also = (
        (old.name, old.start, old.formula, old.also) if old else ("", "", "", ())
    )
    starts = "Such as 3, d8, 10/10 or 0/5 for a track, or the word text"
    several = Field("name", "Name", "Or several that are alike, with commas between", "Cool, Hard")
    boxes = [
        _name(name, "Cool") if old else several,
        _box("start", "Starts at", starts, start, "0"),
        _box("formula", "Or a formula", "From other fields", formula, "10 + max(Cool, Armour)"),
        _box("also", "Other names", "Short ones, with commas between", ", ".join(also)),
    ]
    footnote = small("For a track whose maximum is the formula, start it `full` or `empty`.")
    return Form("A field of the sheet", ("ff-field", fold(name)), boxes, footnote)


def _roll(old: RollRule | None) -> Form:
    name, roll, bands = (old.name, old.roll, old.bands) if old else ("", "", ())
    rows = [f"{words}: {band.label}" for words, band in ranges(bands)]
    hint = "It can use fields. A ? stands for whatever the roller adds"
    example = "6 or less: Trouble\n7 to 9: At a cost\n10 or more: Yes"
    boxes = [
        _name(name, "Defy danger"),
        Field("roll", "Roll", hint, "2d6 + ?", roll, length=NOTE_LENGTH),
        _lines(
            "bands", "Bands of results", "One to a line. The lowest is a failure", rows, example
        ),
        _box(
            "usual",
            "Is it the usual roll?",
            "If yes, /roll cool makes it with Cool as its ?",
            "yes" * bool(old and old.usual),
            "no",
        ),
    ]
    return Form("A named roll", ("ff-roll", fold(name)), boxes)


def _action(old: ActionRule | None) -> Form:
    rule, name = old or ActionRule(name="New"), old.name if old else ""
    reach = {None: "", 0: "close"}.get(rule.reach, str(rule.reach))
    damage = "It can use margin and their Armour. For healing: heal 1d4"
    boxes = [
        _name(name, "Strike"),
        _box("roll", "Roll", "As in /roll. Left empty, it always works", rule.roll, "1d20 + Might"),
        _box(
            "against", "Against", "From the target's sheet. A tie succeeds", rule.against, "Defence"
        ),
        _box("damage", "Damage", damage, rule.damage, "1d8 + Might"),
        _box(
            "reach",
            "Reach, on a map",
            "close, 30 yards or 90 feet. Left empty, anyone in sight",
            reach,
        ),
    ]
    return Form("An action in a fight", ("ff-action", fold(name)), boxes)


def _hero(rules: Definition, old: Hero | None) -> Form:
    name, blurb = (old.name, old.blurb) if old else ("", "")
    rows = [f"{key}: {value}" for key, value in as_typed(rules, old.sheet).items()] if old else []
    boxes = [
        _name(name, "Scout"),
        Field("blurb", "In a line", value=blurb, required=False, length=LABEL_LENGTH),
        _lines(
            "stats", "Sheet", "One field to a line. The rest keep their starts", rows, "Cool: 2"
        ),
    ]
    return Form("A ready hero", ("ff-hero", fold(name)), boxes)


def rule_form(part: str, name: str, scene: Scene) -> Form:
    require_manager(scene)
    rules = definition_of(scene.table)
    forms = {
        "fields": _field(called(name, rules.fields)),
        "rolls": _roll(called(name, rules.rolls)),
        "actions": _action(called(name, rules.actions)),
        "heroes": _hero(rules, called(name, rules.heroes)),
    }
    if (form := forms.get(part)) is None or (name and not form.fields[0].value):
        raise Refusal("That is gone. /freeform rules shows the rules as they are now.")
    return form


def fight_form(scene: Scene) -> Form:
    require_manager(scene)
    fight = definition_of(scene.table).fight
    first = "The highest goes first. Left empty, the party does"
    boxes = [
        _box("initiative", "Initiative", first, fight.initiative, "1d20 + Agility"),
        _box("track", "Damage comes off", "A track. Whoever's runs out is down", fight.track, "HP"),
        _box("move", "Yards a turn, on a map", "A number or a formula", fight.move, "10"),
    ]
    return Form("Initiative and damage", ("ff-fight",), boxes)
