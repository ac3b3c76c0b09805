"""Putting things on a sheet and taking them off."""

from collections import Counter

from rules.hero_world.book import SHOP, keys_by_name
from rules.hero_world.sheet import MOST_OF_A_THING, MOST_VEHICLES, Sheet, Vehicle
from rules.names import Named, find
from rules.refusal import Refusal
from rules.text import within


def find_item(typed: str) -> str:
    return find(typed, keys_by_name(SHOP), "thing in the shop")


def garage(sheet: Sheet) -> list[Named[Vehicle]]:
    """A second of one model is `Jeep 2`."""
    seen: Counter[str] = Counter()
    named = []
    for vehicle in sheet.vehicles:
        seen[vehicle.model] += 1
        number = f" {seen[vehicle.model]}" * (seen[vehicle.model] > 1)
        named.append(Named(SHOP[vehicle.model].name + number, vehicle))
    return named


def find_vehicle(sheet: Sheet, typed: str) -> Named[Vehicle]:
    if not sheet.vehicles:
        raise Refusal("That takes a vehicle, and there is none on the sheet. Buy one first.")
    return find(typed, [Named(each.name, each) for each in garage(sheet)], "vehicle")


def misfit(vehicle: Vehicle, key: str) -> str:
    """Why a modification can't go on it, if it can't."""
    model = SHOP[vehicle.model]
    if SHOP[key].aircraft_only and model.travels != "air":
        return "is for aircraft only"
    return "is fitted already" * (key in (*model.built_in, *vehicle.modifications))


def _fit(sheet: Sheet, key: str, typed: str) -> str:
    name, owned = SHOP[key].name, garage(sheet)
    fitting = [each for each in owned if not misfit(each.value, key)]
    if len(fitting) > 1 and not typed:
        raise Refusal(f"Say which vehicle gets the {name}, with the vehicle option.")
    chosen = find_vehicle(sheet, typed) if typed or not owned else (fitting or owned)[0]
    if why_not := misfit(chosen.value, key):
        raise Refusal(f"{name} {why_not}, so the {chosen.name} can't take it.")
    chosen.value.modifications.append(key)
    return chosen.name


def carry(sheet: Sheet, key: str, count: int) -> None:
    item, held = SHOP[key], sheet.gear.get(key, 0)
    if item.one_is_enough and held + count > 1:
        raise Refusal(f"One {item.name} is all that anyone can use. Pick something else.")
    if better := next((each for each in sheet.gear if key in SHOP[each].replaces), None):
        raise Refusal(f"The {SHOP[better].name} includes that already. Pick something else.")
    sheet.gear = {each: n for each, n in sheet.gear.items() if each not in item.replaces}
    sheet.gear[key] = within(held + count, 1, MOST_OF_A_THING, f"The count of {item.name}s")


def acquire(sheet: Sheet, key: str, vehicle: str = "") -> str:
    """One purchase's worth. For a modification, returns the name of the vehicle that took it."""
    item = SHOP[key]
    if item.shelf == "modification":
        return _fit(sheet, key, vehicle)
    if item.is_carried:
        carry(sheet, key, item.pack)
    elif len(sheet.vehicles) < MOST_VEHICLES:
        sheet.vehicles.append(Vehicle(model=key))
    else:
        raise Refusal(f"A garage holds {MOST_VEHICLES} vehicles. Make room with /heroworld drop.")
    return ""


def use_up(sheet: Sheet, key: str) -> None:
    sheet.gear[key] -= 1
    if not sheet.gear[key]:
        del sheet.gear[key]


def owned(sheet: Sheet) -> list[Named[tuple[str, Vehicle | None]]]:
    """Each thing's key, with the vehicle that it is or is part of."""
    found: list[Named[tuple[str, Vehicle | None]]] = [
        Named(SHOP[key].name, (key, None), SHOP[key].aliases) for key in sheet.gear
    ]
    for each in garage(sheet):
        found.append(Named(each.name, (each.value.model, each.value)))
        found += [
            Named(f"{SHOP[key].name} ({each.name})", (key, each.value))
            for key in each.value.modifications
        ]
    return found


def discard(sheet: Sheet, key: str, vehicle: Vehicle | None) -> None:
    if vehicle is None:
        use_up(sheet, key)
    elif key == vehicle.model:
        sheet.vehicles = [each for each in sheet.vehicles if each is not vehicle]
    else:
        vehicle.modifications.remove(key)
