"""A line of plain text about each power and thing, for menus."""

from rules.hero_world.book import CONDITIONS, SHOP, Condition, Item, Means, Power, dollars
from rules.text import counted, listed


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _harm(means: Means) -> str:
    return _joined(
        f"{means.damage} {means.element or 'damage'}" * bool(means.damage),
        "short range" * means.melee,
        "a natural 20 knocks out" * means.fells,
    )


def condition_hint(each: Condition) -> str:
    return _joined(
        "can't act" * each.loses_turn,
        "can't dodge" * each.helpless,
        "can't move" * each.held,
        f"no {listed(each.bars, 'or')}" * bool(each.bars),
        f"{each.toll} damage a round" * bool(each.toll),
        f"{each.attack:+} to attack" * bool(each.attack),
        f"{each.dodge:+} to dodge" * bool(each.dodge),
        f"+{each.blow} melee damage" * bool(each.blow),
        f"no harm from {listed(each.stops, 'or')} attacks" * bool(each.stops),
        f"half {listed(each.halves)} damage" * bool(each.halves),
        f"{each.soak} less damage taken" * bool(each.soak),
        "moves twice as far" * each.swift,
        "blows land from afar" * each.stretches,
        "sees through smoke, dark, glare and invisibility" * each.sees,
        "ends if hurt" * each.ends_when_hurt,
    )


def tag_hint(tag: str) -> str:
    """`Held for 2 turns: can't move, -4 to dodge`."""
    each = CONDITIONS[tag]
    return f"{tag} for {counted(each.turns, 'turn')}: {condition_hint(each)}"


def gift_hint(power: Power) -> str:
    if not power.gives:
        return ""
    each = CONDITIONS[power.gives]
    lasts = f"You, for {counted(each.turns, 'turn')}: " * (power.use != "passive")
    return lasts + condition_hint(each)


def power_hint(power: Power) -> str:
    does = _joined(
        _harm(power),
        f"+{power.by} {power.raises} for good, rolled when you finish" * bool(power.raises),
        power.tag and f"A foe is {tag_hint(power.tag)}",
        gift_hint(power),
    )
    return (does or "no effect in a fight") + f" ({power.note})" * bool(power.note)


def item_label(item: Item) -> str:
    price = "not for sale" if item.price is None else dollars(item.price)
    return f"{item.name}{f' ×{item.pack}' * (item.pack > 1)} · {price}"


def item_hint(item: Item) -> str:
    return _joined(
        _harm(item),
        f"+{item.with_karate} with Karate" * bool(item.with_karate),
        f"needs Strength {item.needs_strength}" * bool(item.needs_strength),
        f"needs {item.needs_style}" * bool(item.needs_style),
        f"+{item.dodge} to dodge" * bool(item.dodge),
        item.tag and tag_hint(item.tag),
        *(f"+{amount} {score}" for score, amount in item.adds.items()),
        f"{item.mph:,} mph" * bool(item.mph),
        item.travels or "",
        *(SHOP[key].name for key in item.built_in),
        "aircraft only" * item.aircraft_only,
        "rare: the GM must approve" * item.rare,
    )
