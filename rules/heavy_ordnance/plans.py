"""The private draft behind the Declare button: a line for each character a user answers for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, cast

from pydantic import Field

from rules.core import fights, prompts
from rules.core.model import Document
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.heavy_ordnance.actions import foes_of, prepare
from rules.heavy_ordnance.battle import ATTACKS, Action, Battle, Step
from rules.heavy_ordnance.declaring import declare, spread_targets
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.refusal import Refusal

Steps = tuple[Step, ...]
WAIT = Step(kind="wait")


class Plan(Document):
    """Submitting leaves this as it is, so undoing the declaration finds the draft again."""

    kind: ClassVar[str] = "plan"

    user: int
    channel: int
    prompt: int
    # Whom the menus change; with none, everyone.
    focus: list[int] = Field(default_factory=list)
    steps: dict[int, Steps] = Field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.channel}/{self.user}"

    @property
    def focused(self) -> list[int]:
        return [each for each in self.steps if each in self.focus] or list(self.steps)


def _allowed(table: Table[Sheet], battle: Battle, person: Person, steps: Sequence[Step]) -> bool:
    try:
        return bool([prepare(table, battle, person, step) for step in steps])
    except Refusal:
        return False


def _aimed(table: Table[Sheet], battle: Battle, person: Person, step: Step, turn: int = 0) -> Step:
    """An attack with no target left gets one: foes are dealt out in turn."""
    if step.kind not in ATTACKS or step.target in battle.members:
        return step
    others = [each for each in fights.members(table, battle) if each is not person]
    targets = foes_of(table, battle, person) or others
    target = targets[turn % len(targets)].id if targets else None
    return step.model_copy(update={"target": target})


def possible_actions(table: Table[Sheet], battle: Battle, person: Person) -> list[Action]:
    """What a menu can offer, the likeliest first."""
    steps = [
        *(Step(kind="shoot", weapon=name) for name in person.sheet.firearms),
        *(Step(kind="strike", weapon=name) for name in person.sheet.hand_weapons),
        Step(kind="dodge"),
        WAIT,
    ]
    possible = []
    for step in steps:
        with suppress(Refusal):
            possible.append(prepare(table, battle, person, _aimed(table, battle, person, step)))
    return possible


def _suggestion(table: Table[Sheet], battle: Battle, person: Person, turn: int) -> Steps:
    if not foes_of(table, battle, person):
        return (WAIT,)
    attacks = (_aimed(table, battle, person, Step(kind=kind), turn) for kind in ATTACKS)
    return (next((s for s in attacks if _allowed(table, battle, person, [s])), WAIT),)


def _declarers(
    table: Table[Sheet], user: int, channel: int, prompt: int
) -> tuple[Battle, list[Person]]:
    battle = cast(Battle, prompts.open_prompt(table, channel, prompt)[0])
    if battle.phase != "declare":
        raise Refusal(f"It is too late to declare. {prompts.now_awaited(table, channel)}")
    own = fights.own_members(table, battle, user)
    able = [each for each in own if not battle.now(each.id).sits_out]
    if not able:
        reason = battle.now(own[0].id).sits_out
        raise Refusal(f"{own[0].name} sits this round out ({reason}). Declare next round.")
    return battle, able


def current_plan(table: Table[Sheet], user: int, channel: int, prompt: int) -> tuple[Battle, Plan]:
    """The draft as edited, with what is already declared or a suggestion for the rest."""
    battle, people = _declarers(table, user, channel, prompt)
    plan = Plan(user=user, channel=channel, prompt=prompt)
    stored = table.get(Plan, plan.key)
    edited = stored if stored and stored.prompt == prompt else plan
    steps = {}
    for turn, person in enumerate(people):
        declared = tuple(action.step for action in battle.now(person.id).actions)
        wanted = declared if edited is plan else edited.steps.get(person.id, declared)
        wanted = tuple(_aimed(table, battle, person, step, turn) for step in wanted)
        allowed = _allowed(table, battle, person, wanted)
        wanted = wanted if allowed else _suggestion(table, battle, person, turn)
        steps[person.id] = tuple(prepare(table, battle, person, step).step for step in wanted)
    return battle, plan.model_copy(update={"focus": edited.focus, "steps": steps})


class EditPlan(Move):
    drafting: ClassVar[bool] = True

    prompt: int
    # `all`, or `one/<id>` or `group/<id>` for a character or every copy of them.
    focus: str = ""
    # A new action keeps the target that was chosen before.
    step: Step | None = None
    target: int | None = None
    spread: bool = False

    def apply(self, play: Play[Sheet]) -> None:
        table = play.table
        battle, plan = current_plan(table, play.actor.user, play.actor.channel, self.prompt)
        if self.focus:
            plan.focus = self._focused([table.character(each) for each in plan.steps])
        if self.spread:
            plan.steps = spread_targets(table, battle, plan.steps)
        changing = plan.focused if self.step or self.target else []
        for turn, person in enumerate(map(table.character, changing)):
            step = self.step or plan.steps[person.id][0]
            if step.kind in ATTACKS:
                target = self.target or plan.steps[person.id][0].target
                step = step.model_copy(update={"target": target})
            step = _aimed(table, battle, person, step, turn)
            plan.steps[person.id] = (prepare(table, battle, person, step).step,)
        table.put(plan)

    def _focused(self, people: list[Person]) -> list[int]:
        scope, _, named = self.focus.partition("/")
        chosen = [each for each in people if str(each.id) == named]
        if chosen and scope == "group":
            chosen = [each for each in people if each.group == chosen[0].group]
        return [each.id for each in chosen]


class SubmitPlan(Move):
    prompt: int

    def apply(self, play: Play[Sheet]) -> None:
        battle, plan = current_plan(play.table, play.actor.user, play.actor.channel, self.prompt)
        changed = {
            each: steps
            for each, steps in plan.steps.items()
            if steps != tuple(action.step for action in battle.now(each).actions)
        }
        if not changed:
            raise Refusal("That is declared already. Change the draft to declare something else.")
        declare(play, battle, changed)


class RepeatLastRound(Move):
    prompt: int

    def apply(self, play: Play[Sheet]) -> None:
        table = play.table
        battle, people = _declarers(table, play.actor.user, play.actor.channel, self.prompt)
        plans = {
            person.id: tuple(_aimed(table, battle, person, step, turn) for step in steps)
            for turn, person in enumerate(fights.awaited_first(battle, people))
            if (steps := battle.combatants[person.id].last_steps)
        }
        if not plans:
            raise Refusal("You have no last round to repeat. Press Declare.")
        declare(play, battle, plans)
