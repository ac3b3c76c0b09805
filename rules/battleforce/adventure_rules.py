"""What scenes need of Battleforce: its gear, Karma as the award, and getting someone up."""

from rules.battleforce import rolls
from rules.battleforce.attacks import USUAL_HEALTH
from rules.battleforce.sheet import GEAR, Sheet
from rules.core.character import Character
from rules.core.hooks.adventure_rules import AdventureRules
from rules.core.scenes.listed_gear import ListedGear

_GEAR = ListedGear(
    {"Weapons": [e.name for e in GEAR.weapons], "Armour": [e.name for e in GEAR.armour]}
)


def _bring_round(person: Character[Sheet]) -> None:
    """Their damage may be far past their Health."""
    sheet = person.sheet
    sheet.damage, sheet.down = min(sheet.damage, (sheet.health or USUAL_HEALTH) - 1), False


ADVENTURES = AdventureRules[Sheet](
    successes=rolls.successes,
    award_field="Karma",
    example_roll="agility vs 12",
    equip=_GEAR.equip,
    wants=_GEAR.wants,
    bring_round=_bring_round,
)
