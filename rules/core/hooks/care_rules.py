"""What a game supplies for looking after the hurt between fights."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Literal

from rules.core.character import Character, SheetT

if TYPE_CHECKING:
    from rules.core.play import Move
    from rules.core.table import Table

# The most urgent first.
Plight = Literal["dying", "bleeding", "out cold", "down", "hurt", "dead"]


@dataclass(frozen=True)
class FirstAidRules(Generic[SheetT]):
    # Whether it could do anything for them.
    helps: Callable[[Character[SheetT]], bool]
    # How good a medic is for a patient, the higher the better. Refuses one who can't try.
    skill: Callable[[Character[SheetT], Character[SheetT]], int]
    # The game's own move, from the medic's name and the patient's.
    move: Callable[[str, str], Move]


@dataclass(frozen=True)
class CareRules(Generic[SheetT]):
    is_dead: Callable[[Character[SheetT]], bool] = lambda character: False
    # For the living, where "down" or "hurt" would say too little.
    plight: Callable[[Character[SheetT]], Plight | None] = lambda character: None
    rounds_to_live: Callable[[Character[SheetT]], int | None] = lambda character: None
    # Enough for a timid NPC to run.
    is_badly_hurt: Callable[[Table[SheetT], Character[SheetT]], bool] = lambda *_: False
    first_aid: FirstAidRules[SheetT] | None = None
