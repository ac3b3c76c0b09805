"""Calling off the attacks that a change of side has left aimed at someone who is no foe."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import singledispatch
from typing import Any

from rules.core.fight import Fight
from rules.core.sides import are_foes
from rules.core.table import Table

# In place of a target. No character has this id, so it is played as a target who has left.
LOST = 0


@dataclass(frozen=True)
class Truce:
    table: Table[Any]
    # Those who have just changed sides.
    changed: Collection[int]

    def spares(self, attacker: int, target: int) -> bool:
        if attacker == target or not (attacker in self.changed or target in self.changed):
            return False
        other = self.table.get(self.table.game.sheets.character, target)
        return other is not None and not are_foes(self.table.character(attacker), other)


@singledispatch
def call_off(fight: Fight, truce: Truce) -> list[int]:
    """Gives those who have lost a declared target. Each round engine registers its fight."""
    raise NotImplementedError(type(fight))
