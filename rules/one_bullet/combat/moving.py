"""The move that begins a turn, with the pins and mines that can cut it short."""

from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import are_foes, is_bystander, opposes_party
from rules.core.table import Table
from rules.one_bullet import ground
from rules.one_bullet.combat import wounds
from rules.one_bullet.fight import (
    WEAVE,
    Charge,
    Firefight,
    Order,
    Position,
    Stance,
    standing,
    tell,
)
from rules.one_bullet.gear import GEAR
from rules.one_bullet.sheet import Sheet, Soldier

# Deeds done at arm's length. With no move chosen, the doer runs up to the target.
HANDS_ON = ("melee", "taser", "cuff", "aid", "douse")
STANCE_TICKS: dict[str, Stance] = {"crouch": "crouched", "stand": "standing"}


class Moved(Event, stored="one_bullet.Moved"):
    name: CharacterName
    # Empty if they kept to their square.
    place: MixedText
    stance: Stance
    moving: bool
    # A correction by hand, which takes no turn.
    placed: bool = False


def _intended(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> list[str]:
    start = fight.square(person)
    if order.move not in ("", WEAVE):
        return ground.path(start, order.move)[: ground.STRIDE]
    if order.kind in HANDS_ON and order.target in fight.members:
        goal = fight.square(table.character(order.target or 0))
        return ground.path(start, goal)[:-1][: ground.STRIDE]
    return []


def route(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> list[str]:
    """The squares that they would enter. Pinned since declaring, they act from where they are."""
    may_stay = fight.resolving and "dash" not in order.extras and order.kind != "drag"
    held = may_stay and pinned_by(table, fight, person)
    return [] if held else _intended(table, fight, person, order)


def arrival(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> Position:
    """Their situation once they have moved, as a copy."""
    after, squares = fight.position(person).model_copy(), route(table, fight, person, order)
    if squares or order.move == WEAVE:
        after.go_to(squares[-1] if squares else after.square)
        after.stance = "standing"
    if after.motion != "moving":
        after.motion = "moved" if squares or order.move == WEAVE else "still"
    for tick, stance in STANCE_TICKS.items():
        if tick in order.extras:
            after.stance = stance
    return after


def pinned_by(table: Table[Sheet], fight: Firefight, person: Soldier) -> Soldier | None:
    square = fight.square(person)
    foes = (each for each in standing(table, fight) if are_foes(each, person))
    return next((foe for foe in foes if square in fight.position(foe).pinning), None)


def laid_by_own_side(charge: Charge, person: Soldier) -> bool:
    if is_bystander(person):
        return charge.planter == person.id
    return charge.by_npc == opposes_party(person)


def mine_on(fight: Firefight, person: Soldier, squares: list[str]) -> tuple[str, Charge] | None:
    """Where they would first cross a beam. The side that laid a mine steps over it."""
    mines = [c for c in fight.charges if c.kind == "mine" and not laid_by_own_side(c, person)]
    reach = GEAR.grenades["mine"].reach
    crossings = (
        (square, mine)
        for square in squares
        for mine in mines
        if ground.in_beam(mine.square, mine.axis, reach, square)
    )
    return next(crossings, None)


def move(play: Play[Sheet], fight: Firefight, person: Soldier, order: Order) -> bool:
    """Returns whether they got there fit to do the rest of their turn."""
    table, before = play.table, fight.position(person)
    squares = route(table, fight, person, order)
    if not squares and _intended(table, fight, person, order):
        tell(play, person, "stays down")
    if squares and (gunner := pinned_by(table, fight, person)):
        tell(play, person, "breaks cover", gunner.name)
        wounds.land(play, wounds.bullet(person, "torso"))
        if person.sheet.is_down:
            return False
    if tripped := mine_on(fight, person, squares):
        before.go_to(tripped[0])
        fight.charges.remove(tripped[1])
        tell(play, person, "trips", fight.place_name(tripped[0]))
        wounds.take_out(play, person)
        return False
    after = fight.positions[person.id] = arrival(table, fight, person, order)
    moving = bool(squares) or order.move == WEAVE
    if moving or after.stance != before.stance:
        place = fight.place_name(after.square) if squares else ""
        play.tell(Moved(name=person.name, place=place, stance=after.stance, moving=moving))
    return True
