"""A declared action in words."""

from collections.abc import Sequence

from bot.ui.games.heavy_ordnance.roll_words import brief_pool
from bot.ui.text import dotted, escape, lines, signed, small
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


def _pool_with_extras(action: Action) -> str:
    """Whatever a player adds to a pool shows in public."""
    step = action.step
    extras = [escape(step.ability), f"modifier {signed(step.modifier)}d" * bool(step.modifier)]
    return dotted([brief_pool(action.pool), *extras]) if action.pool else ""


def planned_words(action: Action) -> str:
    return dotted([action_words(action), _pool_with_extras(action)])


def plan_lines(who: str, actions: Sequence[Action]) -> str:
    """The pools get a line of their own, where a phone won't break them in two."""
    pools = " & ".join(filter(None, map(_pool_with_extras, actions)))
    return lines([f"{who}: {' & '.join(map(action_words, actions))}", pools and small(pools)])
