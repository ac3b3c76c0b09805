"""The private draft behind the Declare button."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.action_words import plan_lines, planned_words
from bot.ui.games.heavy_ordnance.roll_words import brief_pool
from bot.ui.games.heavy_ordnance.sheet import condition, item_summary
from bot.ui.text import bold, dotted, escape, fit_lines, lines, small
from bot.ui.widgets import Button, Field, Form, Menu, Option, Panel
from rules.core import fights
from rules.heavy_ordnance.actions import foes_of, prepare
from rules.heavy_ordnance.battle import ATTACKS, Battle, Step
from rules.heavy_ordnance.plans import Plan, current_plan, possible_actions
from rules.heavy_ordnance.sheet import Person
from rules.refusal import Refusal

_HINTS = {"dodge": "Beats shots fired after you act", "wait": "Do nothing this round"}


def step_value(step: Step) -> str:
    return f"{step.kind}/{step.weapon}"


def step_from(value: str) -> Step:
    kind, _, weapon = value.partition("/")
    try:
        return Step.model_validate({"kind": kind, "weapon": weapon})
    except ValueError:
        raise Refusal("That is no longer one of the choices. Press Declare again.") from None


def _action_menu(scene: Scene, battle: Battle, plan: Plan, people: list[Person]) -> Menu:
    """Only what all of them can do."""
    each = [
        {step_value(a.step): a for a in possible_actions(scene.table, battle, p)} for p in people
    ]
    chosen = {step_value(step) for person in people for step in plan.steps[person.id]}
    options = []
    for value, action in each[0].items():
        if all(value in others for others in each):
            step = action.step
            label = f"{step.kind.capitalize()}{f': {step.weapon}' if step.weapon else ''}"
            pool = brief_pool(action.pool) if action.pool and len(people) == 1 else ""
            hint = item_summary(step.weapon) if step.weapon else _HINTS.get(step.kind, "")
            options.append(Option(label, value, dotted([pool, hint]), chosen == {value}))
    return Menu("Action", ("plan-action", plan.prompt), options)


def _target_menu(scene: Scene, battle: Battle, plan: Plan, people: list[Person]) -> Menu:
    aimed = {s.target for person in people for s in plan.steps[person.id] if s.kind in ATTACKS}
    foes = foes_of(scene.table, battle, people[0])
    friends = [p for p in fights.members(scene.table, battle) if p not in foes and p not in people]
    options = [
        Option(
            p.name,
            str(p.id),
            dotted(["on your side" * (p in friends), condition(p)]),
            aimed == {p.id},
        )
        for p in foes + friends
    ]
    return Menu("Target", ("plan-target", plan.prompt), options if aimed else [])


def _who_menu(plan: Plan, everyone: list[Person]) -> Menu:
    groups = dict.fromkeys(person.group for person in everyone if person.group)
    sets = [("Everyone", everyone)]
    sets += [(f"Every {g}", [p for p in everyone if p.group == g]) for g in groups]
    sets += [(person.name, [person]) for person in everyone]
    options: dict[tuple[int, ...], Option] = {}
    for index, (name, people) in enumerate(sets):
        ids = tuple(person.id for person in people)
        value = "all" if index == 0 else f"{'group' if len(ids) > 1 else 'one'}/{ids[0]}"
        options.setdefault(ids, Option(f"Change: {name}", value, chosen=list(ids) == plan.focused))
    return Menu(
        "Who to change",
        ("plan-who", plan.prompt),
        list(options.values()) if len(everyone) > 1 else [],
    )


def _threats(scene: Scene, battle: Battle, plan: Plan) -> list[str]:
    return [
        f"👀 {escape(person.name)}: {planned_words(action)}"
        for person in fights.members(scene.table, battle)
        for action in battle.now(person.id).actions
        if action.step.target in plan.steps and person.id not in plan.steps
    ]


def declare_panel(prompt: int, scene: Scene) -> Panel:
    table = scene.table
    battle, plan = current_plan(table, scene.user, scene.channel, prompt)
    everyone = [table.character(each) for each in plan.steps]
    people = [table.character(each) for each in plan.focused]
    rows = [
        plan_lines(bold(p.name), [prepare(table, battle, p, step) for step in plan.steps[p.id]])
        for p in everyone
    ]
    more = [Button("Something else…", ("plan-form", prompt))]
    if len(everyone) > 1:
        more.insert(0, Button("Spread targets", ("plan-spread", prompt)))
    submit = [Button("Submit", ("plan-submit", prompt), "success")]
    if any(battle.combatants[each].last_steps for each in plan.steps):
        submit.append(Button("Same as last round", ("repeat", prompt)))
    return Panel(
        [
            lines([f"### Round {battle.round}: what do you do?", fit_lines(rows, 2800)]),
            fit_lines([small(threat) for threat in _threats(scene, battle, plan)], 900),
            _who_menu(plan, everyone),
            _action_menu(scene, battle, plan, people),
            _target_menu(scene, battle, plan, people),
            submit + more,
        ]
    )


def other_form(prompt: int, scene: Scene) -> Form:
    current_plan(scene.table, scene.user, scene.channel, prompt)
    hint = "A roll from your sheet, or words alone for no roll"
    box = Field("what", "What do you do?", hint, "agility+climb vs 6")
    return Form("Something else", ("plan-other", prompt), [box])
