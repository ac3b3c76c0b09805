"""The record that tells shared code all it needs to know about a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from rules.core.character import Character, SheetT, Template
from rules.core.model import Value
from rules.core.settings import Settings
from rules.names import Named

if TYPE_CHECKING:
    from rules.core.model import Event
    from rules.core.play import Play


class RollRequest(Value):
    what: str
    difficulty: int | None = None
    modifier: int = 0
    split: str = ""
    note: str = ""
    secret: bool = False


@dataclass(frozen=True)
class RollRules(Generic[SheetT]):
    roll: Callable[[Play[SheetT], Character[SheetT] | None, RollRequest], Event]
    # Refuses a request that `roll` would refuse, without rolling.
    check: Callable[[Character[SheetT], RollRequest], object]
    # Completions of a half-typed `what`.
    suggest: Callable[[Character[SheetT] | None, str], Sequence[str]]


@dataclass(frozen=True)
class SheetRules(Generic[SheetT]):
    character: type[Character[SheetT]]
    heroes: Mapping[str, Template[SheetT]]
    foes: Mapping[str, Template[SheetT]]
    fields: Sequence[Named[str]]
    # Sets a field from typed text, and returns its value before and after, in words.
    edit: Callable[[Play[SheetT], Character[SheetT], str, str], tuple[str, str]]
    # Opens the actor's guided draft under this name, or takes up the one they left.
    start_draft: Callable[[Play[SheetT], str], None]


@dataclass(frozen=True)
class Game(Generic[SheetT]):
    key: str
    title: str
    author: str
    settings: type[Settings]
    sheets: SheetRules[SheetT]
    rolls: RollRules[SheetT]
