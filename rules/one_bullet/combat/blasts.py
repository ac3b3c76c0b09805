"""Grenades, rockets and planted charges (O19, O22)."""

from collections.abc import Callable

from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import opposes_party, same_side
from rules.one_bullet import ground, pools
from rules.one_bullet.combat import hazards, wounds
from rules.one_bullet.combat.gunfire import Fired, Result
from rules.one_bullet.combat.shots import Shot
from rules.one_bullet.fight import Charge, Cloud, Firefight, Hit, Order, around, tell
from rules.one_bullet.gear import GEAR
from rules.one_bullet.ground import Spot
from rules.one_bullet.sheet import Sheet, Soldier, Supply

SHRAPNEL, STARS_TO_ESCAPE, CLOUD_TURNS = 3, 2, 3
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


def _wreck(fight: Firefight, square: str, reach: int) -> tuple[str, ...]:
    hit = {
        at: spot
        for at, spot in fight.spots.items()
        if spot.cover != "none" and ground.distance(at, square) <= reach
    }
    fight.spots |= {at: Spot(name=spot.name, height=spot.height) for at, spot in hit.items()}
    return tuple(spot.name for spot in hit.values())


def _light_the_gas(play: Play[Sheet], fight: Firefight, square: str, reach: int) -> None:
    wide = reach_of("gas")
    for cloud in [each for each in fight.clouds if each.kind == "gas"]:
        if ground.distance(cloud.square, square) <= reach + wide:
            fight.clouds.remove(cloud)
            caught = around(play.table, fight, cloud.square, wide)
            place, names = fight.place_name(cloud.square), tuple(each.name for each in caught)
            play.tell(Burst(kind="gas fire", place=place, reach=wide, caught=names))
            for victim in caught:
                hazards.ignite(play, fight, victim)


def _burst(
    play: Play[Sheet], fight: Firefight, kind: str, square: str, caught: list[Soldier], wrecks: bool
) -> None:
    reach = reach_of(kind)
    play.tell(
        Burst(
            kind=kind,
            place=fight.place_name(square),
            reach=reach,
            caught=tuple(each.name for each in caught),
            wrecked=_wreck(fight, square, reach) if wrecks else (),
        )
    )
    if kind in _EFFECTS:
        for victim in caught:
            _EFFECTS[kind](play, fight, victim)
        if kind != "flash":
            _light_the_gas(play, fight, square, reach)


def in_the_way(people: list[Soldier], thrower: Soldier, kind: str) -> list[Soldier]:
    """The book's incendiary spares the thrower's own side."""
    return [each for each in people if kind != "fire" or not same_side(each, thrower)]


def throw(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    shot, kind = Shot(fight, person, fight.position(person), order), payload(person, order)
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
        square = ground.scattered(square, play.dice.roll(8))
    caught = in_the_way(around(play.table, fight, square, reach_of(kind)), person, kind)
    wrecks = kind == "rocket"
    if kind == "sticky":
        caught = [target] * (result.hit and not order.square)
        wrecks = result.hit and not caught
    if kind in ("smoke", "gas"):
        lasts = {"thrower": person.id, "until": fight.round + CLOUD_TURNS}
        fight.clouds.append(Cloud.model_validate({"kind": kind, "square": square, **lasts}))
    _burst(play, fight, kind, square, caught, wrecks)


def plant(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    """A failure costs the turn, but not the charge."""
    if pools.attempt(play, person, "explosives", 1, order):
        charge = Charge(
            kind="c4" if person.sheet.loadout.grenade == "c4" else "mine",
            square=fight.square(person),
            planter=person.id,
            by_npc=opposes_party(person),
            axis=order.axis,
        )
        person.sheet.use("grenade")
        fight.charges.append(charge)
        tell(
            play, person, "planted", f"{name_of(charge.kind)} at {fight.place_name(charge.square)}"
        )


def c4_of(fight: Firefight, person: Soldier) -> list[Charge]:
    return [each for each in fight.charges if each.kind == "c4" and each.planter == person.id]


def detonate(play: Play[Sheet], fight: Firefight, charges: list[Charge]) -> None:
    for charge in charges:
        fight.charges.remove(charge)
        caught = around(play.table, fight, charge.square, reach_of("c4"))
        _burst(play, fight, "c4", charge.square, caught, wrecks=True)
