"""What scenes need of One Bullet: gear that fits a loadout, and Power as the award."""

from collections.abc import Iterator

from rules.core.hooks.adventure_rules import AdventureRules
from rules.core.play import Play
from rules.core.table import Table
from rules.names import exact_matches
from rules.one_bullet import loadout, rolls, supplies
from rules.one_bullet.fight import firefight_of
from rules.one_bullet.gear import GEAR, named
from rules.one_bullet.loadout import Loadout
from rules.one_bullet.sheet import Sheet, Soldier


def _shelved(item: str) -> tuple[str, str] | None:
    """Its shelf and its key."""
    shelves = supplies.SHELVES.items()
    found = ((shelf, e.value) for shelf, gear in shelves for e in exact_matches(item, named(gear)))
    return next(found, None)


def _ways_to_carry(kit: Loadout, shelf: str, key: str) -> Iterator[Loadout]:
    """The one that leaves least behind comes first."""
    held = getattr(kit, shelf)
    if isinstance(held, tuple):
        others = [each for each in held if each != key]
        for kept in range(len(others), -1, -1):
            yield kit.but(**{shelf: (*others[:kept], key)})
    else:
        kit = kit.but(**{shelf: key})
        fitting = (each for each in kit.attachments if GEAR.attachments[each].goes_on(kit.weapon))
        yield kit.but(attachments=tuple(fitting))


def _fits(kit: Loadout) -> bool:
    return not any(loadout.misfits(kit))


def _equip(play: Play[Sheet], person: Soldier, item: str, clips: int) -> bool:
    """It takes the place of whatever it must, as a loadout can be changed back for nothing."""
    if (found := _shelved(item)) is None:
        return False
    supplies.hand_in_gear(play, person)
    sheet = person.sheet
    ways = list(_ways_to_carry(sheet.loadout, *found))
    sheet.loadout = loadout.fitted(next(filter(_fits, ways), ways[-1]))
    # Grenades, a launcher or rockets come with a fresh supply.
    sheet.used = {each: n for each, n in sheet.used.items() if each not in found}
    play.tell_of_sheet(person, supplies.LoadoutChanged(name=person.name, loadout=sheet.loadout))
    return True


def _wants(table: Table[Sheet], person: Soldier, item: str) -> bool:
    """Only what fills an empty place, so that nobody's own choice is swapped unasked."""
    if (found := _shelved(item)) is None or firefight_of(table, person):
        return False
    (shelf, key), kit = found, person.sheet.loadout
    held = getattr(kit, shelf)
    has_room = key not in held if isinstance(held, tuple) else held == getattr(Loadout(), shelf)
    return has_room and _fits(next(_ways_to_carry(kit, shelf, key)))


def _rested(sheet: Sheet) -> Sheet:
    """Power that was awarded is kept."""
    return supplies.rested(sheet).model_copy(update={"power": max(sheet.power, sheet.most_power)})


ADVENTURES = AdventureRules[Sheet](
    has_book=True,
    successes=rolls.successes,
    award_field="Power",
    example_roll="stealth vs 2",
    equip=_equip,
    wants=_wants,
    rested=_rested,
)
