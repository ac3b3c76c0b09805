"""Reading `stealth+sneaky+power vs 2`, for /roll and /odds."""

import re
from dataclasses import dataclass

from rules.core import roster
from rules.core.game import RollRequest
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.rolls.own_terms import sum_hint
from rules.core.rolls.sheet_terms import complete_terms, read_terms
from rules.core.sums import Part
from rules.core.table import Table
from rules.core.visibility import has_public_sheet
from rules.names import Named, exact_matches, find
from rules.one_bullet import pools
from rules.one_bullet.gear import GEAR, STATS, TASKS
from rules.one_bullet.pools import Checked
from rules.one_bullet.sheet import Sheet, Soldier, Trait
from rules.one_bullet.stars import MOST_DICE, TWIST_CHANCE, Pool, factors, stars_needed, total
from rules.refusal import Refusal
from rules.text import counted, within

MOST_NEEDED = 10
SHOOTING = "shooting"
_POWER = re.compile(r"(\d{1,3})? ?power ?(\d{1,3})?", re.IGNORECASE)
_DICE = re.compile(r"(\d{1,6}) ?(?:d|dice|die)?", re.IGNORECASE)
_EXAMPLE = "Name one task or base trait, then any traits or Power, such as stealth+power vs 2."


@dataclass(frozen=True)
class Reading:
    task: str
    pool: Pool
    need: int
    power: int
    difficulty: tuple[Part, ...] | None


def _guns(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys([sheet.loadout.gun.name, GEAR.pistol.name]))


def _terms(sheet: Sheet) -> list[Named[str | Trait]]:
    return [
        *(Named(name, name) for name in (*STATS, *_guns(sheet))),
        *(Named(trait.name, trait) for trait in sheet.traits),
        *(Named(name, name, task.aliases) for name, task in TASKS.items()),
    ]


def _meant(sheet: Sheet, name: str) -> list[str | Trait]:
    """A trait may share its name with a task, and then the name means both."""
    terms = _terms(sheet)
    same = [each.value for each in exact_matches(name, terms)]
    if len(same) > 1:
        return [each for each in same if isinstance(each, str) or not each.ranged]
    return [find(name, terms, "task or trait")]


def _from_sheet(table: Table[Sheet], person: Soldier, names: list[str]) -> tuple[str, Pool]:
    sheet = person.sheet
    found = [each for name in names for each in _meant(sheet, name)]
    traits = [each for each in found if isinstance(each, Trait)]
    words = {each for each in found if isinstance(each, str)}
    guns = {gun.lower() for gun in _guns(sheet) if gun in words}
    words = {SHOOTING if word in ("Agility", *_guns(sheet)) else word for word in words}
    # A trait alone means what it covers, and a task's own base trait may be named beside it.
    words = words or {SHOOTING if t.ranged else t.covers for t in traits if t.covers}
    words -= {TASKS[word].stat for word in words if word in TASKS}
    if len(words) != 1 or len(guns) > 1:
        raise Refusal(_EXAMPLE)
    task = words.pop()
    for trait in traits:
        if trait.ranged != (task == SHOOTING):
            kind = "only" if trait.ranged else "anything but"
            raise Refusal(f"{trait.name} can help {kind} shooting. Leave it out of this roll.")
    traits += [trait for trait in sheet.traits if trait.covers in guns]
    return task, pools.task_pool(table, person, task, traits)


def _shot_difficulty(person: Soldier, given: int) -> tuple[Part, ...]:
    return factors(
        ("given", within(given, -MOST_NEEDED, MOST_NEEDED, "A shot's difficulty")),
        ("injury", person.sheet.injury),
        *((effect.name, effect.difficulty) for effect in person.effects),
    )


def read(table: Table[Sheet], person: Soldier | None, request: RollRequest) -> Reading:
    terms = read_terms(request)
    spent = [match for name in terms.names if (match := _POWER.fullmatch(name))]
    power = sum(int(match[1] or match[2] or 1) for match in spent)
    names = [name for name in terms.names if not _POWER.fullmatch(name)]
    if len(names) == 1 and (dice := _DICE.fullmatch(names[0])):
        size = within(int(dice[1]), 1, MOST_DICE, "The number of dice")
        task, pool = counted(size, "die", "dice"), Pool(dice=factors(("pool", size)))
    elif person:
        task, pool = _from_sheet(table, person, names)
    else:
        raise Refusal(f"Without a sheet, roll a pool such as 3d vs 2. {roster.NO_CHARACTER}")
    if power and person is None:
        raise Refusal(f"Power comes from a sheet. {roster.NO_CHARACTER}")
    if person:
        pools.require_power(person, power)
    need = TASKS[task].need if task in TASKS else 1
    difficulty = None
    if person and task == SHOOTING:
        difficulty = _shot_difficulty(person, terms.difficulty or 0)
        need = stars_needed(total(difficulty))
    elif terms.difficulty is not None:
        need = within(terms.difficulty, 1, MOST_NEEDED, "The number of stars needed")
    modifier = within(terms.modifier, -MOST_DICE, MOST_DICE, "A modifier")
    pool = pool.plus(factors(("modifier", modifier)), pools.power_stars(power))
    return Reading(task, pool, need, power, difficulty)


def dice_in(table: Table[Sheet], person: Soldier, request: RollRequest) -> int:
    return read(table, person, request).pool.size


def roll(play: Play[Sheet], person: Soldier | None, request: RollRequest) -> Checked:
    reading = read(play.table, person, request)
    if person:
        person.sheet.power -= reading.power
    tags = pools.tags_of(reading.task)
    carried = person.sheet.loadout.carried if person and has_public_sheet(person) else []
    return Checked(
        name=person.name if person else "",
        task=reading.task,
        roll=reading.pool.roll(play.dice),
        need=reading.need,
        note=request.note,
        hint=sum_hint(request),
        difficulty=reading.difficulty,
        reminders=tuple(f"{gear.name}: {gear.blurb}" for gear in carried if gear.reminds in tags),
    )


def odds(table: Table[Sheet], person: Soldier | None, request: RollRequest) -> Odds:
    reading = read(table, person, request)
    pool = reading.pool
    dice = " ".join(f"{term.label} {term.amount:+}" for term in pool.dice)
    stars = "".join(f", {term.label} {term.amount:+} to the stars" for term in pool.bonus)
    title = f"{counted(pool.size, 'die', 'dice')} ({dice}){stars}"
    if reading.difficulty is not None:
        terms = ", ".join(f"{term.label} {term.amount:+}" for term in reading.difficulty)
        title += f" · difficulty {total(reading.difficulty)}{terms and f' ({terms})'}"
    twist = TWIST_CHANCE * bool(pool.size)
    return Odds(
        f"{f'{person.name} · ' if person else ''}{title} · needs {counted(reading.need, 'star')}",
        [("Success", pool.chance(reading.need)), ("Moon", twist), ("Skull", twist)],
        pool.spread(),
        "stars",
    )


def suggest(table: Table[Sheet], person: Soldier | None, typed: str) -> list[str]:
    names = [term.name for term in _terms(person.sheet if person else Sheet())]
    return complete_terms(typed, ["power"] * ("+" in typed) + names)


def successes(checked: Checked) -> int:
    return int(checked.roll.stars >= (checked.need or 1))
