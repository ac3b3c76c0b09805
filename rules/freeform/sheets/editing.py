"""Changing a sheet in play, by the fields that the campaign's rules give it."""

import re
from collections.abc import Iterator
from functools import partial

from rules.core.character import Character
from rules.core.characters import fields
from rules.core.hooks.sheet_rules import Edited, Fields, SheetField
from rules.core.play import Play
from rules.core.table import Table
from rules.freeform.definition import Definition, FieldRule, called, definition_of
from rules.freeform.sheet import LARGEST, Sheet, put
from rules.freeform.starts import number_in, out_of
from rules.freeform.values import Values, are_dice
from rules.names import fold
from rules.refusal import Refusal
from rules.text import adjusted, plain, quoted, short_text, whole_number, within

# A number this high is more likely spent, as gold is, than made negative, as a modifier is.
_A_STOCK = 5
_CHANGE = re.compile(r"^([-+])= ?")


def _number(rule: FieldRule, now: int, typed: str) -> int:
    """As on any sheet, a minus sign sets a number that can be negative. So `-=5` takes 5 away."""
    typed = plain(typed)
    if typed.startswith("+") or _CHANGE.match(typed):
        number = adjusted(now, _CHANGE.sub(r"\1", typed), rule.name)
    else:
        number = whole_number(typed.lstrip("= "), rule.name)
    if number < 0 and now >= _A_STOCK and re.match(r"-\d", typed):
        raise Refusal(f"Type -={-number} to take that from {rule.name}, or ={number} to set it.")
    return within(number, -LARGEST, LARGEST, rule.name)


def _base_shown(rules: Definition, rule: FieldRule, sheet: Sheet) -> str:
    return Values(rules, sheet).base_shown(rule)


def _fix(rules: Definition, rule: FieldRule, sheet: Sheet, number: int) -> None:
    """A number that a formula gives anyway is left to the formula."""
    put(sheet.fixed, rule.names, None)
    if not rule.formula or _base_shown(rules, rule, sheet) != str(number):
        put(sheet.fixed, rule.names, number)


def write_base(rules: Definition, rule: FieldRule, sheet: Sheet, typed: str) -> None:
    """For a track, its maximum."""
    now = _base_shown(rules, rule, sheet)
    if rule.kind == "text":
        added = now and re.fullmatch(r"\+ ?(\D.*)", typed.strip())
        text = f"{now}, {added[1]}" if added else typed * (fold(typed) != "none")
        put(sheet.values, rule.names, short_text(text, rule.name))
    elif rule.formula and fold(typed) in ("none", ""):
        put(sheet.fixed, rule.names, None)
    elif rule.kind == "dice":
        if not are_dice(dice := short_text(plain(typed), rule.name)):
            raise Refusal(f"{rule.name} holds dice, such as d8 or 2d6+1, and not {quoted(typed)}.")
        put(sheet.values, rule.names, dice)
    elif rule.kind == "track":
        most = adjusted(number_in(now) or 0, typed, title := f"The most {rule.name}")
        _fix(rules, rule, sheet, within(most, 1, LARGEST, title))
    elif rule.formula:
        _fix(rules, rule, sheet, _number(rule, number_in(now) or 0, typed))
    else:
        put(sheet.values, rule.names, str(_number(rule, number_in(now) or 0, typed)))


def write_track(rules: Definition, rule: FieldRule, sheet: Sheet, typed: str) -> None:
    if both := out_of(typed):
        write_base(rules, rule, sheet, str(both[1]))
        typed = str(both[0])
    track, typed = Values(rules, sheet).strict_track(rule), _CHANGE.sub(r"\1", plain(typed))
    now = adjusted(track.now, typed, rule.name)
    # A change stops at the end of the track.
    now = min(max(now, 0), track.most) if typed[0] in "+-" else now
    if now > track.most:
        raise Refusal(f"{rule.name} goes up to {track.most}. To raise that, give {now}/{now}.")
    put(sheet.used, rule.names, now if track.fills else track.most - now)


def _fields_for(rules: Definition, rule: FieldRule) -> Iterator[SheetField[Sheet]]:
    base = partial(_base_shown, rules, rule)

    def written(sheet: Sheet) -> str:
        return "" if rule.formula and Values(rules, sheet).fixed(rule) is None else base(sheet)

    key, others = rule.name, list(rule.also)
    if rule.kind == "track":
        every = (f"{word} {name}" for name in rule.names for word in ("Max", "Most"))
        key, others = f"Most {rule.name}", [e for e in every if not called(e, rules.fields)]
    write, is_text = partial(write_base, rules, rule), rule.kind == "text"
    yield SheetField(key, written, write, others, bool(rule.formula), shown=base, is_text=is_text)
    if rule.kind == "track":
        yield SheetField(
            rule.name,
            lambda sheet: Values(rules, sheet).shown(rule).partition("/")[0],
            partial(write_track, rules, rule),
            rule.also,
            shown=lambda sheet: Values(rules, sheet).shown(rule),
        )


def in_order(rules: Definition) -> list[FieldRule]:
    """A sheet is written in this order, as these two kinds may rest on the others."""
    return sorted(rules.sheet_fields, key=lambda each: (each.kind == "track", bool(each.formula)))


def sheet_fields(table: Table[Sheet]) -> Fields[Sheet]:
    rules = definition_of(table)
    return fields.by_key(*(each for rule in in_order(rules) for each in _fields_for(rules, rule)))


def edit(
    play: Play[Sheet], character: Character[Sheet], field: SheetField[Sheet], typed: str
) -> Edited:
    """A player may say what a formula gives, as posted sheets do, but nothing else."""
    rules, sheet = definition_of(play.table), character.sheet
    rule = called(field.key, rules.fields) or called(field.key.removeprefix("Most "), rules.fields)
    both = out_of(typed)
    if rule and rule.formula and not play.by_gm and (field.gm_only or both):
        now = _base_shown(rules, rule, sheet)
        if (str(both[1]) if both else plain(typed).lstrip("+")) != now:
            what = f"goes up to {now}" if rule.kind == "track" else f"is {now}"
            raise Refusal(
                f"By its formula, {rule.formula}, {rule.name} {what}. Only the GM can fix it at "
                "another number."
            )
        if field.gm_only:
            return now, now
    return fields.change(play, character, field, typed)
