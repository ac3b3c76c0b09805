"""One combatant's turn: target, block, roll, and then each action in order."""

from collections.abc import Sequence
from typing import cast

from rules.core import approvals
from rules.core.combat.pace import ROLL
from rules.core.fight import HOLD, TARGET, Prompt
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.heavy_ordnance.attacks import aiming, defence
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.attacks.terrain import TargetGone
from rules.heavy_ordnance.bidding import hero_pool, spending
from rules.heavy_ordnance.gear import carrying
from rules.heavy_ordnance.gear.moves import JamOffered
from rules.heavy_ordnance.rolling.experience import EarnPip, skill_earning_a_pip
from rules.heavy_ordnance.round import outcomes
from rules.heavy_ordnance.round.actions import foes_of, is_possible, leading, prepare
from rules.heavy_ordnance.state.body import Location
from rules.heavy_ordnance.state.fight import ATTACKS, RANGED, Attempt, Battle, PreparedAction, Turn
from rules.heavy_ordnance.state.items import Firearm
from rules.heavy_ordnance.state.pool import PoolRoll, give_chain, roll_together
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal

SHARE = "share"
NO_TARGET = "No target is in reach."


class Acted(Event, stored="heavy_ordnance.Acted"):
    name: CharacterName
    action: PreparedAction
    roll: PoolRoll | None = None
    # What is left of the weapon's rounds, if it used any.
    rounds_left: int | None = None


class ChainMoved(Event, stored="heavy_ordnance.ChainMoved"):
    name: CharacterName
    successes: tuple[int, ...]


class Held(Event, stored="heavy_ordnance.Held"):
    name: CharacterName
    # Why the action came to nothing, if it was not by choice.
    reason: MixedText = ""


class Retargeted(Event, stored="heavy_ordnance.Retargeted"):
    name: CharacterName
    target: CharacterName


def rolling(turn: Turn) -> list[Attempt]:
    return [attempt for attempt in turn.attempts if attempt.action.pool]


def _new_targets(play: Play[Sheet], battle: Battle, actor: Person, attempt: Attempt) -> list[int]:
    step = attempt.action.step
    foes = foes_of(play.table, battle, actor) if step.kind in ATTACKS else []
    return [foe.id for foe in foes if is_possible(play.table, battle, actor, [step.at(foe.id)])]


def _lost_target(
    play: Play[Sheet], battle: Battle, actor: Person, attempt: Attempt
) -> Question | None:
    targets = _new_targets(play, battle, actor, attempt)
    return Question(TARGET, (actor.id,), (*map(str, targets), HOLD), actor.id) if targets else None


def _move_first(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn) -> Question | None:
    """On a map. A striker who has lost their target may pick another before closing on it."""
    lead = leading([each.action for each in turn.attempts])
    is_lost = lead.step.kind == "strike" and not is_possible(play.table, battle, actor, [lead.step])
    if is_lost and (question := _lost_target(play, battle, actor, Attempt(action=lead))):
        return question
    so_far = len(play.events)
    terrain_of(play.table, battle).go(play, actor, lead)
    if lead.step.kind == "move" and lead.step.goal:
        turn.attempts = []
        if len(play.events) == so_far:
            play.tell(Held(name=actor.name, reason="They can get no nearer."))
    return None


def _ready(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn) -> Question | None:
    """Check each action against things as they are now; one that can't be done is dropped."""
    kept: list[Attempt] = []
    for attempt in list(turn.attempts):
        try:
            attempt.action = prepare(play.table, battle, actor, attempt.action.step)
            aiming.check_together(actor, [each.action for each in (*kept, attempt)])
            kept.append(attempt)
        except Refusal as refusal:
            gone = isinstance(refusal, TargetGone)
            if gone and (question := _lost_target(play, battle, actor, attempt)):
                return question
            play.tell(Held(name=actor.name, reason=NO_TARGET if gone else str(refusal)))
            turn.attempts = [each for each in turn.attempts if each is not attempt]
    return None


