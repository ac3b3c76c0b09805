"""What scenes need of Hero World: things from its shop, and Experience as the award."""

from rules.core.hooks.adventure_rules import AdventureRules
from rules.core.play import Play
from rules.core.table import Table
from rules.hero_world import arms, belongings, rolls
from rules.hero_world.book import SHOP, keys_by_name
from rules.hero_world.fight import Fighter
from rules.hero_world.sheet import Sheet
from rules.hero_world.shopping import Bought
from rules.names import exact_matches
from rules.refusal import Refusal


def _key_of(item: str) -> str:
    return next((each.value for each in exact_matches(item, keys_by_name(SHOP))), "")


def _equip(play: Play[Sheet], person: Fighter, item: str, clips: int) -> bool:
    if not (key := _key_of(item)):
        return False
    thing, sheet = SHOP[key], person.sheet
    if thing.villains_only and not person.is_npc:
        raise Refusal(f"The {thing.name} is for villains only. Take something else.")
    gift = Bought(
        name=person.name,
        item=thing.name,
        count=thing.pack,
        price=None,
        money=sheet.money,
        vehicle=belongings.acquire(sheet, key),
        unmet=arms.unmet_need(sheet, thing),
    )
    play.tell_of_sheet(person, gift)
    return True


def _wants(table: Table[Sheet], person: Fighter, item: str) -> bool:
    """Gear that they lack, or a weapon that beats their best. The rest is left for volunteers."""
    key = _key_of(item)
    if not key or key in person.sheet.gear or SHOP[key].shelf not in ("gear", "weapon"):
        return False
    armed = person.model_copy(deep=True)
    belongings.acquire(armed.sheet, key)
    return SHOP[key].shelf == "gear" or arms.usual(armed, long_range=False) == key


ADVENTURES = AdventureRules[Sheet](
    has_book=True,
    successes=rolls.successes,
    award_field="Experience",
    example_roll="agility",
    equip=_equip,
    wants=_wants,
)
