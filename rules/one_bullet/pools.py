"""The dice for a task: a base trait, and whatever traits, gear, smoke and effects add."""

from collections.abc import Collection
from operator import not_

from pydantic import Field

from rules.core.marks import CharacterName, GameText, MixedText, UserText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sums import Part
from rules.core.table import Table
from rules.core.visibility import has_public_sheet
from rules.one_bullet.fight import Order, firefight_of
from rules.one_bullet.gear import GEAR, TASKS, Stat
from rules.one_bullet.sheet import Sheet, Soldier, Trait
from rules.one_bullet.stars import Pool, Roll, factors
from rules.one_bullet.terrain import terrain_of
from rules.refusal import Refusal

# For a roll that someone has to make, as against a blast.
FORCED = "forced"
# O21
_SMOKE = {"stealth": 1, "perception": -2}


class Checked(Event, stored="one_bullet.Checked"):
    name: CharacterName
    task: MixedText
    roll: Roll
    # None where every star counts.
    need: int | None
    note: UserText = ""
    # For shooting, where it sets the stars needed.
    difficulty: tuple[Part, ...] | None = None
    # The names and uses of gear that the GM should bear in mind.
    reminders: tuple[MixedText, ...] = ()
    # In a fight: the kind of order that it was rolled for, or `FORCED`; and whom that was aimed at.
    deed: GameText = ""
    target: CharacterName = ""
    hint: MixedText = Field(default="", exclude_if=not_)


def trait_tick(index: int) -> str:
    return f"trait-{index}"


def ticked_traits(sheet: Sheet, order: Order) -> list[Trait]:
    return [trait for n, trait in enumerate(sheet.traits) if trait_tick(n) in order.extras]


def tags_of(task: str) -> set[str]:
    return {task, TASKS[task].kind_of} - {""} if task in TASKS else set()


def base_pool(person: Soldier, stat: Stat, tags: Collection[str], named: Collection[Trait]) -> Pool:
    sheet = person.sheet
    return Pool(
        dice=factors(
            (stat, sheet.stat(stat)),
            *((t.name, t.dice) for t in sheet.traits if t.covers in tags or t in named),
            *((effect.name, effect.dice) for effect in person.effects),
        )
    )


def task_pool(
    table: Table[Sheet], person: Soldier, task: str, named: Collection[Trait] = ()
) -> Pool:
    """`task` may be a base trait. Except on a shot, an effect's difficulty costs stars (O4)."""
    tags, carried = tags_of(task), person.sheet.loadout.carried
    stat = TASKS[task].stat if tags else next(t.stat for t in TASKS.values() if t.stat == task)
    fight = firefight_of(table, person)
    terrain = terrain_of(table, fight) if fight and fight.clouds else None
    smoky = terrain is not None and terrain.in_cloud(terrain.square(person), "smoke")
    return base_pool(person, stat, tags, named).plus(
        dice=factors(
            *((gear.name, sum(gear.dice.get(tag, 0) for tag in tags)) for gear in carried),
            ("smoke", smoky * sum(_SMOKE.get(tag, 0) for tag in tags)),
        ),
        bonus=factors(
            *((gear.name, sum(gear.stars.get(tag, 0) for tag in tags)) for gear in carried),
            *((tag, TASKS[tag].stars) for tag in tags),
            *((effect.name, -effect.difficulty) for effect in person.effects if stat != "Agility"),
        ),
    )


def power_stars(points: int) -> tuple[Part, ...]:
    return factors(("Power", points))


def _armour_against(table: Table[Sheet], task: str, order: Order) -> tuple[Part, ...]:
    """A blow is at the torso, and a grapple is not (O16)."""
    if task != "melee" or order.kind == "cuff" or not order.target:
        return ()
    armour = GEAR.armour[table.character(order.target).sheet.loadout.armour]
    return factors((armour.name, -armour.stops.get("torso", 0)))


def order_pool(table: Table[Sheet], person: Soldier, task: str, order: Order) -> Pool:
    named = [trait for trait in ticked_traits(person.sheet, order) if not trait.ranged]
    pool = task_pool(table, person, task, named)
    return pool.plus(_armour_against(table, task, order), power_stars(order.power))


def require_power(person: Soldier, points: int) -> None:
    if points > person.sheet.power:
        # An NPC's refusal can be read out in a round's report.
        has = person.sheet.power if has_public_sheet(person) else "too little"
        raise Refusal(
            f"{person.name} has {has} Power, and that takes {points}. "
            "It comes back with the next session."
        )


def attempt(
    play: Play[Sheet], person: Soldier, task: str, need: int | None = 1, order: Order | None = None
) -> int:
    """Rolls in the open, pays any Power that the order spends, and returns the stars."""
    order = order or Order(kind=FORCED)
    person.sheet.power -= order.power
    roll = order_pool(play.table, person, task, order).roll(play.dice)
    target = play.table.character(order.target).name if order.target else ""
    play.tell(
        Checked(name=person.name, task=task, roll=roll, need=need, deed=order.kind, target=target)
    )
    return roll.stars
