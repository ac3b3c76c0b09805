"""Calling off attacks after a change of side. Each is then played as a lost target."""

from collections.abc import Callable
from functools import partial

from rules.core.hooks.truce import Truce
from rules.heavy_ordnance.round.choosing import sparing
from rules.heavy_ordnance.state.fight import Battle, PreparedAction


def _sparing(action: PreparedAction, spared: Callable[[int], bool]) -> PreparedAction:
    step = sparing(action.step, spared)
    if step == action.step:
        return action
    named = zip(action.step.targets, action.target_names, strict=False)
    names = tuple(name for each, name in named if each in step.targets) or ("nobody",)
    return action.model_copy(update={"step": step, "target_names": names, "endangered": ()})


def call_off(battle: Battle, truce: Truce) -> list[int]:
    stopped = []
    for each in (each for each in battle.members if not battle.now(each).done):
        now, spared = battle.now(each), partial(truce.spares, each)
        attempts = battle.turn.attempts if battle.turn and battle.turn.actor == each else []
        # Once their turn has begun, its attempts may have new targets.
        to_come = [attempt.action for attempt in attempts] or now.actions
        if any(_sparing(action, spared) != action for action in to_come):
            stopped.append(each)
        now.actions = [_sparing(action, spared) for action in now.actions]
        for attempt in attempts:
            attempt.action = _sparing(attempt.action, spared)
            if attempt.shares:
                attempt.shares = {at: n for at, n in attempt.shares.items() if not spared(at)}
    return stopped
