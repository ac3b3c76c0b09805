"""Rules as a command, a form or a file gives them, tidied. `checking` says whether they work."""

import re
from collections.abc import Iterable, Mapping

from rules.freeform.definition import (
    FARTHEST,
    LABEL_LENGTH,
    MOST_OTHER_NAMES,
    ActionRule,
    Band,
    Definition,
    FieldRule,
    FightRule,
    Hero,
    RollRule,
)
from rules.freeform.sheets import making
from rules.freeform.writing.checking import rule_name
from rules.names import find_word, fold
from rules.notation.typed import tidied
from rules.refusal import Refusal
from rules.text import plain, quoted, short_text, within

_CLOSE = ("close", "melee", "adjacent", "touch", "5ft", "5feet")


def _formula(text: str) -> str:
    """A spreadsheet's = is let go."""
    return short_text(tidied(text).removeprefix("="), "A formula")


def field_rule(name: str, start: str, formula: str, also: Iterable[str]) -> FieldRule:
    names = {fold(each): rule_name(each) for each in also if fold(each) != fold(name)}
    within(len(names), 0, MOST_OTHER_NAMES, "The number of other names")
    return FieldRule(
        name=rule_name(name),
        start=short_text(start, "A start"),
        formula=_formula(formula),
        also=tuple(names.values()),
    )


def roll_rule(name: str, roll: str, bands: tuple[Band, ...], usual: bool) -> RollRule:
    return RollRule(name=rule_name(name), roll=_formula(roll), bands=bands, usual=usual)


def _yards(typed: str) -> int | None:
    """Of a plain distance. A metre is near enough a yard."""
    found = re.fullmatch(
        r"(\d{1,9}) ?(?:(feet|foot|ft|['’])|yards?|yds?|m|met(?:re|er)s?)?\.?", plain(typed).lower()
    )
    if found is None:
        return None
    return round(int(found[1]) / 3) if found[2] else int(found[1])


def is_yes(typed: str) -> bool:
    return bool(typed.strip()) and find_word(typed, ("yes", "no"), "answer") == "yes"


def _reach(typed: str) -> int | None:
    if fold(typed) in ("", "any"):
        return None
    if fold(typed) in _CLOSE:
        return 0
    if (yards := _yards(typed)) is None:
        raise Refusal(
            f"A reach is close, a number of yards or left empty, and not {quoted(typed)}."
        )
    return within(yards, 0, FARTHEST, "A reach")


def action_rule(name: str, roll: str, against: str, damage: str, reach: str) -> ActionRule:
    return ActionRule(
        name=rule_name(name),
        roll=_formula(roll),
        against=_formula(against),
        damage=_formula(damage),
        reach=_reach(reach),
    )


def fight_rule(initiative: str, track: str, move: str) -> FightRule:
    move = move if (yards := _yards(move)) is None else str(yards)
    return FightRule(initiative=_formula(initiative), track=_formula(track), move=_formula(move))


def hero(rules: Definition, name: str, blurb: str, values: Mapping[str, str]) -> Hero:
    blurb = short_text(blurb, "A blurb", LABEL_LENGTH)
    return Hero(name=rule_name(name), blurb=blurb, sheet=making.new_sheet(rules, values))
