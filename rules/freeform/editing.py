"""Writing on a sheet: an edit in play, a stat block, and the builder."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from rules.core.character import Character, Template
from rules.core.characters import fields
from rules.core.choices import Blank
from rules.core.hooks.sheet_rules import BuilderRules, Edited, Fields, Page, SheetField
from rules.core.play import Play
from rules.core.table import Table
from rules.freeform.definition import Definition, FieldRule, by_name, called, definition_of
from rules.freeform.sheet import LARGEST, Sheet, key_in, put
from rules.freeform.starts import out_of
from rules.freeform.values import Values, are_dice
from rules.names import did_you_mean, fold
from rules.refusal import Refusal
from rules.text import adjusted, plain, quoted, short_text, whole_number, within

BLANK = Template[Sheet](
    title="Blank", blurb="Every field at its start", sheet=Sheet(), copy_name="Extra"
)
_BOXES = 5
_HINTS = {
    "number": "A whole number",
    "dice": "Dice, such as d8 or 2d6+1",
    "track": "Now and at most, such as 8/10",
}


def _number(rule: FieldRule, now: int, typed: str) -> int:
    """As on any sheet, a minus sign sets a number that can be negative. So `-=5` takes 5 away."""
    change = re.sub(r"^([-+])= ?", r"\1", typed := plain(typed))
    start = now if change != typed or typed.startswith("+") else 0
    return within(adjusted(start, change, rule.name), -LARGEST, LARGEST, rule.name)


def _set_base(rules: Definition, rule: FieldRule, sheet: Sheet, number: int) -> None:
    """A number that the formula gives anyway is left to the formula."""
    if not rule.formula:
        put(sheet.values, rule.names, str(number))
        return
    put(sheet.fixed, rule.names, None)
    values = Values(rules, sheet)
    if values.shown(rule).rpartition("/")[2] != str(number):
        put(sheet.fixed, rule.names, number)


def _write_base(rules: Definition, rule: FieldRule, sheet: Sheet, typed: str) -> None:
    """For a track, its maximum."""
    values, is_none = Values(rules, sheet), fold(typed) in ("none", "")
    if rule.kind == "text":
        put(sheet.values, rule.names, "" if fold(typed) == "none" else short_text(typed, rule.name))
    elif rule.formula and is_none:
        put(sheet.fixed, rule.names, None)
    elif rule.kind == "dice":
        if not are_dice(dice := short_text(plain(typed), rule.name)):
            raise Refusal(f"{rule.name} holds dice, such as d8 or 2d6+1, and not {quoted(typed)}.")
        put(sheet.values, rule.names, dice)
    elif rule.kind == "track":
        most = adjusted(values.track(rule).most, typed, title := f"The most {rule.name}")
        _set_base(rules, rule, sheet, within(most, 1, LARGEST, title))
    else:
        now = values.shown(rule)
        _set_base(
            rules, rule, sheet, _number(rule, int(now) if now.lstrip("-").isdecimal() else 0, typed)
        )


def _write_track(rules: Definition, rule: FieldRule, sheet: Sheet, typed: str) -> None:
    track = Values(rules, sheet).track(rule)
    if both := out_of(typed):
        if both[1] != track.most and rule.formula:
            raise Refusal(f"By its formula, {rule.name} goes up to {track.most}, not {both[1]}.")
        _write_base(rules, rule, sheet, str(both[1])) if not rule.formula else None
        typed, track = str(both[0]), track._replace(most=both[1])
    typed = re.sub(r"^([-+])= ?", r"\1", plain(typed))
    now = adjusted(track.now, typed, rule.name)
    # A change stops at the end of the track.
    now = min(max(now, 0), track.most) if typed[0] in "+-" else now
    within(now, 0, track.most, rule.name)
    put(sheet.used, rule.names, now if track.fills else track.most - now)


def _fields_for(rules: Definition, rule: FieldRule) -> Iterator[SheetField[Sheet]]:
    def base(sheet: Sheet) -> str:
        shown = Values(rules, sheet).shown(rule)
        return shown.rpartition("/")[2] if rule.kind == "track" else shown

    def written(sheet: Sheet) -> str:
        return "" if rule.formula and Values(rules, sheet).fixed(rule) is None else base(sheet)

    write, is_gms = partial(_write_base, rules, rule), bool(rule.formula)
    if rule.kind != "track":
        yield SheetField(rule.name, written, write, rule.also, gm_only=is_gms, shown=base)
        return
    others = [f"{word} {name}" for name in rule.names for word in ("Max", "Most")]
    yield SheetField(f"Most {rule.name}", written, write, others, gm_only=is_gms, shown=base)
    yield SheetField(
        rule.name,
        lambda sheet: str(Values(rules, sheet).track(rule).now),
        partial(_write_track, rules, rule),
        rule.also,
        shown=lambda sheet: Values(rules, sheet).shown(rule),
    )


def _in_order(rules: Definition) -> list[FieldRule]:
    """A sheet is written in this order, and these two kinds may rest on the others."""
    return sorted(rules.sheet_fields, key=lambda each: (each.kind == "track", bool(each.formula)))


def sheet_fields(table: Table[Sheet]) -> Fields[Sheet]:
    rules = definition_of(table)
    return fields.by_key(*(each for rule in _in_order(rules) for each in _fields_for(rules, rule)))


def edit(
    play: Play[Sheet], character: Character[Sheet], field: SheetField[Sheet], typed: str
) -> Edited:
    """A posted sheet often lists what a formula gives, which is no change if it is right."""
    if play.by_gm or not (field.gm_only and field.shown):
        return fields.change(play, character, field, typed)
    if plain(typed).lstrip("+") != (now := field.shown(character.sheet)):
        raise Refusal(f"By its formula, {field.title} is {now}. Only the GM can make it otherwise.")
    return now, now


def _begin_with(rules: Definition, rule: FieldRule, sheet: Sheet, typed: str) -> None:
    """On a new sheet a sign changes nothing, and `12` for hit points means 12 of 12."""
    if rule.kind == "track" and ((both := out_of(typed)) or not rule.begins.fills):
        now, most = both or (whole_number(typed, rule.name),) * 2
        _write_base(rules, rule, sheet, str(within(most, 1, LARGEST, f"The most {rule.name}")))
        typed = str(now)
    if rule.kind == "track":
        _write_track(rules, rule, sheet, typed.lstrip("+"))
    else:
        _write_base(rules, rule, sheet, typed if rule.kind == "text" else plain(typed).lstrip("+"))


def new_sheet(rules: Definition, typed: Mapping[str, str]) -> Sheet:
    given: dict[str, str] = {}
    for name, value in typed.items():
        if (rule := called(name, rules.sheet_fields)) is None:
            near = did_you_mean(name, by_name(rules.fields))
            raise Refusal(f"There is no field called {quoted(name)}.{near}")
        if given.setdefault(rule.name, value) != value:
            raise Refusal(f"{rule.name} is given twice. Keep one.")
    sheet = Sheet()
    for rule in _in_order(rules):
        if rule.name in given:
            _begin_with(rules, rule, sheet, given[rule.name])
    return sheet


def as_typed(rules: Definition, sheet: Sheet) -> dict[str, str]:
    """What `new_sheet` would need to make it again."""
    values, held = Values(rules, sheet), {**sheet.fixed, **sheet.used}
    said = (
        e
        for e in rules.sheet_fields
        if values.written(e) is not None
        or (key_in(held, e.names) and (e.formula or e.kind == "track"))
    )
    return {each.name: values.shown(each) for each in said}


def keep_start(rule: FieldRule, sheet: Sheet) -> None:
    """Writes the start on a sheet that has nothing else, so that a new start can't change it."""
    begins = rule.begins
    if begins.value and not (rule.formula or key_in(sheet.values, rule.names)):
        put(sheet.values, rule.names, begins.value)
    if begins.used and not key_in(sheet.used, rule.names):
        put(sheet.used, rule.names, begins.used)


