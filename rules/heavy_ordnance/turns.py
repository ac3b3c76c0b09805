"""One combatant's turn: target, block, roll, and what the roll does."""

from typing import cast

from rules.core.fight import Prompt
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.heavy_ordnance import defence, hero_pool, hits
from rules.heavy_ordnance.actions import TargetGone, foes_of, prepare
from rules.heavy_ordnance.battle import ATTACKS, Action, Attempt, Battle, Turn
from rules.heavy_ordnance.body import Location
from rules.heavy_ordnance.experience import Growth, earn_pip
from rules.heavy_ordnance.pool import PoolRoll, roll_together
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.spending import pool_to_roll, unrolled_dice
from rules.refusal import Refusal

HOLD = "hold"


class Acted(Event):
    name: str
    action: Action
    roll: PoolRoll | None = None
    pip: Growth | None = None


class Held(Event):
    name: str
    # Why the action came to nothing, if it was not by choice.
    reason: str = ""


class Retargeted(Event):
    name: str
    target: str


def _ready(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn) -> Question | None:
    """Check each action against things as they are now; one that can't be done is dropped."""
    for attempt in list(turn.attempts):
        try:
            attempt.action = prepare(play.table, battle, actor, attempt.action.step)
        except Refusal as refusal:
            gone = isinstance(refusal, TargetGone)
            if gone and (foes := foes_of(play.table, battle, actor)):
                choices = (*(str(foe.id) for foe in foes), HOLD)
                return Question("target", (actor.id,), choices, actor.id)
            play.tell(Held(name=actor.name, reason="No target is left." if gone else str(refusal)))
            turn.attempts.remove(attempt)
    return None


def _roll(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn, hero_dice: int) -> None:
    now = battle.now(actor.id)
    rolling = [attempt for attempt in turn.attempts if attempt.action.pool]
    if rolling:
        pools = [pool_to_roll(actor, now, attempt, hero_dice) for attempt in rolling]
        for attempt, roll in zip(rolling, roll_together(pools, play.dice), strict=True):
            attempt.roll = roll
    now.rolled = True
    now.hero_dice -= hero_dice
    for attempt in turn.attempts:
        pip = earn_pip(actor, [attempt.roll]) if attempt.roll else None
        if attempt.action.step.kind != "wait":
            play.tell(Acted(name=actor.name, action=attempt.action, roll=attempt.roll, pip=pip))


def _before_the_roll(
    play: Play[Sheet], battle: Battle, actor: Person, turn: Turn
) -> Question | None:
    if question := _ready(play, battle, actor, turn):
        return question
    now = battle.now(actor.id)
    could_roll = unrolled_dice(actor, now) or now.hero_dice or hero_pool.can_claim(battle, actor)
    if could_roll and any(attempt.action.pool for attempt in turn.attempts):
        for attempt in turn.attempts:
            if question := defence.settle_block(play, battle, actor, attempt):
                return question
        if not battle.brief:
            hero_dice = map(str, range(now.hero_dice, -1, -1))
            choices = (*hero_dice, *defence.claim_choice(battle, actor), HOLD)
            return Question("roll", (actor.id,), choices, actor.id)
    _roll(play, battle, actor, turn, hero_dice=0)
    return None


def _resolve(play: Play[Sheet], battle: Battle, actor: Person, attempt: Attempt) -> Question | None:
    step = attempt.action.step
    successes = attempt.roll.successes if attempt.roll else 0
    if step.kind == "dodge":
        battle.now(actor.id).dodge_successes = max(successes, 0)
    elif step.kind in ATTACKS and step.target in battle.members:
        return hits.resolve_attack(play, battle, actor, attempt, successes)
    return None


def go_on(play: Play[Sheet], battle: Battle, turn: Turn) -> Question | None:
    """Take the turn one stage further, or say what must be asked first."""
    actor, now = play.table.character(turn.actor), battle.now(turn.actor)
    if not turn.attempts:
        now.done, battle.turn = True, None
        return None
    if not now.rolled:
        return _before_the_roll(play, battle, actor, turn)
    if not (question := _resolve(play, battle, actor, turn.attempts[0])):
        turn.attempts.pop(0)
    return question


def _retarget(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn, target: int) -> None:
    for attempt in turn.attempts:
        step = attempt.action.step
        if step.kind in ATTACKS and step.target not in battle.members:
            step = step.model_copy(update={"target": target})
            attempt.action, attempt.block = attempt.action.model_copy(update={"step": step}), None
    play.tell(Retargeted(name=actor.name, target=play.table.character(target).name))


def answer(play: Play[Sheet], battle: Battle, turn: Turn, prompt: Prompt, choice: str) -> None:
    actor, asked = play.table.character(turn.actor), play.table.character(prompt.who[0])
    match prompt.kind, choice:
        case _, defence.CLAIM:
            hero_pool.claim(play, battle, asked)
        case _, "hold":
            turn.attempts.clear()
            play.tell(Held(name=actor.name))
        case "target", _:
            _retarget(play, battle, actor, turn, int(choice))
        case "block", _:
            defence.block(play, battle, actor, unblocked(turn), int(choice))
        case "roll", _:
            _roll(play, battle, actor, turn, int(choice))
        case "dodge", _:
            defence.hero_dodge(play, battle, asked, turn.attempts[0], int(choice))
        case "bump", _:
            turn.attempts[0].location = cast(Location, choice)


def unblocked(turn: Turn) -> Attempt:
    """The blow that a block prompt is about."""
    return next(a for a in turn.attempts if a.action.step.kind == "strike" and a.block is None)
