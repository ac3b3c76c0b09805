"""Whether a character can take an action, and the pool that it gives."""

from collections.abc import Callable, Sequence

from rules.core.combat import lineup
from rules.core.sides import are_foes
from rules.core.table import Table
from rules.heavy_ordnance.attacks import aiming, blasts, mounts, strides
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.attacks.terrain import TargetGone
from rules.heavy_ordnance.gear import carrying
from rules.heavy_ordnance.harm import medicine
from rules.heavy_ordnance.rolling.penalties import hampered, require_awake
from rules.heavy_ordnance.rolling.terms import looks_like_a_roll, read_pool, stat_pool
from rules.heavy_ordnance.round import stunts
from rules.heavy_ordnance.state.fight import (
    ATTACKS,
    RANGED,
    Arm,
    Battle,
    Kind,
    PreparedAction,
    Step,
)
from rules.heavy_ordnance.state.items import AT_HAND, Firearm
from rules.heavy_ordnance.state.pool import EASIEST, HARDEST, MOST_DICE, Pool
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.tasks.progress import named_exactly, pool_for
from rules.names import find_word
from rules.refusal import Refusal
from rules.text import short_text, within

DODGE_SKILLS = ("Dodge/Dive", "Gymnastics", "Running")
MOST_ACTIONS = 3
FISTS, IMPROVISED = "Fists", "Improvised weapon"


def foes_of(table: Table[Sheet], battle: Battle, person: Person) -> list[Person]:
    """Those who are out cold come last."""
    foes = [each for each in lineup.members(table, battle) if are_foes(each, person)]
    return sorted(foes, key=lambda each: each.sheet.out_cold)


