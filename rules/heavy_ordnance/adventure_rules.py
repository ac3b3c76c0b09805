"""What scenes need of Heavy Ordnance: its gear, and getting a kid up again."""

from rules.core.hooks.adventure_rules import AdventureRules
from rules.core.play import Play
from rules.core.table import Table
from rules.heavy_ordnance.character.templates import unhurt
from rules.heavy_ordnance.gear import carrying
from rules.heavy_ordnance.gear.moves import GearGained
from rules.heavy_ordnance.harm.medicine import stabilise
from rules.heavy_ordnance.importing import adventure_gear
from rules.heavy_ordnance.state.items import MOST_ITEMS, Armour, Carried, Firearm, named_items
from rules.heavy_ordnance.state.pool import HARDEST
from rules.heavy_ordnance.state.rulebook import reveal_given, rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.names import exact_matches


def _gear(table: Table[Sheet], item: str, clips: int = 0) -> Carried | None:
    found = exact_matches(item, named_items(items := rulebook(table, table.gm).items))
    return Carried.new(found[0].name, items[found[0].name], clips=clips) if found else None


def _equip(play: Play[Sheet], person: Person, item: str, clips: int) -> bool:
    if gear := _gear(play.table, item, clips):
        carrying.stow(person, gear.model_copy())
        reveal_given(play.table, person, [gear.name])
        play.tell(GearGained(name=person.name, gear=gear))
    return gear is not None


def _wants(table: Table[Sheet], person: Person, item: str) -> bool:
    """Armour, and a gun for whoever has none as good. Explosives are left for volunteers."""
    sheet, gear = person.sheet, _gear(table, item)
    if not gear or len(sheet.gear) >= MOST_ITEMS or gear.name in [e.name for e in sheet.gear]:
        return False
    if isinstance(new := gear.item, Armour):
        return all(worn.points < new.points for worn in sheet.holding(Armour).values())
    if not isinstance(new, Firearm) or new.is_heavy or new.takes_loads:
        return False
    guns = sheet.holding(Firearm).items()
    held = (gun for name, gun in guns if sheet.carried(name).ready and not gun.is_heavy)
    return all(sheet.dice(gun.skill) < sheet.dice(new.skill) for gun in held)


def _bring_round(person: Person) -> None:
    stabilise(person.sheet)
    person.sheet.out_cold = False


def _rested(sheet: Sheet) -> Sheet:
    """With a full clip in every gun, so that a second try is not a hopeless one."""
    sheet = unhurt(sheet)
    for name, gun in sheet.holding(Firearm).items():
        if not (gun.stacks or gun.takes_loads):
            carried = sheet.carried(name)
            carried.ready, carried.jammed, carried.rounds_reloading = gun.clip, False, 0
    return sheet


ADVENTURES = AdventureRules[Sheet](
    has_book=True,
    successes=lambda rolled: rolled.rolls[0].successes,
    hardest=HARDEST,
    award_field="Hero Points",
    example_roll="agility+climb vs 6",
    equip=_equip,
    wants=_wants,
    homemade=adventure_gear.homemade,
    homemade_for=adventure_gear.homemade_for,
    homemade_model=adventure_gear.model_for,
    add_homemade=adventure_gear.add_homemade,
    bring_round=_bring_round,
    rested=_rested,
)
