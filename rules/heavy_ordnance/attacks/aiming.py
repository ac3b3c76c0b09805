"""Shots, bursts, sprays and throws: their pools, and what a weapon allows (II.VII, II.VIII)."""

from collections.abc import Sequence

from rules.core.table import Table
from rules.heavy_ordnance.attacks import mounts
from rules.heavy_ordnance.attacks.arcs import DEGREES_PER_DIE
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.attacks.terrain import Placed
from rules.heavy_ordnance.gear import carrying
from rules.heavy_ordnance.rolling.terms import stat_pool
from rules.heavy_ordnance.state.fight import Arm, Battle, PreparedAction, Step
from rules.heavy_ordnance.state.items import FARTHEST, Firearm, Grenade, HandWeapon
from rules.heavy_ordnance.state.pool import Part, Pool
from rules.heavy_ordnance.state.settings import HouseRules
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal
from rules.text import counted, listed, within

PAST_CLOSE_RANGE = SPRAY_DIFFICULTY = 2
# As fast as the book's fastest. Each round that goes off is rolled against everyone in reach.
MOST_EXPLOSIVE_ROUNDS = 10
# Ours: close and long range for a thrown object.
THROWN_CLOSE, THROWN_LONG = 10, 20


def gun_for(person: Person, typed: str, automatic: bool = False) -> tuple[str, Firearm]:
    """With none named, the newest that will do, and a launcher only if there is nothing else."""
    guns = {name: carrying.as_loaded(person.sheet, name) for name in person.sheet.holding(Firearm)}
    ranked = sorted(guns, key=lambda n: (automatic and not guns[n].automatic, guns[n].is_heavy))
    name = carrying.choose(person, typed, {name: guns[name] for name in ranked}, "gun")
    return name, guns[name]


def is_two_aimed_shots(gun: Firearm, rounds: int | None) -> bool:
    return rounds == gun.aimed == 2 and not gun.automatic


def _check_rounds(person: Person, name: str, gun: Firearm, rounds: int) -> None:
    """R25."""
    carried = person.sheet.carried(name)
    if carried.jammed or not carried.ready:
        state = "jammed" if carried.jammed else "empty"
        raise Refusal(f"{person.name}'s {name} is {state}. /declare reload sees to that.")
    if not (1 <= rounds <= max(gun.automatic, 1) or (rounds == 3 and gun.three_round_burst)):
        rates = ["1", "2" * (gun.aimed > 1), "3" * gun.three_round_burst]
        allowed = f"1 to {gun.automatic}" if gun.automatic else listed(filter(None, rates), "or")
        raise Refusal(f"The {name} fires {allowed} in a round, not {rounds}.")
    if rounds > carried.ready:
        raise Refusal(
            f"The {name} has {counted(carried.ready, 'round')} left. "
            f"Fire {carried.ready}, or /declare reload."
        )


def _placed(
    table: Table[Sheet], battle: Battle, person: Person, step: Step, long: int | None
) -> Placed:
    """A distance that was given replaces the terrain's."""
    longest = None if table.settings(HouseRules).ranges == "off" else long
    step, yards, placing = terrain_of(table, battle).place(person, step, longest)
    if step.yards is not None:
        given = (within(step.yards, 0, FARTHEST, "The distance in yards"),) * len(step.targets)
        yards = given + yards[len(given) :]
    return Placed(step, yards, placing)


def _at_range(
    table: Table[Sheet], pool: Pool, name: str, yards: int, close: int, long: int
) -> Pool:
    """R23."""
    if table.settings(HouseRules).ranges == "off":
        return pool
    if yards > long:
        raise Refusal(f"The {name} reaches {long} yards, not {yards}. Get closer.")
    return pool.harder("range", PAST_CLOSE_RANGE if yards > close else 0)


def _gun_pool(table: Table[Sheet], person: Person, name: str, gun: Firearm, yards: int) -> Pool:
    pool = stat_pool(person, "Dexterity", gun.skill)
    pool = pool.plus(name, gun.dice_far if yards > gun.close else gun.dice_close)
    return _at_range(table, pool, name, yards, gun.close, gun.long)


