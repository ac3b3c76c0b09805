"""Pips earned by rolling well (II.IV)."""

from collections.abc import Sequence

from rules.core.model import Value
from rules.heavy_ordnance.pool import PoolRoll
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.stats import MOST_PIPS

SUCCESSES_FOR_A_PIP = 3


class Growth(Value):
    stat: str
    before: int
    after: int


def grow(sheet: Sheet, stat: str, pips: int) -> Growth:
    before = sheet.pips(stat)
    sheet.set_pips(stat, before + pips)
    return Growth(stat=stat, before=before, after=before + pips)


def earn_pip(person: Person, rolls: Sequence[PoolRoll]) -> Growth | None:
    """One pip a roll, for players' characters only (R11)."""
    for roll in rolls:
        skill = roll.pool.skill
        earned = roll.successes >= SUCCESSES_FOR_A_PIP and not person.is_npc
        if earned and skill and person.sheet.pips(skill) < MOST_PIPS:
            return grow(person.sheet, skill, 1)
    return None
