"""Explosives and flame (II.VII, R30, R31)."""

from math import ceil

from rules.core.combat import lineup, pace
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event, Value
from rules.core.play import Play
from rules.core.sides import are_foes, is_bystander, opposes_party, same_side
from rules.core.table import Table
from rules.heavy_ordnance.attacks import zones
from rules.heavy_ordnance.harm.wounds import Harm, Wound
from rules.heavy_ordnance.state.body import damage_for
from rules.heavy_ordnance.state.damage import Blow
from rules.heavy_ordnance.state.fight import Arm, Battle, Impact, PreparedAction
from rules.heavy_ordnance.state.sheet import Person, Sheet

RADII_TO_BYSTANDERS, RADII_OF_A_MISS = 1.5, 2


class Caught(Value):
    yards: float
    blow: Blow
    wound: Wound


class Exploded(Event, stored="heavy_ordnance.Exploded"):
    weapon: GameText
    # One list of victims for each round that went off.
    blasts: tuple[tuple[Caught, ...], ...]


class FuseLit(Event, stored="heavy_ordnance.FuseLit"):
    weapon: GameText


class Burned(Event, stored="heavy_ordnance.Burned"):
    destroyed: tuple[CharacterName, ...]
    unharmed: tuple[CharacterName, ...]


def dice_at(arm: Arm, yards: float) -> int:
    """A die fewer for each further radius. A boundary belongs to the inner band."""
    return max(arm.damage[0] - max(ceil(yards / arm.radius) - 1, 0), 0)


def impact_at(battle: Battle, action: PreparedAction, target: Person, hit: bool) -> Impact:
    zone = zones.zone_of(battle, target.id)
    return Impact(
        weapon=action.step.weapon,
        arm=action.arm,
        target=target.id,
        zone=zone.name if zone else "",
        among_npcs=opposes_party(target),
        hit=hit,
        aside=is_bystander(target),
    )


def _is_among(impact: Impact, person: Person) -> bool:
    """Without zones: the target's side, and the bystanders, who are in everyone's way."""
    if person.id == impact.target or is_bystander(person):
        return True
    return not impact.aside and opposes_party(person) == impact.among_npcs


def _yards_from(battle: Battle, impact: Impact, person: Person) -> float | None:
    if (given := battle.now(person.id).yards_from_blast) is not None:
        return given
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


def caught_by_flame(table: Table[Sheet], battle: Battle, target: Person) -> list[Person]:
    """R31: the target's zone, or with no zones its side and any bystanders."""
    everyone = lineup.members(table, battle)
    if battle.zones:
        return [each for each in everyone if zones.in_reach(battle, each.id, target.id)]
    return [each for each in everyone if same_side(each, target) or is_bystander(each)]


def endangered(
    table: Table[Sheet], battle: Battle, person: Person, action: PreparedAction
) -> list[Person]:
    """Whom a declaration must warn of: all in a flame's way (R31), or all but foes in a blast."""
    if not action.arm.is_heavy:
        return []
    target = table.character(action.step.target)
    if action.arm.flame:
        return caught_by_flame(table, battle, target)
    impact = impact_at(battle, action, target, hit=True)
    others = [each for each in lineup.members(table, battle) if not are_foes(each, person)]
    distances = [(each, _yards_from(battle, impact, each)) for each in others]
    return [each for each, yards in distances if yards is not None and dice_at(action.arm, yards)]


def _blast(play: Play[Sheet], battle: Battle, impact: Impact, harm: Harm) -> tuple[Caught, ...]:
    caught = []
    sides, centre = impact.arm.damage[1], zones.zone_named(battle, impact.zone)
    for person in sorted(lineup.members(play.table, battle), key=lambda p: p.id != impact.target):
        yards = _yards_from(battle, impact, person)
        if yards is not None and (count := dice_at(impact.arm, yards)):
            inside = impact.hit and centre == zones.zone_of(battle, person.id)
            blow = Blow(
                sides=sides,
                faces=tuple(play.dice.roll(sides) for _ in range(count)),
                armour=person.sheet.armour("torso"),
                cover=zones.cover(battle, person.id, "torso", inside),
                immune=person.sheet.immune,
            )
            caught.append(
                Caught(yards=yards, blow=blow, wound=harm.add(person, "torso", blow.total))
            )
    return tuple(caught)


def explode(play: Play[Sheet], battle: Battle, impacts: list[Impact], harm: Harm) -> None:
    if impacts:
        blasts = tuple(_blast(play, battle, impact, harm) for impact in impacts)
        play.tell(Exploded(weapon=impacts[0].weapon, blasts=blasts))


def land(play: Play[Sheet], battle: Battle, impacts: list[Impact], harm: Harm) -> None:
    if impacts and impacts[0].arm.fused:
        battle.fuses += impacts
        play.tell(FuseLit(weapon=impacts[0].weapon))
    else:
        explode(play, battle, impacts, harm)


def set_off_fuses(play: Play[Sheet], battle: Battle) -> None:
    while battle.fuses and not pace.has_done_enough(play):
        explode(play, battle, [battle.fuses.pop(0)], harm := Harm())
        harm.settle(play)


def burn(play: Play[Sheet], battle: Battle, target: Person, harm: Harm) -> None:
    caught = caught_by_flame(play.table, battle, target)
    for person in caught:
        if not person.sheet.immune:
            harm.add(person, "torso", damage_for("Destroyed", person.sheet.hit_points))
    play.tell(
        Burned(
            destroyed=tuple(each.name for each in caught if not each.sheet.immune),
            unharmed=tuple(each.name for each in caught if each.sheet.immune),
        )
    )
