"""The wording of blocks, dodges, hits and wounds."""

from bot.ui.games.heavy_ordnance.roll_words import brief_pool, result_words
from bot.ui.games.heavy_ordnance.round_words import dice_words
from bot.ui.text import bold, dotted, escape, lines, small
from bot.ui.wording import words
from rules.heavy_ordnance import defence, hits, wounds
from rules.heavy_ordnance.body import BUMP_COST, location_for
from rules.heavy_ordnance.damage import Blow
from rules.text import counted


def blow_working(blow: Blow) -> str:
    """`d8 5 + 4 successes = 9, − 2 armour = 7`."""
    count = len(blow.faces) if len(blow.faces) > 1 else ""
    terms = [
        f"{count}d{blow.sides} [{' '.join(map(str, blow.faces))}]" * bool(blow.faces),
        counted(blow.successes, "success", "successes") * bool(blow.successes),
        f"{blow.bonus} weapon" * bool(blow.bonus),
    ]
    bumps = f" − {BUMP_COST * blow.bumps} for {counted(blow.bumps, 'bump')}" * bool(blow.bumps)
    steps = [
        f"{' + '.join(filter(None, terms))}{bumps} = {blow.rolled}",
        f"×2 point blank = {blow.delivered}" * blow.point_blank,
        f"− {blow.armour} armour = {blow.through}" * bool(blow.armour),
        f"×2 head = {blow.total}" * blow.head_shot,
    ]
    return ", ".join(filter(None, steps))


def wound_words(wound: wounds.Wound) -> str:
    total = f" ({wound.damage} in all)" if wound.damage else ""
    return f"**{wound.level or 'healed'}**{total}"


def _place(wound: wounds.Wound) -> str:
    return f"{escape(wound.name)}'s {wound.location}"


@words.register
def _blocked(event: defence.Blocked) -> str:
    if not event.dice:
        return f"🛡️ {bold(event.name)} doesn't block."
    return f"🛡️ {bold(event.name)} blocks {escape(event.attacker)} with {dice_words(event.dice)}."


@words.register
def _hero_dodged(event: defence.HeroDodged) -> str:
    if event.roll is None:
        return f"😬 {bold(event.name)} lets the shot come."
    heading = dotted([escape(event.name), "hero dodge", brief_pool(event.roll.pool)])
    return f"🎲 {heading}\n{result_words(event.roll)}"


@words.register
def _missed(event: hits.Missed) -> str:
    return f"💨 That misses {escape(event.target)}."


@words.register
def _dodge(event: hits.DodgeCompared) -> str:
    outcome = "**dodges it**" if event.dodge >= event.shot else "is too slow"
    return f"💨 {escape(event.name)} {outcome}: dodge {event.dodge}, shot {event.shot}."


@words.register
def _hit(event: hits.Hit) -> str:
    blow, wound = event.blow, event.wound
    result = f"💥 **{blow.total} damage** to {_place(wound)}: {wound_words(wound)}"
    if not blow.total:
        result = f"🫧 **No damage** to {_place(wound)}."
    location = f"Location {event.location_die}: {location_for(event.location_die)}"
    return lines([result, small(dotted([location, blow_working(blow)]))])


@words.register
def _by_hand(event: wounds.HurtByHand) -> str:
    wound = event.wound
    if event.amount < 0:
        return f"🩹 The GM heals **{-event.amount}** on {_place(wound)}: {wound_words(wound)}"
    rolled = small(f"Location {event.location_die}") if event.location_die else ""
    result = f"💥 The GM deals **{event.amount} damage** to {_place(wound)}: {wound_words(wound)}"
    return lines([result, rolled])
