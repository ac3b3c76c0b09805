"""Grenades, rockets and planted charges (O19, O22)."""

from collections.abc import Callable

from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import opposes_party, same_side, side_of
from rules.one_bullet import ground, pools
from rules.one_bullet.combat import hazards, wounds
from rules.one_bullet.combat.gunfire import Fired, Result
from rules.one_bullet.combat.shots import standing_shot
from rules.one_bullet.fight import Charge, Cloud, Firefight, Hit, Order, tell
from rules.one_bullet.gear import GEAR
from rules.one_bullet.sheet import Sheet, Soldier, Supply
from rules.one_bullet.terrain import Terrain, terrain_of

SHRAPNEL, STARS_TO_ESCAPE = 3, 2
CLOUDS = ("smoke", "gas")
_LAUNCHED = {"launcher": GEAR.attachments["launcher"].name, "rocket": "Rocket"}


class Burst(Event, stored="one_bullet.Burst"):
    # A grenade's key, `launcher`, `rocket`, or `gas fire`.
    kind: GameText
    place: MixedText
    reach: int
    caught: tuple[CharacterName, ...]
    wrecked: tuple[MixedText, ...] = ()


def supply_of(order: Order) -> Supply:
    return (
        "rocket"
        if order.kind == "rocket"
        else "launcher"
        if order.kind == "launcher"
        else "grenade"
    )


def payload(person: Soldier, order: Order) -> str:
    return order.kind if order.kind in _LAUNCHED else person.sheet.loadout.grenade


def name_of(kind: str) -> str:
    return GEAR.grenades[kind].name if kind in GEAR.grenades else _LAUNCHED.get(kind, "Grenade")


def reach_of(kind: str) -> int:
    return GEAR.grenades[kind].reach if kind in GEAR.grenades else 1


def _shrapnel(play: Play[Sheet], fight: Firefight, victim: Soldier) -> None:
    wounds.land(play, Hit(target=victim.id, damage=SHRAPNEL))


def _frag(play: Play[Sheet], fight: Firefight, victim: Soldier) -> None:
    helpless = fight.position(victim).gassed
    if helpless or pools.attempt(play, victim, "reaction", STARS_TO_ESCAPE) < STARS_TO_ESCAPE:
        _shrapnel(play, fight, victim)


def _destroy(play: Play[Sheet], fight: Firefight, victim: Soldier) -> None:
    wounds.take_out(play, victim)


_EFFECTS: dict[str, Callable[[Play[Sheet], Firefight, Soldier], None]] = {
    "frag": _frag,
    "launcher": _shrapnel,
    "flash": hazards.stun,
    "fire": hazards.ignite,
    **dict.fromkeys(("sticky", "rocket", "c4"), _destroy),
}


def _light_the_gas(play: Play[Sheet], terrain: Terrain, square: str, reach: int) -> None:
    fight, wide = terrain.fight, reach_of("gas")
    area = [each for each in ground.block(square, reach) if terrain.is_clear(square, each)]
    for cloud in [each for each in fight.clouds if each.kind == "gas"]:
        if any(terrain.is_within(cloud.square, wide, each) for each in area):
            fight.clouds.remove(cloud)
            caught = terrain.around(cloud.square, wide)
            lying = terrain.fallen_around(cloud.square, wide)
            place, names = terrain.place_name(cloud.square), (e.name for e in (*caught, *lying))
            play.tell(Burst(kind="gas fire", place=place, reach=wide, caught=tuple(names)))
            for victim in caught:
                hazards.ignite(play, fight, victim)
            hazards.finish_off(play, lying, by_fire_or_gas=True)


def fallen_at_risk(terrain: Terrain, by: Soldier, kind: str, square: str) -> list[Soldier]:
    if kind in ("smoke", "flash", "sticky"):
        return []
    return in_the_way(terrain.fallen_around(square, reach_of(kind)), by, kind)


def _burst(
    play: Play[Sheet],
    terrain: Terrain,
    by: Soldier,
    kind: str,
    square: str,
    caught: list[Soldier],
    wrecks: bool,
) -> None:
    reach, lying = reach_of(kind), fallen_at_risk(terrain, by, kind, square)
    named = [*caught, *lying]
    if kind in CLOUDS:
        # Nobody cries out, so a cloud finds no one for the party.
        named = [e for e in named if side_of(e) == "ally" or terrain.is_in_view(terrain.square(e))]
    play.tell(
        Burst(
            kind=kind,
            place=terrain.place_name(square, by),
            reach=reach,
            caught=tuple(each.name for each in named),
            wrecked=terrain.wreck(square, reach) if wrecks else (),
        )
    )
    if kind in _EFFECTS:
        for victim in caught:
            _EFFECTS[kind](play, terrain.fight, victim)
        hazards.finish_off(play, lying, by_fire_or_gas=kind == "fire")
        if kind != "flash":
            _light_the_gas(play, terrain, square, reach)


def in_the_way(people: list[Soldier], thrower: Soldier, kind: str) -> list[Soldier]:
    """The book's incendiary spares the thrower's own side."""
    return [each for each in people if kind != "fire" or not same_side(each, thrower)]


def throw(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    terrain = terrain_of(play.table, fight)
    shot, kind = standing_shot(terrain, person, order), payload(person, order)
    target = play.table.character(order.target or 0)
    pool, mark = shot.plan(target)
    roll = pool.roll(play.dice)
    result = Result(mark=mark, stars=roll.stars)
    person.sheet.power -= order.power
    person.sheet.use(supply_of(order))
    shot.stand.aimed = shot.stand.rocket_loaded = False
    play.tell(
        Fired(name=person.name, how=order.kind, weapon=name_of(kind), roll=roll, results=(result,))
    )
    square = shot.aim_point(target)
    if not result.hit:
        square = terrain.scattered(square, play.dice.roll(8))
    caught = in_the_way(terrain.around(square, reach_of(kind)), person, kind)
    wrecks = kind == "rocket"
    if kind == "sticky":
        caught = [target] * (result.hit and not order.square)
        wrecks = result.hit and not caught
    _burst(play, terrain, person, kind, square, caught, wrecks)
    if kind in CLOUDS:
        lasts = {"thrower": person.id, "until": fight.round + hazards.CLOUD_TURNS}
        fight.clouds.append(Cloud.model_validate({"kind": kind, "square": square, **lasts}))


def plant(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    """A failure costs the turn, but not the charge."""
    if pools.attempt(play, person, "explosives", 1, order):
        terrain = terrain_of(play.table, fight)
        charge = Charge(
            kind="c4" if person.sheet.loadout.grenade == "c4" else "mine",
            square=terrain.square(person),
            planter=person.id,
            by_npc=opposes_party(person),
            axis=order.axis,
        )
        person.sheet.use("grenade")
        fight.charges.append(charge)
        if not (charge.by_npc and terrain.has_secrets):
            where = f"{name_of(charge.kind)} at {terrain.place_name(charge.square, person)}"
            tell(play, person, "planted", where)


def c4_of(fight: Firefight, person: Soldier) -> list[Charge]:
    return [each for each in fight.charges if each.kind == "c4" and each.planter == person.id]


def detonate(play: Play[Sheet], fight: Firefight, charges: list[Charge]) -> None:
    terrain = terrain_of(play.table, fight)
    for charge in charges:
        fight.charges.remove(charge)
        caught = terrain.around(charge.square, reach_of("c4"))
        _burst(
            play,
            terrain,
            play.table.character(charge.planter),
            "c4",
            charge.square,
            caught,
            wrecks=True,
        )
