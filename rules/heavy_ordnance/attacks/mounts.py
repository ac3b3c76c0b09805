"""Guns that need a rifle, a bipod or a tripod (Appendix C, R56, R57)."""

from rules.heavy_ordnance.state.fight import Battle, Step
from rules.heavy_ordnance.state.items import Firearm, Support
from rules.heavy_ordnance.state.sheet import Person
from rules.refusal import Refusal
from rules.text import listed

# The book lets an action hero do without the M60's bipod. We take that for a bodybuilder.
STRENGTH_FOR_NO_BIPOD = 4


def _support_for(battle: Battle, person: Person, gun: Firearm) -> Support | None:
    """Outside a fight there is time to set it up."""
    is_strong = gun.support == "bipod" and person.sheet.dice("Strength") >= STRENGTH_FOR_NO_BIPOD
    return None if battle.brief or is_strong else gun.support


def to_set_up(battle: Battle, person: Person, name: str) -> Support | None:
    """What a gun that could otherwise fire has yet to be put on."""
    carried = person.sheet.carried(name)
    if carried.jammed or not carried.ready or battle.combatants[person.id].set_up == name:
        return None
    return _support_for(battle, person, person.sheet.holding(Firearm)[name])


def require_mounted(battle: Battle, person: Person, name: str, gun: Firearm) -> None:
    if gun.mounts_under and person.sheet.holding(Firearm).keys().isdisjoint(gun.mounts_under):
        raise Refusal(
            f"The {name} fires only from under an {listed(gun.mounts_under, 'or')}, and "
            f"{person.name} has none. Take one with /gear give, or an M79, which needs no rifle."
        )
    if gun.support and to_set_up(battle, person, name):
        raise Refusal(
            f"The {name} fires only from its {gun.support}. Setting it up takes an action: "
            "pick Set up in the draft, or use /declare reload."
        )


def require_standing_still(battle: Battle, person: Person, step: Step, gun: Firearm) -> None:
    if step.goal and _support_for(battle, person, gun):
        raise Refusal(f"A step would take the {step.weapon} off its {gun.support}. Stay put.")
