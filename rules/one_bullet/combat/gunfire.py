"""Single shots, area fire and suppression."""

from dataclasses import replace

from rules.core.marks import CharacterName, GameText
from rules.core.model import Event, Value
from rules.core.play import Play
from rules.core.sides import are_foes
from rules.one_bullet import pools
from rules.one_bullet.combat import wounds
from rules.one_bullet.combat.shots import Mark, Shot, standing_shot
from rules.one_bullet.fight import Firefight, Hit, Order, standing
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.stars import Roll
from rules.one_bullet.terrain import terrain_of


class Result(Value):
    mark: Mark
    # Those that count against this mark.
    stars: int

    @property
    def hit(self) -> bool:
        return self.stars >= self.mark.need


class Fired(Event, stored="one_bullet.Fired"):
    name: CharacterName
    # The kind of order.
    how: GameText
    weapon: GameText
    roll: Roll
    results: tuple[Result, ...]
    quiet: bool = False


def _report(play: Play[Sheet], shot: Shot, roll: Roll, results: list[Result]) -> None:
    play.tell(
        Fired(
            name=shot.shooter.name,
            how=shot.order.kind,
            weapon=shot.weapon.name,
            roll=roll,
            results=tuple(results),
            quiet=shot.fitted("quiet"),
        )
    )


def _other_foes(play: Play[Sheet], shot: Shot, target: Soldier) -> list[Soldier]:
    """The nearest to the target first."""
    terrain = shot.terrain
    foes = [
        each
        for each in standing(play.table, shot.fight)
        if each is not target
        and are_foes(each, shot.shooter)
        and shot.can_face(terrain.square(each))
        and shot.sees(each)
    ]
    return terrain.nearest_first(terrain.square(target), foes)


def _land(play: Play[Sheet], shot: Shot, roll: Roll, results: list[tuple[Soldier, Result]]) -> None:
    _report(play, shot, roll, [result for _, result in results])
    for victim, result in results:
        if result.hit:
            wounds.strike(play, shot.fight, wounds.bullet(victim, result.mark.part or "torso"))


def _single(play: Play[Sheet], shot: Shot, target: Soldier) -> None:
    pool, mark = shot.plan(target)
    roll = pool.roll(play.dice)
    results = [(target, Result(mark=mark, stars=roll.stars))]
    spent = mark.need
    # O10. The next target's armour counts where it is better than the first's.
    for other in _other_foes(play, shot, target) if shot.weapon.spreads else []:
        if roll.stars <= spent or not results[-1][1].hit:
            break
        spill = shot.at(other)
        spare = roll.stars_without(max(spill.stopped - mark.stopped, 0)) - spent
        results.append((other, Result(mark=spill, stars=max(spare, 0))))
        spent += spill.need
    _land(play, shot, roll, results)


def _area(play: Play[Sheet], shot: Shot, target: Soldier) -> None:
    roll = shot.pool(shot.terrain.square(target)).roll(play.dice)
    marks = [(e, shot.at(e)) for e in (target, *_other_foes(play, shot, target)[: roll.stars])]
    results = [(e, Result(mark=mark, stars=roll.stars_without(mark.stopped))) for e, mark in marks]
    _land(play, shot, roll, results)


def _suppress(play: Play[Sheet], shot: Shot, target: Soldier) -> None:
    squares = list(dict.fromkeys([shot.terrain.square(target), *shot.order.also]))
    roll = shot.pool(squares[0]).roll(play.dice)
    results = [Result(mark=shot.at_place(square), stars=roll.stars) for square in squares]
    shot.stand.pinning = [s for s, result in zip(squares, results, strict=True) if result.hit]
    for foe in standing(play.table, shot.fight):
        if are_foes(foe, shot.shooter) and shot.terrain.is_under_fire(
            shot.shooter, shot.terrain.square(foe)
        ):
            # With their head down, they can't keep up any fire of their own.
            shot.fight.position(foe).pinning = []
    _report(play, shot, roll, results)


def melee(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    """O16."""
    if stars := pools.attempt(play, person, "melee", None, order):
        hit = Hit(target=order.target or 0, damage=stars, taser=order.kind == "taser")
        wounds.strike(play, fight, hit)


def fire(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> None:
    shot = standing_shot(terrain_of(play.table, fight), person, order)
    target = play.table.character(order.target or 0)
    unpowered = order.model_copy(update={"power": 0})
    if shot.stabs:
        melee(play, fight, person, unpowered)
        if target.sheet.is_down:
            return
    attack = {"shoot": _single, "area": _area, "suppress": _suppress}[order.kind]
    person.sheet.power -= order.power
    attack(play, shot, target)
    shot.stand.aimed, shot.stand.holding, shot.stand.arm_out = False, order.gun, True
    if other := shot.second_target(play.table):
        attack(play, replace(shot, order=unpowered), other)
