"""New sheets: from a stat block or a file's values, and the ready heroes."""

import re
from collections.abc import Mapping

from rules.core.character import Template
from rules.core.table import Table
from rules.freeform.definition import Definition, FieldRule, by_name, called, definition_of
from rules.freeform.sheet import Sheet, key_in, put
from rules.freeform.sheets.editing import in_order, write_base, write_track
from rules.freeform.starts import out_of
from rules.freeform.terms import name_at
from rules.freeform.values import Values
from rules.names import did_you_mean, find, fold
from rules.refusal import Refusal
from rules.text import one_line, plain, quoted, whole_number

BLANK = Template[Sheet](
    title="Blank", blurb="Every field at its start", sheet=Sheet(), copy_name="Extra"
)
# A comma in brackets parts nothing.
_PARTS = re.compile(r"(?:\([^()]*\)|[^,;])+")


def begin_with(rules: Definition, rule: FieldRule, sheet: Sheet, typed: str) -> None:
    """On a new sheet a sign changes nothing, and `12` for hit points means 12 of 12."""
    if rule.kind != "track":
        is_number = rule.kind in ("number", "derived")
        if rule.kind == "text":
            put(sheet.values, rule.names, "")
        write_base(rules, rule, sheet, f"={typed}" if is_number else typed)
    elif out_of(typed) or (rule.begins.fills and rule is not rules.damage_track):
        write_track(rules, rule, sheet, plain(typed).lstrip("+"))
    else:
        most = whole_number(typed, rule.name)
        write_track(
            rules, rule, sheet, f"{0 if rule.begins.fills else most}/{most}" if most else "0"
        )


def new_sheet(rules: Definition, typed: Mapping[str, str]) -> Sheet:
    given: dict[str, str] = {}
    for name, value in typed.items():
        if (rule := called(name, rules.sheet_fields)) is None:
            near = did_you_mean(name, by_name(rules.fields))
            raise Refusal(f"There is no field called {quoted(name)}.{near}")
        if given.setdefault(rule.name, value) != value:
            raise Refusal(f"{rule.name} is given twice. Keep one.")
    sheet = Sheet()
    for rule in in_order(rules):
        if rule.name in given:
            begin_with(rules, rule, sheet, given[rule.name])
    return sheet


def as_typed(rules: Definition, sheet: Sheet) -> dict[str, str]:
    """What `new_sheet` would need to make it again."""
    values = Values(rules, sheet)

    def is_given(rule: FieldRule) -> bool:
        is_marked = rule.kind == "track" and key_in(sheet.used, rule.names)
        return bool(is_marked) or (values.written(rule), values.fixed(rule)) != (None, None)

    return {each.name: values.shown(each) for each in filter(is_given, rules.sheet_fields)}


def keep_start(rule: FieldRule, sheet: Sheet) -> None:
    """Writes the start on a sheet that has nothing else, so that a new start can't change it."""
    begins = rule.begins
    if begins.used and not key_in(sheet.used, rule.names):
        put(sheet.used, rule.names, begins.used)
    if rule.formula or not begins.value:
        return
    if rule.kind == "track" and not key_in(sheet.fixed, rule.names):
        put(sheet.fixed, rule.names, int(begins.value))
    elif rule.kind != "track" and not key_in(sheet.values, rule.names):
        put(sheet.values, rule.names, begins.value)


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


def _stat(rules: Definition, part: str, in_text: bool) -> tuple[FieldRule, str] | None:
    """None if it goes on with the text before it."""
    names = list(name_at(part))
    for name in names:
        if (rule := called(name, rules.sheet_fields)) and (value := part[len(name) :].strip()):
            return rule, value.removeprefix(":").removeprefix("=").strip()
    found = re.fullmatch(r"(\D+?) ?(?:[:=] ?(.+)| ([-+−]?\d.*|d\d.*))", part)
    if in_text and not (found and found[2]):
        return None
    if found is None:
        example = rules.sheet_fields[0].name.lower()
        raise Refusal(f"I can't read {quoted(part)}. Write each like: {example} 3")
    return find(found[1], by_name(rules.sheet_fields), "field"), found[2] or found[3]


def typed_stats(rules: Definition, stats: str) -> dict[str, str]:
    """From `cool 2, hp 8/12`, or one to a line."""
    typed: dict[str, str] = {}
    for line in stats.splitlines():
        last = None
        for part in filter(None, map(one_line, _PARTS.findall(line))):
            stat = _stat(rules, part, in_text=last is not None and last.kind == "text")
            if stat and stat[0].name in typed:
                raise Refusal(f"{stat[0].name} is given twice. Keep one.")
            if stat:
                last, typed[stat[0].name] = stat
            elif last:
                typed[last.name] += f", {part}"
    return typed


def read_stat_block(table: Table[Sheet], stats: str, gear: str) -> Sheet:
    """Gear has no rules here, so it goes in the notes."""
    rules = definition_of(table)
    typed = typed_stats(rules, stats)
    if gear and (notes := called("Notes", rules.sheet_fields)):
        typed[notes.name] = ", ".join(filter(None, [typed.get(notes.name), gear]))
    return settled(rules, new_sheet(rules, typed))
