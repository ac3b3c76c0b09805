"""The record that tells shared code all it needs to know about a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from rules.core.character import Character, SheetT
from rules.core.choices import Blank
from rules.core.fight import Fight, Prompt
from rules.core.hooks.adventure_rules import AdventureRules
from rules.core.hooks.care_rules import CareRules
from rules.core.hooks.drafting import Drafting
from rules.core.hooks.map_rules import MapRules
from rules.core.hooks.sheet_rules import SheetRules
from rules.core.marks import MixedText, UserText
from rules.core.model import Value
from rules.core.odds import Odds
from rules.core.settings import Settings

if TYPE_CHECKING:
    from rules.core.hooks.turn_rules import TurnRules
    from rules.core.model import Event
    from rules.core.play import Play
    from rules.core.table import Table


class RollRequest(Value):
    what: MixedText
    difficulty: int | None = None
    modifier: int = 0
    split: MixedText = ""
    note: UserText = ""
    secret: bool = False
    # Whether the GM asked for it.
    called: bool = False
    # The name of the macro that `what` came from.
    macro: MixedText = ""


@dataclass(frozen=True)
class RollRules(Generic[SheetT]):
    roll: Callable[[Play[SheetT], Character[SheetT] | None, RollRequest], Event]
    # Refuses a request that `roll` would refuse, without rolling.
    check: Callable[[Table[SheetT], Character[SheetT], RollRequest], object]
    odds: Callable[[Table[SheetT], Character[SheetT] | None, RollRequest], Odds]

    # Completions of a half-typed `what`.
    suggest: Callable[[Table[SheetT], Character[SheetT] | None, str], Sequence[str]] = lambda *_: ()
    # Text that opens with sided dice (`2d6+3`) is plain notation, unless the game claims it.
    claims: Callable[[RollRequest], bool] = lambda request: False
    # A line to show under plain notation that may have been meant as the game's own roll.
    hint: Callable[[RollRequest], str] = lambda request: ""
    # How many dice a request starts with, in a game where that can be many.
    dice: Callable[[Table[SheetT], Character[SheetT], RollRequest], int] = lambda *_: 1
    # In a game that rolls a bare number of dice, an example: "5d vs 7".
    bare_pool: str = ""
    # Whether a bonus counts dice.
    pools: bool = True


@dataclass(frozen=True)
class FightRules(Generic[SheetT]):
    """Each `Any` is the game's own subclass of `Fight`."""

    fight: type[Fight]
    # For each kind of prompt, what is awaited: "to bid".
    awaits: Mapping[str, str]
    # Goes by the character and the house rules alone.
    is_down: Callable[[Table[SheetT], Character[SheetT]], bool]
    # The flag says whether they are surprised.
    join: Callable[[Any, Character[SheetT], bool], None]
    leave: Callable[[Any, int], None]
    # Plays on until a person is needed, and sets the fight's prompt. Safe to call at any time.
    advance: Callable[[Play[SheetT], Any], None]
    answer: Callable[[Play[SheetT], Any, Prompt, str], None]
    # Where no list of choices is open: the standing order or default for those of these characters
    # who have yet to answer.
    move_past: Callable[[Play[SheetT], Any, Sequence[int]], None]
    # Those who have an action to declare this round, or may change it.
    declarers: Callable[[Table[SheetT], Any], Sequence[Character[SheetT]]]
    # Opens a user's draft for a prompt, given in that order, or refuses.
    drafting: Callable[[Table[SheetT], Any, int, int], Drafting]
    # The game's standing orders, and what they answer to a prompt with choices. An answer that is
    # not among the choices means the default.
    orders: Callable[[Table[SheetT], Character[SheetT]], Sequence[Blank]]
    by_order: Callable[[Table[SheetT], Any, Prompt], str]
    # Deals damage at a location as typed, or below zero heals it.
    hurt: Callable[[Play[SheetT], Character[SheetT], int, str], None]

    # The kinds of prompt that a player can ask a `post` round to stop for.
    askable: Sequence[str] = ()
    locations: Sequence[str] = ()
    # For a game that uses the shared fight by turns.
    turns: TurnRules[SheetT, Any, Any] | None = None


@dataclass(frozen=True, eq=False)
class Game(Generic[SheetT]):
    key: str
    title: str
    author: str
    sheets: SheetRules[SheetT]
    rolls: RollRules[SheetT]
    fights: FightRules[SheetT]

    # Its own commands, to point to when another game's is used: "/battleforce".
    commands: str = "/roll"
    settings: type[Settings] = Settings
    maps: MapRules = field(default_factory=MapRules)
    care: CareRules[SheetT] = field(default_factory=CareRules)
    adventures: AdventureRules[SheetT] = field(default_factory=AdventureRules)

    @property
    def package(self) -> str:
        """Its folder in `rules`, `bot/ui/games` and `cogs/games`."""
        return self.key.replace("-", "_")
