"""First aid between fights, and who is past it."""

from rules.core.hooks.care_rules import CareRules, FirstAidRules
from rules.one_bullet.combat import wounds
from rules.one_bullet.combat.typed_moves import FirstAid
from rules.one_bullet.sheet import Soldier


def _helps(patient: Soldier) -> bool:
    """O23."""
    return 0 < patient.sheet.life < patient.sheet.most_life - 1 and patient.sheet.out != "dead"


def _skill(medic: Soldier, patient: Soldier) -> int:
    wounds.check_first_aid(medic, patient)
    return medic.sheet.stat("Wisdom")


CARE = CareRules(
    is_dead=lambda soldier: soldier.sheet.out == "dead",
    is_badly_hurt=lambda table, soldier: soldier.sheet.injury > 1,
    first_aid=FirstAidRules(
        helps=_helps,
        skill=_skill,
        move=lambda medic, patient: FirstAid(character=medic, target=patient),
    ),
)
