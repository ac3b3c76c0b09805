"""The conditions that someone is in, and what they add up to (H18, H36).

One that wears off is an ordinary effect with the condition's name, so the GM can give or end it.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.core.character import Character, Effect
from rules.core.sums import Part
from rules.hero_world.book import CONDITIONS, POWERS, Condition, Element
from rules.hero_world.sheet import Sheet
from rules.names import fold

Conditions = Mapping[str, Condition]

_NAMES = {fold(name): name for name in CONDITIONS}


def named(effect: str) -> Condition | None:
    return CONDITIONS.get(_NAMES.get(fold(effect), ""))


def lasting(sheet: Sheet) -> dict[str, Condition]:
    """Of their passive powers, which are as secret as their sheet."""
    powers = (POWERS[key] for key in sheet.all_powers)
    return {p.gives: CONDITIONS[p.gives] for p in powers if p.gives and p.use == "passive"}


def passing(effects: Sequence[Effect]) -> dict[str, Condition]:
    """Numbers that the GM gave an effect replace its attack and dodge."""
    found = {}
    for effect in effects:
        if condition := named(effect.name):
            if effect.dice or effect.difficulty:
                condition = condition.model_copy(update={"attack": 0, "dodge": 0})
            found[_NAMES[fold(effect.name)]] = condition
    return found


def of(person: Character[Sheet]) -> dict[str, Condition]:
    return passing(person.effects) | lasting(person.sheet)


def losing_turn(person: Character[Sheet]) -> str:
    """The name of a condition that costs them their turn, if any does."""
    return next((name for name, each in passing(person.effects).items() if each.loses_turn), "")


def pace(own: Conditions) -> int:
    """What the length of their move is multiplied by."""
    if any(each.held for each in own.values()):
        return 0
    return 2 if any(each.swift for each in own.values()) else 1


def stretches(own: Conditions) -> bool:
    return any(each.stretches for each in own.values())


def roll_parts(roll: Literal["attack", "dodge"], own: Conditions, theirs: Conditions) -> list[Part]:
    """Keen sight lifts its owner's penalty for not seeing, and another's bonus for being unseen."""
    parts = []
    for name, each in own.items():
        amount = each.attack if roll == "attack" else each.dodge
        unsighted = theirs if amount > 0 else own
        if amount and not (each.by_sight and any(c.sees for c in unsighted.values())):
            parts.append(Part(label=name, amount=amount))
    return parts


def stopper(own: Conditions, harm: Element | None) -> str:
    return next((name for name, each in own.items() if harm in each.stops), "")


def _soak(condition: Condition, harm: Element | None) -> int:
    return 0 if harm in (None, "gas") else condition.soak


def guards(own: Conditions, harm: Element | None) -> list[str]:
    """The names of those that lessen such damage."""
    if name := stopper(own, harm):
        return [name]
    return [name for name, each in own.items() if harm in each.halves or _soak(each, harm)]


def felt(own: Conditions, harm: Element | None, damage: int) -> int:
    """Each halving rounds down, and then the best soak comes off."""
    if stopper(own, harm):
        return 0
    for each in own.values():
        damage //= 2 if harm in each.halves else 1
    return max(damage - max((_soak(each, harm) for each in own.values()), default=0), 0)
