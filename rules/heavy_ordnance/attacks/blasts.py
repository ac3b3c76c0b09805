"""Explosives, flame and the rounds that only daze (II.VII, R30, R31, R58)."""

from collections.abc import Mapping
from math import ceil

from rules.core.combat import lineup, pace
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event, Value
from rules.core.play import Play
from rules.core.sides import are_foes
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.attacks.terrain import FLAME_RADIUS, Terrain
from rules.heavy_ordnance.harm.wounds import Harm, Wound, reel
from rules.heavy_ordnance.state.body import damage_for
from rules.heavy_ordnance.state.damage import Blow
from rules.heavy_ordnance.state.fight import Arm, Battle, Impact, PreparedAction
from rules.heavy_ordnance.state.sheet import Person, Sheet


class Caught(Value):
    # None for someone whom the party can't see.
    yards: float | None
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


class FlewOn(Event, stored="heavy_ordnance.FlewOn"):
    weapon: GameText


class Dazed(Event, stored="heavy_ordnance.Dazed"):
    weapon: GameText
    names: tuple[CharacterName, ...]


def dice_at(arm: Arm, yards: float) -> int:
    """A die, or a round of daze, fewer for each further radius. A boundary is in the inner band."""
    return max((arm.dazes or arm.damage[0]) - max(ceil(yards / arm.radius) - 1, 0), 0)


def impact_at(
    play: Play[Sheet], battle: Battle, action: PreparedAction, target: Person, hit: bool
) -> Impact:
    terrain = terrain_of(play.table, battle)
    impact = terrain.impact(action, target, hit)
    return impact if hit else terrain.astray(play, impact)


def _yards_from(terrain: Terrain, impact: Impact, person: Person) -> float | None:
    given = terrain.battle.now(person.id).yards_from_blast
    return terrain.yards_from(impact, person) if given is None else given


def _in_flames(terrain: Terrain, target: Person) -> list[Person]:
    near = {each.id for each in terrain.in_flames(target)}

    def burns(person: Person) -> bool:
        given = terrain.battle.now(person.id).yards_from_blast
        return person.id in near if given is None else given <= FLAME_RADIUS

    return list(filter(burns, lineup.members(terrain.table, terrain.battle)))


def _in_danger(terrain: Terrain, person: Person, action: PreparedAction) -> list[Person]:
    table, swept = terrain.table, action.in_its_way[len(action.step.targets) :]
    if not (action.arm.is_heavy or swept):
        return []
    target = table.character(action.step.target)
    if action.arm.flame:
        return _in_flames(terrain, target)
    others = [each for each in lineup.members(table, terrain.battle) if not are_foes(each, person)]
    impact = terrain.impact(action, target, hit=True)

    def is_in_the_blast(each: Person) -> bool:
        yards = _yards_from(terrain, impact, each) if action.arm.radius else None
        return yards is not None and dice_at(action.arm, yards) > 0

    return [each for each in others if each.id in swept or is_in_the_blast(each)]


def endangered(terrain: Terrain, person: Person, action: PreparedAction) -> list[Person]:
    """Whom a declaration warns of: all in a flame's way, or all but foes in a blast or spray."""
    return [each for each in _in_danger(terrain, person, action) if terrain.knows(person, each)]


def _blast(play: Play[Sheet], battle: Battle, impact: Impact, harm: Harm) -> tuple[Caught, ...]:
    caught = []
    sides, terrain = impact.arm.damage[1], terrain_of(play.table, battle)
    for person in sorted(lineup.members(play.table, battle), key=lambda p: p.id != impact.target):
        yards = _yards_from(terrain, impact, person)
        if yards is not None and (count := dice_at(impact.arm, yards)):
            blow = Blow(
                sides=sides,
                faces=tuple(play.dice.roll(sides) for _ in range(count)),
                armour=person.sheet.armour("torso"),
                cover=terrain.blast_cover(impact, person),
                immune=person.sheet.immune,
            )
            told = yards if terrain.is_seen(person) else None
            caught.append(
                Caught(yards=told, blow=blow, wound=harm.add(person, "torso", blow.total))
            )
    return tuple(caught)


def daze(play: Play[Sheet], weapon: str, rounds: Mapping[int, int]) -> None:
    """`rounds` is by character."""
    caught = [play.table.character(each) for each in rounds if rounds[each]]
    dazed = [each for each in caught if not (each.sheet.immune or each.sheet.out_cold)]
    play.tell(Dazed(weapon=weapon, names=tuple(each.name for each in dazed)))
    for person in dazed:
        reel(play, person, rounds[person.id])


def _daze_around(play: Play[Sheet], battle: Battle, impact: Impact) -> None:
    terrain = terrain_of(play.table, battle)
    apart = {e.id: _yards_from(terrain, impact, e) for e in lineup.members(play.table, battle)}
    rounds = {each: dice_at(impact.arm, far) for each, far in apart.items() if far is not None}
    daze(play, impact.weapon, rounds)


def explode(play: Play[Sheet], battle: Battle, impacts: list[Impact], harm: Harm) -> None:
    if impacts and impacts[0].arm.dazes:
        _daze_around(play, battle, impacts[0])
    elif impacts:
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
    caught = _in_flames(terrain_of(play.table, battle), target)
    for person in caught:
        if not person.sheet.immune:
            harm.add(person, "torso", damage_for("Destroyed", person.sheet.hit_points))
    play.tell(
        Burned(
            destroyed=tuple(each.name for each in caught if not each.sheet.immune),
            unharmed=tuple(each.name for each in caught if each.sheet.immune),
        )
    )
