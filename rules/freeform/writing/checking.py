"""Finds what is wrong with a set of rules, by trying each on a blank sheet."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial

from rules.freeform.attempts import attempt_at
from rules.freeform.definition import (
    FORMULAS_LENGTH,
    MOST_FIELDS,
    ActionRule,
    Definition,
    FieldRule,
    RollRule,
    Rule,
    called,
)
from rules.freeform.fighting import actions
from rules.freeform.fighting.turn_rules import yards_a_turn
from rules.freeform.sheet import MOST_VALUES, NAME_LENGTH, Sheet
from rules.freeform.starts import EMPTY, FULL, TEXT, out_of, unquoted
from rules.freeform.terms import name_at
from rules.freeform.values import Values, are_dice
from rules.names import did_you_mean, fold
from rules.refusal import Refusal
from rules.text import one_line, plain, quoted, within

# A button's id holds a folded name, which in some scripts is much the longer.
_FOLDED_LENGTH = 64
_LIKE_DICE = re.compile(r"(?:^| )d(?:\d+|f)?(?: \d|$)|^d\d", re.IGNORECASE)
_STARTS = "3 for a number, d8 for dice, 10/10 or 0/5 for a track, or text"


def rule_name(typed: str) -> str:
    name = plain(typed)
    kinds = [unicodedata.category(each)[0] for each in re.sub("[ _'’]", "", name)]
    if kinds[:1] != ["L"] or name[0] in "_'’" or set(kinds) - set("LMN"):
        raise Refusal(
            f"{quoted(typed)} can't be a name. Start with a letter, and use only letters, digits "
            "and spaces, so that a roll can hold it."
        )
    if len(name) > NAME_LENGTH or len(fold(name)) > _FOLDED_LENGTH:
        raise Refusal(f"{quoted(typed)} is too long. A name can be {NAME_LENGTH} letters at most.")
    return name


def _check_name(rule: Rule, earlier: tuple[Rule, ...], taken: tuple[str, ...] = ()) -> None:
    for name in rule.names:
        if rule_name(name) != name or fold(name) in taken:
            raise Refusal(f"{quoted(name)} can't be used here. Give it another name.")
        if other := called(name, earlier):
            raise Refusal(f"{quoted(name)} already means {other.name}. Give it another name.")


def _check_rollable_name(rule: Rule, earlier: tuple[Rule, ...]) -> None:
    _check_name(rule, earlier, ("name", "none"))
    if name := next(filter(_LIKE_DICE.search, rule.names), None):
        raise Refusal(f"{quoted(name)} would be read as dice. Give it another name.")


def _check_start(values: Values, rule: FieldRule) -> None:
    start, is_word = rule.start, fold(rule.start) in (FULL, EMPTY)
    if rule.formula and start and not (is_word or (out_of(start) and not rule.begins.used)):
        raise Refusal(
            "Its formula gives its value, so leave out start. For a track whose maximum is the "
            "formula, start it full or empty."
        )
    if is_word and not rule.formula:
        raise Refusal("Give the track's maximum as a formula, or start it as 10/10 or 0/5.")
    if rule.kind == "track" and rule.begins.value == "0":
        raise Refusal("A track's maximum is at least 1.")
    is_a_field = called(next(name_at(start), ""), values.rules.fields)
    may_be_a_sum = is_a_field or re.search(r"^[-+=(\d]|[+*/×÷(]", start)
    if (rule.kind == "dice" and not are_dice(start)) or (
        rule.kind == "text" and may_be_a_sum and unquoted(start) is None and fold(start) != TEXT
    ):
        raise Refusal(
            f"I can't read {quoted(start)} as a start: {_STARTS}. If it uses other fields, give it "
            "as the formula. If it is text, put it in quotes."
        )


def _check_field(values: Values, rule: FieldRule) -> None:
    _check_start(values, rule)
    if rule.kind == "track":
        values.strict_track(rule)
    elif rule.formula:
        values.by_formula(rule)


def _check_roll(values: Values, rule: RollRule) -> None:
    leasts = {each.least for each in rule.bands if each.least is not None}
    if rule.bands and not (leasts and [None, *sorted(leasts)] == [e.least for e in rule.bands]):
        raise Refusal("Its bands are out of order.")
    if comment := values.filled(rule.roll, extras={"?": 1}).comment:
        raise Refusal(_no_comment(comment))
    first, *others = attempt_at(values, f"{rule.name} + 3").expressions
    if others or not first.handfuls:
        raise Refusal(f"{quoted(rule.roll)} must be one roll of dice, such as 2d6 + ?.")
    if first.target and rule.bands:
        raise Refusal("Its roll has a target, which leaves no use for bands. Keep one of the two.")
    if rule.usual and ("?" not in rule.roll or rule is not values.rules.usual_roll):
        raise Refusal("Only one roll is the usual one, and it needs a ? where the field goes.")


def _no_comment(comment: str) -> str:
    return f"{quoted(comment)} would change no dice. Put a sign before it, or leave it out."


def _check_action(values: Values, rule: ActionRule) -> None:
    attempt = actions.planned(rule, values, values if rule.takes_target else None, ()).attempt
    if attempt is None:
        return
    if attempt.filled.comment:
        raise Refusal(_no_comment(attempt.filled.comment))
    if attempt.doubt:
        raise Refusal(f"{attempt.doubt} Or else put the dice first.")
    own = [each.name for each in attempt.filled.to_reach if each.name and not each.is_theirs]
    if own and rule.takes_target and not rule.heals:
        raise Refusal(f"There {own[0]} is the actor's own. For the target's, give it as against.")


def _check_length(rules: Definition) -> None:
    texts = [
        *(each.formula for each in rules.fields),
        *(e.roll + e.against + e.damage for e in rules.actions),
    ]
    if sum(map(len, texts)) > FORMULAS_LENGTH:
        raise Refusal(f"Those of fields and actions can be {FORMULAS_LENGTH:,} characters in all.")


def _check_track(values: Values) -> None:
    rules = values.rules
    if (rule := rules.damage_track) is None:
        near = did_you_mean(rules.fight.track, (each.name for each in rules.fields))
        raise Refusal(f"There is no field called {quoted(rules.fight.track)}.{near}")
    if rule.kind != "track":
        raise Refusal(f"Damage comes off {rule.name}, so it must be a track: start it as 10/10.")


def _checks(rules: Definition) -> Iterator[tuple[str, Callable[[], object]]]:
    values, fight = Values(rules, Sheet()), rules.fight
    yield "Formulas", partial(_check_length, rules)
    for place, named in enumerate(rollable := (*rules.fields, *rules.rolls)):
        yield named.name, partial(_check_rollable_name, named, rollable[:place])
    for field in rules.fields:
        yield field.name, partial(_check_field, values, field)
    for roll in rules.rolls:
        yield roll.name, partial(_check_roll, values, roll)
    if fight.initiative:
        yield "Initiative", partial(actions.amount_of, values, fight.initiative)
    if fight.track:
        yield "Damage", partial(_check_track, values)
    if fight.move:
        yield "Move", partial(yards_a_turn, values)
    for place, action in enumerate(rules.actions):
        yield action.name, partial(_check_name, action, rules.actions[:place])
        yield action.name, partial(_check_action, values, action)
    for place, hero in enumerate(rules.heroes):
        yield hero.name, partial(_check_name, hero, rules.heroes[:place], ("blank",))


def faults(rules: Definition) -> Iterator[tuple[str, str]]:
    """Each with the name of the rule that it is in."""
    for where, attempt in _checks(rules):
        try:
            attempt()
        except Refusal as refusal:
            yield one_line(where), str(refusal)


def check(rules: Definition, changed: str = "") -> None:
    """A fault in the rule that was `changed` comes first, as the others may follow from it."""
    if found := sorted(faults(rules), key=lambda each: each[0] != changed):
        where, why = found[0]
        lead = f"That would break {where}." if changed not in ("", where) else f"{where}:"
        raise Refusal(f"{lead} {why}")


def check_sheet(sheet: Sheet, is_npc: bool) -> None:
    """A value that suits no field is only set aside. But a wound must find room, in mid-round."""
    within(len(sheet.used), 0, MOST_VALUES - MOST_FIELDS, "The number of its tracks")
