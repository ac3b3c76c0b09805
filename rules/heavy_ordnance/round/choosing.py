"""What a combatant could do, and at whom: for menus, suggestions and spreading targets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from rules.core.combat import lineup
from rules.core.hooks.truce import LOST
from rules.core.sides import are_foes, is_bystander
from rules.core.table import Table
from rules.heavy_ordnance.attacks import mounts, strides
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.attacks.terrain import TargetGone
from rules.heavy_ordnance.attacks.zones import FLEE
from rules.heavy_ordnance.round.actions import foes_of, is_possible, prepare_all
from rules.heavy_ordnance.state.fight import ATTACKS, Battle, Step
from rules.heavy_ordnance.state.items import LOADS, Firearm, Load
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.tasks.progress import here
from rules.refusal import Refusal

Steps = tuple[Step, ...]
WAIT = Step(kind="wait")


def step_key(step: Step) -> str:
    """Names it in the Action menu. An attack leaves its target to the Target menu."""
    name = step.weapon or step.what
    if step.kind == "reload" and step.what in LOADS:
        name += f"/{step.what}"
    rounds = step.rounds or 1 if step.kind == "shoot" else 0
    return f"{step.kind}/{rounds}/{step.target * (step.kind == 'treat')}/{name}"


def step_from_key(value: str) -> Step:
    try:
        kind, rounds, target, name = value.split("/", 3)
        named = {"what" if kind in ("move", "other") else "weapon": name}
        launcher, _, load = name.rpartition("/")
        if kind == "reload" and launcher and load in LOADS:
            named = {"weapon": launcher, "what": load}
        step = Step.model_validate({"kind": kind, "rounds": int(rounds) or None, **named})
        return step.at(int(target)) if int(target) else step
    except ValueError:
        raise Refusal("That is no longer one of the choices. Press Declare again.") from None


def _works(table: Table[Sheet], battle: Battle, person: Person, step: Step) -> bool:
    return is_possible(table, battle, person, [step])


def aimed(table: Table[Sheet], battle: Battle, person: Person, step: Step, turn: int) -> Step:
    """Gives an attack the `turn`th of the foes that it can reach, counting round and round."""
    if step.kind not in ATTACKS:
        return step
    foes = foes_of(table, battle, person)
    foes = [each for each in foes if not each.sheet.out_cold] or foes
    works = partial(_works, table, battle, person)
    return terrain_of(table, battle).aim(person, step, foes, turn, works)


def spread_targets(
    table: Table[Sheet], battle: Battle, plans: Mapping[int, Sequence[Step]]
) -> dict[int, tuple[Step, ...]]:
    turns = count()
    return {
        each: tuple(
            aimed(table, battle, table.character(each), step, next(turns))
            if step.kind in ATTACKS
            else step
            for step in steps
        )
        for each, steps in plans.items()
    }


def still_aimed(table: Table[Sheet], battle: Battle, person: Person, step: Step, turn: int) -> Step:
    """Keeps the target while it will do."""
    keeps = step.targets and is_possible(table, battle, person, [step])
    return step if keeps else aimed(table, battle, person, step, turn)


def sparing(step: Step, spared: Callable[[int], bool]) -> Step:
    if step.kind not in ATTACKS or not any(map(spared, step.targets)):
        return step
    return step.at(*([each for each in step.targets if not spared(each)] or [LOST]))


def repeated(table: Table[Sheet], battle: Battle, person: Person, turn: int) -> Steps:
    """Last round's steps, at new foes if need be, and never an attack on anyone else."""
    foes = {each.id for each in foes_of(table, battle, person)}
    last = battle.combatants[person.id].last_steps
    steps = (sparing(step, lambda target: target not in foes) for step in last)
    if battle.on_map:
        # A distance that was typed last round is no longer the distance.
        steps = (step.model_copy(update={"yards": None}) for step in steps)
    again = tuple(still_aimed(table, battle, person, step, turn) for step in steps)
    return _pressing_on(table, battle, person, again, turn) if battle.on_map and again else again


def _pressing_on(
    table: Table[Sheet], battle: Battle, person: Person, steps: Steps, turn: int
) -> Steps:
    """On a map, an attack with nobody to hit closes in, and closing in ends in an attack."""
    first, terrain, foes = steps[0], terrain_of(table, battle), foes_of(table, battle, person)
    quarry = strides.quarry_of(first.goal) if first.kind == "move" else 0
    if quarry and quarry not in {each.id for each in foes}:
        # They were making for a friend, or for a foe who has since fallen or made peace.
        return suggestion(table, battle, person, turn) if quarry not in battle.members else steps
    if quarry:
        attack = suggestion(table, battle, person, turn)
        is_over = attack[0].kind in ATTACKS and (first.for_a_shot or attack[0].kind == "strike")
        return steps if _works(table, battle, person, first) and not is_over else attack
    try:
        prepare_all(table, battle, person, steps)
    except TargetGone:
        moves = terrain.moves(person, foes) if first.kind in ATTACKS else []
        if first.kind == "strike":
            moves = [each.model_copy(update={"for_a_shot": False}) for each in moves]
        return tuple(moves) or steps
    except Refusal:
        pass
    return steps


