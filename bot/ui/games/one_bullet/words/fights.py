"""The wording of what takes no roll: wounds, blasts, movement and supplies."""

from bot.ui.kit.text import bold, dotted, escape, names_in_bold
from bot.ui.kit.wording import Aside, Wording, as_bookkeeping, words
from rules.one_bullet import supplies
from rules.one_bullet.combat import blasts, field_moves
from rules.one_bullet.combat.moving import Moved
from rules.one_bullet.combat.wounds import LifeChanged
from rules.one_bullet.fight import Happened, News
from rules.one_bullet.ground import Spot
from rules.text import counted, listed

_NEWS: dict[News, str] = {
    "aims": "🔭 {name} takes aim.",
    "mounts": "🔭 {name} mounts the bipod, facing {detail}.",
    "loads": "🚀 {name} loads a rocket.",
    "unloads": "🚀 {name} unloads the rocket.",
    "slings": "🛡️ {name} slings the shield.",
    "raises": "🛡️ {name} raises the shield.",
    "picks up": "✊ {name} picks up their weapon.",
    "drops": "🫳 {name} drops the {detail}.",
    "falls prone": "🦵 {name} falls prone.",
    "breaks cover": "🏃 {name} breaks cover, and {detail} is waiting.",
    "stays down": "📌 {name} is pinned, and stays behind cover.",
    "trips": "💣 {name} trips a mine at {detail}.",
    "dragged": "🏃 {name} drags {detail} along.",
    "reaches": "🫳 {name} gets a grip on {detail}.",
    "lifts": "🚑 {name} lifts {detail}.",
    "safe": "🚑 {name} is **safe**, and in the medics' hands.",
    "stunned": "💫 {name} is stunned.",
    "loses the turn": "💫 {name} is seeing stars, and loses the turn.",
    "ignites": "🔥 {name} is on fire, with 2 turns to put it out.",
    "burns": "🔥 {name} is still on fire. One turn left!",
    "doused": "💧 {name} is no longer on fire.",
    "gassed": "☣️ {name} passes out, and dies next turn if still in the gas.",
    "protected": "🧯 {name} is snug in a pyro suit.",
    "escapes": "🛡️ {name} takes no damage.",
    "planted": "💣 {name} plants: {detail}.",
    "cuffed": "🔗 {name} handcuffs {detail}.",
    "dazzles": "🔦 {name} shines a light at {detail}.",
}
_BURSTS = {
    "smoke": "💨 **Smoke** fills",
    "gas": "☣️ **Gas** fills",
    "gas fire": "🔥 **The gas** burns",
}


@words.register
def _happened(event: Happened) -> str:
    return _NEWS[event.what].format(name=bold(event.name), detail=escape(event.detail))


@words.register
def _life_changed(event: LifeChanged) -> Wording:
    name, damage = bold(event.name), event.damage
    life = " (Life {} of {})".format(*event.life) if event.life else ""
    state = f"{escape(event.state)}{life}"
    hospital = (
        Aside("Unconscious. A hospital may yet save them.") if event.state == "critical" else ""
    )
    if damage is None:
        return [f"💥 {name} is {state}.", hospital]
    if damage > 0 and event.state == "defeated":
        return f"💥 {name} takes **{damage}** damage."
    if damage > 0:
        return [f"💥 {name} takes **{damage}** damage: {state}.", hospital]
    return f"🩹 {name} {f'regains **{-damage}** Life' if damage else 'is seen to'}: {state}."


@words.register
def _burst(event: blasts.Burst) -> str:
    side = 2 * event.reach + 1
    what = _BURSTS.get(event.kind) or f"💥 **{blasts.name_of(event.kind)}**:"
    area = f"{side}×{side} around " * bool(event.reach)
    caught = escape(listed(event.caught)) or "nobody"
    wrecked = f" No cover is left at {escape(listed(event.wrecked))}." * bool(event.wrecked)
    return f"{what} {area}{escape(event.place)}, catching {caught}.{wrecked}"


@words.register
def _moved(event: Moved) -> str:
    name, place = bold(event.name), escape(event.place)
    if event.placed:
        return (
            f"📍 {name} is at {place}, {event.stance} and {'moving' if event.moving else 'still'}."
        )
    if not event.moving:
        return f"📍 {name} is now {event.stance}."
    ending = f", and is {event.stance}" * (event.stance != "standing")
    return f"🏃 {name} {f'runs to {place}' if place else 'keeps moving'}{ending}."


def spot_words(spot: Spot) -> str:
    cover = f"{spot.cover} cover, {counted(spot.dice, 'die', 'dice')} thick"
    height = f", height {spot.height}" * bool(spot.height)
    return ("no cover" if spot.cover == "none" else cover) + height


@words.register
def _spot_changed(event: field_moves.SpotChanged) -> str:
    if event.spot is None:
        return f"🗺️ {bold(event.square)} is open ground again."
    return f"🗺️ {bold(event.spot.name)} ({escape(event.square)}): {spot_words(event.spot)}."


@words.register
def _field_changed(event: field_moves.FieldChanged) -> str:
    band = f"All shots are at {event.range} range" if event.range else "Ranges go by the map"
    light = "It is dark" if event.dark else "It is light"
    return "🗺️ " + dotted([event.layout and bold(event.layout), band, light])


@words.register
def _loadout_changed(event: supplies.LoadoutChanged) -> str:
    return f"🎒 {bold(event.name)} now carries: {', '.join(event.loadout.names)}."


@words.register
def _refreshed(event: supplies.Refreshed) -> str:
    what = "Life, Power and supplies" if event.healed else "Power and supplies"
    return f"📦 {names_in_bold(event.names)}: {what} are back to full."


as_bookkeeping(supplies.LoadoutChanged)
