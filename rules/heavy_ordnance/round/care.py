"""Who needs help after a fight. First aid is then a declaration that is played at once."""

from rules.core.hooks.care_rules import CareRules, FirstAidRules, Plight
from rules.heavy_ordnance.harm import bleeding, medicine
from rules.heavy_ordnance.rolling.penalties import hampered, require_awake
from rules.heavy_ordnance.round.declaring import Declare
from rules.heavy_ordnance.state.body import VITALS, at_least
from rules.heavy_ordnance.state.fight import Step
from rules.heavy_ordnance.state.sheet import Person


def _rounds_to_live(person: Person) -> int | None:
    return None if person.sheet.dead else bleeding.rounds_to_live(person.sheet)


def _plight(person: Person) -> Plight | None:
    sheet = person.sheet
    if _rounds_to_live(person):
        return "dying"
    if bleeding.is_doomed(sheet):
        return "bleeding"
    if sheet.out_cold:
        return "out cold"
    return "hurt" if sheet.injuries else None


def _is_badly_hurt(person: Person) -> bool:
    wounds = {} if person.sheet.immune else person.sheet.wounds
    return any(at_least(wounds[at], "Injured" if at in VITALS else "Serious") for at in wounds)


def _skill(medic: Person, patient: Person) -> int:
    require_awake(medic)
    pool = medicine.treatment_pool(medic, patient)
    return hampered(medic, pool).size if pool else 0


def _treat(medic: str, patient: str) -> Declare:
    return Declare(step=Step(kind="treat"), target=patient, character=medic)


CARE = CareRules(
    is_dead=lambda person: person.sheet.dead,
    plight=_plight,
    rounds_to_live=_rounds_to_live,
    is_badly_hurt=lambda table, person: _is_badly_hurt(person),
    first_aid=FirstAidRules(helps=medicine.is_treatable, skill=_skill, move=_treat),
)