def or_at_anyone(battle: Battle, person: Person, step: Step) -> Step:
    """With no foe left, a stand-in target to work out its pool by. It must not be declared."""
    others = [each for each in battle.members if each != person.id]
    return step.at(*others[:1]) if step.kind in ATTACKS and not step.targets else step


def _gun_steps(person: Person, name: str, gun: Firearm) -> Iterator[Step]:
    burst = min(gun.automatic, person.sheet.carried(name).ready)
    rates = {
        1,
        gun.aimed if not gun.automatic else 1,
        3 if gun.three_round_burst else 1,
        burst or 1,
    }
    yield from (Step(kind="shoot", weapon=name, rounds=rounds) for rounds in sorted(rates))
    yield Step(kind="spray", weapon=name)


def _reload_steps(person: Person, names: Iterable[str]) -> Iterator[Step]:
    """A launcher has one for each kind of round, the kind that it last held first."""
    sheet = person.sheet
    for name in names:
        gun = sheet.carried(name)
        loads = list(sheet.holding(Load)) if gun.load and not gun.jammed else []
        for load in sorted(loads, key=gun.load.__ne__) or [""]:
            yield Step(kind="reload", weapon=name, what=load)


def _hand_weapons(battle: Battle, sheet: Sheet) -> list[str]:
    """Where they are all that there is, the one with the most dice comes first."""
    weapons = sheet.hand_weapons
    if not battle.unarmed:
        return list(weapons)
    dice = {name: sheet.dice(e.attribute) + sheet.dice(e.skill) for name, e in weapons.items()}
    return sorted(weapons, key=lambda name: -dice[name])


def _candidates(table: Table[Sheet], battle: Battle, person: Person) -> Iterator[Step]:
    """The likeliest first."""
    sheet, guns = person.sheet, person.sheet.holding(Firearm)
    for name, gun in guns.items():
        yield from _gun_steps(person, name, gun)
    terrain, foes = terrain_of(table, battle), foes_of(table, battle, person)
    urgent = [name for name in guns if sheet.carried(name).jammed or not sheet.carried(name).ready]
    folded = [name for name in guns if mounts.to_set_up(battle, person, name)]
    # A gun is not worth setting up where it has no shot.
    if folded and not any(each.for_a_shot for each in terrain.moves(person, foes)):
        urgent += folded
    yield from _reload_steps(person, urgent)
    yield from (Step(kind="strike", weapon=name) for name in _hand_weapons(battle, sheet))
    # Towards the foe comes before anything else that can be done out of reach.
    yield from terrain.moves(person, foes)
    yield Step(kind="dodge")
    yield from (Step(kind="throw", weapon=name) for name in sheet.missiles)
    yield from _reload_steps(person, (name for name in guns if name not in urgent))
    friends = [each for each in lineup.members(table, battle) if not are_foes(each, person)]
    yield from (Step(kind="treat").at(each.id) for each in friends if each.sheet.untreated)
    yield from (Step(kind="other", what=task.name) for task in here(table, battle.channel))
    yield from (Step(kind="move", what=FLEE), WAIT)


def possible_steps(
    table: Table[Sheet], battle: Battle, person: Person, turn: int = 0
) -> Iterator[Step]:
    """What a menu can offer."""
    for candidate in _candidates(table, battle, person):
        step = or_at_anyone(battle, person, aimed(table, battle, person, candidate, turn))
        if is_possible(table, battle, person, [step]):
            yield step


def _swaps_loads(person: Person, step: Step) -> bool:
    return step.what in LOADS and bool(person.sheet.carried(step.weapon).ready)


def suggestion(table: Table[Sheet], battle: Battle, person: Person, turn: int) -> Steps:
    """Never an attack on anyone but a foe, and never an explosive."""
    steps = (
        step
        for step in possible_steps(table, battle, person, turn)
        if not prepare_all(table, battle, person, [step])[0].arm.is_heavy
        and not (step.targets and is_bystander(table.character(step.target)))
    )
    if not foes_of(table, battle, person):
        chores = (step for step in steps if step.kind in ("reload", "treat"))
        steps = (step for step in chores if not _swaps_loads(person, step))
    return (next(steps, WAIT),)