def _bullets(pool: Pool, rounds: int, arc: int) -> Pool:
    lost = arc // DEGREES_PER_DIE
    if lost >= rounds:
        widest = rounds * DEGREES_PER_DIE - 1
        raise Refusal(f"An arc of {arc}° leaves none of {rounds} rounds. Narrow it to {widest}°.")
    # A spray uses no skill, so it earns no pip (R29).
    bullets = pool.model_copy(
        update={"parts": (Part(label="bullets", amount=rounds),), "skill": None}
    )
    return bullets.plus("arc", -lost).harder("spray", SPRAY_DIFFICULTY)


def fire(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    """With no distance known, a target is at close range (R24)."""
    spraying = step.kind == "spray"
    name, gun = gun_for(person, step.weapon, automatic=spraying or (step.rounds or 1) > 2)
    if spraying and not gun.automatic:
        raise Refusal(f"The {name} is not automatic, so it can't spray. Use /declare shoot.")
    if gun.radius and gun.automatic > MOST_EXPLOSIVE_ROUNDS:
        gun = gun.model_copy(update={"automatic": MOST_EXPLOSIVE_ROUNDS})
    rounds = step.rounds
    if rounds is None:
        rounds = max(min(gun.automatic, person.sheet.carried(name).ready), 1) if spraying else 1
    _check_rounds(person, name, gun, rounds)
    mounts.require_mounted(battle, person, name, gun)
    step = step.model_copy(update={"weapon": name, "rounds": rounds})
    within(step.arc if spraying else 0, 0, 360, "The arc")
    step, yards, placing = _placed(table, battle, person, step, gun.long)
    mounts.require_standing_still(battle, person, step, gun)
    pool = _gun_pool(table, person, name, gun, max(e or 0 for e in yards[: len(step.targets)]))
    return PreparedAction(
        step=step,
        pool=pool,
        bullets=_bullets(pool, rounds, placing.arc if placing else step.arc) if spraying else None,
        arm=Arm(
            damage=gun.damage,
            radius=gun.radius,
            flame=gun.flame,
            flies_on=gun.is_heavy and not gun.takes_loads,
            dazes=gun.dazes,
        ),
        yards=yards,
        placing=placing,
    )


def throw(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    """A grenade (R21), or any other object (R54)."""
    missiles = person.sheet.missiles
    name = carrying.choose(person, step.weapon, dict(missiles), "missile")
    item = missiles[name]
    step = step.model_copy(update={"weapon": name, "rounds": 1 if item.stacks else None})
    if isinstance(item, Grenade):
        step, yards, placing = _placed(table, battle, person, step, None)
        pool = stat_pool(person, "Dexterity", "Throw")
        arm = Arm(damage=item.damage, radius=item.radius, fused=item.fused, dazes=item.dazes)
    else:
        step, yards, placing = _placed(table, battle, person, step, THROWN_LONG)
        skill = max((item.skill, "Throw"), key=person.sheet.dice)
        pool = stat_pool(person, "Dexterity", skill, difficulty=item.difficulty)
        pool = _at_range(table, pool, name, yards[0] or 0, THROWN_CLOSE, THROWN_LONG)
        arm = Arm(bonus=item.bonus)
    return PreparedAction(step=step, pool=pool, arm=arm, yards=yards, placing=placing)


def throws_away(person: Person, step: Step) -> bool:
    """Whether it costs them a hand weapon. There is always another book."""
    return step.kind == "throw" and step.weapon in person.sheet.holding(HandWeapon)


def check_together(person: Person, actions: Sequence[PreparedAction]) -> None:
    """What one weapon can do across the actions of a split pool."""
    weapons = [action.step.weapon for action in actions]
    for step in (action.step for action in actions if throws_away(person, action.step)):
        if weapons.count(step.weapon) > 1:
            raise Refusal(f"Once thrown, the {step.weapon} is gone. Use it for one action only.")
    fired = [action.step for action in actions if action.step.rounds]
    for name in dict.fromkeys(step.weapon for step in fired):
        rounds = [step.rounds or 0 for step in fired if step.weapon == name]
        gun = person.sheet.holding(Firearm).get(name)
        if gun and len(rounds) > 1 and (len(rounds) > gun.aimed or max(rounds) > 1):
            aimed = counted(gun.aimed, "aimed shot")
            raise Refusal(f"The {name} makes {aimed} in a round, or one burst if it has them.")
        if sum(rounds) > (ready := person.sheet.carried(name).ready):
            raise Refusal(f"That takes {sum(rounds)} from the {name}, and there is only {ready}.")
