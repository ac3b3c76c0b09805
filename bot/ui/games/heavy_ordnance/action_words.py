"""A declared action in words."""

from bot.ui.games.heavy_ordnance.roll_words import brief_pool
from bot.ui.text import dotted, escape, signed
from rules.heavy_ordnance.battle import Action
from rules.text import counted


def plain_action(action: Action) -> str:
    """`shoot Demon 1 (M16)`, not yet escaped."""
    step = action.step
    if step.kind == "other":
        return step.what
    yards = "" if step.yards is None else counted(step.yards, "yard")
    details = ", ".join(filter(None, [step.weapon, yards]))
    return " ".join(filter(None, [step.kind, action.target_name, details and f"({details})"]))


def action_words(action: Action) -> str:
    return escape(plain_action(action))


def planned_words(action: Action) -> str:
    """With its pool, and whatever the player added to it."""
    step = action.step
    extras = [escape(step.ability), f"modifier {signed(step.modifier)}d" * bool(step.modifier)]
    return dotted([action_words(action), brief_pool(action.pool) if action.pool else "", *extras])
