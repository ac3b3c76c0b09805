"""A set of rules as TOML that a person can write. The presets are such files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from rules.core.characters.npcs import MOST_TEMPLATES, SavedTemplate
from rules.core.marks import MixedText
from rules.core.model import Value
from rules.core.table import Table
from rules.core.transfer import toml_text
from rules.core.transfer.limits import MOST_FAULTS
from rules.freeform.bands import ranges, read_bands
from rules.freeform.definition import (
    MOST_ACTIONS,
    MOST_FIELDS,
    MOST_HEROES,
    MOST_ROLLS,
    Definition,
    FightRule,
    RollRule,
    definition_of,
)
from rules.freeform.sheet import Sheet
from rules.freeform.sheets import making
from rules.freeform.starts import number_in
from rules.freeform.writing import checking, typed
from rules.names import fold, valid_name
from rules.refusal import Refusal
from rules.text import quoted

FORMAT = 1
# By key, which is also the file's name: its title, and what it is good for.
PRESETS = {
    "bands": ("2d6 with bands", "Story first. 7 to 9 works at a cost, and 10 or more works."),
    "d20": ("d20 against a defence", "Three scores, hit points and a Defence to reach."),
    "pool": ("Pool of successes", "Roll a score in d6s, and count the fives and sixes."),
}
_CRIB = """\
# The rules of a Heropool game. Edit them, then use /freeform import.
# A field's start is 3 (a number), "d8" (dice), "10/10" or "0/5" (a track), or "text".
# In a roll, ? stands for whatever the roller adds. Heropool's docs/games/freeform.md has every key.

