"""Whether an order can be carried out, and what to warn of if it can."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.sides import are_foes
from rules.core.table import Table
from rules.one_bullet import ground, pools
from rules.one_bullet.combat import blasts, carrying, moving, offers, wounds
from rules.one_bullet.combat.shots import BLASTS, GUNFIRE, Shot, has_shield_up
from rules.one_bullet.fight import CARRY, HANDS_ON, MOST_CHARGES, Firefight, Order
from rules.one_bullet.gear import BODY_PARTS
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.terrain import terrain_of
from rules.refusal import Refusal
from rules.text import counted, listed


def shot_of(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> Shot:
    return moving.shot_after(terrain_of(table, fight), person, order)


def _why_not(fight: Firefight, person: Soldier, order: Order) -> str:
    position, sheet = fight.position(person), person.sheet
    if order.kind in (*BLASTS, "plant") and not sheet.left(blasts.supply_of(order)):
        return "has none left. The GM hands out more with /onebullet refresh."
    if position.rocket_loaded:
        return "has a rocket loaded, and must fire or unload it first."
    if order.kind in GUNFIRE and order.gun in position.dropped:
        return "has dropped that weapon. Pick it up, or use another."
    if order.kind in GUNFIRE and order.gun == "main" and has_shield_up(fight, person):
        return "can fire only a pistol from behind the riot shield."
    if order.kind == "area":
        return "needs a carbine, assault rifle, LMG or SMG for area fire."
    return "can't do that now. Pick another action."


def _require_means(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    if order.kind == CARRY:
        carrying.require_casualty(terrain_of(table, fight), person, order)
    able = [each.action for each in offers.offers(table, fight, person, advice=False)]
    if not any((each.kind, each.gun) == (order.kind, order.gun) for each in able):
        raise Refusal(f"{person.name} {_why_not(fight, person, order)}")
    pools.require_power(person, order.power)
    if offers.takes_a_target(order) and order.target not in offers.targets(
        table, fight, person, order
    ):
        raise Refusal(f"{person.name} has nobody to do that to. Pick another target or action.")
    if order.kind == "plant" and len(fight.charges) >= MOST_CHARGES:
        raise Refusal(f"A battlefield holds {MOST_CHARGES} charges at most. Set some off first.")
    if order.kind == "aid":
        wounds.check_first_aid(person, table.character(order.target or 0))
    if order.kind == "dazzle" and fight.last.get(person.id, Order()).kind == "dazzle":
        raise Refusal("The light is on already, so it surprises nobody. Try again next turn.")


def _require_footing(shot: Shot) -> None:
    terrain, person, order = shot.terrain, shot.shooter, shot.order
    squares = moving.route(terrain, person, order)
    if squares and moving.pinned_by(terrain, person) and "dash" not in order.extras:
        raise Refusal(
            f"{person.name} is pinned down. Stay put, or take a hit to the torso: "
            "tick Break cover in Extras, or set a command's anyway option."
        )
    if order.kind in (*GUNFIRE, *BLASTS) and moving.will_be_pinned(terrain, person, shot.start):
        raise Refusal(
            f"{person.name} is pinned down, and can't shoot or throw from that cover. "
            "Wait, or move out of it with Break cover in Extras or a command's anyway option."
        )
    if order.kind == "drag" and not squares:
        raise Refusal("Pick where to drag them, in the Move menu.")
    if shot.stand.is_moving and order.kind in moving.KEEPING_STILL:
        raise Refusal("That takes the whole turn, keeping still. Stay put to do it.")
    if shot.stand.is_moving and shot.weapon.heavy:
        raise Refusal("An LMG fires only when you are still. Stay put, or use the pistol.")


def _require_suppressible(shot: Shot, square: str) -> None:
    terrain, also = shot.terrain, set(shot.order.also) - {square}
    if len(also) >= shot.weapon.pins:
        raise Refusal(f"That gun pins {counted(shot.weapon.pins, 'piece')} of cover at most.")
    for each in (square, *sorted(also)):
        place = terrain.place_name(each, shot.shooter)
        if not terrain.is_clear(shot.start, each):
            raise Refusal(f"There is no line of fire to {place}. Leave it out.")
        if terrain.shelter(shot.start, each).cover == "none":
            raise Refusal(f"There is no cover at {place} to pin anyone behind. Just shoot.")
        if not (ground.in_cone(shot.start, square, each) and shot.can_face(each)):
            raise Refusal(f"{place} lies in another direction. Leave it out.")


def _require_reach(shot: Shot, target: Soldier) -> None:
    terrain, order, aim = shot.terrain, shot.order, shot.aim_point(target)
    start = terrain.square(shot.shooter) if order.kind == "drag" else shot.start
    if (order.kind in (*HANDS_ON, "drag") or shot.stabs) and not terrain.is_within(start, 1, aim):
        away = terrain.apart(start, aim)
        raise Refusal(f"{target.name} would still be {away} away. Get closer first.")
    is_at_a_square = order.kind in BLASTS and order.square
    if is_at_a_square and not (terrain.has(aim) and terrain.is_clear(start, aim)):
        place = terrain.place_name(aim, shot.shooter)
        raise Refusal(f"There is a wall in the way of {place}. Pick another square, or move.")
    if shot.stabs and not shot.fitted("bayonet"):
        raise Refusal("That gun has no bayonet. Untick it.")
    if not shot.can_face(aim):
        raise Refusal(f"{target.name} is outside the bipod's arc. Mount it again, or move.")
    if order.kind == "suppress":
        _require_suppressible(shot, aim)


def _hopeless(shot: Shot, target: Soldier) -> str:
    pool, mark = shot.plan(target)
    parts = BODY_PARTS if shot.order.kind == "shoot" else ()
    better = [f"the {part}" for part in parts if shot.at_the(part).chance(target)]
    advice = f"Aim at {listed(better, 'or')}" if better else "Find a better shot"
    return (
        f"That cannot hit {mark.name}: it needs {counted(mark.need, 'star')} from "
        f"{counted(pool.size, 'die', 'dice')}. {advice}, or spend Power."
    )


def _is_blunted(table: Table[Sheet], shot: Shot) -> bool:
    """Whether armour leaves a blow no chance. A bayonet gets none of the order's Power."""
    order = shot.order.model_copy(update={"power": 0}) if shot.stabs else shot.order
    is_a_blow = shot.stabs or order.kind in ("melee", "taser")
    return is_a_blow and not pools.order_pool(table, shot.shooter, "melee", order).chance(1)


