"""The wording of rolls and shots, with every die and every factor."""

from collections.abc import Sequence

from bot.ui.kit.text import dotted, escape, fitted, number, signed
from bot.ui.kit.wording import Aside, Wording, Working, markdown, words
from rules.core.sums import Part
from rules.one_bullet.combat.gunfire import Fired, Result
from rules.one_bullet.pools import Checked
from rules.one_bullet.stars import Face, Pool, Roll, stars_needed, total
from rules.one_bullet.turn_rules import InitiativeRolled
from rules.text import counted, listed

_FACES: dict[Face, str] = {"star": "⭐", "blank": "⚪", "moon": "🌙", "skull": "💀"}
_TWISTS = {"moon": "🌙 Moon", "skull": "💀 Skull"}
# For a task, and then for a shot (O29).
_SUGGESTED = {
    "moon": ("finishing early, or helping a comrade", "an extra action, or a foe knocked back"),
    "skull": ("a delay or a noise", "a dropped weapon, or a free shot back"),
}
_VERBS = {
    "shoot": "shoots at",
    "area": "opens area fire on",
    "suppress": "lays suppressing fire on",
    "grenade": "throws at",
    "launcher": "fires at",
    "rocket": "fires at",
}


def _itemised(terms: Sequence[Part]) -> str:
    return ", ".join(f"{escape(term.label)} {signed(term.amount)}" for term in terms)


def pool_words(pool: Pool) -> str:
    """`2 dice: Agility 3, Deadeye +1, Kevlar vest −2 · Power +1 star`."""
    base = [f"{escape(term.label)} {term.amount}" for term in pool.dice[:1]]
    terms = ", ".join(filter(None, [*base, _itemised(pool.dice[1:])]))
    stars = [
        f"{escape(term.label)} {signed(term.amount)} star{'s' * (abs(term.amount) > 1)}"
        for term in pool.bonus
    ]
    return dotted([f"{counted(pool.size, 'die', 'dice')}: {terms}", *stars])


def difficulty_words(terms: Sequence[Part], after_stab: bool = False) -> str:
    need = counted(stars_needed(total(terms)), "star")
    why = f" ({_itemised(terms)})" * bool(terms)
    more = ", and 1 more after the bayonet" * after_stab
    return f"Difficulty {number(total(terms))}{why} needs {need}{more}"


def _faces(roll: Roll) -> str:
    return "".join(_FACES[face] for face in roll.faces)


def _dice_line(roll: Roll) -> Wording:
    return Working(f"{_faces(roll)} {pool_words(roll.pool)}".strip())


def _twist(roll: Roll, is_shot: bool) -> str:
    if roll.twist is None:
        return ""
    kind = "good" if roll.twist == "moon" else "bad"
    idea = _SUGGESTED[roll.twist][is_shot]
    return f"{_TWISTS[roll.twist]}: the GM may add a {kind} twist, such as {idea}."


def _outcome(event: Checked) -> str:
    stars = counted(event.roll.stars, "star")
    if event.need is None:
        return f"**{stars}**"
    verdict = "Success" if event.roll.stars >= event.need else "Failure"
    return f"**{verdict}** · {stars}, needing {event.need}"


def _who_rolls(event: Checked) -> str:
    if event.deed:
        whom = f" on {escape(event.target)}" * (event.target not in ("", event.name))
        return f"🎲 {escape(event.name)} rolls {escape(event.task)}{whom}"
    return "🎲 " + dotted(map(escape, [event.name, event.task, event.note]))


@words.register
def _checked(event: Checked) -> Wording:
    return [
        _who_rolls(event),
        _outcome(event),
        _dice_line(event.roll),
        "" if event.difficulty is None else Working(difficulty_words(event.difficulty)),
        *(Aside(escape(reminder)) for reminder in event.reminders),
        _twist(event.roll, event.difficulty is not None),
        Aside(escape(event.hint)) if event.hint else "",
    ]


def _who_fires(event: Fired) -> str:
    mark = event.results[0].mark
    part = mark.part if event.how == "shoot" else ""
    details = ", ".join(filter(None, [escape(event.weapon), "quietly" * event.quiet, part]))
    return f"🎲 {escape(event.name)} {_VERBS[event.how]} {escape(mark.name)} ({details})"


def _verdict(event: Fired, result: Result) -> str:
    yes, no = ("Pinned", "Not pinned") if event.how == "suppress" else ("Hit", "Miss")
    whom = f" {escape(result.mark.name)}" * (len(event.results) > 1)
    return f"**{yes if result.hit else no}**{whom}"


def _result_lines(event: Fired, result: Result) -> Wording:
    mark, is_main = result.mark, result is event.results[0]
    spills = event.how == "shoot" and not is_main
    stars = counted(result.stars, "spare star" if spills else "star")
    # A single shot's own armour is in its pool already.
    ignored = mark.protection if spills or event.how == "area" else ()
    armour = f"Dice off the end of the row: {_itemised(ignored)}" * bool(ignored)
    return [
        _verdict(event, result),
        Working(f"{stars}, needing {mark.need}"),
        _dice_line(event.roll) if is_main else "",
        Working(difficulty_words(mark.difficulty, mark.after_stab)),
        armour and Working(armour),
    ]


@words.register
def _fired(event: Fired) -> Wording:
    results = [_result_lines(event, result) for result in event.results]
    return [_who_fires(event), results, _twist(event.roll, True)]


@words.register
def _initiative(event: InitiativeRolled) -> Wording:
    order = escape(listed((name for name, _ in event.rolls), "then", most=12))
    dice = [Working(f"{escape(n)}: {_faces(r)} {pool_words(r.pool)}") for n, r in event.rolls]
    return [f"🚦 **Initiative** (our rule): {order}", fitted(dice, 900, markdown)]
