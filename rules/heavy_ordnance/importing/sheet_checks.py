"""What an imported sheet may hold: nothing that play could not have led to."""

from collections.abc import Collection, Iterable

from rules.heavy_ordnance.character import creation_limits, editing
from rules.heavy_ordnance.gear import carrying, homebrew
from rules.heavy_ordnance.harm import bleeding
from rules.heavy_ordnance.state.body import MOST_POINTS
from rules.heavy_ordnance.state.items import (
    FARTHEST,
    ITEMS,
    LOADS,
    MOST_ITEMS,
    Armour,
    Carried,
    Firearm,
    Grenade,
    HandWeapon,
    Item,
)
from rules.heavy_ordnance.state.pool import EASIEST, HARDEST
from rules.heavy_ordnance.state.sheet import NATURES, Sheet
from rules.heavy_ordnance.state.stats import ATTRIBUTES, MOST_PIPS
from rules.names import fold, valid_name
from rules.refusal import Refusal
from rules.text import NOTE_LENGTH, quoted, short_text, within


def require_known(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        raise Refusal(f"There is no {what} called {quoted(name)}.")


def check_names(names: Iterable[str], most: int, what: str) -> None:
    folded = [fold(valid_name(name)) for name in names]
    within(len(folded), 0, most, f"The number of {what}")
    if len(set(folded)) < len(folded):
        raise Refusal(f"Two {what} share a name.")


def check_damage(damage: tuple[int, int], radius: int, name: str) -> None:
    within(damage[0], 0, 12, f"The dice of {name}")
    within(damage[1], 2 * bool(damage[0]), 100, f"A die of {name}")
    within(radius, 0, 100, f"The radius of {name}")


def _check_gun(name: str, gun: Firearm) -> None:
    for what, value, low, high in (
        ("close range", gun.close, 0, gun.long),
        ("long range", gun.long, 0, FARTHEST),
        ("clip", gun.clip, 1, 2000),
        ("load time", gun.load_time or 0, 1, 20),
        ("aimed rate", gun.aimed, 1, 2),
        ("automatic rate", gun.automatic, 0, homebrew.FASTEST_FIRE),
        ("modifier", max(abs(gun.dice_close), abs(gun.dice_far)), 0, 5),
    ):
        within(value, low, high, f"The {what} of {name}")


def check_homemade(name: str, item: Item) -> None:
    """Only what the homebrew commands can make."""
    bookish = (isinstance(item, Firearm | Grenade) and item.dazes) or (
        isinstance(item, Firearm)
        and (item.takes_loads or item.flame or item.ammo or item.mounts_under or item.support)
    )
    if bookish or item.aliases or item.note or name in ITEMS or item.type in ("load", "accessory"):
        raise Refusal(f"{quoted(name)} is no item that a GM could have made.")
    within(item.price or 0, 0, editing.MOST_MONEY, f"The price of {name}")
    if isinstance(item, Firearm | Grenade):
        check_damage(item.damage, item.radius, name)
        within(item.damage[0], 1, 12, f"The dice of {name}")
    if isinstance(item, Firearm | HandWeapon):
        valid_name(item.skill)
    if isinstance(item, Firearm):
        _check_gun(name, item)
    elif isinstance(item, Grenade):
        within(item.radius, 1, 100, f"The radius of {name}")
    elif isinstance(item, HandWeapon):
        require_known(item.attribute, ATTRIBUTES, "attribute")
        within(item.difficulty, EASIEST, HARDEST, f"The difficulty of {name}")
        within(item.bonus, 0, MOST_POINTS, f"The bonus of {name}")
    elif isinstance(item, Armour):
        within(item.points, 1, MOST_POINTS, f"The armour of {name}")


def _check_carried(carried: Carried) -> None:
    name = carried.name
    if carried.homemade:
        check_homemade(name, carried.homemade)
    else:
        require_known(name, ITEMS, "weapon or armour")
    item = carried.item
    most = item.clip if isinstance(item, Firearm) and not item.stacks else carrying.MOST_ROUNDS + 1
    within(carried.ready, int(item.stacks), most, f"What is ready of {name}")
    # A gun can come with 99 clips of 2,000.
    within(carried.spare, 0, 200_000, f"The spare rounds of {name}")
    within(carried.rounds_reloading, 0, 20, f"The time spent reloading {name}")
    launcher = isinstance(item, Firearm) and item.takes_loads
    require_known(carried.load, LOADS if launcher else [""], f"load for the {name}")


def _check_stats(sheet: Sheet) -> None:
    for attribute in sheet.attributes:
        require_known(attribute, ATTRIBUTES, "attribute")
    # A skill may be one of another campaign's own.
    check_names([*ATTRIBUTES, *sheet.skills], 200, "skills")
    for stat, pips in (sheet.attributes | sheet.skills).items():
        within(pips, 0, MOST_PIPS, stat)
    check_names(sheet.sub_skills, creation_limits.MOST_SUB_SKILLS, "skills with sub-skills")
    shares = [share for shares in sheet.sub_skills.values() for share in shares.items()]
    check_names(dict(shares), creation_limits.MOST_SUB_SKILLS, "sub-skills")
    for name, pips in shares:
        within(pips, 1, MOST_PIPS, name)
    for skill, shared in sheet.sub_skills.items():
        within(sum(shared.values()), 0, sheet.pips(skill), f"What {skill} shares out")
    check_names(sheet.abilities, creation_limits.MOST_ABILITIES, "abilities")
    for name, dice in sheet.abilities.items():
        within(abs(dice), 1, 5, f"The dice for {name}")
    gained = sum(dice for dice in sheet.abilities.values() if dice > 0)
    lost = gained - sum(sheet.abilities.values())
    within(gained, 0, min(lost, creation_limits.MOST_EXCEPTIONAL_DICE), "The dice of talents")


def check_sheet(sheet: Sheet, npc: bool) -> None:
    if not npc and (sheet.stat_block or sheet.skin or sheet.down_at or sheet.immune):
        raise Refusal("Skin, immunity and stat blocks are for NPCs.")
    _check_stats(sheet)
    within(sheet.hero_points, 0, editing.MOST_HERO_POINTS, "Hero Points")
    within(sheet.spare_pips, 0, 9999, "The number of pips to spend")
    within(sheet.money, 0, editing.MOST_MONEY, "Money")
    within(sheet.skin, 0, MOST_POINTS, "Skin")
    within(1 if sheet.age is None else sheet.age, 1, creation_limits.OLDEST_ANYONE, "Age")
    short_text(sheet.height, "Height", editing.MEASURE_LENGTH)
    short_text(sheet.weight, "Weight", editing.MEASURE_LENGTH)
    short_text(sheet.notes, "Notes", NOTE_LENGTH)
    for nature, word in sheet.nature.items():
        require_known(word, NATURES.get(nature, ()), quoted(nature))
    # A launcher's round goes back into a backpack even when it is full.
    check_names((each.name for each in sheet.gear), MOST_ITEMS + len(LOADS), "items")
    for carried in sheet.gear:
        _check_carried(carried)
    for location, injury in sheet.injuries.items():
        within(injury.damage, 1, 999_999, f"The damage to the {location}")
        within(injury.rested, 0, 9_999_999, f"The rest that the {location} has had")
        for rounds in (injury.bleeding_for, injury.dying_for):
            within(rounds, 0, 10 * bleeding.ROUNDS_TO_DIE, f"The clock of the {location}")
