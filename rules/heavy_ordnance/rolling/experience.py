"""Pips earned by rolling well (II.IV)."""

from collections import Counter
from collections.abc import Sequence

from rules.core import roster
from rules.core.approvals import Approvable
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event, Value
from rules.core.play import Play
from rules.heavy_ordnance.state.pool import PoolRoll
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.state.stats import MOST_PIPS
from rules.refusal import Refusal

SUCCESSES_FOR_A_PIP = 3


class Growth(Value):
    stat: MixedText
    before: int
    after: int


def grow(sheet: Sheet, stat: str, pips: int) -> Growth:
    before = sheet.pips(stat)
    sheet.set_pips(stat, before + pips)
    return Growth(stat=stat, before=before, after=before + pips)


def skill_earning_a_pip(person: Person, rolls: Sequence[PoolRoll]) -> str | None:
    """One pip a roll, for players' characters only (R11). A split pool is still one pool."""
    by_skill = Counter[str | None]()
    for roll in rolls:
        by_skill[roll.pool.skill] += roll.successes
    good = [skill for skill, successes in by_skill.items() if successes >= SUCCESSES_FOR_A_PIP]
    growing = (skill for skill in good if skill and person.sheet.pips(skill) < MOST_PIPS)
    return None if person.is_npc else next(growing, None)


def earn_pip(person: Person, rolls: Sequence[PoolRoll]) -> Growth | None:
    skill = skill_earning_a_pip(person, rolls)
    return grow(person.sheet, skill, 1) if skill else None


class PipEarned(Event, stored="heavy_ordnance.PipEarned"):
    name: CharacterName
    pip: Growth


class EarnPip(Approvable, stored="heavy_ordnance.EarnPip"):
    """At a strict table, the pip from a roll that nobody called for."""

    skill: GameText

    def apply(self, play: Play[Sheet]) -> None:
        person = roster.find_own(play.table, play.actor.user, self.character)
        if person.sheet.pips(self.skill) >= MOST_PIPS:
            raise Refusal(f"{self.skill} is at {MOST_PIPS} pips, which is the most.")
        self.earn(play, person)

    def earn(self, play: Play[Sheet], person: Person) -> None:
        play.tell(PipEarned(name=person.name, pip=grow(person.sheet, self.skill, 1)))