def _friends_caught(shot: Shot, target: Soldier | None) -> list[str]:
    """And bystanders, and the fallen."""
    terrain, person, order = shot.terrain, shot.shooter, shot.order
    areas = [(each.square, "c4") for each in blasts.c4_of(shot.fight, person)]
    areas *= "detonate" in order.extras
    if target and order.kind in BLASTS:
        areas.append((shot.aim_point(target), blasts.payload(person, order)))
    names = []
    for square, kind in areas:
        if kind not in ("smoke", "sticky"):
            reach = blasts.reach_of(kind)
            near = [each for each in terrain.around(square, reach) if each is not person]
            near += [person] * terrain.is_within(square, reach, shot.start)
            near = blasts.in_the_way(near, person, kind)
            near += blasts.fallen_at_risk(terrain, person, kind, square)
            known = (each for each in near if terrain.knows_of(person, each))
            names += [each.name for each in known if not are_foes(each, person)]
    return list(dict.fromkeys(names))


def _warnings(table: Table[Sheet], shot: Shot, target: Soldier | None) -> Iterator[str]:
    terrain, person, order = shot.terrain, shot.shooter, shot.order
    squares = moving.route(terrain, person, order)
    if moving.gauntlet(terrain, person, squares):
        yield "Leaving suppressed cover means a hit to the torso."
    if not terrain.has_secrets and moving.mine_on(terrain, person, squares):
        yield "That way crosses the beam of a mine."
    if target and order.kind in (*GUNFIRE, *BLASTS) and not shot.chance(target):
        yield _hopeless(shot, target)
    if target and _is_blunted(table, shot):
        advice = "Leave out the bayonet" if shot.stabs else "Spend Power, or shoot"
        yield f"That blow cannot hurt {target.name}: it has no dice left. {advice}."
    if target and (other := shot.second_target(table)) and other is not target:
        second = replace(shot, order=order.model_copy(update={"power": 0}))
        if not second.chance(other):
            yield f"The second attack cannot hit {other.name}."
    if friends := _friends_caught(shot, target):
        # At the `post` pace people move, and targets change, after the warning has been read.
        caught = f"The blast would catch {listed(friends, most=4)}."
        if "danger" not in order.extras:
            raise Refusal(
                f"{caught} To risk it, tick Danger close in Extras, "
                "or set a command's anyway option."
            )
        yield caught


def check(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> str:
    _require_means(table, fight, person, order)
    shot = shot_of(table, fight, person, order)
    _require_footing(shot)
    target = table.character(order.target or 0) if offers.takes_a_target(order) else None
    if target:
        _require_reach(shot, target)
    return " ".join(_warnings(table, shot, target))
