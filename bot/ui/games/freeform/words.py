"""The wording of actions, damage, and changes to the rules."""

from bot.ui.games.freeform import rule_words
from bot.ui.games.freeform.rule_words import RULES
from bot.ui.kit.faces import faces
from bot.ui.kit.menus import GM_TOOLS, NEW_CHARACTER, highlighted
from bot.ui.kit.text import bold, clip, dotted, escape, fitted, number
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, Working, as_bookkeeping, buttons, markdown, words
from rules.core.rolls.notation import NotationRoll
from rules.freeform.fighting.actions import Acted
from rules.freeform.fighting.health import Damaged
from rules.freeform.fighting.turn_rules import InitiativeRolled
from rules.freeform.writing.moves import RuleRemoved, RulesAdopted, RuleSaved
from rules.text import listed

as_bookkeeping(RuleSaved, RuleRemoved, RulesAdopted)

_DICE_SHOWN = 20


def sum_words(roll: NotationRoll) -> str:
    """`1d20 + 3: [14] + 3 = 17 · Might 3`."""
    throw, text = roll.throws[0], roll.notation
    if any(not isinstance(step, str) for step in throw.working):
        text += f": {faces(throw, _DICE_SHOWN)}"
    total = number(throw.total)
    if text == total and roll.note.endswith(f" {total}") and "," not in roll.note:
        return escape(roll.note)
    return dotted([clip(text, 400) + f" = {total}" * (text != total), clip(escape(roll.note), 200)])


def verdict(event: Acted) -> str:
    """Markdown. Empty where nothing was rolled, or nothing could fail."""
    if event.roll is None:
        return ""
    throw = event.roll.throws[0]
    if throw.band:
        return f"**{escape(throw.band)}**"
    if event.target and not event.heals:
        return "**Hit**" if event.succeeds else "**Miss**"
    if throw.passed is None and not event.roll.counts_successes:
        return f"**{number(throw.total)}**"
    return "**Success**" if event.succeeds else "**Failure**"


@words.register
def _acted(event: Acted) -> Wording:
    target, result = event.target and f" → {escape(event.target)}", verdict(event)
    against = f"against {sum_words(event.against)}" if event.against else ""
    return [
        f"🎲 {escape(event.name)} · {escape(event.action)}{target}{result and f': {result}'}",
        Working(dotted([sum_words(event.roll), against])) if event.roll else "",
    ]


@words.register
def _damaged(event: Damaged) -> Wording:
    change = f"recovers **{event.amount}**" if event.heals else f"takes **{event.amount}** damage"
    left = event.left and f": {escape(event.left)}"
    is_plain = event.roll is None or (
        event.roll.notation == str(event.amount) and not event.roll.note
    )
    return [
        f"{'🩹' if event.heals else '💥'} {bold(event.name)} {change}{left}.",
        Working(sum_words(event.roll)) if event.roll and not is_plain else "",
    ]


@words.register
def _initiative(event: InitiativeRolled) -> Wording:
    order = escape(listed((name for name, _ in event.rolls), "then", most=12))
    sums = [Working(f"{escape(name)}: {sum_words(roll)}") for name, roll in event.rolls]
    return [f"🚦 **Initiative:** {order}", fitted(sums, 900, markdown)]


def _rule(event: RuleSaved) -> str:
    if event.fields:
        return rule_words.field_words(*event.fields)
    if event.roll:
        return f"Roll {rule_words.roll_words(event.roll)}"
    if event.action:
        return f"Action {rule_words.action_words(event.action)}"
    if event.fight:
        return f"**Fights**\n{rule_words.fight_words(event.fight)}"
    return f"{bold(event.hero)} is a ready hero."


@words.register
def _saved(event: RuleSaved) -> Wording:
    kept = Aside("Sheets that are already made keep their values.") if event.sheets_keep else ""
    return [f"📐 {_rule(event)}", kept]


@words.register
def _removed(event: RuleRemoved) -> Wording:
    kept = Aside("Sheets keep its value, in case it comes back.") if event.part == "fields" else ""
    return [f"📐 {bold(event.name)} is no longer in the rules.", kept]


@words.register
def _adopted(event: RulesAdopted) -> Wording:
    dropped = escape(listed(event.dropped))
    return [
        f"📐 The rules are now {bold(event.title) if event.title else 'those of a file'}.",
        f"On the sheet: {escape(listed(event.fields, most=20))}." * bool(event.fields),
        Aside(f"With a character, try /roll {escape(event.example)}") if event.example else "",
        f"**No longer on it: {dropped}.**" * bool(dropped),
        Aside("Sheets keep those values. If one was renamed, give its old name in Other names.")
        if dropped
        else "",
    ]


@buttons.register
def _after_adopting(event: RulesAdopted, entry: int) -> list[Button]:
    return [highlighted(NEW_CHARACTER), RULES, GM_TOOLS]
