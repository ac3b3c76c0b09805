"""The round: declarations at the `post` pace, then each turn in order."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rules.core import prompts, tactics
from rules.core.combat import effects, lineup, pace, standing_orders
from rules.core.fight import ACT, END, GO_ON, HOLD, LULL, TARGET, Prompt
from rules.core.game import RollRequest
from rules.core.hooks.truce import Truce, call_off
from rules.core.maps.field import field_in
from rules.core.maps.routes import STAY
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.core.rolls.moves import rolled
from rules.core.sides import is_bystander
from rules.core.table import Table
from rules.core.turn_state import OTHER, READY, WATCH, Action, TurnFight
from rules.core.turns import choosing, footwork
from rules.core.turns.choosing import Person, Turns, rules_of
from rules.refusal import Refusal

# Rounds in which nobody has a say go by unasked, but not for ever.
MOST_ROUNDS_UNASKED = 10


class NewRound(Event, stored="core.NewRound"):
    round: int


class ActionDeclared(Event, stored="core.ActionDeclared"):
    names: tuple[CharacterName, ...]
    doing: MixedText


class DidSomethingElse(Event, stored="core.DidSomethingElse"):
    name: CharacterName
    # Empty if they waited.
    what: MixedText


class CouldNotAct(Event, stored="core.CouldNotAct"):
    name: CharacterName
    reason: MixedText


class TurnedOn(Event, stored="core.TurnedOn"):
    name: CharacterName
    target: CharacterName


def join(fight: Turns, person: Person, surprised: bool) -> None:
    """Whoever is surprised, or comes once the turns have begun, acts from the next round."""
    if surprised or fight.stage == "act":
        fight.done.append(person.id)


@call_off.register(TurnFight)
def _call_off(fight: Turns, truce: Truce) -> list[int]:
    before = dict(fight.declared)
    for each, action in before.items():
        if each in truce.changed and is_bystander(truce.table.character(each)):
            del fight.declared[each]
        else:
            spared = partial(truce.spares, each)
            fight.declared[each] = choosing.called_off(truce.table, action, spared)
    return [each for each, action in before.items() if fight.declared.get(each, action) != action]


def declarers(table: Table[Any], fight: Turns) -> list[Person]:
    """Those with a turn to come this round that a person chooses."""
    return [
        person
        for person in lineup.members(table, fight)
        if person.id not in fight.done
        and not is_bystander(person)
        and rules_of(table).declares(table, fight, person)
    ]


def _undeclared(table: Table[Any], fight: Turns) -> list[int]:
    return [person.id for person in declarers(table, fight) if person.id not in fight.declared]


def announce(play: Play[Any], fight: Turns, who: Iterable[int]) -> None:
    """Their declarations, those alike together. Once the turns have begun, results say it all."""
    alike: dict[str, list[str]] = {}
    for person in map(play.table.character, who):
        # A bystander's is given ahead of their turn.
        if fight.stage != "act" or is_bystander(person):
            doing = choosing.describe(play.table, fight, person, fight.declared[person.id])
            alike.setdefault(doing, []).append(person.name)
    play.events += [ActionDeclared(names=tuple(n), doing=doing) for doing, n in alike.items()]


def _finish_turn(play: Play[Any], fight: Turns, person: Person, action: Action) -> None:
    fight.declared.pop(person.id, None)
    fight.under_way = True
    if person.id in fight.members:
        fight.done.append(person.id)
        rules_of(play.table).end_turn(play, fight, person, action)


def _fall_short(
    play: Play[Any], fight: Turns, person: Person, action: Action, refusal: Refusal
) -> Question | None:
    """Things have changed since they declared. Someone who has lost their target still moves."""
    table = play.table
    gone = action.target is not None and action.target not in fight.members
    lost = gone or isinstance(refusal, footwork.OutOfReach)
    if lost and (foes := choosing.reachable_foes(table, fight, person, action)):
        return Question(TARGET, (person.id,), (*map(str, foes), HOLD), person.id)
    if not (lost and footwork.ruling_map(table, fight)) or footwork.go(play, fight, person, action):
        reason = "No target is in reach." if gone else str(refusal)
        if (survey := footwork.ruling_map(table, fight)) and not survey.is_seen(person):
            reason = ""
        play.tell(CouldNotAct(name=person.name, reason=reason))
    _finish_turn(play, fight, person, choosing.waiting(table))
    return None


def _do(play: Play[Any], fight: Turns, person: Person, action: Action) -> None:
    table, told = play.table, len(play.events)
    if not footwork.go(play, fight, person, action):
        return
    if action.kind == WATCH and action.goal:
        action = choosing.best_attack(table, fight, person, 0, STAY) or action
    if not choosing.is_common(action):
        # The move has been made, so the deed is judged from where they now stand.
        deed = action.heading(STAY) if fight.board else action
        rules_of(table).perform(play, fight, person, deed)
        return
    if action.kind == OTHER or not (is_bystander(person) or play.events[told:]):
        play.tell(DidSomethingElse(name=person.name, what=action.what))
    if action.roll:
        play.tell(rolled(play, person, RollRequest(what=action.roll)))


def _take_turn(play: Play[Any], fight: Turns, person: Person) -> Question | None:
    table, action = play.table, fight.declared[person.id]
    if action.kind in READY and not action.goal:
        action = choosing.best_attack(table, fight, person, 0) or action
    try:
        choosing.check(table, fight, person, action)
    except Refusal as refusal:
        return _fall_short(play, fight, person, action, refusal)
    fight.last[person.id] = action.thrifty()
    play.rolls_for(person)
    _do(play, fight, person, action)
    _finish_turn(play, fight, person, action)
    play.rolls_for(None)
    return None


def _end_round(play: Play[Any], fight: Turns) -> None:
    rules_of(play.table).end_round(play, fight)
    for person in lineup.members(play.table, fight):
        effects.wear_off(play, person, 1)
    if fight.round == fight.last_round:
        lineup.drop_the_fallen(play, fight)
        lineup.finish(play, fight)
        return
    tactics.let_the_timid_run(play, fight)
    fight.round, fight.stage, fight.resolving = fight.round + 1, "new", False
    fight.begun, fight.done, fight.under_way = [], [], False


def _act(play: Play[Any], fight: Turns) -> Question | None:
    table, rules = play.table, rules_of(play.table)
    told, done = len(play.events), len(fight.done)
    up = list(rules.up_next(play, fight))
    fight.under_way = fight.under_way or len(fight.done) > done
    if len(play.events) > told:
        # Whatever it played may have felled someone, or raised a question.
        return None
    if not up:
        _end_round(play, fight)
    elif fresh := [each for each in up if each not in fight.begun]:
        fight.begun.append(fresh[0])
        rules.begin_turn(play, fight, table.character(fresh[0]))
    elif ready := [each for each in up if each in fight.declared]:
        return _take_turn(play, fight, table.character(ready[0]))
    elif unasked := [each for each in map(table.character, up) if is_bystander(each)]:
        fight.declared[unasked[0].id] = choosing.standing_action(table, fight, unasked[0], 0)
    else:
        return Question(ACT, tuple(up), subject=up[0] if len(up) == 1 else None)
    return None


def _step(play: Play[Any], fight: Turns) -> Question | None:
    table, rules = play.table, rules_of(play.table)
    if fight.stage == "act":
        return pace.interval(play, fight) or _act(play, fight)
    if fight.stage == "new":
        fight.stage = "declare"
        if fight.round > 1:
            play.tell(NewRound(round=fight.round))
    missing = _undeclared(table, fight) if pace.is_post(table, fight) else []
    if question := pace.declaring(table, fight, missing):
        return question
    fight.stage = "act"
    rules.begin_round(play, fight)
    return None


def _lull(table: Table[Any], fight: Turns, idle: bool) -> Question | None:
    if not fight.members:
        return Question(LULL, choices=(END,))
    two_sides = rules_of(table).has_two_sides(table, fight)
    fight.contested = fight.contested or two_sides
    if idle or (fight.contested and not two_sides):
        return Question(LULL, choices=(GO_ON, END))
    return None


def advance(play: Play[Any], fight: Turns) -> None:
    table, rules = play.table, rules_of(play.table)
    if fight.stage == "unready":
        fight.stage = "new"
        rules.set_up(play, fight)
    field = field_in(table, fight.channel)
    if fight.board != (board := field.board.id if field else 0):
        fight.move_to(board)
    # A pause for idle rounds holds until the GM answers it.
    paused = bool(fight.prompt and fight.prompt.kind == LULL and fight.idle)
    last_round = fight.round + MOST_ROUNDS_UNASKED
    while table.get(rules.fight, fight.id):
        fight.idle = paused or fight.round >= last_round
        question = rules.pending(play, fight)
        if question is None and table.get(rules.fight, fight.id):
            lineup.drop_the_fallen(play, fight)
            question = _lull(table, fight, fight.idle) or _step(play, fight)
        if question:
            prompts.ask(table, fight, question)
            return


def answer(play: Play[Any], fight: Turns, prompt: Prompt, choice: str) -> None:
    table = play.table
    if prompt.kind == LULL and choice == END:
        lineup.finish(play, fight)
    elif prompt.kind == LULL:
        fight.contested = False
    elif prompt.kind != TARGET:
        rules_of(table).answer(play, fight, prompt, choice)
    elif choice == HOLD:
        goal = fight.declared[prompt.who[0]].goal
        fight.declared[prompt.who[0]] = choosing.waiting(table).heading(goal)
    else:
        actor, target = table.character(prompt.who[0]), table.character(int(choice))
        fight.declared[actor.id] = fight.declared[actor.id].at(target.id)
        play.tell(TurnedOn(name=actor.name, target=target.name))


def move_past(play: Play[Any], fight: Turns, who: Sequence[int]) -> None:
    table = play.table
    open_to = who if fight.stage == "act" else _undeclared(table, fight)
    silent = [each for each in who if each in open_to]
    standing_orders.mark_defaulted(play, silent)
    for turn, person in enumerate(map(table.character, silent)):
        fight.declared[person.id] = choosing.standing_action(table, fight, person, turn)
    announce(play, fight, silent)


def by_order(table: Table[Any], fight: Turns, prompt: Prompt) -> str:
    who = prompt.who[0]
    defence = rules_of(table).defences.get(prompt.kind)
    if defence and tactics.is_up_to_the_bot(table, table.character(who), prompt.kind):
        return defence
    if prompt.kind != TARGET:
        return standing_orders.order(table, who, prompt.kind)
    foes = [int(choice) for choice in prompt.choices if choice != HOLD]
    return str(standing_orders.new_target(table, who, foes, choosing.attackers(fight, who)) or HOLD)
