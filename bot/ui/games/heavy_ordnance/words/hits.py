"""The wording of blocks, dodges, hits and wounds."""

from collections.abc import Iterable

from bot.ui.games.heavy_ordnance.words.rolls import face_words, in_small_print
from bot.ui.games.heavy_ordnance.words.rounds import dice_words
from bot.ui.kit.text import bold, dotted, escape, fit_lines, fitted, lines, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import (
    Faces,
    Wording,
    Working,
    buttons,
    every_die,
    every_die_button,
    markdown,
    words,
)
from rules.heavy_ordnance.attacks import blasts, bullets, defence, hits, volleys
from rules.heavy_ordnance.harm import wounds
from rules.heavy_ordnance.state.body import BUMP_COST, location_for
from rules.heavy_ordnance.state.damage import Blow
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
    shields = {"armour": blow.armour, "cover": blow.cover}
    stopped = " ".join(f"− {points} {name}" for name, points in shields.items() if points)
    steps = [
        f"{' + '.join(filter(None, terms))}{bumps} = {blow.rolled}",
        f"×2 point blank = {blow.delivered}" * blow.point_blank,
        "immune" if blow.immune else stopped and f"{stopped} = {blow.through}",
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
def _hero_dodged(event: defence.HeroDodged) -> Wording:
    if event.roll is None:
        return f"😬 {bold(event.name)} lets the shot come."
    return [f"🎲 {escape(event.name)} tries a hero dodge", in_small_print(event.roll)]


@words.register
def _missed(event: hits.Missed) -> str:
    return f"💨 That **misses** {escape(event.target)}."


@words.register
def _dodge(event: hits.DodgeCompared) -> Wording:
    outcome = "**dodges it**" if event.dodge >= event.shot else "is too slow"
    return [
        f"💨 {escape(event.name)} {outcome}.",
        Working(f"Successes: dodge {event.dodge}, shot {event.shot}"),
    ]


@words.register
def _hit(event: bullets.Hit) -> Wording:
    blow, wound = event.blow, event.wound
    result = f"💥 **{blow.total} damage** to {_place(wound)}: {wound_words(wound)}"
    if not blow.total:
        result = f"🫧 **No damage** to {_place(wound)}."
    location = f"Location {event.location_die}: {location_for(event.location_die)}"
    return [result, Working(dotted([location, blow_working(blow)]))]


@words.register
def _by_hand(event: wounds.HurtByHand) -> Wording:
    wound = event.wound
    if event.amount < 0:
        return f"🩹 The GM heals **{-event.amount}** on {_place(wound)}: {wound_words(wound)}"
    rolled = Working(f"Location {event.location_die}") if event.location_die else ""
    result = f"💥 The GM deals **{event.amount} damage** to {_place(wound)}: {wound_words(wound)}"
    return [result, rolled]


def _totals(struck: Iterable[tuple[Blow, wounds.Wound]], named: bool) -> list[str]:
    """A line for each wound, with all the damage that went into it."""
    totals: dict[tuple[str, str], tuple[int, wounds.Wound]] = {}
    for blow, wound in struck:
        key = (wound.name, wound.location)
        totals[key] = (totals.get(key, (0, wound))[0] + blow.total, wound)
    return [
        f"💥 **{total}** to {_place(wound) if named else wound.location}: {wound_words(wound)}"
        for total, wound in totals.values()
        if total
    ]


def _volley_heading(event: volleys.Volley) -> str:
    target = escape(event.target)
    if event.faces:
        tally = f"{event.landed} of {len(event.faces)}"
        return f"🔫 **{tally}** more hit {target} (vs {event.difficulty})."
    dodged = f", and {event.dodged} dodged" * bool(event.dodged)
    return f"🔫 **{counted(event.landed, 'bullet')}** for {target}{dodged}."


@words.register
def _volley(event: volleys.Volley) -> Wording:
    totals = _totals(((hit.blow, hit.wound) for hit in event.hits), named=False)
    harmless = sum(not hit.blow.total for hit in event.hits)
    stopped = Working(f"{counted(harmless, 'bullet')} didn't get through.") if harmless else ""
    return [_volley_heading(event), *totals, stopped]


@every_die.register
def _volley_dice(event: volleys.Volley) -> Wording:
    faces = " ".join(face_words(face, event.difficulty) for face in event.faces)
    return [_volley_heading(event), faces and Faces(faces), *map(words, event.hits)]


@words.register
def _exploded(event: blasts.Exploded) -> str:
    caught = [each for blast in event.blasts for each in blast]
    times = f" {len(event.blasts)} times" * (len(event.blasts) > 1)
    totals = _totals(((each.blow, each.wound) for each in caught), named=True)
    heading = f"💣 The {bold(event.weapon)} goes off{times}."
    return lines([heading, fit_lines(totals, 1500) or "🫧 It hurts nobody."])


def _how_far(caught: blasts.Caught) -> str:
    return "" if caught.yards is None else f" at {caught.yards:g} yards"


@every_die.register
def _exploded_dice(event: blasts.Exploded) -> Wording:
    rows = [
        Faces(f"{escape(each.wound.name)}{_how_far(each)}: {blow_working(each.blow)}")
        for blast in event.blasts
        for each in blast
    ]
    return [f"💣 The {bold(event.weapon)}", fitted(rows, 7500, markdown)]


@buttons.register
def _dice_button(event: volleys.Volley | blasts.Exploded, entry: int) -> list[Button]:
    return [every_die_button(entry)]


@words.register
def _fuse(event: blasts.FuseLit) -> str:
    return f"🧨 The {bold(event.weapon)} lands, and goes off at the end of the round."


@words.register
def _flew_on(event: blasts.FlewOn) -> str:
    return f"🚀 The shot from the {escape(event.weapon)} flies on, and hurts nobody."


@words.register
def _dazed(event: blasts.Dazed) -> str:
    if not event.names:
        return f"🫧 The {bold(event.weapon)} dazes nobody."
    return f"😵 The {bold(event.weapon)} dazes {names_in_bold(event.names)}."


@words.register
def _burned(event: blasts.Burned) -> str:
    destroyed = f"🔥 **Whoomph.** That destroys {names_in_bold(event.destroyed)}." * bool(
        event.destroyed
    )
    return lines(
        [destroyed, f"🫧 No harm to {names_in_bold(event.unharmed)}." * bool(event.unharmed)]
    )
