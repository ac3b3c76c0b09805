"""The wording of rolls, attacks and Karma."""

from bot.ui.kit.text import (
    bold,
    dotted,
    escape,
    fit_lines,
    fitted,
    number,
    ordinal,
    signed,
)
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, Working, buttons, markdown, words
from rules.battleforce import attacks, rolls, story, turn_rules
from rules.battleforce.rolls import Total
from rules.text import counted, listed


def sum_words(total: Total) -> str:
    """`d20 13 + AV 6 − Karma 3 = 16`."""
    terms = [
        f"{'−' if p.amount < 0 else '+'} {escape(p.label)} {abs(p.amount)}" for p in total.parts
    ]
    if total.face is None:
        return " ".join(f"{escape(p.label)} {number(p.amount)}" for p in total.parts).strip()
    return f"d20 {total.face} {' '.join(terms)} = {number(total.value)}"


def _left(points: int) -> Wording:
    return Aside(f"{counted(points, 'Epic Story Point')} left.")


@words.register
def _checked(event: rolls.Checked) -> Wording:
    result = f"**{number(event.total.value)}**"
    if event.against:
        verdict = "Success" if event.total.value > event.against.value else "Failure"
        result = f"**{verdict}** · {number(event.total.value)} vs {number(event.against.value)}"
    general = not any(part.label in ("AV", "DV") for part in event.total.parts)
    return [
        dotted([f"🎲 {escape(event.name)}", escape(event.weapon), escape(event.note)]),
        result,
        Working(sum_words(event.total)),
        Working(f"against {sum_words(other)}") if (other := event.against) and other.face else "",
        Aside("The book has no general check: this one is ours.") if general else "",
    ]


@words.register
def _initiative(event: turn_rules.InitiativeRolled) -> Wording:
    order = escape(listed((name for name, _ in event.rolls), "then", most=12))
    sums = [Working(f"{escape(name)}: {sum_words(total)}") for name, total in event.rolls]
    return [f"🚦 **Initiative** (our rule): {order}", fitted(sums, 900, markdown)]


@words.register
def _attacked(event: attacks.Attacked) -> Wording:
    attack, defence = event.attack.value, event.defence.value
    verdict = "Hit" if attack > defence else "Miss, on a tie" if attack == defence else "Miss"
    return [
        f"🎲 {escape(event.name)} attacks {escape(event.target)} ({escape(event.weapon)})",
        f"**{verdict}**",
        Working(f"Attack: {sum_words(event.attack)}"),
        Working(f"Defence: {sum_words(event.defence)}"),
    ]


@words.register
def _epic_hit(event: attacks.EpicHit) -> Wording:
    hit = f"🌟 {bold(event.name)} hits {bold(event.target)}: **a stage 4 critical**!"
    return [hit, _left(event.left)]


@words.register
def _epic_defence(event: attacks.EpicDefence) -> Wording:
    return [f"🌟 {bold(event.name)} makes an epic escape: **a miss**.", _left(event.left)]


@words.register
def _damaged(event: attacks.Damaged) -> str:
    change = f"takes **{event.amount}** damage" if event.amount >= 0 else "is healed"
    return (
        f"{'💥' if event.amount >= 0 else '🩹'} {bold(event.name)} {change}: {event.total} in all."
    )


@words.register
def _feat(event: story.EpicFeat) -> Wording:
    feat = f"🌟 {bold(event.name)} **succeeds** with no roll: {escape(event.what)}"
    return [feat, _left(event.left)]


def karma_words(karma: int) -> str:
    return signed(karma) if karma else "0"


@words.register
def _deeds(event: story.DeedsCounted) -> Wording:
    deeds = counted(event.deeds, "good deed" if event.good else "evil deed")
    karma = f"Karma {karma_words(event.before)} → **{karma_words(event.after)}**"
    halfway = Aside("One more good deed regains a point.") if event.odd_deed else ""
    return [f"☯️ {escape(event.name)}, {deeds}: {karma}", halfway]


@words.register
def _rested(event: story.Rested) -> str:
    points = fit_lines([f"{escape(name)}: {n}" for name, n in event.points], 1500)
    return f"🏕️ **Epic Story Points are restored.**\n{points}"


@words.register
def _meditated(event: story.Meditated) -> Wording:
    verdict = "**Karma is back to 0**" if event.purged else "**No peace yet**"
    means = "an Epic Story Point" if event.face is None else f"d20 {event.face}"
    months = f" + {counted(event.failed_months, 'failed month')}" * bool(event.failed_months)
    sums = f"Psyche {event.psyche} + {-event.karma} for Karma{months}, 20 at most"
    month = ordinal(event.failed_months + (event.face is not None) or 1)
    return [
        f"🧘 {escape(event.name)} · {month} month in the Dragons Teeth Mountains",
        f"{verdict} · {means}, needing {event.needed}",
        Working(sums) if event.face is not None else "",
    ]


@buttons.register
def _after_a_month(event: story.Meditated, entry: int) -> list[Button]:
    labels = {"again": "Another month", "epic": "Spend an Epic Point", "leave": "Give up"}
    return [
        Button(label, ("bf-retreat", event.character, event.failed_months + 1, choice))
        for choice, label in labels.items()
        if not event.purged and (event.can_spend or choice != "epic")
    ]


@words.register
def _left_the_retreat(event: story.LeftTheRetreat) -> Wording:
    return [
        f"🧘 {bold(event.name)} leaves the retreat, to try good deeds instead.",
        Aside("The failed months count until good deeds win back a point of Karma."),
    ]
