"""Carries a sheet over to new rules, so that it goes on saying what it said."""

from contextlib import suppress
from typing import Any

from rules.freeform.definition import Definition, FieldRule, called
from rules.freeform.sheet import LARGEST, Sheet, key_in, put
from rules.freeform.sheets.making import keep_start
from rules.freeform.starts import number_in
from rules.freeform.values import Values
from rules.refusal import Refusal


def _mappings(sheet: Sheet) -> tuple[dict[str, Any], ...]:
    return sheet.values, sheet.used, sheet.fixed


def _follow_name(old: FieldRule, new: FieldRule, sheet: Sheet) -> None:
    """So that an old name can be dropped."""
    for held in _mappings(sheet):
        if (key := key_in(held, old.names)) and not key_in(held, [new.name]):
            held[new.name] = held.pop(key)


def _onto_a_track(number: int, new: FieldRule, sheet: Sheet, is_npc: bool) -> None:
    """It is where the track stands. A monster's 4 hit points are all that it ever had."""
    start, fills = int(new.begins.value or 0), new.begins.fills
    if new.formula and (fills or not is_npc or not number):
        # The formula gives its maximum, so the number is kept beside it.
        put(sheet.used, new.names, number * fills)
        return
    # A 0 was never filled in, and must not leave them down.
    number = number if fills else number or start
    most = max(number, 1, start * (fills or not is_npc))
    put(sheet.fixed, new.names, most)
    put(sheet.used, new.names, number if fills else most - number)
    put(sheet.values, new.names, None)


def _off_a_track(now: int, new: FieldRule, sheet: Sheet) -> None:
    """Text that was set aside earlier is worth more than this."""
    if number_in(sheet.values.get(key_in(sheet.values, new.names), "0")) is not None:
        put(sheet.values, new.names, str(now))
        put(sheet.used, new.names, None)


def _carry(was: Values, old: FieldRule, new: FieldRule, sheet: Sheet, is_npc: bool) -> None:
    base = number_in(was.base_shown(old))
    if old.kind == "number" and new.kind == "track" and base is not None and base >= 0:
        _onto_a_track(base, new, sheet, is_npc)
    elif old.kind == "track" and new.kind == "number" and base is not None:
        _off_a_track(was.track(old).now, new, sheet)
    elif new.formula and old.kind == "track" and str(base) == old.begins.value:
        # It had nothing of its own, so it follows the formula.
        put(sheet.fixed, new.names, None)
    elif old.formula and not new.formula and base is not None:
        if new.kind == "track":
            put(sheet.fixed, new.names, base)
        elif not key_in(sheet.values, new.names):
            put(sheet.values, new.names, str(base))


def carry_over(
    before: Definition, after: Definition, sheet: Sheet, *, is_npc: bool, in_play: bool
) -> None:
    """A template is not in play, and so follows a new start."""
    was = Values(before, sheet.model_copy(deep=True))
    # A sheet that is full keeps what it has, and must not stop the GM's change.
    with suppress(Refusal):
        for old in before.fields:
            if (new := called(old.name, after.fields)) == old:
                continue
            is_its_own = any(key_in(each, old.names) for each in _mappings(sheet))
            if in_play and (new is None or (new.start, new.formula) != (old.start, old.formula)):
                keep_start(old, sheet)
            if new and (in_play or is_its_own):
                _follow_name(old, new, sheet)
                _carry(was, old, new, sheet, is_npc)
        if sheet.damage and (track := after.damage_track):
            used = Values(after, sheet).track(track).used
            put(sheet.used, track.names, min(used + sheet.damage, LARGEST))
            sheet.damage = 0
