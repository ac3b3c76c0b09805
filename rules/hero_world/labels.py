"""A line of plain text about each power and thing, for menus."""

from rules.hero_world.book import SHOP, Item, Means, Power, dollars


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _harm(means: Means) -> str:
    return _joined(
        f"{means.damage} {means.element or 'damage'}" * bool(means.damage),
        "short range" * means.melee,
        "a natural 20 knocks out" * means.fells,
    )


def power_hint(power: Power) -> str:
    return _joined(
        _harm(power),
        f"+{power.by} {power.raises} for good, rolled when you finish" * bool(power.raises),
        f"no damage from {power.stops}" * bool(power.stops),
        f"half damage from {power.halves}" * bool(power.halves),
        power.note,
    )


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
        f"leaves its target {item.tag.lower()}" * bool(item.tag),
        *(f"+{amount} {score}" for score, amount in item.adds.items()),
        f"{item.mph:,} mph" * bool(item.mph),
        item.travels or "",
        *(SHOP[key].name for key in item.built_in),
        "aircraft only" * item.aircraft_only,
        "rare: the GM must approve" * item.rare,
    )
