"""Gear in words: its figures, and its comings and goings."""

from bot.ui.kit.text import bold, dotted, escape, signed
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, as_bookkeeping, buttons, words
from rules.heavy_ordnance.gear.moves import (
    AmmoChanged,
    GearDropped,
    GearGained,
    Jammed,
    JamOffered,
    Paid,
)
from rules.heavy_ordnance.round import outcomes
from rules.heavy_ordnance.state.body import AREAS, Location
from rules.heavy_ordnance.state.items import (
    Armour,
    Carried,
    Firearm,
    Grenade,
    HandWeapon,
    Item,
    Load,
)
from rules.text import counted, listed


def area_words(locations: tuple[Location, ...]) -> str:
    named = (name for name, area in AREAS.items() if set(area) == set(locations))
    return next(named, listed(locations))


def _damage(item: Firearm | Grenade | Load) -> str:
    count, sides = item.damage
    blast = f" in {counted(item.radius, 'yard')}" * bool(item.radius)
    if item.dazes:
        return f"dazes for {counted(item.dazes, 'round')}{blast}"
    return f"{count}d{sides}{blast}" * bool(count)


def _firearm(gun: Firearm) -> list[str]:
    rates = [
        f"{gun.aimed}" * (gun.aimed > 1),
        "3rb" * gun.three_round_burst,
        f"{gun.automatic or ''}",
    ]
    modifiers = "/".join(dict.fromkeys(map(signed, (gun.dice_close, gun.dice_far))))
    return [
        escape(gun.skill),
        gun.ammo,
        f"{modifiers}d" * bool(gun.dice_close or gun.dice_far),
        _damage(gun),
        f"{gun.close}/{gun.long} yards",
        f"rate {'/'.join(filter(None, rates)) or 1}",
        f"loads in {gun.load_time}" if gun.load_time else "one use",
        f"mounts under an {listed(gun.mounts_under, 'or')}" if gun.mounts_under else "",
        f"fires once set up on its {gun.support}" if gun.support else "",
    ]


def item_summary(item: Item) -> str:
    figures = []
    match item:
        case Firearm():
            figures = _firearm(item)
        case Load():
            figures = [
                "40mm",
                _damage(item),
                "{}/{} yards".format(*item.ranges) if item.ranges else "",
            ]
        case Grenade():
            figures = ["Throw", _damage(item), "goes off at the round's end" * item.fused]
        case HandWeapon():
            figures = [f"{escape(item.skill)} vs {item.difficulty}", f"{signed(item.bonus)} damage"]
        case Armour():
            figures = [f"stops {item.points} on {listed(item.covers)}"]
    return dotted([*figures, item.note])


def carried_words(gear: Carried) -> str:
    item, name = gear.item, bold(gear.name)
    if item.stacks:
        return f"{name} ×{gear.ready}"
    if not isinstance(item, Firearm):
        return name
    held = f"{gear.ready}/{item.clip} loaded, {gear.spare} spare"
    if item.takes_loads:
        held = f"loaded with {gear.load}" if gear.ready else "empty"
    return dotted([name, held, "**jammed**" * gear.jammed])


@words.register
def _gained(event: GearGained) -> Wording:
    verb = f"pays ${event.paid:,} for" if event.paid else "gets"
    summary = Aside(item_summary(event.gear.item))
    return [f"🎒 {escape(event.name)} {verb} {carried_words(event.gear)}", summary]


@words.register
def _dropped(event: GearDropped) -> str:
    verb = f"hands {escape(event.to)}" if event.to else "drops"
    return f"🎒 {escape(event.name)} {verb} {carried_words(event.gear)}"


@words.register
def _ammo(event: AmmoChanged) -> str:
    change = f"{event.before} → **{event.after}**"
    return f"🎒 {escape(event.name)} · spare rounds for the {escape(event.item)}: {change}"


@words.register
def _paid(event: Paid) -> str:
    return f"💵 {escape(event.name)} pays {escape(event.to)} **${event.amount:,}**."


@words.register
def _reloaded(event: outcomes.Reloaded) -> str:
    who, weapon = bold(event.name), escape(event.weapon)
    if event.was_jammed:
        return f"🔧 {who} clears the {weapon}."
    if event.rounds_to_go:
        return f"🔄 {who} is reloading the {weapon}: {counted(event.rounds_to_go, 'more round')}."
    return f"🔄 {who} reloads the {weapon}: {event.ready} ready."


@words.register
def _set_up(event: outcomes.GunSetUp) -> str:
    return f"🔧 {bold(event.name)} sets the {escape(event.weapon)} up on its {event.support}."


@words.register
def _jam_offered(event: JamOffered) -> Wording:
    return Aside(f"The GM may jam the {escape(event.weapon)}. The round goes on meanwhile.")


@buttons.register
def _jam_button(event: JamOffered, entry: int) -> list[Button]:
    return [Button(f"GM: jam it for {event.name}", ("jam", entry, event.character), "danger")]


@words.register
def _jammed(event: Jammed) -> str:
    return f"🔧 {escape(event.name)}'s {bold(event.weapon)} jams. A reload action clears it."


as_bookkeeping(AmmoChanged, Paid)
