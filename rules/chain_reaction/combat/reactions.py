"""In Sight, Received Fire, and the chain of shots that they set off (R10)."""

from collections import deque
from collections.abc import Sequence

from rules.chain_reaction import arms, ground
from rules.chain_reaction.arms import Gun
from rules.chain_reaction.combat import shooting
from rules.chain_reaction.combat.battlefield import Battlefield
from rules.chain_reaction.fight import MELEE, Movement, Posture
from rules.chain_reaction.sheet import Figure, Sheet, rep_of
from rules.chain_reaction.stand_ins import Reading
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import are_foes

MOST_EXCHANGES = 20


class Reacted(Event, stored="chain_reaction.Reacted"):
    """A reaction other than a shot."""

    name: CharacterName
    reading: Reading
    # None if they stay as they were.
    posture: Posture | None
    npc: bool = True


class ChainStopped(Event, stored="chain_reaction.ChainStopped"):
    exchanges: int


def best_gun(field: Battlefield, shooter: Figure, target: Figure) -> Gun | None:
    """For a shot that nobody has ordered, and so only at a foe."""
    if not (are_foes(shooter, target) and field.sees(shooter, target)):
        return None
    inches = ground.inches(field.section(shooter), field.section(target))
    ready = arms.ready_guns(field.table, shooter.sheet, field.stance(shooter), inches)
    return next(iter(ready), None)


def _react(
    play: Play[Sheet], field: Battlefield, figure: Figure, foe: Figure, shot_with: Gun | None
) -> Reading | None:
    """In Sight, or Received Fire if they were shot at. Returns the test if they are to shoot."""
    own, covered = best_gun(field, figure, foe), field.in_cover(figure, field.section(foe))
    outgunned = shot_with is not None and arms.outguns(field.table, shot_with, own)
    reading = field.chart("Received Fire" if shot_with else "In Sight").test(
        play.dice, rep_of(figure), *["outgunned"] * outgunned, *["in cover"] * covered
    )
    if own and reading.result in ("fire", shooting.SNAP):
        return reading
    postures: dict[str, Posture] = {
        "duck back": "ducked back" if covered else "prone",
        "hunker down": "hunkered down",
        "flee": "fled",
    }
    if posture := postures.get(reading.result):
        field.stance(figure).posture = posture
    play.tell(Reacted(name=figure.name, reading=reading, posture=posture, npc=figure.is_npc))
    return None


def open_fire(
    play: Play[Sheet],
    field: Battlefield,
    shooter: Figure,
    gun: Gun,
    targets: Sequence[Figure],
    reaction: Reading | None = None,
) -> None:
    """Whoever is missed may shoot back, and so on, though not for ever (R30)."""
    missed = shooting.shoot(play, field, shooter, gun, targets, reaction)
    waiting, shots = deque((each, shooter, gun) for each in missed), 1
    while waiting:
        figure, foe, shot_with = waiting.popleft()
        if not (field.can_react(figure) and field.is_fighting(foe)):
            continue
        if shots >= MOST_EXCHANGES:
            play.tell(ChainStopped(exchanges=shots))
            return
        reading = _react(play, field, figure, foe, shot_with)
        if reading and (own := best_gun(field, figure, foe)):
            shots += 1
            missed = shooting.shoot(play, field, figure, own, [foe], reading)
            waiting.extend((each, figure, own) for each in missed)


def _startles(step: Movement, watcher: Figure) -> bool:
    charges = step.order.kind == MELEE and step.order.target == watcher.id
    return charges or watcher.id not in step.seen_by


def take_in_sight(play: Play[Sheet], field: Battlefield, steps: Sequence[Movement]) -> None:
    """Each foe with a shot at someone new tests, once a phase. They spread their fire."""
    movers = field.figures(step.figure for step in steps)
    for turn, watcher in enumerate(field.foes(movers[0]) if movers else ()):
        if watcher.id in field.fight.looked or not field.can_react(watcher):
            continue
        new = field.figures(step.figure for step in steps if _startles(step, watcher))
        if shots := [(each, gun) for each in new if (gun := best_gun(field, watcher, each))]:
            target, gun = shots[turn % len(shots)]
            field.fight.looked.append(watcher.id)
            if reading := _react(play, field, watcher, target, None):
                open_fire(play, field, watcher, gun, [target], reading)
