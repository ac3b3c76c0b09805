"""The terrain of a fight with no map: zones along a line, or none at all (R24, R31)."""

from collections.abc import Hashable, Sequence

from rules.core.combat import lineup
from rules.core.sides import is_bystander, opposes_party, same_side
from rules.heavy_ordnance.attacks import zones
from rules.heavy_ordnance.attacks.terrain import FLAME_RADIUS, Placed, TargetGone, Terrain, Works
from rules.heavy_ordnance.state.body import Location
from rules.heavy_ordnance.state.fight import RANGED, Impact, PreparedAction, Step
from rules.heavy_ordnance.state.sheet import Person
from rules.refusal import Refusal

RADII_TO_BYSTANDERS, RADII_OF_A_MISS = 1.5, 2


def _is_among(impact: Impact, person: Person) -> bool:
    """Without zones: the target's side, and the bystanders, who are in everyone's way."""
    if person.id == impact.target or is_bystander(person):
        return True
    return not impact.aside and opposes_party(person) == impact.among_npcs


class InZones(Terrain):
    def directed(self, user: int, step: Step, typed: str) -> Step:
        if typed:
            raise Refusal("A step needs a map, and there is none here. Leave out step.")
        return step

    def place(self, person: Person, step: Step, longest: int | None = None) -> Placed:
        battle = self.battle
        if step.kind == "move":
            return Placed(self._moving(person, step))
        if step.kind in ("strike", "treat") and not zones.in_reach(battle, person.id, step.target):
            name, zone = self.table.character(step.target).name, zones.zone_of(battle, step.target)
            raise TargetGone(
                f"{name} is out of {person.name}'s reach. "
                f"/declare move to {zone and zone.name} first."
            )
        targets = step.targets if step.kind in RANGED else ()
        yards = tuple(zones.distance(battle, person.id, target) for target in targets)
        return Placed(step.going(""), yards)

    def _moving(self, person: Person, step: Step) -> Step:
        if step.goal:
            raise Refusal("That move was on a map, which has been put away.")
        if not step.what:
            raise Refusal("Say where to move to: a zone, or Flee.")
        place, here = zones.destination(self.battle, step.what), self.position(person)
        if here == place:
            raise Refusal(f"{person.name} is in {place} already. Name another zone, or Flee.")
        return step.model_copy(update={"what": place})

    def aim(
        self, person: Person, step: Step, foes: Sequence[Person], turn: int, works: Works
    ) -> Step:
        if step.kind == "spray":
            return step.at(*(each.id for each in foes))
        if self.battle.zones:
            # What can be done to one foe in a zone can be done to any other there.
            samples = {self.position(each): each.id for each in foes}
            reach = [zone for zone, each in samples.items() if works(step.at(each))]
            foes = [each for each in foes if self.position(each) in reach] or foes
        return step.at(foes[turn % len(foes)].id) if foes else step

    def moves(self, person: Person, foes: Sequence[Person]) -> list[Step]:
        held = set(map(self.position, foes))
        places = sorted(self.battle.zones, key=lambda zone: zone.name not in held)
        return [Step(kind="move", what=zone.name) for zone in places]

    def position(self, person: Person) -> Hashable:
        zone = zones.zone_of(self.battle, person.id)
        return zone and zone.name

    def cover(self, attacker: int, target: int, location: Location) -> int:
        inside = zones.in_reach(self.battle, attacker, target)
        return zones.cover(self.battle, target, location, inside)

    def yards_from(self, impact: Impact, person: Person) -> float | None:
        battle = self.battle
        centre, zone = zones.zone_named(battle, impact.zone), zones.zone_of(battle, person.id)
        if not battle.zones and not _is_among(impact, person):
            return None
        radius = impact.arm.radius
        yards = max(
            abs(centre.yards - zone.yards) if centre and zone else 0, RADII_TO_BYSTANDERS * radius
        )
        if person.id == impact.target and centre == zone:
            yards = 0
        return yards + (0 if impact.hit else RADII_OF_A_MISS * radius)

    def blast_cover(self, impact: Impact, person: Person) -> int:
        centre = zones.zone_named(self.battle, impact.zone)
        inside = impact.hit and centre == zones.zone_of(self.battle, person.id)
        return zones.cover(self.battle, person.id, "torso", inside)

    def in_flames(self, target: Person) -> list[Person]:
        """Each zone that is near enough, or with no zones the target's side and bystanders."""
        everyone = lineup.members(self.table, self.battle)
        if self.battle.zones:
            apart = {each.id: zones.distance(self.battle, each.id, target.id) for each in everyone}
            return [each for each in everyone if (apart[each.id] or 0) <= FLAME_RADIUS]
        return [each for each in everyone if same_side(each, target) or is_bystander(each)]

    def shown(self, person: Person, action: PreparedAction) -> PreparedAction:
        """It may have been declared on a map that has since been put away."""
        return action.veiled()
