"""Heavy Ordnance's draft: several steps for a split pool, and the answers sealed with them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from operator import not_
from typing import ClassVar

from pydantic import Field

from rules.core import prompts
from rules.core.combat import lineup, pace
from rules.core.combat.drafts import NothingNew
from rules.core.hooks.drafting import Drafting, FightDraft
from rules.core.maps import routes
from rules.core.maps.field import require_field
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.heavy_ordnance.attacks import strides
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.bidding.bids import sealed_offer
from rules.heavy_ordnance.round import choosing
from rules.heavy_ordnance.round.actions import foes_of, is_possible, prepare_all
from rules.heavy_ordnance.round.choosing import Steps, still_aimed
from rules.heavy_ordnance.round.declaring import SealedNoted, check_sealed, declare, take_actions
from rules.heavy_ordnance.state.fight import (
    ATTACKS,
    Battle,
    PreparedAction,
    Sealed,
    Step,
    ThisRound,
    require_battle,
)
from rules.heavy_ordnance.state.pool import MOST_DICE
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.names import find_word
from rules.refusal import Refusal
from rules.text import whole_number, within

# The dial that splits the pool. The others are named for their sealed answers.
ALSO = "also"
# Their value for leaving it to the standing order.
USUAL = "usual"


class Plan(FightDraft):
    kind: ClassVar[str] = "plan"

    steps: dict[int, Steps] = Field(default_factory=dict)
    sealed: dict[int, Sealed] = Field(default_factory=dict)
    # Those who have picked an attack with no foe left, and have yet to say at whom.
    unaimed: list[int] = Field(default_factory=list)
    # On a map, those whose action was picked and not suggested, so that a move won't replace it.
    picked: list[int] = Field(default_factory=list, exclude_if=not_)


def as_if_declared(actions: Sequence[PreparedAction]) -> ThisRound:
    take_actions(now := ThisRound(), actions)
    return now


def _declarers(table: Table[Sheet], battle: Battle, user: int) -> list[Person]:
    if battle.phase != "declare":
        raise Refusal(f"It is too late to declare. {prompts.now_awaited(table, battle.channel)}")
    own = lineup.without_bystanders(lineup.own_members(table, battle, user))
    able = [each for each in own if battle.now(each.id).is_free]
    if not able:
        # The reeling may have answers to seal, or a Scratch to tend.
        reeling = (each for each in own if not battle.now(each.id).sits_out)
        able = [e for e in reeling if pace.is_post(table, battle) or e.sheet.is_only_scratched]
    if not able:
        reason = battle.now(own[0].id).sits_out or "reeling, and can only defend"
        raise Refusal(f"{own[0].name} has nothing to declare this round: {reason}.")
    return able


def _affordable(person: Person, now: ThisRound, sealed: Sealed) -> Sealed:
    """Without the answers that a change of action has put out of reach."""
    now.sealed = sealed
    bids = sealed.bid is not None and sealed_offer(now) is not None
    return Sealed(
        bid=sealed.bid if bids else None,
        rush=sealed.rush if bids else 0,
        block=None if sealed.block is None else min(sealed.block, now.pool),
        claim=sealed.claim if person.sheet.hero_points else None,
    )


def sealed_value(sealed: Sealed, field: str) -> str:
    """As its dial has it. A bid's is its dice and its rush: `2/0`."""
    if (answer := getattr(sealed, field)) is None:
        return USUAL
    return f"{answer}/{sealed.rush}" if field == "bid" else str(answer)


def _sealed_answer(key: str, value: str) -> dict[str, int | None]:
    field = find_word(key, Sealed.model_fields, "sealed answer")
    dice, _, rush = value.partition("/")
    answers = {field: None if value == USUAL else whole_number(dice, "That choice")}
    if field == "bid":
        answers["rush"] = whole_number(rush or "0", "Rush")
    for name, number in answers.items():
        within(number or 0, 0, MOST_DICE, name)
    return answers


def _unaimed(steps: Steps) -> Steps:
    return tuple(step.at() if step.kind in ATTACKS else step for step in steps)


