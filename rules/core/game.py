"""The record that tells shared code all it needs to know about a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from rules.core.character import Character, SheetT, Template
from rules.core.fight import Fight, Prompt
from rules.core.model import Value
from rules.core.odds import Odds
from rules.core.settings import Settings
from rules.names import Named

if TYPE_CHECKING:
    from rules.core.model import Event
    from rules.core.play import Play
    from rules.core.table import Table


class RollRequest(Value):
    what: str
    difficulty: int | None = None
    modifier: int = 0
    split: str = ""
    note: str = ""
    secret: bool = False
    # Whether the GM asked for it.
    called: bool = False


@dataclass(frozen=True)
class RollRules(Generic[SheetT]):
    roll: Callable[[Play[SheetT], Character[SheetT] | None, RollRequest], Event]
    # Refuses a request that `roll` would refuse, without rolling.
    check: Callable[[Table[SheetT], Character[SheetT], RollRequest], object]
    # Completions of a half-typed `what`.
    suggest: Callable[[Table[SheetT], Character[SheetT] | None, str], Sequence[str]]
    odds: Callable[[Table[SheetT], Character[SheetT] | None, RollRequest], Odds] | None = None


@dataclass(frozen=True)
class SheetRules(Generic[SheetT]):
    sheet: type[SheetT]
    character: type[Character[SheetT]]
    heroes: Mapping[str, Template[SheetT]]
    foes: Mapping[str, Template[SheetT]]
    # A home-made NPC, from its stats and its gear as typed.
    read_stat_block: Callable[[Table[SheetT], str, str], SheetT]
    unhurt: Callable[[SheetT], SheetT]
    fields: Callable[[Table[SheetT]], Sequence[Named[str]]]
    # Sets a field from typed text, and returns its value before and after, in words.
    edit: Callable[[Play[SheetT], Character[SheetT], str, str], tuple[str, str]]
    # Opens the actor's guided draft under this name, or takes up the one they left.
    start_draft: Callable[[Play[SheetT], str], None]


@dataclass(frozen=True)
class FightRules(Generic[SheetT]):
    """Each `Any` is the game's own subclass of `Fight`."""

    fight: type[Fight]
    # For each kind of prompt, what is awaited: "to bid".
    awaits: Mapping[str, str]
    is_down: Callable[[Table[SheetT], Character[SheetT]], bool]
    # The flag says whether they are surprised.
    join: Callable[[Any, Character[SheetT], bool], None]
    leave: Callable[[Any, int], None]
    # Plays on until a person is needed, and sets the fight's prompt. Safe to call at any time.
    advance: Callable[[Play[SheetT], Any], None]
    answer: Callable[[Play[SheetT], Any, Prompt, str], None]
    # Gives the default for everyone whom a prompt with no list of choices awaits.
    move_past: Callable[[Play[SheetT], Any], None]
    locations: Sequence[str]
    # Deals damage at a location as typed, or below zero heals it.
    hurt: Callable[[Play[SheetT], Character[SheetT], int, str], None]


@dataclass(frozen=True)
class Game(Generic[SheetT]):
    key: str
    title: str
    author: str
    settings: type[Settings]
    sheets: SheetRules[SheetT]
    rolls: RollRules[SheetT]
    fights: FightRules[SheetT]
