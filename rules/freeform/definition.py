"""A campaign's own rules, as they are stored. Every formula in them is kept as it was typed."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import Field

from rules.core.marks import GameText, UserText
from rules.core.model import Value
from rules.core.settings import Settings
from rules.core.table import Table
from rules.freeform.sheet import Number, RuleName, Sheet
from rules.freeform.starts import Kind, Start, read_start
from rules.names import Named, fold
from rules.text import NOTE_LENGTH

MOST_FIELDS, MOST_ROLLS, MOST_HEROES = 60, 40, 9
# With waiting and the map's own actions, they must fit one menu.
MOST_ACTIONS = 20
MOST_OTHER_NAMES, MOST_BANDS = 5, 8
# Of all the fields' and actions' formulas, which a fight works out for everyone in it.
FORMULAS_LENGTH = 3000
LABEL_LENGTH, FARTHEST = 150, 10_000

Formula = Annotated[GameText, Field(max_length=NOTE_LENGTH)]
Label = Annotated[UserText, Field(max_length=LABEL_LENGTH)]

_HEALS = re.compile(r"heals? (?=\S)", re.IGNORECASE)


class Rule(Value):
    name: RuleName

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


class FieldRule(Rule):
    start: Formula = ""
    formula: Formula = ""
    # Short names, and those that it had before, which formulas and sheets may still use.
    also: tuple[RuleName, ...] = Field(default=(), max_length=MOST_OTHER_NAMES)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.also)

    @property
    def begins(self) -> Start:
        return read_start(self.start, bool(self.formula))

    @property
    def kind(self) -> Kind:
        return self.begins.kind

    @property
    def is_fixable(self) -> bool:
        """Whether a sheet's own number for it is among `Sheet.fixed`."""
        return bool(self.formula) or self.kind == "track"


class Band(Value):
    """It runs up to the next. The first has no least, and is the failure."""

    least: Number | None
    label: Label


class RollRule(Rule):
    # A ? in it stands for whatever the roller adds.
    roll: Formula
    bands: tuple[Band, ...] = Field(default=(), max_length=MOST_BANDS)
    # Whether it is what a field is rolled with, when no dice are typed.
    usual: bool = False


class ActionRule(Rule):
    roll: Formula = ""
    # From the target's sheet.
    against: Formula = ""
    damage: Formula = ""
    # In yards, on a map. 0 is the next square, and None is anyone in sight.
    reach: int | None = Field(default=None, ge=0, le=FARTHEST)

    @property
    def heals(self) -> bool:
        return bool(_HEALS.match(self.damage))

    @property
    def hurts(self) -> bool:
        return bool(self.damage) and not self.heals

    @property
    def amount(self) -> str:
        """The formula of its damage or healing."""
        return self.damage.partition(" ")[2] if self.heals else self.damage

    @property
    def takes_target(self) -> bool:
        return bool(self.against or self.damage)


class FightRule(Value):
    initiative: Formula = ""
    # The name of the field that damage comes off.
    track: Formula = ""
    # Yards a turn, on a map.
    move: Formula = ""


class Hero(Rule):
    blurb: Label = ""
    sheet: Sheet


class Definition(Value):
    fields: tuple[FieldRule, ...] = Field(default=(), max_length=MOST_FIELDS)
    rolls: tuple[RollRule, ...] = Field(default=(), max_length=MOST_ROLLS)
    fight: FightRule = FightRule()
    actions: tuple[ActionRule, ...] = Field(default=(), max_length=MOST_ACTIONS)
    heroes: tuple[Hero, ...] = Field(default=(), max_length=MOST_HEROES)

    @property
    def sheet_fields(self) -> tuple[FieldRule, ...]:
        """Every sheet has room for notes."""
        return self.fields if called(_NOTES.name, self.fields) else (*self.fields, _NOTES)

    @property
    def damage_track(self) -> FieldRule | None:
        return called(self.fight.track, self.fields)

    @property
    def usual_roll(self) -> RollRule | None:
        return next((each for each in self.rolls if each.usual), None)


class HouseRules(Settings):
    """Here and not in a document of its own, so that `Table.glance` knows who is down."""

    rules: Definition = Field(default_factory=Definition)


R = TypeVar("R", bound=Rule)

_NOTES = FieldRule(name="Notes", start="text")


def definition_of(table: Table[Any]) -> Definition:
    return table.settings(HouseRules).rules


def called(name: str, rules: Iterable[R]) -> R | None:
    return next((each for each in rules if fold(name) in map(fold, each.names)), None)


def by_name(rules: Iterable[R]) -> list[Named[R]]:
    return [Named(each.name, each, each.names[1:]) for each in rules]