def follow_name(old: FieldRule, new: FieldRule, sheet: Sheet) -> None:
    """Moves its values to its present name, so that an old one can be dropped."""
    every: tuple[dict[str, Any], ...] = (sheet.values, sheet.used, sheet.fixed)
    for held in every:
        if (key := key_in(held, old.names)) and not key_in(held, [new.name]):
            held[new.name] = held.pop(key)


def settled(rules: Definition, sheet: Sheet) -> Sheet:
    sheet = sheet.model_copy(deep=True)
    for rule in rules.fields:
        keep_start(rule, sheet)
    return sheet


def ready_heroes(table: Table[Sheet]) -> dict[str, Template[Sheet]]:
    rules = definition_of(table)
    own = {
        fold(each.name): Template[Sheet](title=each.name, blurb=each.blurb, sheet=each.sheet)
        for each in rules.heroes
    }
    return {
        key: each.model_copy(update={"sheet": settled(rules, each.sheet)})
        for key, each in (own | {"blank": BLANK}).items()
    }


def typed_stats(rules: Definition, stats: str) -> dict[str, str]:
    """From `cool 2, hp 8`."""
    typed: dict[str, str] = {}

    def note(name: str, sheet: Sheet, value: str) -> None:
        typed[name] = value

    noting = (SheetField(e.name, str, partial(note, e.name), e.also) for e in rules.sheet_fields)
    fields.read_stats(fields.by_key(*noting), Sheet(), stats)
    return typed


def read_stat_block(table: Table[Sheet], stats: str, gear: str) -> Sheet:
    """Gear has no rules here, so it goes in the notes."""
    rules = definition_of(table)
    typed = typed_stats(rules, stats)
    if gear:
        typed["Notes"] = ", ".join(filter(None, [typed.get("Notes"), gear]))
    return settled(rules, new_sheet(rules, typed))


def _to_fill_in(rules: Definition) -> list[FieldRule]:
    return [each for each in rules.fields or rules.sheet_fields if not each.formula]


def _pages(table: Table[Sheet], sheet: Sheet) -> list[Page]:
    values = Values(rules := definition_of(table), sheet)
    blanks = [
        Blank(f"f{fold(e.name)}", e.name, value=values.shown(e), hint=_HINTS.get(e.kind, ""))
        for e in _to_fill_in(rules)
    ]
    runs = [blanks[start : start + _BOXES] for start in range(0, len(blanks) or 1, _BOXES)]
    hint = "Whatever you leave keeps its start. Edit… on your sheet changes it later."
    return [
        Page("Your sheet", run, hint=hint, form_label=", ".join(e.title for e in run)[:70] + "…")
        for run in runs
    ]


def _fill(play: Play[Sheet], sheet: Sheet, answers: Mapping[str, str]) -> None:
    rules = definition_of(play.table)
    for key, typed in answers.items():
        rule = called(key[1:], rules.sheet_fields)
        if rule and (typed.strip() or rule.kind == "text"):
            _begin_with(rules, rule, sheet, typed)


BUILDER = BuilderRules[Sheet, Sheet](
    work=Sheet,
    begin=lambda play: Sheet(),
    pages=_pages,
    fill=_fill,
    finish=lambda play, sheet: settled(definition_of(play.table), sheet),
)
