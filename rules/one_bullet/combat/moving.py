"""The move that begins a turn, with the pins and mines that can cut it short."""

import math
from collections.abc import Iterator

from rules.core.hooks.turn_rules import Footwork
from rules.core.maps.routes import STAY
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import are_foes, is_bystander, opposes_party
from rules.core.table import Table
from rules.core.turn_state import COMMON, WAIT
from rules.one_bullet import ground
from rules.one_bullet.combat import carrying, wounds
from rules.one_bullet.combat.shots import BLASTS, Shot, standing_shot
from rules.one_bullet.fight import CARRY, HANDS_ON, Charge, Firefight, Order, Position, Stance, tell
from rules.one_bullet.gear import GEAR
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.terrain import Terrain, terrain_of

STANCE_TICKS: dict[str, Stance] = {"crouch": "crouched", "stand": "standing"}
KEEPING_STILL = ("aim", "bipod")


class Moved(Event, stored="one_bullet.Moved"):
    name: CharacterName
    # Empty if they kept to their square.
    place: MixedText
    stance: Stance
    moving: bool
    # A correction by hand, which takes no turn.
    placed: bool = False


def _gunners_over(terrain: Terrain, person: Soldier, square: str) -> Iterator[Soldier]:
    fight = terrain.fight
    firing = (e for e in fight.members if e in fight.positions and fight.positions[e].pinning)
    foes = (each for each in map(terrain.table.character, firing) if are_foes(each, person))
    up = (each for each in foes if not each.sheet.is_down)
    return (each for each in up if terrain.is_under_fire(each, square))


def pinned_by(terrain: Terrain, person: Soldier) -> Soldier | None:
    return next(_gunners_over(terrain, person, terrain.square(person)), None)


def will_be_pinned(terrain: Terrain, person: Soldier, square: str) -> bool:
    """There, on their turn. For one who is declaring, a pin by a quicker foe ends before that."""
    fight, gunners = terrain.fight, _gunners_over(terrain, person, square)
    if fight.stage == "act":
        return any(gunners)
    slower = fight.order[fight.order.index(person.id) :] if person.id in fight.order else []
    return any(each.id in slower for each in gunners)


def gauntlet(terrain: Terrain, person: Soldier, squares: list[str]) -> tuple[int, Soldier] | None:
    """After how many steps they would first leave suppressed cover, and whose fire that is.

    The grid's straight runs go past cover, but a path on a map goes through it.
    """
    left = [terrain.square(person), *squares][: len(squares)]
    for step, square in enumerate(left if terrain.has_paths else left[:1]):
        if gunner := next(_gunners_over(terrain, person, square), None):
            return step, gunner
    return None


def _is_held(terrain: Terrain, person: Soldier, order: Order) -> bool:
    """Pinned since declaring, they act from where they are."""
    may_stay = terrain.fight.resolving and "dash" not in order.extras and order.kind != "drag"
    return may_stay and pinned_by(terrain, person) is not None


def route(terrain: Terrain, person: Soldier, order: Order) -> list[str]:
    """The squares that they would enter."""
    return [] if _is_held(terrain, person, order) else terrain.route(person, order)


def _arrival(before: Position, order: Order, moves: bool) -> Position:
    """Their situation once they have moved, as a copy."""
    after = before.model_copy()
    if moving := moves or order.weaves:
        after.unsettle()
        after.stance = "standing"
    if after.motion != "moving":
        after.motion = "moved" if moving else "still"
    for tick, stance in STANCE_TICKS.items():
        if tick in order.extras:
            after.stance = stance
    return after


def shot_after(terrain: Terrain, person: Soldier, order: Order) -> Shot:
    """From where its move would end."""
    squares = route(terrain, person, order)
    fight = terrain.fight
    stand = _arrival(before := fight.position(person), order, bool(squares))
    if before.motion == "moved" and person.id in fight.begun and person.id not in fight.done:
        # Keeping watch, they have made this turn's move already.
        stand.motion = "moved"
    return Shot(terrain, person, squares[-1] if squares else terrain.square(person), stand, order)


def laid_by_own_side(charge: Charge, person: Soldier) -> bool:
    if is_bystander(person):
        return charge.planter == person.id
    return charge.by_npc == opposes_party(person)


def mine_on(terrain: Terrain, person: Soldier, squares: list[str]) -> tuple[str, Charge] | None:
    """Where they would first cross a beam. The side that laid a mine steps over it."""
    charges, reach = terrain.fight.charges, GEAR.grenades["mine"].reach
    mines = [each for each in charges if each.kind == "mine" and not laid_by_own_side(each, person)]
    crossings = (
        (square, mine)
        for square in squares
        for mine in mines
        if ground.in_beam(mine.square, mine.axis, reach, square)
        and terrain.is_clear(mine.square, square)
    )
    return next(crossings, None)


def move(play: Play[Sheet], terrain: Terrain, person: Soldier, order: Order) -> bool:
    """Returns whether they got there fit to do the rest of their turn."""
    fight, squares = terrain.fight, route(terrain, person, order)
    stance = fight.position(person).stance
    is_held = _is_held(terrain, person, order)
    if is_held and (terrain.route(person, order) or order.goal not in ("", STAY)):
        tell(play, person, "stays down")
    if tripped := mine_on(terrain, person, squares):
        squares = squares[: squares.index(tripped[0]) + 1]
    if under_fire := gauntlet(terrain, person, squares):
        step, gunner = under_fire
        tell(play, person, "breaks cover", gunner.name)
        wounds.land(play, wounds.bullet(person, "torso"))
        if person.sheet.is_down:
            terrain.run(play, person, order, squares[:step])
            return False
    place = terrain.run(play, person, order, squares)
    if tripped:
        fight.charges.remove(tripped[1])
        tell(play, person, "trips", terrain.place_name(tripped[0], person))
        wounds.take_out(play, person)
        return False
    after = fight.positions[person.id] = _arrival(fight.position(person), order, bool(squares))
    # Whoever runs gets up to do it, which needs no telling.
    moving = bool(place) or (order.weaves and not squares)
    if moving or after.stance != ("standing" if squares else stance):
        play.tell(Moved(name=person.name, place=place, stance=after.stance, moving=moving))
    return True


def _yards(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> float:
    terrain = terrain_of(table, fight)
    # Only the game's own actions have Extras, in which to break cover.
    is_stuck = (
        pinned_by(terrain, person) if order.kind in COMMON else _is_held(terrain, person, order)
    )
    if is_stuck or order.kind in (WAIT, *KEEPING_STILL):
        return 0
    is_laden = order.kind == "drag" or carrying.load_of(terrain, person, order)
    return carrying.CARRY_YARDS if is_laden else ground.STRIDE * ground.SQUARE_YARDS


def _reach(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> float | None:
    if order.kind == "drag" or (order.kind in BLASTS and order.square):
        return None
    if order.kind in HANDS_ON or (order.kind == "shoot" and "bayonet" in order.extras):
        return 0
    return ground.LIT_YARDS if order.kind == "dazzle" else math.inf


def _usual_goal(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> str:
    """Nobody breaks cover for a better shot, or walks off with a gun that must be still."""
    terrain = terrain_of(table, fight)
    if order.kind == CARRY:
        return carrying.usual_goal(terrain, person, order)
    is_pinned = order.kind not in HANDS_ON and pinned_by(terrain, person)
    return STAY if is_pinned or standing_shot(terrain, person, order).weapon.heavy else ""


FOOTWORK = Footwork[Sheet, Firefight, Order](yards=_yards, reach=_reach, usual_goal=_usual_goal)