def _strike(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    weapons = person.sheet.hand_weapons
    name = carrying.choose(person, step.weapon, dict(weapons), "hand weapon")
    weapon = weapons[name]
    return PreparedAction(
        step=step.model_copy(update={"weapon": name}),
        pool=stat_pool(person, weapon.attribute, weapon.skill, difficulty=weapon.difficulty),
        arm=Arm(bonus=weapon.bonus),
    )


def _dodge(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    """R27."""
    best = max(DODGE_SKILLS, key=person.sheet.pips)
    return PreparedAction(step=step, pool=stat_pool(person, "Agility", best))


def _reload(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    sheet = person.sheet
    guns = sheet.holding(Firearm)
    needy = [
        name
        for name, gun in guns.items()
        if sheet.carried(name).jammed
        or (not gun.stacks and sheet.carried(name).ready < gun.clip)
        or mounts.to_set_up(battle, person, name)
    ]
    name = carrying.choose(person, step.weapon or next(iter(needy), ""), dict(guns), "gun")
    load = mounts.to_set_up(battle, person, name) or carrying.check_reload(person, name, step.what)
    return PreparedAction(step=step.model_copy(update={"weapon": name, "what": load}))


def _treat(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    pool = medicine.treatment_pool(person, table.character(step.target))
    return PreparedAction(step=step, pool=pool)


def _other(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    what, book = short_text(step.what, "An action"), rulebook(table)
    step = step.model_copy(update={"what": what})
    if not what:
        raise Refusal("Say what you do: words alone, or a roll such as agility+climb vs 6.")
    if task := named_exactly(table, battle.channel, what):
        return PreparedAction(step=step, pool=pool_for(table, task, person), task=task.id)
    adjusted = step.difficulty is not None or step.modifier or step.ability
    if stunt := stunts.described(book, what, person):
        return PreparedAction(step=step, pool=read_pool(book, stunt.roll, person))
    if adjusted or looks_like_a_roll(book, what, person):
        return PreparedAction(step=step, pool=read_pool(book, what, person))
    return PreparedAction(step=step)


_BY_KIND: dict[Kind, Callable[[Table[Sheet], Battle, Person, Step], PreparedAction]] = {
    "shoot": aiming.fire,
    "spray": aiming.fire,
    "throw": aiming.throw,
    "strike": _strike,
    "dodge": _dodge,
    "move": lambda table, battle, person, step: PreparedAction(step=step),
    "reload": _reload,
    "treat": _treat,
    "other": _other,
    "wait": lambda table, battle, person, step: PreparedAction(step=step),
}


def _adjusted(pool: Pool | None, person: Person, step: Step) -> Pool | None:
    if pool is None:
        return None
    if step.difficulty is not None:
        difficulty = within(step.difficulty, EASIEST, HARDEST, "Difficulty")
        pool = pool.model_copy(update={"base_difficulty": difficulty})
    if step.ability:
        ability = find_word(step.ability, person.sheet.abilities, f"ability of {person.name}")
        pool = pool.plus(ability, person.sheet.abilities[ability])
    pool = pool.plus("modifier", within(step.modifier, -MOST_DICE, MOST_DICE, "A modifier"))
    within(pool.size, 0, MOST_DICE, "A pool's size")
    return hampered(person, pool)


def _with_present_targets(battle: Battle, person: Person, step: Step) -> Step:
    if step.kind not in (*ATTACKS, "treat"):
        return step.at()
    if person.id in step.targets and step.kind != "treat":
        raise Refusal(f"{person.name} can't be their own target. Pick someone else.")
    present = [target for target in step.targets if target in battle.members]
    if not present:
        raise TargetGone(f"{person.name} has no target in this fight. Pick one who is.")
    return step.at(*present[: None if step.kind == "spray" else 1])


def _without_gear(person: Person, step: Step) -> Step:
    """With no weapon named it is one that is at hand, whatever is on the sheet."""
    sheet, weapon = person.sheet, step.weapon
    if step.kind == "throw":
        weapon = carrying.choose(person, weapon or IMPROVISED, dict(sheet.missiles), "missile")
    elif step.kind == "strike":
        weapon = carrying.choose(person, weapon or FISTS, dict(sheet.hand_weapons), "hand weapon")
    if step.kind in (*ATTACKS, "reload") and weapon not in AT_HAND:
        raise Refusal(f"{person.name} has no gear here, only fists and whatever is lying about.")
    return step.model_copy(update={"weapon": weapon})


def _check_reeling(person: Person, step: Step) -> None:
    """After a Scratch they may also tend to it (II.XII)."""
    may_tend = person.sheet.is_only_scratched
    tends = step.kind == "treat" and step.targets == (person.id,)
    if step.kind != "dodge" and not (may_tend and tends):
        also = " They can treat their own Scratch as well." * may_tend
        raise Refusal(f"{person.name} is reeling, and can only dodge and block this round.{also}")


def prepare(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> PreparedAction:
    """Check a step and work out its pool: when it is declared, and again when its turn comes."""
    require_awake(person)
    if battle.now(person.id).can_only_defend:
        _check_reeling(person, step)
    if battle.unarmed and not person.is_npc:
        step = _without_gear(person, step)
    step = _with_present_targets(battle, person, step)
    action = _BY_KIND[step.kind](table, battle, person, step)
    terrain = terrain_of(table, battle)
    # A shot or a throw has been placed already, as its pool goes by the range and the arc.
    if step.kind not in RANGED:
        placed = terrain.place(person, action.step)
        action = action.model_copy(update=placed._asdict())
    step = action.step
    return action.model_copy(
        update={
            "target_names": tuple(table.character(target).name for target in step.targets),
            "endangered": tuple(p.name for p in blasts.endangered(terrain, person, action)),
            "pool": _adjusted(action.pool, person, step),
            "bullets": _adjusted(action.bullets, person, step),
        }
    )


def under_penalties(person: Person, action: PreparedAction) -> PreparedAction:
    pools = {"pool": action.pool, "bullets": action.bullets}
    return action.model_copy(update={key: hampered(person, p) for key, p in pools.items() if p})


def is_possible(table: Table[Sheet], battle: Battle, person: Person, steps: Sequence[Step]) -> bool:
    try:
        return bool(prepare_all(table, battle, person, steps))
    except Refusal:
        return False


def _split_up(table: Table[Sheet], person: Person, step: Step) -> list[Step]:
    """Terms with & between, or two rounds from a gun with no bursts (R25), split the pool."""
    stunt = stunts.described(rulebook(table), step.what, person) if step.kind == "other" else None
    parts = [part.strip() for part in (stunt.roll if stunt else step.what).split("&")]
    if stunt and parts[1:]:
        return [step.model_copy(update={"what": stunts.written(e, stunt.note)}) for e in parts]
    if stunt:
        return [step]
    if step.kind == "other" and all(looks_like_a_roll(rulebook(table), p, person) for p in parts):
        return [step.model_copy(update={"what": part}) for part in parts]
    if step.kind == "shoot" and aiming.is_two_aimed_shots(
        aiming.gun_for(person, step.weapon)[1], step.rounds
    ):
        return [step.model_copy(update={"rounds": 1})] * 2
    return [step]


def leading(actions: Sequence[PreparedAction]) -> PreparedAction:
    """Of a turn's actions, the one that does its moving: a strike before any other."""
    return min(actions, key=lambda e: (e.step.kind != "strike", not strides.goal_of(e.step)))


def _with_one_goal(steps: Sequence[Step]) -> list[Step]:
    """A split pool moves once, so all its actions are made from the same square."""
    strikes = any(step.kind == "strike" for step in steps)
    goal = "" if strikes else next((step.goal for step in steps if step.goal), "")
    return [step.going(goal) for step in steps]


def _in_place(action: PreparedAction) -> PreparedAction:
    placing = action.placing and action.placing.model_copy(update={"way": ""})
    return action.model_copy(update={"placing": placing})


def prepare_all(
    table: Table[Sheet], battle: Battle, person: Person, steps: Sequence[Step]
) -> tuple[PreparedAction, ...]:
    """A whole declaration. Several actions share the smallest of their pools."""
    now = battle.now(person.id)
    # Tending a Scratch takes no dice, so the reeling defend as well.
    tends = now.can_only_defend and [e.kind for e in steps] in (["treat"], ["treat", "dodge"])
    if tends:
        steps = [*steps, Step(kind="dodge")][:2]
    steps = _with_one_goal([each for step in steps for each in _split_up(table, person, step)])
    if now.rulings:
        steps = [step.model_copy(update=now.ruled_on(step)) for step in steps]
    actions = tuple(prepare(table, battle, person, step) for step in steps)
    if len(actions) < 2:
        return actions
    if tends:
        return actions[0], _in_place(actions[1])
    within(len(actions), 1, MOST_ACTIONS, "The number of actions in a round")
    for action in actions:
        if action.bullets or not action.pool:
            raise Refusal(
                f"A pool can't be split with {action.step.kind}: each action must roll from it. "
                "Declare that by itself."
            )
        if action.pool.size < len(actions):
            raise Refusal(f"{action.pool.size}d is too few for {len(actions)} actions. Drop one.")
    if sum(action.step.kind == "dodge" for action in actions) > 1:
        raise Refusal("One dodge lasts the whole round. Drop the other.")
    aiming.check_together(person, actions)
    return (actions[0], *map(_in_place, actions[1:]))
