"""The wording of rolls, attacks and Hit Points."""

from collections.abc import Sequence

from bot.ui.kit.text import (
    bold,
    dotted,
    escape,
    fitted,
    names_in_bold,
    number,
)
from bot.ui.kit.wording import Aside, Wording, Working, markdown, words
from rules.core.sums import Part
from rules.hero_world import rolls, turn_rules
from rules.hero_world.book import CONDITIONS, Die
from rules.hero_world.combat import attacks, health, initiative
from rules.hero_world.combat.blows import Blow, Total
from rules.hero_world.labels import tag_hint
from rules.hero_world.sheet import SUPERB, total
from rules.text import listed

ALWAYS_HITS = f"Perception {SUPERB}+ always hits"


def die_words(die: Die) -> str:
    return str(die).replace("-", "−")


def added(parts: Sequence[Part]) -> str:
    """` + Agility 2 − Slimed 1`."""
    return "".join(
        f" {'−' if p.amount < 0 else '+'} {escape(p.label)} {abs(p.amount)}" for p in parts
    )


def _sum(rolled: Total) -> str:
    more = f"{added(rolled.parts)} = {number(rolled.value)}"
    return f"d20 {rolled.face}{more * bool(rolled.parts)}"


def _heading(name: str, what: str, note: str) -> str:
    return dotted([f"🎲 {escape(name)}", escape(what), escape(note)])


def _verdict(blow: Blow) -> str:
    if not blow.hits:
        return "Dodged, on a tie" if blow.attack.value == blow.dodge.value else "Dodged"
    if blow.fells:
        return "A knockout blow"
    if blow.die:
        return f"Hit for {blow.damage}"
    return "No effect" if blow.resisted_by else "It takes effect"


def _meaning(tag: str) -> Wording:
    return Aside(f"{tag_hint(tag)}.") if tag in CONDITIONS else ""


def _blow_lines(blow: Blow, verdict: str) -> Wording:
    damage: Wording = ""
    if die := blow.die:
        plus = f" {'−' if die.plus < 0 else '+'} {abs(die.plus)} = {die.result(blow.face)}"
        resisted = f", cut to {blow.damage}" * bool(blow.resisted_by)
        damage = Working(f"Damage: d{die.sides} {blow.face}{plus * bool(die.plus)}{resisted}")
    return [
        f"**{verdict}**{f', against {blow.resisted_by}' * bool(blow.resisted_by)}",
        Working(f"Attack: {_sum(blow.attack)}{f', and {ALWAYS_HITS}' * blow.unerring}"),
        Working(f"Dodge: {_sum(blow.dodge)}{', but they are helpless' * blow.helpless}"),
        damage,
        Aside("A natural 20 takes them to 0 Hit Points (our ruling).") if blow.fells else "",
    ]


@words.register
def _checked(event: rolls.Checked) -> Wording:
    score, *extras = parts = event.check.parts
    verdict = "Success" if event.check.passes(event.face) else "Failure"
    return [
        _heading(event.name, score.label, event.note),
        f"**{verdict}** · d20 {event.face}, needing under {number(total(parts))}",
        Working(f"{score.label} {score.amount}{added(extras)}") if extras else "",
    ]


@words.register
def _side(event: rolls.SideRolled) -> Wording:
    harm = f"a hit does {die_words(event.die)}" if event.die else ""
    return [
        _heading(event.name, event.what, event.note),
        dotted(
            [
                f"**{number(event.total.value)}**",
                ALWAYS_HITS * event.always_hits,
                "a hit is a knockout blow" if event.fells else harm,
            ]
        ),
        Working(f"{_sum(event.total)}. The higher total wins, and a tie is a dodge."),
    ]


@words.register
def _contested(event: rolls.Contested) -> Wording:
    blow = event.blow
    verdict = "Failed to dodge" if event.dodging and blow.hits else _verdict(blow)
    what = rolls.DODGE if event.dodging else blow.means
    return [_heading(event.name, what, event.note), _blow_lines(blow, verdict)]


@words.register
def _attacked(event: attacks.Attacked) -> Wording:
    blow = event.blow
    open_ended = blow.hits and not (blow.die or blow.fells or blow.resisted_by or event.tag)
    return [
        f"🎲 {escape(event.name)} attacks {escape(event.target)} ({blow.means})",
        _blow_lines(blow, _verdict(blow) + f": {event.tag}" * bool(event.tag)),
        Aside("The GM says what that does.") if open_ended else _meaning(event.tag),
    ]


@words.register
def _power_used(event: attacks.PowerUsed) -> Wording:
    return [f"✨ {bold(event.name)} uses **{event.power}**.", _meaning(event.tag)]


@words.register
def _initiative(event: initiative.InitiativeRolled) -> Wording:
    order = listed((escape(place.name) for place in event.order), "then", most=12)
    dice = [
        Working(
            f"{escape(place.name)}: d6 {', then '.join(map(str, place.faces))}"
            + f", with Agility {SUPERB}+" * place.always_first
        )
        for place in event.order
    ]
    return [f"🚦 **Initiative**: {order}", fitted(dice, 900, markdown)]


@words.register
def _range_set(event: turn_rules.RangeSet) -> str:
    limit = ": no fists or melee weapons" * (event.range == "long")
    return f"📏 The fight is at **{event.range} range**{limit}."


@words.register
def _health(event: health.HealthChanged) -> str:
    name, amount = bold(event.name), event.amount
    state = f"is {event.shape}"
    if event.points and event.points[0]:
        state = "has {} of {} HP".format(*event.points)
    elif event.shape == "without a body":
        state = "loses their body, and drifts off to find another"
    if amount is None:
        return f"💥 {name} {state}."
    if amount < 0:
        return f"🩹 {name} is healed, and {state}."
    cause = f" ({escape(event.cause)})" * bool(event.cause)
    return f"💥 {name} takes **{amount}** damage{cause}, and {state}."


@words.register
def _rested(event: health.Rested) -> str:
    return f"🛌 A good rest: {names_in_bold(event.names)}, back to full Hit Points."


@words.register
def _sun(event: health.SunChanged) -> str:
    name = bold(event.name)
    return f"🌑 {name} falls dormant." if event.dormant else f"☀️ {name} is awake in the sun."
