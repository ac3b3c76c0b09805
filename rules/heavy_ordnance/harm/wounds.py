"""Taking damage: reeling, Well Being rolls, and going down (II.XII)."""

from collections.abc import Collection
from typing import cast

from rules.core.combat import lineup
from rules.core.marks import CharacterName
from rules.core.model import Event, Value
from rules.core.play import Play
from rules.core.table import Table
from rules.core.visibility import has_public_sheet
from rules.heavy_ordnance.rolling.penalties import hampered
from rules.heavy_ordnance.rolling.terms import stat_pool
from rules.heavy_ordnance.state.body import (
    NAMED_LOCATIONS,
    VITALS,
    Level,
    Location,
    at_least,
    location_for,
)
from rules.heavy_ordnance.state.fight import Battle
from rules.heavy_ordnance.state.pool import PoolRoll, roll_pool
from rules.heavy_ordnance.state.settings import HouseRules
from rules.heavy_ordnance.state.sheet import Injury, Person, Sheet
from rules.names import find
from rules.refusal import Refusal
from rules.text import listed

HEAD_DIFFICULTY, SHOCK_DIFFICULTY = 5, 6
# Any worse level gives 3 (R36).
_DEFEND_ONLY_ROUNDS = {"Scratch": 1, "Flesh wound": 2}


class Wound(Value):
    """A location's state after damage or healing."""

    name: CharacterName
    location: Location
    level: Level | None
    # Left out for an NPC, as with the level it would give away their hit points.
    damage: int | None


class HurtByHand(Event, stored="heavy_ordnance.HurtByHand"):
    amount: int
    location_die: int | None
    wound: Wound


class Died(Event, stored="heavy_ordnance.Died"):
    name: CharacterName


class Reeling(Event, stored="heavy_ordnance.Reeling"):
    name: CharacterName
    rounds: int


class WellBeingRolled(Event, stored="heavy_ordnance.WellBeingRolled"):
    name: CharacterName
    roll: PoolRoll


def is_down(table: Table[Sheet], person: Person) -> bool:
    """Anyone when dead; an NPC also when out cold, or at its level of wound (R39)."""
    sheet = person.sheet
    if not (sheet.injuries or sheet.died or sheet.out_cold):
        return False
    if sheet.dead or not person.is_npc:
        return sheet.dead
    limit = sheet.down_at or table.settings(HouseRules).npcs_down_at
    wounds = {} if sheet.immune else sheet.wounds
    return sheet.out_cold or any(at_least(wounds.get(location), limit) for location in VITALS)


def add_damage(person: Person, location: Location, amount: int) -> Wound:
    sheet = person.sheet
    injury = sheet.injuries.setdefault(location, Injury(damage=0))
    injury.damage = max(injury.damage + amount, 0)
    if amount > 0:
        injury.treated = False
    if not injury.damage:
        del sheet.injuries[location]
    level = sheet.wounds.get(location)
    if not at_least(level, "Critical"):
        injury.passed_critical, injury.dying_for = None, 0
    damage = injury.damage if has_public_sheet(person) else None
    return Wound(name=person.name, location=location, level=level, damage=damage)


def _well_being_difficulty(location: Location, level: Level) -> int:
    if level in ("Serious", "Critical"):
        return SHOCK_DIFFICULTY
    return HEAD_DIFFICULTY if location == "head" and at_least(level, "Flesh wound") else 0


def roll_well_being(play: Play[Sheet], person: Person, hurt: Collection[Location]) -> None:
    """R42: one roll, at the hardest difficulty due. It also settles any new Critical wound."""
    sheet = person.sheet
    levels = {at: level for at, level in sheet.wounds.items() if at in hurt}
    difficulty = max((_well_being_difficulty(*wound) for wound in levels.items()), default=0)
    critical = [sheet.injuries[at] for at, level in levels.items() if level == "Critical"]
    unsettled = [injury for injury in critical if injury.passed_critical is None]
    if not difficulty or (sheet.out_cold and not unsettled):
        return
    pool = hampered(person, stat_pool(person, "Well Being", difficulty=difficulty))
    roll = roll_pool(pool, play.dice)
    for injury in unsettled:
        injury.passed_critical = roll.successes > 0
    sheet.out_cold = sheet.out_cold or roll.successes < 1
    play.tell(WellBeingRolled(name=person.name, roll=roll))


def reel(play: Play[Sheet], person: Person, rounds: int) -> None:
    """R38: from the next round, and never adding up."""
    battle = cast(Battle | None, lineup.fight_of(play.table, person))
    if battle and rounds > battle.combatants[person.id].reeling_for:
        battle.combatants[person.id].reeling_for = rounds
        if not person.sheet.out_cold:
            play.tell(Reeling(name=person.name, rounds=rounds))


class Harm:
    """The wounds of one attack. What they do is settled once, when it is over."""

    def __init__(self) -> None:
        self._hurt: dict[int, set[Location]] = {}

    def add(self, person: Person, location: Location, amount: int) -> Wound:
        if amount > 0 and (person.id in self._hurt or not person.sheet.dead):  # R37
            self._hurt.setdefault(person.id, set()).add(location)
        return add_damage(person, location, amount)

    def settle(self, play: Play[Sheet]) -> None:
        for character_id, locations in self._hurt.items():
            person = play.table.character(character_id)
            if person.sheet.dead and not person.is_npc:
                play.tell(Died(name=person.name))
            elif not is_down(play.table, person):
                roll_well_being(play, person, locations)
                levels = (person.sheet.wounds[at] for at in locations)
                reel(play, person, max(_DEFEND_ONLY_ROUNDS.get(level, 3) for level in levels))


def _to_heal(person: Person, named: Location | None) -> Location:
    hurt = list(person.sheet.wounds)
    if not hurt:
        raise Refusal(f"{person.name} is unhurt, so there is nothing to heal.")
    if named in hurt or (named is None and len(hurt) == 1):
        return named or hurt[0]
    raise Refusal(f"Say which of {person.name}'s wounds to heal: {listed(hurt, 'or')}.")


def hurt(play: Play[Sheet], person: Person, amount: int, typed: str) -> None:
    """The GM's damage, which ignores armour. With no location given, the d10 picks one."""
    location = find(typed, NAMED_LOCATIONS, "hit location") if typed else None
    die, harm = None, Harm()
    if amount < 0:
        location = _to_heal(person, location)
        amount = max(amount, -person.sheet.damage[location])
    elif location is None:
        location = location_for(die := play.dice.roll(10))
    play.tell(HurtByHand(amount=amount, location_die=die, wound=harm.add(person, location, amount)))
    harm.settle(play)
