"""Stuns, fire and gas, which take their toll as turns begin and end (O20)."""

from rules.core.play import Play
from rules.one_bullet import pools
from rules.one_bullet.combat import wounds
from rules.one_bullet.fight import Firefight, Order, tell
from rules.one_bullet.gear import GEAR
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.terrain import terrain_of

TURNS_TO_BURN, CLOUD_TURNS = 2, 3


def _is_suited(person: Soldier) -> bool:
    return person.sheet.loadout.armour == "pyro"


def stun(play: Play[Sheet], fight: Firefight, person: Soldier) -> None:
    position = fight.position(person)
    position.stunned, position.pinning = True, []
    tell(play, person, "stunned")


def ignite(play: Play[Sheet], fight: Firefight, person: Soldier) -> None:
    position = fight.position(person)
    if _is_suited(person):
        tell(play, person, "protected")
    elif not position.burning:
        position.burning = TURNS_TO_BURN
        tell(play, person, "ignites")


def finish_off(play: Play[Sheet], fallen: list[Soldier], by_fire_or_gas: bool) -> None:
    """O37."""
    for person in fallen:
        if not (by_fire_or_gas and _is_suited(person)):
            wounds.take_out(play, person, "dead")


def _breathe(play: Play[Sheet], fight: Firefight, person: Soldier) -> None:
    position, terrain = fight.position(person), terrain_of(play.table, fight)
    in_gas = terrain.in_cloud(terrain.square(person), "gas") and not _is_suited(person)
    if position.gassed:
        wounds.take_out(play, person, "dead" if in_gas else "knocked out")
    elif in_gas and not pools.attempt(play, person, "stamina"):
        position.gassed, position.stance = True, "prone"
        tell(play, person, "gassed")


def begin_turn(play: Play[Sheet], fight: Firefight, person: Soldier) -> None:
    position = fight.position(person)
    fight.clouds = [c for c in fight.clouds if (c.thrower, c.until) != (person.id, fight.round)]
    position.pinning, position.arm_out = [], False
    if position.motion == "moved":
        position.motion = "still"
    _breathe(play, fight, person)
    if position.stunned or position.gassed:
        if not position.gassed:
            tell(play, person, "loses the turn")
        position.stunned = False
        fight.declared.pop(person.id, None)
        fight.done.append(person.id)
        end_turn(play, fight, person, Order())


def end_turn(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    position = fight.position(person)
    if position.burning and not person.sheet.is_down:
        position.burning -= 1
        if position.burning:
            tell(play, person, "burns")
        else:
            wounds.take_out(play, person, "dead")


def end_round(play: Play[Sheet], fight: Firefight) -> None:
    """Gas kills the knocked out. The other fallen can bear the round in which it is thrown."""
    terrain, reach = terrain_of(play.table, fight), GEAR.grenades["gas"].reach
    for cloud in fight.clouds:
        if cloud.kind == "gas":
            is_fresh = cloud.until - CLOUD_TURNS == fight.round
            lying = terrain.fallen_around(cloud.square, reach)
            dying = [each for each in lying if each.sheet.out == "knocked out" or not is_fresh]
            finish_off(play, dying, by_fire_or_gas=True)
    # Those of throwers who have left.
    fight.clouds = [cloud for cloud in fight.clouds if cloud.until > fight.round]
