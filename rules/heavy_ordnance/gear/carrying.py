"""What a sheet carries: finding it, stowing it, firing it and reloading it (R25, R26)."""

from rules.heavy_ordnance.state.items import (
    ITEMS,
    MOST_ITEMS,
    Carried,
    Firearm,
    Item,
    Load,
    named_items,
)
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.names import exact_matches, find, fold, matches
from rules.refusal import Refusal
from rules.text import listed, within

MOST_ROUNDS = 9999


def choose(person: Person, typed: str, held: dict[str, Item], what: str) -> str:
    """The name of the one meant, or with nothing typed, the newest."""
    # A home-made Rock comes before the rock that anyone can pick up.
    if own := next((name for name in held if fold(name) == fold(typed)), None):
        return own
    options = named_items(held)
    book = named_items(ITEMS)
    known = exact_matches(typed, book) or ([] if matches(typed, options) else matches(typed, book))
    if known and known[0].name not in held:
        choices = f"Use {listed(held, 'or')}, or take" if held else "Take"
        raise Refusal(
            f"{person.name} has no {what} called {known[0].name}. {choices} one with /gear give."
        )
    if not held:
        raise Refusal(f"{person.name} has no {what}. Take one with /gear give.")
    return find(typed, options, what) if typed else next(iter(held))


def stow(person: Person, new: Carried) -> None:
    """The newest weapon goes first, and is the one in hand."""
    gear = person.sheet.gear
    same = next((each for each in gear if each.name == new.name), None)
    if same and not (same.item.stacks and new.item.stacks):
        more = " /gear ammo adds clips." * isinstance(new.item, Firearm)
        raise Refusal(f"{person.name} already carries the {new.name}.{more}")
    if same:
        same.ready = within(same.ready + new.ready, 1, MOST_ROUNDS, f"The number of {new.name}")
    elif len(gear) >= MOST_ITEMS:
        raise Refusal(f"A backpack holds {MOST_ITEMS} kinds of thing. /gear drop something first.")
    else:
        gear.insert(0, new)


def use_up(sheet: Sheet, name: str, count: int) -> None:
    carried = sheet.carried(name)
    carried.ready -= count
    carried.rounds_reloading = 0
    if carried.item.stacks and not carried.ready:
        sheet.gear.remove(carried)


def as_loaded(sheet: Sheet, name: str) -> Firearm:
    """A gun's figures, with its 40mm load and any accessories that are carried."""
    gun, load = sheet.holding(Firearm)[name], ITEMS.get(sheet.carried(name).load)
    owned = {each.name for each in sheet.gear}
    changes: dict[str, object] = {}
    if isinstance(load, Load):
        close, long = load.ranges or (gun.close, gun.long)
        changes |= {"damage": load.damage, "radius": load.radius, "close": close, "long": long}
        changes["dazes"] = load.dazes
    if gun.takes_suppressor and "Suppressor" in owned:
        changes |= {"dice_close": 0, "dice_far": 0}
    if gun.revolver and "Speed loader" in owned:
        changes["load_time"] = 1
    return gun.model_copy(update=changes)


def check_reload(person: Person, name: str, typed_load: str) -> str:
    """Refuses a reload that would do nothing. For a launcher, gives the load to put in."""
    carried, gun = person.sheet.carried(name), as_loaded(person.sheet, name)
    if carried.jammed:
        return ""
    if gun.load_time is None:
        raise Refusal(f"The {name} is thrown away once fired. Take another with /gear give.")
    if gun.takes_loads:
        loads: dict[str, Item] = dict(person.sheet.holding(Load))
        load = choose(
            person, typed_load or carried.load * (carried.load in loads), loads, "40mm load"
        )
        if carried.ready and load == carried.load:
            raise Refusal(f"The {name} already holds that round. Name another with load.")
        return load
    if carried.ready >= gun.clip:
        raise Refusal(f"The {name} is full, so there is nothing to reload.")
    if not carried.spare:
        raise Refusal(f"{person.name} has no spare rounds for the {name}. /gear ammo adds clips.")
    return ""


def reload(person: Person, name: str, load: str, at_once: bool) -> int:
    """A round's work, which clears a jam first. Gives how many more rounds it needs."""
    sheet = person.sheet
    carried, gun = sheet.carried(name), as_loaded(sheet, name)
    if carried.jammed:
        carried.jammed = False
        return 0
    carried.rounds_reloading += 1
    if not at_once and (left := (gun.load_time or 0) - carried.rounds_reloading) > 0:
        return left
    carried.rounds_reloading = 0
    if load:
        use_up(sheet, load, 1)
        if carried.ready:
            _return_load(sheet, carried.load)
        carried.ready, carried.load = 1, load
    else:
        rounds = min(gun.clip - carried.ready, carried.spare)
        carried.ready, carried.spare = carried.ready + rounds, carried.spare - rounds
    return 0


def _return_load(sheet: Sheet, load: str) -> None:
    """Not `stow`: a full backpack must not stop a fight."""
    if load not in sheet.holding(Load):
        sheet.gear.append(Carried(name=load))
    sheet.carried(load).ready += 1
