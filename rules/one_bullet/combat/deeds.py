"""Carrying out a turn: the move, and then its deed."""

from collections.abc import Callable

from rules.core.play import Play
from rules.one_bullet import pools
from rules.one_bullet.combat import blasts, carrying, gunfire, hazards, moving, wounds
from rules.one_bullet.combat.shots import BLASTS, GUNFIRE
from rules.one_bullet.fight import Firefight, Order, tell
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.terrain import terrain_of


def _target(play: Play[Sheet], order: Order) -> Soldier:
    return play.table.character(order.target or 0)


def _ready(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    """The deeds that only get a weapon or a shield ready."""
    position, terrain = fight.position(person), terrain_of(play.table, fight)
    match order.kind:
        case "aim":
            position.aimed, position.holding = True, "main"
            tell(play, person, "aims")
        case "bipod":
            position.bipod, position.holding = terrain.square(_target(play, order)), "main"
            tell(play, person, "mounts", terrain.place_name(position.bipod, person))
        case "load" | "unload":
            position.rocket_loaded = order.kind == "load"
            tell(play, person, "loads" if position.rocket_loaded else "unloads")
        case "sling" | "raise":
            position.shield_slung = order.kind == "sling"
            tell(play, person, "slings" if position.shield_slung else "raises")
        case "pick up":
            position.dropped = []
            tell(play, person, "picks up")


def is_helpless(fight: Firefight, person: Soldier) -> bool:
    position = fight.position(person)
    return position.stance == "prone" or position.stunned or position.gassed


def _cuff(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    target = _target(play, order)
    if is_helpless(fight, target) or pools.attempt(play, person, "melee", 1, order):
        target.sheet.out = "handcuffed"
        tell(play, person, "cuffed", target.name)


def _douse(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    if pools.attempt(play, person, "reaction", 1, order):
        fight.position(_target(play, order)).burning = 0
        tell(play, _target(play, order), "doused")


def _dazzle(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    target = _target(play, order)
    tell(play, person, "dazzles", target.name)
    if not pools.attempt(play, target, "reaction"):
        hazards.stun(play, fight, target)


def _drag(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    terrain = terrain_of(play.table, fight)
    terrain.put(_target(play, order), terrain.square(person))
    tell(play, person, "dragged", _target(play, order).name)


def _aid(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    wounds.give_first_aid(play, person, _target(play, order), order)


_DEEDS: dict[str, Callable[[Play[Sheet], Firefight, Soldier, Order], None]] = {
    **dict.fromkeys(GUNFIRE, gunfire.fire),
    **dict.fromkeys(BLASTS, blasts.throw),
    **dict.fromkeys(("melee", "taser"), gunfire.melee),
    "plant": blasts.plant,
    "cuff": _cuff,
    "douse": _douse,
    "dazzle": _dazzle,
    "drag": _drag,
    "aid": _aid,
}


def go(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> bool:
    """The move, with anyone whom they carry."""
    terrain = terrain_of(play.table, fight)
    if load := carrying.load_of(terrain, person, order):
        tell(play, person, "lifts", load.name)
    is_fit = moving.move(play, terrain, person, order)
    if load:
        carrying.bring(play, terrain, person, load)
    elif is_fit:
        carrying.arrive(play, terrain, person, order)
    return is_fit


def perform(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    laid = blasts.c4_of(fight, person)
    _DEEDS.get(order.kind, _ready)(play, fight, person, order)
    if "detonate" in order.extras and not person.sheet.is_down:
        blasts.detonate(play, fight, laid)