class Planning(Drafting):
    fight: Battle
    draft: Plan

    def __init__(self, table: Table[Sheet], battle: Battle, user: int, prompt: int) -> None:
        self.table, self.fight, self.people = table, battle, _declarers(table, battle, user)
        self.terrain = terrain_of(table, battle)
        self._edited = Plan.as_edited(table, user, battle.channel, prompt)
        self.draft = self._edited.model_copy(update={"steps": {}, "sealed": {}, "unaimed": []})
        self.actions: dict[int, Sequence[PreparedAction]] = {}
        # Why a choice of theirs has given way to a suggestion.
        self.replaced: dict[int, str] = {}
        for turn, person in enumerate(self.people):
            self._take_up(person, turn)

    def _take_up(self, person: Person, turn: int) -> None:
        table, battle = self.table, self.fight
        wanted = self._edited.steps.get(person.id, self._declared(person.id))
        unaimed = person.id in self._edited.unaimed
        if unaimed:
            wanted = _unaimed(wanted)
        elif person.id in self._edited.steps:
            wanted = tuple(
                choosing.sparing(step, partial(self.is_spared, person)) for step in wanted
            )
        steps = [still_aimed(table, battle, person, step, turn) for step in wanted]
        try:
            (self._plan_from_menu if unaimed else self._plan)(person, steps)
        except Refusal as refusal:
            self.replaced[person.id] = str(refusal)
        if not self.actions.get(person.id):
            self._plan(person, choosing.suggestion(table, battle, person, turn))
        now = as_if_declared(self.actions[person.id])
        self.draft.sealed[person.id] = _affordable(person, now, self._drafted_answers(person.id))

    def _declared(self, person: int) -> Steps:
        return tuple(action.step for action in self.fight.now(person).actions)

    def _drafted_answers(self, person: int) -> Sealed:
        return self._edited.sealed.get(person, self.fight.now(person).sealed)

    def _plan(self, person: Person, steps: Sequence[Step]) -> None:
        actions = self.actions[person.id] = prepare_all(self.table, self.fight, person, steps)
        self.draft.steps[person.id] = tuple(action.step for action in actions)

        self.draft.unaimed = [each for each in self.draft.unaimed if each != person.id]

    def _plan_from_menu(self, person: Person, steps: Sequence[Step]) -> None:
        """An attack that has found no foe waits for the person to pick its target."""
        self._plan(person, [choosing.or_at_anyone(self.fight, person, step) for step in steps])
        if any(step.kind in ATTACKS and not step.targets for step in steps):
            self.draft.unaimed.append(person.id)

    def _chosen(self, person: Person) -> Steps:
        steps = self.draft.steps[person.id]
        return _unaimed(steps) if person.id in self.draft.unaimed else steps

    def _keeping_the_target(self, person: Person, offer: str, turn: int) -> Step:
        step, last = choosing.step_from_key(offer), self._chosen(person)[-1]
        if step.kind == "move" and not step.what:
            return self.as_a_move(person)
        if step.kind not in ("move", "wait"):
            step = step.going(self.goal(person))
        if step.kind not in ATTACKS:
            fits = not step.goal or is_possible(self.table, self.fight, person, [step])
            return step if fits else step.going("")
        targets = last.targets if last.kind in ATTACKS and step.kind != "spray" else ()
        return still_aimed(self.table, self.fight, person, step.at(*targets), turn)

    def goal(self, person: Person) -> str:
        return self.draft.steps[person.id][0].goal

    def as_a_move(self, person: Person) -> Step:
        """On a map: all the way to their goal, or with none, toward the foe."""
        if (first := self.draft.steps[person.id][0]).goal:
            return first if first.kind == "move" else Step(kind="move", goal=first.goal)
        moves = self.terrain.moves(person, foes_of(self.table, self.fight, person))
        return next(iter(moves), Step(kind="move"))

    def aimed_at(self, person: Person) -> tuple[int, ...]:
        attacks = [step for step in self._chosen(person) if step.kind in ATTACKS]
        return attacks[-1].targets if attacks else ()

    def targets(self) -> list[int]:
        focused = self.focused
        if not any(step.kind in ATTACKS for each in focused for step in self._chosen(each)):
            return []
        sides = self.one_of_each_side()
        foes = [foe.id for each in sides for foe in foes_of(self.table, self.fight, each)]
        listed = {*foes, *(each.id for each in focused)}
        every = [*foes, *(each for each in self.fight.members if each not in listed)]
        if not self.fight.on_map:
            return every
        if len(focused) == 1:
            return [each for each in every if self.if_aimed_at(focused[0], each)]
        others = map(self.table.character, every)
        return [e.id for e in others if any(self.terrain.knows(each, e) for each in sides)]

    def if_aimed_at(self, person: Person, target: int) -> Sequence[PreparedAction]:
        """What they would do with that choice from the Target menu. Empty if they can't."""
        steps = self._turned_on(person, target)
        with suppress(Refusal):
            return prepare_all(self.table, self.fight, person, steps)
        return ()

    def choose(self, person: Person, offer: str, turn: int) -> None:
        self._plan_from_menu(person, [self._keeping_the_target(person, offer, turn)])
        self._note_as_picked(person)

    def _note_as_picked(self, person: Person) -> None:
        if self.fight.on_map:
            self.draft.picked = sorted({*self.draft.picked, person.id})

    def _turned_on(self, person: Person, target: int) -> list[Step]:
        """Of a split pool's attacks, the last, and any that has no target yet. Or else nothing."""
        steps = list(self._chosen(person))
        places = [place for place, step in enumerate(steps) if step.kind in ATTACKS]
        if not (places and self.is_meant_for(person, target)):
            return []
        for place in places:
            if place == places[-1] or not steps[place].targets:
                steps[place] = steps[place].at(target)
        goal = self.terrain.lined_up(person, steps[places[-1]]).goal
        return [step.going(goal) for step in steps]

    def aim(self, person: Person, target: int) -> None:
        # Of a group on a map, those who can't get at the target keep their own.
        may_fail = self.fight.on_map and len(self.focused) > 1
        steps = self._turned_on(person, target)
        if steps and (not may_fail or self.if_aimed_at(person, target)):
            self._plan(person, steps)
            self._note_as_picked(person)

    def _set_goal(self, person: Person, goal: str) -> None:
        """Moving becomes the action, unless one was picked or one square will get them there."""
        table, battle, steps = self.table, self.fight, self.draft.steps[person.id]
        field = require_field(table, battle.channel)
        kinds, kept = {each.kind for each in steps}, [each.going(goal) for each in steps]
        if goal == routes.STAY:
            stays = [each.going("") for each in steps]
            can = is_possible(table, battle, person, stays) and "move" not in kinds
            self._plan(person, stays if can else [choosing.WAIT])
            return
        routes.require_known(field, person, goal)
        way = strides.way_for(field, battle, person, kept[0])
        is_near = way.arrives and len(way.path) == 2 and not goal.startswith("from/")
        keeps = person.id in self.draft.picked or is_near or battle.now(person.id).can_only_defend
        can = not kinds & {"move", "strike", "wait"} and is_possible(table, battle, person, kept)
        plan = kept if keeps and can and len(way.path) > 1 else [Step(kind="move", goal=goal)]
        # Some of a group may be there already.
        if len(self.focused) == 1 or is_possible(table, battle, person, plan):
            self._plan(person, plan)

    def set_dial(self, person: Person, key: str, value: str, turn: int) -> None:
        if key == ALSO:
            also = self._keeping_the_target(person, value, turn)
            self._plan_from_menu(person, [*self._chosen(person), also])
            self._note_as_picked(person)
        elif key == routes.GOAL:
            self._set_goal(person, value)
        else:
            sealed = self.draft.sealed
            sealed[person.id] = sealed[person.id].model_copy(update=_sealed_answer(key, value))

    def do_something_else(self, person: Person, what: str, roll: str) -> None:
        """Here the deed is its own roll, so the form has no second box."""
        self._plan(person, [Step(kind="other", what=what, goal=self.goal(person))])
        self._note_as_picked(person)

    def spread_targets(self) -> None:
        self.draft.steps = choosing.spread_targets(self.table, self.fight, self.draft.steps)

    def keep(self) -> None:
        self.note_sides()
        self.table.put(self.draft)

    def _seal(self, play: Play[Sheet], sealed: dict[int, Sealed]) -> None:
        for each, answers in sealed.items():
            self.fight.now(each).sealed = answers
        if pace.is_post(self.table, self.fight):
            for answers in dict.fromkeys(sealed.values()):
                play.whisper(SealedNoted(answers=answers))

    def submit(self, play: Play[Sheet]) -> None:
        play.sealed, battle, plan = True, self.fight, self.draft
        if plan.unaimed:
            name = self.table.character(plan.unaimed[0]).name
            raise Refusal(f"{name} has no foe to attack. Pick a target, or another action.")
        changed = {
            each: steps
            for each, steps in plan.steps.items()
            if steps != self._declared(each) or battle.now(each).more_to_come
        }
        if not changed and all(battle.now(e).sealed == given for e, given in plan.sealed.items()):
            raise NothingNew
        declare(play, battle, changed)
        self._seal(play, plan.sealed)

    def repeat(self, play: Play[Sheet]) -> None:
        play.sealed, table, battle = True, self.table, self.fight
        plans = {
            person.id: steps
            for turn, person in enumerate(lineup.awaited_first(battle, self.people))
            if (steps := choosing.repeated(table, battle, person, turn))
        }
        if not plans:
            raise Refusal("You have no last round to repeat. Press Declare.")
        # Of a group, those who can't repeat are left to be declared for.
        able = {e: s for e, s in plans.items() if is_possible(table, battle, table.character(e), s)}
        declare(play, battle, able or plans)
        if pace.is_post(table, battle):
            # Only the action is repeated: the sealed answers are this round's.
            sealed = {
                each: _affordable(
                    table.character(each), battle.now(each), self._drafted_answers(each)
                )
                for each in able or plans
            }
            self._seal(play, sealed)


def planning(table: Table[Sheet], user: int, channel: int, prompt: int) -> Planning:
    prompts.open_prompt(table, channel, prompt)
    return Planning(table, require_battle(table, channel), user, prompt)


class DraftSealed(Move, stored="heavy_ordnance.DraftSealed"):
    """A bid and a claim as typed, which unlike a menu's may be ones that can't be made."""

    edits_draft: ClassVar[bool] = True

    prompt: int
    # Its block is not read.
    answers: Sealed

    def apply(self, play: Play[Sheet]) -> None:
        now = planning(play.table, play.actor.user, play.actor.channel, self.prompt)
        for person in now.focused:
            sealed = self.answers.model_copy(update={"block": now.draft.sealed[person.id].block})
            check_sealed(person, as_if_declared(now.actions[person.id]), sealed)
            now.draft.sealed[person.id] = sealed
        now.keep()