"""


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _short_for(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | int) else value)


_Text = Annotated[str, BeforeValidator(_number_as_text)]


class _Field(Value):
    start: _Text = ""
    formula: _Text = ""
    also: Annotated[tuple[str, ...], BeforeValidator(lambda e: [e] if type(e) is str else e)] = ()


class _Roll(Value):
    roll: str
    bands: dict[str, str] = Field(default_factory=dict)
    usual: bool = False


class _Fight(Value):
    initiative: _Text = ""
    track: str = ""
    move: _Text = ""


class _Action(Value):
    roll: _Text = ""
    against: _Text = ""
    damage: _Text = ""
    reach: _Text = ""


class _Hero(Value):
    blurb: str = ""
    sheet: dict[str, _Text] = Field(default_factory=dict)


class _Foe(Value):
    sheet: dict[str, _Text] = Field(default_factory=dict)


class _File(Value):
    fields: dict[str, Annotated[_Field, _short_for("start")]] = Field({}, max_length=MOST_FIELDS)
    rolls: dict[str, Annotated[_Roll, _short_for("roll")]] = Field({}, max_length=MOST_ROLLS)
    fight: _Fight = _Fight()
    actions: dict[str, _Action] = Field({}, max_length=MOST_ACTIONS)
    heroes: dict[str, _Hero] = Field({}, max_length=MOST_HEROES)
    foes: dict[str, _Foe] = Field({}, max_length=MOST_TEMPLATES)


class Ruleset(Value):
    rules: Definition
    # They become the campaign's saved templates, which are the GM's alone.
    foes: dict[MixedText, Sheet]


@dataclass
class _Faults:
    found: list[str] = field(default_factory=list)

    @contextmanager
    def noting(self, where: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.found.append(f"{quoted(where)}: {refusal}")

    def require_none(self) -> None:
        if self.found:
            rows = (f"• {each}" for each in self.found[:MOST_FAULTS])
            raise Refusal("\n".join(["Nothing was imported. Mend these, and try again:", *rows]))


def _shaped(text: str) -> _File:
    if not (given := toml_text.parsed(text, "a set of rules", FORMAT)):
        raise Refusal("That file holds no rules. /freeform export gives one to start from.")
    if "scenes" in given:
        raise Refusal("That file is an adventure, which /scene import reads.")
    try:
        return _File.model_validate(given)
    except ValidationError as error:
        _Faults(
            [f"{quoted(k)}: {why}" for k, why in toml_text.misshapen(_File, error)]
        ).require_none()
        raise


def _without_sheets(file: _File, faults: _Faults) -> Definition:
    fields, rolls, actions, fight = [], [], [], FightRule()
    for name, each in file.fields.items():
        with faults.noting(name):
            fields.append(typed.field_rule(name, each.start, each.formula, each.also))
    for name, roll in file.rolls.items():
        with faults.noting(name):
            rolls.append(
                typed.roll_rule(name, roll.roll, read_bands(roll.bands.items()), roll.usual)
            )
    for name, action in file.actions.items():
        with faults.noting(name):
            actions.append(typed.action_rule(name, **action.model_dump()))
    with faults.noting("fight"):
        fight = typed.fight_rule(**file.fight.model_dump())
    return Definition(fields=tuple(fields), rolls=tuple(rolls), actions=tuple(actions), fight=fight)


def _require_sound(rules: Definition, faults: _Faults) -> None:
    faults.require_none()
    faults.found += [f"{quoted(where)}: {why}" for where, why in checking.faults(rules)]
    faults.require_none()


def read_ruleset(text: str) -> Ruleset:
    """Or a refusal that names each fault."""
    file, faults, heroes = _shaped(text), _Faults(), []
    foes: dict[str, Sheet] = {}
    _require_sound(rules := _without_sheets(file, faults), faults)
    for name, hero in file.heroes.items():
        with faults.noting(name):
            heroes.append(typed.hero(rules, name, hero.blurb, hero.sheet))
    for name, foe in file.foes.items():
        with faults.noting(name):
            if fold(name) in ("blank", *map(fold, foes)):
                raise Refusal("Another foe has that name. Give it one of its own.")
            foes[valid_name(name)] = making.new_sheet(rules, foe.sheet)
    _require_sound(rules := rules.model_copy(update={"heroes": tuple(heroes)}), faults)
    return Ruleset(rules=rules, foes=foes)


@cache
def preset(key: str) -> Ruleset:
    return read_ruleset((files("rules.freeform") / "data" / f"{key}.toml").read_text("utf-8"))


def _plain(value: object) -> object:
    """A number needs no quotes."""
    number = number_in(value) if isinstance(value, str) else None
    return number if number is not None and str(number) == value else value


def _keys(rule: Value) -> dict[str, object]:
    return {key: _plain(each) for key, each in toml_text.lean(rule).items() if key != "name"}


def _fields(rules: Definition) -> dict[str, object]:
    """Once one needs a table they all do, as TOML would put the others first."""
    if any(each.formula or each.also for each in rules.fields):
        return {each.name: _keys(each) or {"start": 0} for each in rules.fields}
    return {each.name: _plain(each.start or "0") for each in rules.fields}


def _roll(rule: RollRule) -> dict[str, object]:
    bands = {words: band.label for words, band in ranges(rule.bands)}
    return _keys(rule) | ({"bands": bands} if bands else {})


def file_of(table: Table[Any], with_foes: bool) -> str:
    rules = definition_of(table)

    def sheet(held: Sheet) -> dict[str, object]:
        return {"sheet": {key: _plain(e) for key, e in making.as_typed(rules, held).items()}}

    saved = table.all(SavedTemplate) * with_foes
    parts = {
        "rolls": {each.name: _roll(each) for each in rules.rolls},
        "fight": _keys(rules.fight),
        "actions": {each.name: _keys(each) for each in rules.actions},
        "heroes": {e.name: {"blurb": e.blurb, **sheet(e.sheet)} for e in rules.heroes},
        "foes": {each.name: sheet(Sheet.model_validate(each.sheet)) for each in saved},
    }
    given = {"fields": _fields(rules)} | {key: each for key, each in parts.items() if each}
    return _CRIB + toml_text.written(given, FORMAT)
