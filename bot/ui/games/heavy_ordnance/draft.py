"""What the draft says and offers."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance import map_menus
from bot.ui.games.heavy_ordnance.sealed_menus import form_button, sealed_menus
from bot.ui.games.heavy_ordnance.words.actions import plain_action, plan_lines, planned_words
from bot.ui.games.heavy_ordnance.words.rolls import brief_pool
from bot.ui.games.heavy_ordnance.words.rulings import ruled_words
from bot.ui.kit.game_ui import DraftView
from bot.ui.kit.text import bold, dotted, escape, length, lines, small
from bot.ui.kit.widgets import Field, Option
from rules.core.choices import Blank, Choice
from rules.core.combat import pace
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.bidding.worth_making import is_dodging
from rules.heavy_ordnance.round.actions import is_possible, prepare_all
from rules.heavy_ordnance.round.choosing import possible_steps, step_key
from rules.heavy_ordnance.round.drafts import ALSO, Planning
from rules.heavy_ordnance.state.fight import RANGED, Battle, PreparedAction, Step
from rules.heavy_ordnance.state.items import AT_HAND
from rules.heavy_ordnance.state.sheet import Person
from rules.text import counted

_OTHER_HINT = "Words, a roll from your sheet, or both: Tip it over [[str vs 7]]"
OTHER_BOXES = (Field("what", "What do you do?", _OTHER_HINT, "agility+climb vs 6"),)
_REELING = "😵 Reeling: dodging and blocking only. Nobody waits for this draft."
_SCRATCHED = "😵 Reeling: you defend, and may also treat your Scratch. Nobody waits for this draft."
_DODGED = "A dodge only beats shots that come after it, so bid to go before them."
_HINTS = {
    "dodge": "Beats shots fired after you act",
    "wait": "Do nothing this round",
    "spray": "At every foe",
    "move": "Takes the round",
}


def _label(step: Step, action: PreparedAction) -> str:
    if step.kind == "shoot" and (step.rounds or 1) > 1:
        aimed = action.step.rounds == 1
        return f"{'Two aimed shots' if aimed else f'Burst of {step.rounds}'}: {step.weapon}"
    if step.kind == "move" and action.placing:
        return "Move"
    if step.kind in ("move", "other"):
        label = plain_action(action)
        return label[0].upper() + label[1:]
    if action.step.sets_up:
        return f"Set up: {step.weapon}"
    if step.kind == "reload" and step.what:
        return f"Reload: {step.weapon} with {step.what}"
    named = action.target_names[0] if step.kind == "treat" else step.weapon
    return f"{step.kind.capitalize()}{named and f': {named}'}"


def _hint(step: Step, action: PreparedAction) -> str:
    if step.kind == "move" and action.placing:
        return f"Up to {counted(action.placing.yards, 'yard')}, and takes the round"
    if step.kind == "spray" and action.placing:
        return "At the foes in one arc"
    if action.step.sets_up:
        return f"On its {action.step.what}, to fire until you move"
    if action.arm.dazes:
        return "Dazes, and does no damage"
    if step.kind == "throw" and not action.arm.is_heavy:
        return "A book, a chair, anything at hand" if step.weapon in AT_HAND else "You lose it"
    return _HINTS.get(step.kind, "")


def _steps(now: Planning, person: Person) -> dict[str, Step]:
    """By key. On a map they can also go the whole way to wherever they have chosen."""
    steps = list(possible_steps(now.table, now.fight, person))
    if now.goal(person) and is_possible(now.table, now.fight, person, [now.as_a_move(person)]):
        steps.insert(-1, now.as_a_move(person))
    return {step_key(step): step for step in steps}


def _picked(now: Planning, person: Person) -> tuple[Step, ...]:
    """Without the dodge that comes with tending a Scratch."""
    steps = now.draft.steps[person.id]
    return steps[:1] if now.fight.now(person.id).can_only_defend else steps


def _options(now: Planning) -> dict[Option, Step]:
    """Only what all of them can do."""
    table, battle, people = now.table, now.fight, now.focused
    plans = {tuple(map(step_key, _picked(now, person))) for person in people}
    # Copies in the same state can do the same things, so one of each will do.
    kinds = {(p.sheet.model_dump_json(), now.terrain.position(p)): p for p in people}.values()
    each = [_steps(now, person) for person in kinds]
    options, person = {}, next(iter(kinds))
    for key, step in each[0].items():
        if all(key in others for others in each) and length(key) <= 100:
            action = prepare_all(table, battle, person, [step])[0]
            pool = action.bullets or action.pool
            hint = dotted(
                [brief_pool(pool) if pool and len(kinds) == 1 else "", _hint(step, action)]
            )
            options[Option(_label(step, action), key, hint, plans == {(key,)})] = step
    return options


def _split(now: Planning, options: dict[Option, Step]) -> Blank:
    """For one character at a time."""
    person, *others = now.focused
    steps = now.draft.steps[person.id]
    choices = [
        Choice(option.value, option.label)
        for option, step in options.items()
        if not others and is_possible(now.table, now.fight, person, [*steps, step])
    ]
    return Blank(ALSO, "Split the pool: also…", choices)


def _ruling(now: Planning, person: Person) -> str:
    declared, actions = now.fight.now(person.id), now.actions[person.id]
    if declared.sets_aside_a_ruling(actions):
        return "⚖️ The GM ruled on what you had declared. If you change it to this, they are told."
    ruled = {key: n for action in actions for key, n in declared.ruled_on(action.step).items()}
    return f"⚖️ The GM has ruled: {ruled_words(ruled)}" * bool(ruled)


def _shoots_at_a_dodger(now: Planning) -> bool:
    steps = [action.step for each in now.people for action in now.actions[each.id]]
    return any(
        is_dodging(now.fight, e) for step in steps if step.kind in RANGED for e in step.targets
    )


def _row(now: Planning, person: Person) -> str:
    why = now.replaced.get(person.id, "")
    replaced = why and f"⚠️ This replaces what was chosen. {escape(why)}"
    actions = now.actions[person.id]
    if person.id in now.draft.unaimed:
        doing = " & ".join(escape(_label(each.step, each)) for each in actions)
        return f"{bold(person.name)}: {doing}\n⛔ No foe is left. Pick a target, or another action."
    is_split = len(_picked(now, person)) > 1
    unsplit = small("To do one thing only, pick an Action again.") if is_split else ""
    footnote = map_menus.footnote(now, person) if now.fight.on_map else ""
    plan = [plan_lines(bold(person.name), actions), footnote and small(footnote)]
    return lines([*plan, _ruling(now, person), replaced, unsplit])


def view(scene: Scene, now: Planning) -> DraftView:
    battle, options = now.fight, _options(now)
    reeling = all(battle.now(each.id).can_only_defend for each in now.people)
    scratched = reeling and any(each.sheet.is_only_scratched for each in now.people)
    sealed = sealed_menus(now) if pace.is_post(now.table, battle) else []
    moves = [map_menus.move_menu(now)] if battle.on_map else []
    return DraftView(
        rows=[_row(now, person) for person in now.people],
        actions=list(options),
        dials=[*moves, _split(now, options), *sealed],
        target_hints=map_menus.target_hints(now) if battle.on_map else {},
        note=_SCRATCHED
        if scratched
        else _REELING
        if reeling
        else _DODGED * _shoots_at_a_dodger(now),
        buttons=[form_button(now)] * bool(sealed),
        has_choice=scratched or not reeling,
        offers_repeat=any(battle.has_last_action(each.id) for each in now.people),
    )


def declared(scene: Scene, battle: Battle, person: Person) -> list[tuple[tuple[int, ...], str]]:
    terrain = terrain_of(scene.table, battle)
    shown = (terrain.shown(person, each) for each in battle.now(person.id).actions)
    return [(each.step.targets, planned_words(each)) for each in shown]
