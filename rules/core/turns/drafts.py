"""The draft of a fight by turns. A change may leave an action that can't be done: it says why."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, ClassVar

from pydantic import Field

from rules.core.choices import Blank, blank_called, several
from rules.core.combat import lineup
from rules.core.combat.drafts import NothingNew
from rules.core.hooks.drafting import Drafting, FightDraft
from rules.core.maps.routes import GOAL
from rules.core.marks import LooseFields
from rules.core.play import Play
from rules.core.table import Table
from rules.core.turn_state import CLOSE_IN, WATCH, Action
from rules.core.turns import acting, choosing
from rules.core.turns.choosing import Person, Turns, rules_of
from rules.core.turns.footwork import Steps, steps_of
from rules.core.turns.move_menu import AS_NEEDED, move_menu
from rules.refusal import Refusal


class TurnDraft(FightDraft):
    kind: ClassVar[str] = "turn-draft"

    actions: dict[int, LooseFields] = Field(default_factory=dict)
    # As the fight's was, at the last edit.
    board: int = Field(default=0, exclude_if=lambda board: not board)


class TurnDrafting(Drafting):
    fight: Turns
    draft: TurnDraft

    def __init__(self, table: Table[Any], fight: Turns, user: int, prompt: int) -> None:
        self.table, self.fight = table, fight
        self.people = acting.free_to_choose(table, fight, lineup.own_members(table, fight, user))
        self.draft = TurnDraft.as_edited(table, user, fight.channel, prompt)
        self.actions = {each.id: self._current(each, turn) for turn, each in enumerate(self.people)}

    def _current(self, person: Person, turn: int) -> Action:
        table, fight, edited = self.table, self.fight, self.draft.actions.get(person.id)
        action: Action | None = fight.declared.get(person.id)
        if edited:
            action = rules_of(table).action.model_validate(edited)
            action = choosing.called_off(table, action, partial(self.is_spared, person))
            if self.draft.board != fight.board:
                action = action.without_squares()
        if action and action.target not in (None, *fight.members):
            action = choosing.aimed(table, fight, person, action, turn)
        return action or choosing.suggestion(table, fight, person, turn)

    def dials(self, person: Person) -> list[Blank]:
        action = self.actions[person.id]
        if choosing.is_common(action):
            return []
        return list(rules_of(self.table).dials(self.table, self.fight, person, action))

    def steps(self, person: Person) -> Steps | None:
        return steps_of(self.table, self.fight, person, self.actions[person.id])

    def _can_move(self, person: Person) -> bool:
        return (steps := self.steps(person)) is not None and steps.squares > 0

    def move_menu(self) -> Blank | None:
        """One for all who are being changed, with the places that are near the first."""
        movers = [each for each in self.focused if self._can_move(each)]
        if not (movers and (steps := self.steps(movers[0]))):
            return None
        menu = move_menu(steps, self.draft.user)
        agree = len({self.actions[each.id].goal for each in movers}) == 1
        return menu if agree else replace(menu, value="")

    def _head_for(self, person: Person, goal: str) -> None:
        """Someone who was closing in keeps watch from there instead."""
        if self.steps(person) is None:
            raise Refusal("That menu no longer applies. Open the screen again.")
        table, fight, action = self.table, self.fight, self.actions[person.id]
        if action.kind == CLOSE_IN and goal != AS_NEEDED:
            action = rules_of(table).action(kind=WATCH)
        action = action.heading("" if goal == AS_NEEDED else goal)
        steps = steps_of(table, fight, person, action)
        if steps and (steps.squares or self.focused == [person]):
            steps.require_goal()
            self.actions[person.id] = action

    def aimed_at(self, person: Person) -> list[int]:
        target = self.actions[person.id].target
        return [] if target is None else [target]

    def targets(self) -> list[int]:
        each_sides = (
            choosing.targets(self.table, self.fight, person, self.actions[person.id])
            for person in self.one_of_each_side()
        )
        return list(filter(self._is_in_reach, dict.fromkeys(chain(*each_sides))))

    def _is_in_reach(self, target: int) -> bool:
        """Of anyone who is being changed."""
        aims = ((each, self.actions[each.id].at(target)) for each in self.focused)
        return any(
            choosing.is_in_reach(self.table, self.fight, person, action)
            for person, action in aims
            if not choosing.is_common(action)
        )

    def choose(self, person: Person, offer: str, turn: int) -> None:
        offers = choosing.offers(self.table, self.fight, person)
        # Menus posted by older versions hold the label.
        if not (meant := [each for each in offers if offer in (each.key, each.label)]):
            raise Refusal(f"{person.name} can't do that now. Pick another action.")
        table, fight = self.table, self.fight
        before, dials = self.actions[person.id], self.dials(person)
        # A patient must not become the target of a shot.
        target = before.target if choosing.is_attack(table, before) else None
        self.actions[person.id] = meant[0].action
        keeps_goal = self._can_move(person) and meant[0].action.kind != CLOSE_IN
        action = meant[0].action.heading(before.goal if keeps_goal else "")
        self.actions[person.id] = choosing.aimed(table, fight, person, action.at(target), turn)
        # What tells this offer from the others of its kind is no longer the dials' to say.
        alike = (each.action for each in offers if each.action.kind == meant[0].action.kind)
        chosen = {field for each in alike for field in each.model_fields_set}
        for dial in dials:
            if dial.key not in chosen:
                self._carry_over(person, dial, turn)
        # With their move kept, the old target may be in reach after all.
        kept = self.actions[person.id].at(target)
        if target in choosing.targets(table, fight, person, kept) and choosing.is_possible(
            table, fight, person, kept
        ):
            self.actions[person.id] = kept
        # In a group, those who are too far off make up the ground.
        is_one_of_several = len(self.focused) > 1 and choosing.is_attack(table, action)
        if is_one_of_several and not choosing.has_anyone_in_reach(table, fight, person, action):
            self.actions[person.id] = choosing.suggestion(table, fight, person, turn)

    def _carry_over(self, person: Person, old: Blank, turn: int) -> None:
        """As much of its setting as the new action still offers."""
        for dial in (each for each in self.dials(person) if each.key == old.key):
            offered = {choice.value for choice in dial.choices}
            value = ",".join([each for each in several(old.value) if each in offered][: dial.most])
            if value not in ("", dial.value):
                self.set_dial(person, dial.key, value, turn)

    def aim(self, person: Person, target: int) -> None:
        action = self.actions[person.id]
        offered = target in choosing.targets(self.table, self.fight, person, action)
        helps = not choosing.is_attack(self.table, action)
        # A group's target is for those of it who can reach them.
        if offered and len(self.focused) > 1:
            offered = choosing.is_in_reach(self.table, self.fight, person, action.at(target))
        if offered and (helps or self.is_meant_for(person, target)):
            self.actions[person.id] = action.at(target)

    def set_dial(self, person: Person, key: str, value: str, turn: int) -> None:
        if key == GOAL:
            self._head_for(person, value)
            return
        action, blank = self.actions[person.id], blank_called(key, self.dials(person))
        setting = several(blank.check(value)) if blank.most > 1 else blank.check(value) or None
        fields = action.model_dump(exclude={key}) | ({} if setting is None else {key: setting})
        self.actions[person.id] = type(action).model_validate(fields)

    def do_something_else(self, person: Person, what: str, roll: str) -> None:
        goal = self.actions[person.id].goal
        action = self.actions[person.id] = acting.something_else(self.table, person, what, roll)
        choosing.check(self.table, self.fight, person, action)
        self.actions[person.id] = action.heading(goal if self._can_move(person) else "")

    def spread_targets(self) -> None:
        for turn, person in enumerate(self.people):
            action = self.actions[person.id]
            if foe := choosing.foe_for(self.table, self.fight, person, action, turn):
                self.actions[person.id] = choosing.against(
                    self.table, self.fight, person, action, foe
                )

    def keep(self) -> None:
        self.draft.actions = {each: a.model_dump(mode="json") for each, a in self.actions.items()}
        self.draft.board = self.fight.board
        self.note_sides()
        self.table.put(self.draft)

    def submit(self, play: Play[Any]) -> None:
        changed = {e: a for e, a in self.actions.items() if a != self.fight.declared.get(e)}
        if not changed:
            raise NothingNew
        # The draft shows any warning.
        acting.submit(play, self.fight, changed, anyway=True)

    def repeat(self, play: Play[Any]) -> None:
        table, fight = self.table, self.fight
        again = {
            person.id: action
            for turn, person in enumerate(lineup.awaited_first(fight, self.people))
            if (action := choosing.repeated(table, fight, person, turn))
        }
        if not again:
            raise Refusal("There is nothing that you can do again. Choose an action instead.")
        for each, action in again.items():
            if warning := choosing.check(table, fight, table.character(each), action):
                raise Refusal(f"{warning} Choose an action instead.")
        acting.submit(play, fight, again, anyway=False)
