"""What a game may add to the shared map."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from rules.geometry.squares import Square

if TYPE_CHECKING:
    from rules.core.character import Character
    from rules.core.table import Table


@dataclass(frozen=True)
class Senses:
    # In steps. With None, as far as the walls allow.
    reach: int | None = None
    through_smoke: bool = False


@dataclass(frozen=True)
class Intent:
    """A declared move or attack. The map leaves out whatever its viewer can't see."""

    kind: Literal["move", "attack"]
    who: int
    start: Square
    end: Square
    target: int | None = None


@dataclass(frozen=True)
class Hazard:
    """Something on a square for a while: smoke, gas, a mine."""

    name: str
    square: Square
    blocks_sight: bool = False
    # Whether only the GM knows of it.
    secret: bool = False


@dataclass(frozen=True)
class MapRules:
    """An `int` is the channel, and the other `Any` the game's fight."""

    senses: Callable[[Table[Any], int, Character[Any]], Senses] = lambda *_: Senses()
    hazards: Callable[[Table[Any], int], Collection[Hazard]] = lambda *_: ()
    intents: Callable[[Table[Any], Any], Sequence[Intent]] = lambda *_: ()
    # Whether they can't see or move, though they may still be in a fight.
    is_out: Callable[[Character[Any]], bool] = lambda character: False
    # Whether figures move as they like in a fight too, as the game has no rule for it.
    moves_freely: bool = False
    # For a game that is played on a table of its own: what to say to someone who makes a map.
    refusal: str = ""
