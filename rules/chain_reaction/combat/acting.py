"""Carrying out orders. Those given together all move, are then seen, and only then attack (R36)."""

from rules.chain_reaction import arms, ground
from rules.chain_reaction.arms import Gun
from rules.chain_reaction.combat import melee, pefs, reactions
from rules.chain_reaction.combat.battlefield import Battlefield
from rules.chain_reaction.fight import (
    ENTER,
    GATHER,
    HIDE,
    MELEE,
    MOVE,
    RELOAD,
    SHOOT,
    Movement,
    Order,
    Posture,
    Skirmish,
)
from rules.chain_reaction.sheet import Figure, Sheet, rep_of
from rules.chain_reaction.stand_ins import Reading
from rules.core.combat import standing_orders
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import is_bystander, same_side
from rules.core.turns.choosing import attackers
from rules.core.turns.rounds import CouldNotAct, TurnedOn


class Moved(Event, stored="chain_reaction.Moved"):
    names: tuple[CharacterName, ...]
    start: int
    section: int
    terrain: ground.Terrain


class Ran(Event, stored="chain_reaction.Ran"):
    name: CharacterName
    reading: Reading


class Reloaded(Event, stored="chain_reaction.Reloaded"):
    name: CharacterName
    weapon: GameText
    # Whether it was a misfire that they cleared.
    cleared: bool


class Gathered(Event, stored="chain_reaction.Gathered"):
    name: CharacterName
    weapons: tuple[GameText, ...]


class TookCover(Event, stored="chain_reaction.TookCover"):
    name: CharacterName
    posture: Posture


class Held(Event, stored="chain_reaction.Held"):
    names: tuple[CharacterName, ...]


def goal_of(field: Battlefield, figure: Figure, order: Order) -> int:
    if not field.section(figure):
        chosen = order.to if order.to in ground.ENTRANCES else ground.ENTRANCES[0]
        return field.fight.entrance or chosen
    if field.opponent(figure) or order.kind == ENTER:
        return field.section(figure)
    if order.kind == MELEE and order.target:
        return field.fight.stance(order.target).section
    return order.to or (field.nearest_threat if order.kind == MOVE else field.section)(figure)


def after_a_walk(field: Battlefield, figure: Figure, order: Order) -> int:
    here, goal = field.section(figure), goal_of(field, figure, order)
    return ground.step_towards(field.fight.terrain, here, goal) if here and goal else goal


def _move(play: Play[Sheet], field: Battlefield, figure: Figure, order: Order) -> None:
    stance, goal = field.stance(figure), goal_of(field, figure, order)
    path = [after_a_walk(field, figure, order)]
    if not stance.section:
        stance.section = field.fight.entrance = goal
    elif order.gait == "run" and goal != stance.section:
        stance.running = True
        if goal != path[0]:
            reading = field.chart("Fast move").test(play.dice, rep_of(figure))
            play.tell(Ran(name=figure.name, reading=reading))
            if reading.result == "two sections":
                path.append(ground.step_towards(field.fight.terrain, path[0], goal))
    for section in path:
        field.turn(figure, section)
        stance.section = section


def begin(play: Play[Sheet], fight: Skirmish, figure: Figure, order: Order) -> None:
    """The figure moves now, and the rest waits for `finish`."""
    field = Battlefield(play.table, fight)
    stance = field.stance(figure)
    if order.kind == HIDE and not field.opponent(figure):
        stance.posture = "ducked back" if field.in_cover(figure) else "prone"
        play.tell(TookCover(name=figure.name, posture=stance.posture))
        return
    seen_by = tuple(foe.id for foe in field.foes(figure) if field.sees(foe, figure))
    fight.steps.append(
        Movement(figure=figure.id, order=order, start=stance.section, seen_by=seen_by)
    )
    if order.kind != RELOAD:
        stance.posture = "standing"
    _move(play, field, figure, order)


def _reload(play: Play[Sheet], field: Battlefield, figure: Figure, moved: bool) -> None:
    """Clearing a misfire takes the whole activation (R25)."""
    stance = field.stance(figure)
    for name, unready in list(stance.unready.items()):
        if unready == "empty" or (unready == "misfired" and not moved):
            play.tell(Reloaded(name=figure.name, weapon=name, cleared=unready == "misfired"))
            arms.take_reload_test(play, figure, stance, name)


def _gather(play: Play[Sheet], field: Battlefield, figure: Figure) -> None:
    stance = field.stance(figure)
    found = tuple(name for name, at in stance.thrown.items() for s in at if s == stance.section)
    left = {name: [s for s in at if s != stance.section] for name, at in stance.thrown.items()}
    stance.thrown = {name: at for name, at in left.items() if at}
    play.tell(Gathered(name=figure.name, weapons=found))


