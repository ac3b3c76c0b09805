"""A sheet holds only what was written on it. The campaign's rules say what that means."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import Field

from rules.core.character import Character
from rules.core.marks import GameText, UserText
from rules.core.model import Model
from rules.names import fold
from rules.refusal import Refusal
from rules.text import NOTE_LENGTH

T = TypeVar("T")

NAME_LENGTH = 32
LARGEST = 999_999
# Values outlast their fields, so a sheet has room for several sets of rules.
MOST_VALUES = 300

RuleName = Annotated[GameText, Field(min_length=1, max_length=NAME_LENGTH)]
Typed = Annotated[UserText, Field(max_length=NOTE_LENGTH)]
Amount = Annotated[int, Field(ge=0, le=LARGEST)]
Number = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]


class Sheet(Model):
    """Each mapping is by a field's name, as it was when the value was written."""

    # As typed, so that it survives a change of kind.
    values: dict[RuleName, Typed] = Field(default_factory=dict, max_length=MOST_VALUES)
    # How much of each track has been lost, or filled.
    used: dict[RuleName, Amount] = Field(default_factory=dict, max_length=MOST_VALUES)
    # A track's own maximum, or the GM's number in place of a formula's.
    fixed: dict[RuleName, Number] = Field(default_factory=dict, max_length=MOST_VALUES)
    # While the rules name no track for it to come off.
    damage: Amount = 0


class Person(Character[Sheet]):
    pass


def key_in(held: Mapping[str, object], names: Sequence[str]) -> str:
    """The one that answers to the earliest of a field's names, or empty."""
    if not held or names[0] in held:
        return names[0] if held else ""
    keys = {fold(key): key for key in held}
    return next((keys[fold(name)] for name in names if fold(name) in keys), "")


def put(held: dict[str, T], names: tuple[str, ...], value: T | None) -> None:
    """Under the field's present name. None takes it off."""
    held.pop(key_in(held, names), None)
    if value is None:
        return
    if len(held) >= MOST_VALUES:
        raise Refusal(f"A sheet holds {MOST_VALUES} values, old ones too. Make a new character.")
    held[names[0]] = value
