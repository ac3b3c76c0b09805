"""Taking damage, and going down (II.XII)."""

from rules.core.model import Event, Value
from rules.core.play import Play
from rules.core.table import Table
from rules.heavy_ordnance.body import LOCATIONS, VITALS, Level, Location, at_least, location_for
from rules.heavy_ordnance.settings import HouseRules
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.names import Named, find
from rules.refusal import Refusal
from rules.text import listed

_ALIASES = {"torso": ("chest",), "abdomen": ("belly", "stomach")}
_NAMED_LOCATIONS = [Named(at, at, _ALIASES.get(at, ())) for at in LOCATIONS]


class Wound(Value):
    """A location's state after damage or healing."""

    name: str
    location: Location
    level: Level | None
    # Left out for an NPC, as with the level it would give away their hit points.
    damage: int | None


class HurtByHand(Event):
    amount: int
    location_die: int | None
    wound: Wound


def is_down(table: Table[Sheet], person: Person) -> bool:
    """An NPC at its template's or the campaign's level (R39); anyone else when dead."""
    limit: Level = "Destroyed"
    if person.is_npc:
        limit = person.sheet.down_at or table.settings(HouseRules).npcs_down_at
    wounds = person.sheet.wounds
    return any(at_least(wounds.get(location), limit) for location in VITALS)


def add_damage(person: Person, location: Location, amount: int) -> Wound:
    sheet = person.sheet
    total = sheet.damage[location] = max(sheet.damage.get(location, 0) + amount, 0)
    if not total:
        del sheet.damage[location]
    return Wound(
        name=person.name,
        location=location,
        level=sheet.wounds.get(location),
        damage=None if person.is_npc else total,
    )


def _to_heal(person: Person, named: Location | None) -> Location:
    hurt = list(person.sheet.wounds)
    if not hurt:
        raise Refusal(f"{person.name} is unhurt, so there is nothing to heal.")
    if named in hurt or (named is None and len(hurt) == 1):
        return named or hurt[0]
    raise Refusal(f"Say which of {person.name}'s wounds to heal: {listed(hurt, 'or')}.")


def hurt(play: Play[Sheet], person: Person, amount: int, typed: str) -> None:
    """The GM's damage, which ignores armour. With no location given, the d10 picks one."""
    location = find(typed, _NAMED_LOCATIONS, "hit location") if typed else None
    die = None
    if amount < 0:
        location = _to_heal(person, location)
        amount = max(amount, -person.sheet.damage[location])
    elif location is None:
        location = location_for(die := play.dice.roll(10))
    wound = add_damage(person, location, amount)
    play.tell(HurtByHand(amount=amount, location_die=die, wound=wound))
