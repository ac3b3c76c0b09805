"""What a character can attack with, and when."""

from rules.core.character import Character
from rules.hero_world import conditions
from rules.hero_world.book import POWERS, SHOP, Die, Item, Means, keys_by_name
from rules.hero_world.sheet import HIGH, Sheet
from rules.names import find
from rules.refusal import Refusal

HANDS = "hands"


def bare_hands(sheet: Sheet) -> Means:
    street = Die(sides=6) if sheet.score("Strength") >= HIGH else Die(sides=4, plus=-1)
    damage = Die(sides=8) if sheet.style == "Karate" else street
    return Means(name=sheet.style, aliases=("Bare hands", "Punch"), damage=damage, melee=True)


def _wielded(sheet: Sheet, item: Item) -> Item:
    if item.damage and sheet.style == "Karate":
        return item.model_copy(update={"damage": item.damage.raised(item.with_karate)})
    return item


def _average(means: Means) -> float:
    return sum(means.damage.results) / means.damage.sides if means.damage else 0


def arsenal(sheet: Sheet) -> dict[str, Means]:
    """By key, the hardest hitting first."""
    found: dict[str, Means] = {
        **{key: POWERS[key] for key in sheet.all_powers if POWERS[key].use != "passive"},
        **{k: _wielded(sheet, SHOP[k]) for k in sheet.gear if SHOP[k].damage or SHOP[k].tag},
        HANDS: bare_hands(sheet),
    }
    return dict(sorted(found.items(), key=lambda pair: -_average(pair[1])))


def is_bomb(key: str) -> bool:
    return key in SHOP and bool(SHOP[key].tag)


def name_of(sheet: Sheet, key: str) -> str:
    """Even of something that has since been lost."""
    known = POWERS.get(key) or SHOP.get(key)
    return known.name if known else sheet.style


def unmet_need(sheet: Sheet, means: Means) -> str:
    """A weapon's condition, if the sheet falls short of it (H24)."""
    if not isinstance(means, Item):
        return ""
    if sheet.score("Strength") < means.needs_strength:
        return f"needs Strength {means.needs_strength}"
    return "" if means.needs_style in (None, sheet.style) else f"needs {means.needs_style}"


def hindrance(person: Character[Sheet], means: Means, long_range: bool) -> str:
    """Why they can't use it, if they can't."""
    if isinstance(means, Item) and means.villains_only and not person.is_npc:
        return "is for villains only"
    own, is_weapon = conditions.of(person), isinstance(means, Item) and means.shelf == "weapon"
    for name, each in own.items():
        if (is_weapon and "weapons" in each.bars) or (means.melee and "blows" in each.bars):
            return f"is no use while {name}"
    too_far = long_range and not (conditions.stretches(own) or conditions.pace(own) > 1)
    return unmet_need(person.sheet, means) or "needs short range" * (means.melee and too_far)


def usual(person: Character[Sheet], long_range: bool) -> str:
    """The best attack that they can make."""
    able = (
        key
        for key, means in arsenal(person.sheet).items()
        if means.damage and not hindrance(person, means, long_range)
    )
    return next(able, HANDS)


def find_means(person: Character[Sheet], typed: str) -> str:
    return find(typed, keys_by_name(arsenal(person.sheet)), f"attack of {person.name}'s")


def ready(person: Character[Sheet], key: str, long_range: bool) -> Means:
    if (means := arsenal(person.sheet).get(key)) is None:
        raise Refusal(f"{person.name} has no {name_of(person.sheet, key)} now. Pick another.")
    if why_not := hindrance(person, means, long_range):
        raise Refusal(f"{means.name} {why_not}, so {person.name} can't use it. Pick another.")
    if means.melee and means.damage:
        more = sum(each.blow for each in conditions.of(person).values())
        return means.model_copy(update={"damage": means.damage.raised(more)})
    return means
