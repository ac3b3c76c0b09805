"""A declared action in words."""

from collections.abc import Sequence
from contextlib import suppress

from bot.ui.games.heavy_ordnance.words.rolls import brief_pool
from bot.ui.kit.text import dotted, escape, names_in_bold, signed
from bot.ui.kit.wording import Wording, Working, gear_words, markdown, sentences
from rules.heavy_ordnance.attacks.zones import FLEE
from rules.heavy_ordnance.state.fight import Placing, PreparedAction
from rules.notation.notes import described_roll, inline_roll
from rules.refusal import Refusal
from rules.text import counted, listed


def _details(action: PreparedAction) -> str:
    step, placing = action.step, action.placing or Placing()
    known = sorted({yards for yards in action.yards[: len(step.targets)] if yards is not None})
    arc = placing.arc or step.arc
    burst = step.kind != "throw" and (step.rounds or 1) > 1
    details = [
        step.weapon,
        step.what * (step.kind == "reload"),
        f"{step.rounds} rounds" * burst,
        f"{arc}°" * bool(arc),
        counted(known[-1], "yard") if known else "",
        f"{placing.cover} cover" * (placing.cover != "none"),
        f"closing {counted(placing.yards, 'yard')}" * bool(placing.yards),
    ]
    return ", ".join(filter(None, details))


def _move_words(action: PreparedAction) -> str:
    step, placing = action.step, action.placing
    if placing is None:
        return "flee" if step.what == FLEE else f"move to {step.what}"
    far = f"(up to {counted(placing.yards, 'yard')})" * bool(placing.yards)
    return " ".join(filter(None, ["move", placing.way, "for a shot" * step.for_a_shot, far]))


def _stunt_words(action: PreparedAction) -> str:
    what = action.step.what
    if action.pool and action.task is None:
        # One from an older log may hold brackets that would be refused today.
        with suppress(Refusal):
            roll, deed = inline_roll(what) or described_roll(what, bare=True)
            return f"{deed} ({roll})" if deed else roll
    return what


def plain_action(action: PreparedAction) -> str:
    """`shoot Demon 1 (M16)`, not yet escaped."""
    step, way = action.step, action.placing.way if action.placing else ""
    if step.kind == "move":
        return _move_words(action)
    first = f"step {way}, then " * bool(way)
    if step.kind == "other":
        return first + _stunt_words(action)
    verb = "set up" if step.sets_up else {"throw": "throw at"}.get(step.kind, step.kind)
    details = _details(action)
    parts = [verb, listed(action.target_names, most=4), details and f"({details})"]
    return first + " ".join(filter(None, parts))


def action_words(action: PreparedAction) -> str:
    return escape(plain_action(action))


def weapon_words(action: PreparedAction) -> str:
    step = action.step
    is_in_hand = step.kind == "strike" or (step.kind == "throw" and not action.arm.is_heavy)
    return f"their {gear_words(step.weapon)}" if is_in_hand else f"the {escape(step.weapon)}"


def deed_words(action: PreparedAction) -> str:
    """`fires a burst at Demon 1 with the M16`, to follow a name."""
    step, whom = action.step, escape(listed(action.target_names, most=4))
    weapon, burst = weapon_words(action), (step.rounds or 1) > 1
    deeds = {
        "shoot": f"{'fires a burst' if burst else 'shoots'} at {whom} with {weapon}",
        "spray": f"sprays {whom} with {weapon}",
        "throw": f"throws {weapon} at {whom}",
        "strike": f"strikes at {whom} with {weapon}",
        "treat": f"gives first aid to {whom}",
        "dodge": "dodges",
    }
    return deeds.get(step.kind) or f"tries {action_words(action)}"


def _pool_with_extras(action: PreparedAction) -> str:
    """Whatever a player adds to a pool shows in public."""
    step = action.step
    extras = [escape(step.ability), f"modifier {signed(step.modifier)}d" * bool(step.modifier)]
    if action.pool is None:
        return "words only, no roll" * (step.kind == "other")
    pool = brief_pool(action.bullets or action.pool)
    hurt = any(part.passing for part in (*action.pool.parts, *action.pool.shifts))
    bids = f"bids from {action.pool.size}d" if action.bullets else ""
    return ", ".join(filter(None, [pool + " with penalties" * hurt, bids, *extras]))


def planned_words(action: PreparedAction) -> str:
    return dotted([action_words(action), _pool_with_extras(action)])


def _warning(action: PreparedAction) -> str:
    if not action.endangered:
        return ""
    who = names_in_bold(action.endangered)
    if action.step.kind == "spray" and not action.arm.is_heavy:
        return f"⚠️ The spray would catch {who}."
    if action.arm.dazes:
        return f"😵 It would also daze {who}."
    return f"🔥 A hit destroys {who}." if action.arm.flame else f"💣 The blast would catch {who}."


def _pools(actions: Sequence[PreparedAction]) -> str:
    pools = " & ".join(filter(None, map(_pool_with_extras, actions)))
    sizes = [action.pool.size for action in actions if action.pool]
    return pools + (f", only {min(sizes)}d in all, split between them" if len(sizes) > 1 else "")


def plan_wording(who: str, actions: Sequence[PreparedAction]) -> Wording:
    """The pools get a line of their own, where a phone won't break them in two."""
    pools = _pools(actions)
    return [
        f"{who}: {' & '.join(map(action_words, actions))}",
        pools and Working(pools),
        *map(_warning, actions),
    ]


def plan_in_a_line(who: str, actions: Sequence[PreparedAction]) -> str:
    plan = [f"{who}: {' & '.join(map(action_words, actions))}", _pools(actions)]
    return sentences([", ".join(filter(None, plan)), *map(_warning, actions)])


def plan_lines(who: str, actions: Sequence[PreparedAction]) -> str:
    return markdown(plan_wording(who, actions))
