"""What each kind of action rolls, and whether a character can do it (II.VII, II.X, II.XI)."""

from rules.core import fights
from rules.core.table import Table
from rules.heavy_ordnance.battle import ATTACKS, Action, Battle, Step
from rules.heavy_ordnance.gear import CARRIED, FIREARMS, HAND_WEAPONS, named_items
from rules.heavy_ordnance.pool import EASIEST, HARDEST, MOST_DICE, Pool
from rules.heavy_ordnance.settings import HouseRules
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.terms import looks_like_a_roll, read_pool, stat_pool
from rules.names import find, find_word, matches
from rules.refusal import Refusal
from rules.text import listed, short_text, within

DODGE_SKILLS = ("Dodge/Dive", "Gymnastics", "Running")
PAST_CLOSE_RANGE = 2
FARTHEST = 10_000


class TargetGone(Refusal):
    pass


def foes_of(table: Table[Sheet], battle: Battle, person: Person) -> list[Person]:
    return [each for each in fights.members(table, battle) if each.is_npc != person.is_npc]


def _weapon(person: Person, typed: str, held: list[str], what: str) -> str:
    options = named_items(held)
    if typed and not matches(typed, options) and (known := matches(typed, named_items(CARRIED))):
        choices = f"Use {listed(held, 'or')}, or take" if held else "Take"
        raise Refusal(
            f"{person.name} has no {what} called {known[0].name}. {choices} one with /gear give."
        )
    if not held:
        raise Refusal(f"{person.name} has no {what}. Take one with /gear give, or strike instead.")
    return find(typed, options, what) if typed else held[0]


def _shot_pool(table: Table[Sheet], person: Person, weapon: str, yards: int | None) -> Pool:
    """With no distance given, a target is at close range (R24)."""
    gun = FIREARMS[weapon]
    yards = within(yards or 0, 0, FARTHEST, "The distance in yards")
    far = yards > gun.close
    pool = stat_pool(person, "Dexterity", gun.skill)
    pool = pool.plus(weapon, gun.dice_far if far else gun.dice_close)
    if table.settings(HouseRules).ranges == "off":
        return pool
    if yards > gun.long:  # R23
        raise Refusal(f"The {weapon} reaches {gun.long} yards, not {yards}. Get closer.")
    return pool.harder("range", PAST_CLOSE_RANGE if far else 0)


def _strike_pool(person: Person, name: str) -> Pool:
    weapon = HAND_WEAPONS[name]
    return stat_pool(person, weapon.attribute, weapon.skill, difficulty=weapon.difficulty)


def _dodge_pool(person: Person) -> Pool:
    """R27."""
    return stat_pool(person, "Agility", max(DODGE_SKILLS, key=person.sheet.pips))


def _adjusted(pool: Pool, person: Person, step: Step) -> Pool:
    if step.difficulty is not None:
        difficulty = within(step.difficulty, EASIEST, HARDEST, "Difficulty")
        pool = pool.model_copy(update={"base_difficulty": difficulty})
    if step.ability:
        ability = find_word(step.ability, person.sheet.abilities, f"ability of {person.name}")
        pool = pool.plus(ability, person.sheet.abilities[ability])
    pool = pool.plus("modifier", within(step.modifier, -MOST_DICE, MOST_DICE, "A modifier"))
    within(pool.size, 0, MOST_DICE, "A pool's size")
    return pool


def _target_name(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> str:
    if step.kind not in ATTACKS:
        return ""
    if step.target == person.id:
        raise Refusal(f"{person.name} can't be their own target. Pick someone else.")
    if step.target is None or step.target not in battle.members:
        raise TargetGone(f"{person.name} has no target in this fight. Pick one who is.")
    return table.character(step.target).name


def prepare(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> Action:
    """Check a step and work out its pool: when it is declared, and again when its turn comes."""
    target_name = _target_name(table, battle, person, step)
    weapon, what, pool = "", short_text(step.what, "An action"), None
    match step.kind:
        case "shoot":
            weapon = _weapon(person, step.weapon, person.sheet.firearms, "gun")
            pool = _shot_pool(table, person, weapon, step.yards)
        case "strike":
            weapon = _weapon(person, step.weapon, person.sheet.hand_weapons, "hand weapon")
            pool = _strike_pool(person, weapon)
        case "dodge":
            pool = _dodge_pool(person)
        case "other" if looks_like_a_roll(what, person) or step.difficulty is not None:
            pool = read_pool(what, person, step.difficulty)
        case "other" if not what:
            raise Refusal("Say what you do: words alone, or a roll such as agility+climb vs 6.")
    return Action(
        step=step.model_copy(update={"weapon": weapon, "what": what}),
        target_name=target_name,
        pool=_adjusted(pool, person, step) if pool else None,
    )
