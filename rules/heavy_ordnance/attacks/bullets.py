"""One bullet or blow landing: where, and for how much (II.VII–II.X)."""

from rules.core.model import Event
from rules.core.play import Play
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.harm.wounds import Harm, Wound
from rules.heavy_ordnance.state.body import Location, location_for, within_reach
from rules.heavy_ordnance.state.damage import Blow
from rules.heavy_ordnance.state.fight import RANGED, Battle, PreparedAction
from rules.heavy_ordnance.state.sheet import Person, Sheet


class Hit(Event, stored="heavy_ordnance.Hit"):
    location_die: int
    blow: Blow
    wound: Wound


class Landing:
    """An attack as it reaches one target."""

    def __init__(
        self,
        play: Play[Sheet],
        battle: Battle,
        attacker: int,
        action: PreparedAction,
        target: Person,
        harm: Harm,
    ) -> None:
        self.play, self.battle, self.attacker = play, battle, attacker
        self.action, self.target, self.harm = action, target, harm

    def _is_point_blank(self) -> bool:
        yards = dict(zip(self.action.in_its_way, self.action.yards, strict=False)).get(
            self.target.id
        )
        return yards is not None and yards <= self.battle.now(self.attacker).pool

    def hit(self, location_die: int, location: Location, successes: int) -> Hit:
        arm, sheet = self.action.arm, self.target.sheet
        ranged, shot = self.action.step.kind in RANGED, self.action.fires_bullets
        terrain = terrain_of(self.play.table, self.battle)
        blow = Blow(
            sides=arm.damage[1],
            faces=tuple(self.play.dice.roll(arm.damage[1]) for _ in range(arm.damage[0])),
            successes=successes,
            bonus=arm.bonus,
            bumps=within_reach(location_for(location_die), successes)[location],
            point_blank=shot and self._is_point_blank(),
            armour=sheet.armour(location),
            cover=terrain.cover(self.attacker, self.target.id, location) if ranged else 0,
            immune=sheet.immune,
            head_shot=shot and location == "head",
        )
        wound = self.harm.add(self.target, location, blow.total)
        return Hit(location_die=location_die, blow=blow, wound=wound)

    def plain_hit(self) -> Hit:
        """A bullet of a burst or spray: its own location, no bump and no success bonus."""
        die = self.play.dice.roll(10)
        return self.hit(die, location_for(die), successes=0)