def gun_for(field: Battlefield, figure: Figure, order: Order) -> Gun | None:
    guns = arms.guns(field.table, figure.sheet, order.one_hand)
    return next((gun for gun in guns if gun.key == order.weapon), None)


def _reaches(field: Battlefield, figure: Figure, gun: Gun | None, target: Figure) -> bool:
    here, reach = field.section(figure), gun.range if gun else ground.INCHES_WITHIN
    return field.shows(target, here) and ground.inches(here, field.section(target)) <= reach


def _in_reach(field: Battlefield, figure: Figure, gun: Gun | None) -> list[Figure]:
    return [foe for foe in field.foes(figure) if _reaches(field, figure, gun, foe)]


def _attack(play: Play[Sheet], field: Battlefield, figure: Figure, step: Movement) -> None:
    """If the target has fallen or hidden since, the standing order picks another."""
    order, stance = step.order, field.stance(figure)
    gun = gun_for(field, figure, order) if order.kind == SHOOT else None
    usable = gun and not arms.hindrance(play.table, figure.sheet, stance, gun)
    if order.kind == SHOOT and not (gun and usable and gun.name not in stance.unready):
        play.tell(CouldNotAct(name=figure.name, reason="Their weapon is not ready."))
        return
    reachable, aimed = [foe.id for foe in _in_reach(field, figure, gun)], order.target
    on_purpose = any(
        is_bystander(each) and _reaches(field, figure, gun, each) for each in field.figures([aimed])
    )
    if aimed not in reachable and not on_purpose:
        aimed = standing_orders.new_target(
            play.table, figure.id, reachable, attackers(field.fight, figure.id)
        )
    if aimed is None:
        play.tell(CouldNotAct(name=figure.name, reason="No target is left in reach."))
        return
    target = play.table.character(aimed)
    if aimed != order.target:
        play.tell(TurnedOn(name=figure.name, target=target.name))
    if gun:
        reactions.open_fire(play, field, figure, gun, spread(field, gun, target, order))
    else:
        melee.clash(play, field, figure, target, order, step.start)


def spread(field: Battlefield, gun: Gun, target: Figure, order: Order) -> list[Figure]:
    """The target, then those of the others who can be seen beside it."""
    others = field.figures(each for each in dict.fromkeys(order.also) if each != target.id)
    beside = [each for each in others if is_beside(field, target, each)]
    return [target, *beside][: gun.targets]


def is_beside(field: Battlefield, target: Figure, other: Figure) -> bool:
    together = field.section(other) == field.section(target) and same_side(other, target)
    return together and not field.stance(other).is_hidden


def _attack_at_will(play: Play[Sheet], field: Battlefield, figure: Figure, step: Movement) -> None:
    for foe in field.foes(figure):
        if gun := reactions.best_gun(field, figure, foe):
            reactions.open_fire(play, field, figure, gun, [foe])
            return
    if close := _in_reach(field, figure, None):
        melee.clash(play, field, figure, close[0], step.order, step.start)
    else:
        _reload(play, field, figure, moved=step.start != field.section(figure))


def _follow_through(play: Play[Sheet], field: Battlefield, figure: Figure, step: Movement) -> None:
    order, stance = step.order, field.stance(figure)
    if opponent := field.opponent(figure):
        melee.clash(play, field, figure, opponent, order, step.start)
    elif order.kind == RELOAD:
        _reload(play, field, figure, moved=False)
    elif stance.posture != "standing":
        # Fire has driven them to ground since they moved.
        return
    elif order.kind == GATHER:
        _gather(play, field, figure)
    elif order.kind in (SHOOT, MELEE):
        _attack(play, field, figure, step)
    elif order.gait != "sneak":
        _attack_at_will(play, field, figure, step)
    stance.facing = order.facing or stance.facing


def _tell_of_moves(play: Play[Sheet], field: Battlefield) -> None:
    marches: dict[tuple[int, int], list[str]] = {}
    for step in field.fight.steps:
        figure = play.table.character(step.figure)
        if step.start != field.section(figure):
            marches.setdefault((step.start, field.section(figure)), []).append(figure.name)
    for (start, section), names in marches.items():
        terrain = field.fight.terrain[section - 1]
        play.tell(Moved(names=tuple(names), start=start, section=section, terrain=terrain))


def finish(play: Play[Sheet], field: Battlefield) -> None:
    fight, told = field.fight, len(play.events)
    _tell_of_moves(play, field)
    pefs.resolve_those_seen(play, field)
    reactions.take_in_sight(play, field, fight.steps)
    names = tuple(play.table.character(step.figure).name for step in fight.steps)
    while fight.steps:
        step = fight.steps.pop(0)
        for figure in field.figures([step.figure]):
            if figure.sheet.state != "stunned":
                _follow_through(play, field, figure, step)
    if len(play.events) == told:
        play.tell(Held(names=names))
