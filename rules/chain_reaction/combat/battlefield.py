"""Who is where, and who can see whom."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.chain_reaction import ground
from rules.chain_reaction.fight import Allegiance, Skirmish, Stance
from rules.chain_reaction.sheet import Figure, HouseRules, Sheet
from rules.chain_reaction.stand_ins import Chart, chart
from rules.core.combat import lineup
from rules.core.sides import are_foes, is_bystander, opposes_party
from rules.core.table import Table


def side_of(figure: Figure) -> Allegiance:
    if is_bystander(figure):
        return "bystander"
    return "enemy" if opposes_party(figure) else "company"


@dataclass(frozen=True)
class Battlefield:
    table: Table[Sheet]
    fight: Skirmish

    def chart(self, title: str) -> Chart:
        return chart(self.table, title)

    @property
    def bot_plays_the_enemy(self) -> bool:
        return self.table.settings(HouseRules).enemy == "bot"

    def stance(self, figure: Figure) -> Stance:
        return self.fight.stance(figure.id)

    def section(self, figure: Figure) -> int:
        return self.stance(figure).section

    def is_fighting(self, figure: Figure) -> bool:
        """The fallen and the fled stay among the members until the action is over."""
        gone = figure.sheet.is_down or self.stance(figure).posture == "fled"
        return figure.id in self.fight.members and not gone

    def figures(self, ids: Iterable[int | None]) -> list[Figure]:
        """Those of them who are still fighting."""
        present = (self.table.character(e) for e in ids if e and e in self.fight.members)
        return [each for each in present if self.is_fighting(each)]

    def side(self, side: Allegiance) -> list[Figure]:
        members = lineup.members(self.table, self.fight)
        return [each for each in members if side_of(each) == side and self.is_fighting(each)]

    def groups(self, figures: Iterable[Figure]) -> list[list[Figure]]:
        """A side's figures in one section are a group (R35)."""
        by_section: dict[int, list[Figure]] = {}
        for each in figures:
            by_section.setdefault(self.section(each), []).append(each)
        return list(by_section.values())

    def foes(self, figure: Figure) -> list[Figure]:
        """Those on the table, the nearest first."""
        here = self.section(figure) or ground.ENTRANCES[0]
        others = self.side("company" if opposes_party(figure) else "enemy")
        foes = [each for each in others if self.section(each) and are_foes(each, figure)]
        return sorted(foes, key=lambda each: ground.inches(here, self.section(each)))

    def nearest_threat(self, figure: Figure) -> int:
        sections = [self.section(each) for each in self.foes(figure)]
        sections += [pef.section for pef in self.fight.pefs if side_of(figure) == "company"]
        return ground.nearest(self.section(figure), sections)

    def shows(self, target: Figure, section: int) -> bool:
        """Whether the target can be seen from a section."""
        stance = self.stance(target)
        if stance.is_hidden and stance.section != section:
            return False
        return ground.in_sight(self.fight.terrain, section, stance.section)

    def sees(self, watcher: Figure, target: Figure) -> bool:
        return self.shows(target, self.section(watcher)) and self.shows(
            watcher, self.section(target)
        )

    def in_cover(self, figure: Figure, against: int = ground.OFF_TABLE) -> bool:
        section = self.section(figure)
        return bool(section) and ground.gives_cover(self.fight.terrain, section, against)

    def opponent(self, figure: Figure) -> Figure | None:
        """Whom it is locked in melee with. Only a foe holds it there."""
        locked = self.figures([self.stance(figure).locked_with])
        return next((each for each in locked if are_foes(each, figure)), None)

    def faces(self, target: Figure, attacker: Figure, section: int) -> bool:
        """A figure in melee has its front to that foe alone."""
        stance = self.stance(target)
        if opponent := self.opponent(target):
            return opponent.id == attacker.id
        return ground.is_in_front(stance.facing, stance.section, section)

    def can_react(self, figure: Figure) -> bool:
        busy = figure.sheet.state == "stunned" or self.stance(figure).posture == "hunkered down"
        return self.is_fighting(figure) and not busy and not self.opponent(figure)

    def turn(self, figure: Figure, towards: int) -> None:
        stance = self.stance(figure)
        stance.facing = ground.turned(stance.facing, stance.section, towards)