def _spend_rounds(actor: Person, attempt: Attempt) -> int | None:
    step = attempt.action.step
    if step.kind not in RANGED or not (attempt.roll and attempt.roll.faces):
        return None
    if aiming.throws_away(actor, step):
        actor.sheet.gear.remove(actor.sheet.carried(step.weapon))
        return 0
    if not step.rounds:
        return None
    carried = actor.sheet.carried(step.weapon)
    carrying.use_up(actor.sheet, step.weapon, step.rounds)
    return carried.ready


def _take_stock(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn) -> None:
    """Once the successes are final: the pip, and a jam for the GM to take or leave."""
    if skill := skill_earning_a_pip(actor, [each.roll for each in turn.attempts if each.roll]):
        pip = EarnPip(character=actor.name, skill=skill)
        # Outside a fight, a roll that the player's own move sets off was called by nobody.
        if battle.brief and approvals.needed(play):
            approvals.announce(play, pip)
        else:
            pip.earn(play, actor)
    for attempt in turn.attempts:
        weapon = attempt.action.step.weapon
        if attempt.roll and attempt.roll.successes < 0 and weapon in actor.sheet.holding(Firearm):
            play.tell(JamOffered(character=actor.id, weapon=weapon, name=actor.name))


def _roll(
    play: Play[Sheet],
    battle: Battle,
    actor: Person,
    turn: Turn,
    hero_dice: int,
    shares: Sequence[int] = (),
) -> None:
    now, attempts = battle.now(actor.id), rolling(turn)
    if attempts:
        pools = spending.pools_to_roll(actor, now, attempts, hero_dice, shares)
        rolls = roll_together(pools, play.dice)
        for attempt, roll in zip(attempts, rolls, strict=True):
            attempt.roll = roll
        turn.chain_open = len(rolls) > 1 and rolls[0].swing != 0
    now.rolled, turn.sharing = True, False
    now.hero_dice -= hero_dice
    for attempt in turn.attempts:
        if attempt.roll or attempt.action.step.kind == "other":
            left = _spend_rounds(actor, attempt)
            action = terrain_of(play.table, battle).shown(actor, attempt.action)
            play.tell(Acted(name=actor.name, action=action, roll=attempt.roll, rounds_left=left))
    if not turn.chain_open:
        _take_stock(play, battle, actor, turn)


def _sharings(battle: Battle, actor: Person, turn: Turn) -> list[tuple[int, ...]]:
    now, attempts = battle.now(actor.id), rolling(turn)
    dice = sum(pool.size for pool in spending.pools_to_roll(actor, now, attempts, now.hero_dice))
    return spending.sharings(dice, len(attempts))


def _has_nothing_to_dodge(play: Play[Sheet], battle: Battle, actor: Person) -> bool:
    """Someone who can only defend then keeps their dice for blocks, without being asked."""
    if not battle.now(actor.id).can_only_defend:
        return False
    # A foe's shot at someone else may yet be turned on them.
    foes = {foe.id for foe in foes_of(play.table, battle, actor)}
    return not any(
        action.step.kind in RANGED and (each in foes or actor.id in action.step.targets)
        for each in battle.order
        for action in battle.now(each).actions
        if not battle.now(each).done
    )


def _roll_question(battle: Battle, actor: Person, turn: Turn) -> Question:
    ways = _sharings(battle, actor, turn)
    if turn.sharing and len(ways) > 1:
        return Question("share", (actor.id,), tuple("/".join(map(str, w)) for w in ways), actor.id)
    hero_dice = map(str, range(battle.now(actor.id).hero_dice, -1, -1))
    choices = (*hero_dice, *defence.claim_choice(battle, actor), *[SHARE] * (len(ways) > 1), HOLD)
    return Question(ROLL, (actor.id,), choices, actor.id)


def _tend_first(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn) -> None:
    """Someone reeling sees to a Scratch with no roll, and still has their dice to defend with."""
    if turn.attempts and turn.attempts[0].action.step.kind == "treat":
        tending = turn.attempts.pop(0)
        if is_possible(play.table, battle, actor, [tending.action.step]):
            outcomes.resolve(play, battle, actor, tending)


def _before_the_roll(
    play: Play[Sheet], battle: Battle, actor: Person, turn: Turn
) -> Question | None:
    may_move = battle.on_map and not (actor.sheet.out_cold or battle.now(actor.id).has_moved)
    if may_move and (question := _move_first(play, battle, actor, turn)):
        return question
    if battle.now(actor.id).can_only_defend:
        _tend_first(play, battle, actor, turn)
    if actor.sheet.out_cold or _has_nothing_to_dodge(play, battle, actor):
        turn.attempts = []
    question = _ready(play, battle, actor, turn)
    if question or not turn.attempts:
        return question
    now = battle.now(actor.id)
    has_dice = any(spending.alone(actor, now, each, now.hero_dice).size for each in rolling(turn))
    if rolling(turn) and (has_dice or hero_pool.can_claim(battle, actor)):
        for attempt in turn.attempts:
            if question := defence.settle_block(play, battle, actor, attempt):
                return question
        if not battle.brief:
            return _roll_question(battle, actor, turn)
    _roll(play, battle, actor, turn, hero_dice=0)
    return None


def go_on(play: Play[Sheet], battle: Battle, turn: Turn) -> Question | None:
    """Take the turn one stage further, or say what must be asked first."""
    actor, now = play.table.character(turn.actor), battle.now(turn.actor)
    if not turn.attempts:
        now.done, battle.turn = True, None
        return None
    if not now.rolled:
        return _before_the_roll(play, battle, actor, turn)
    if turn.chain_open:
        return Question("chain", (actor.id,), tuple(map(str, range(len(rolling(turn))))), actor.id)
    if not (question := outcomes.resolve(play, battle, actor, turn.attempts[0])):
        turn.attempts.pop(0)
    return question


def _retarget(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn, target: int) -> None:
    for attempt in turn.attempts:
        step = attempt.action.step
        if step.kind in ATTACKS and not is_possible(play.table, battle, actor, [step]):
            attempt.action = attempt.action.model_copy(update={"step": step.at(target)})
            attempt.block = None
    play.tell(Retargeted(name=actor.name, target=play.table.character(target).name))


def _give_chain(play: Play[Sheet], battle: Battle, actor: Person, turn: Turn, action: int) -> None:
    rolls = give_chain([each.roll for each in rolling(turn) if each.roll], action)
    for attempt, roll in zip(rolling(turn), rolls, strict=True):
        attempt.roll = roll
    turn.chain_open = False
    play.tell(ChainMoved(name=actor.name, successes=tuple(roll.successes for roll in rolls)))
    _take_stock(play, battle, actor, turn)


def _answer_own(play: Play[Sheet], battle: Battle, turn: Turn, kind: str, choice: str) -> None:
    actor = play.table.character(turn.actor)
    if choice == HOLD:
        others = [
            a for a in turn.attempts if is_possible(play.table, battle, actor, [a.action.step])
        ]
        turn.attempts = others if kind == "target" else []
        play.tell(Held(name=actor.name))
    elif choice == SHARE:
        turn.sharing = True
    elif kind == "target":
        _retarget(play, battle, actor, turn, int(choice))
    elif kind == "chain":
        _give_chain(play, battle, actor, turn, int(choice))
    elif kind == "bump":
        turn.attempts[0].location = cast(Location, choice)
    elif kind == ROLL:
        _roll(play, battle, actor, turn, int(choice))
    else:
        shares = [int(share) for share in choice.split("/")]
        _roll(play, battle, actor, turn, battle.now(actor.id).hero_dice, shares)


def answer(play: Play[Sheet], battle: Battle, turn: Turn, prompt: Prompt, choice: str) -> None:
    actor, asked = play.table.character(turn.actor), play.table.character(prompt.who[0])
    if choice == defence.CLAIM:
        hero_pool.claim(play, battle, asked)
    elif prompt.kind == "block":
        defence.block(play, battle, actor, unblocked(turn), int(choice))
    elif prompt.kind == "dodge":
        defence.hero_dodge(play, battle, asked, turn.attempts[0], int(choice))
    else:
        _answer_own(play, battle, turn, prompt.kind, choice)


def unblocked(turn: Turn) -> Attempt:
    """The blow that a block prompt is about."""
    return next(a for a in turn.attempts if a.action.step.kind == "strike" and a.block is None)
