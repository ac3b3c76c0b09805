"""The game's own grid, on which nothing blocks a move or a shot and everyone sees everything."""

from rules.core.play import Play
from rules.core.visibility import is_public
from rules.names import Named, find
from rules.one_bullet import ground
from rules.one_bullet.fight import CARRY, HANDS_ON, WEAVE, Order, standing
from rules.one_bullet.gear import Band
from rules.one_bullet.ground import Spot
from rules.one_bullet.sheet import Person, Sheet, Soldier
from rules.one_bullet.terrain.base import Terrain
from rules.text import counted, plain, within


class Grid(Terrain):
    has_secrets = has_paths = False

    def square(self, person: Soldier) -> str:
        return self.fight.position(person).square

    def put(self, person: Soldier, square: str) -> None:
        self.fight.position(person).go_to(square)

    def has(self, square: str) -> bool:
        return ground.is_square(square)

    def spot(self, square: str) -> Spot:
        return self.fight.spots.get(square) or Spot(name=square)

    def set_spot(self, square: str, spot: Spot | None) -> None:
        if spot is None:
            del self.fight.spots[square]
        else:
            self.fight.spots[square] = spot
            within(len(self.fight.spots), 0, ground.MOST_SPOTS, "The number of named places")

    def places(self, person: Soldier | None = None) -> dict[str, Spot]:
        return self.fight.spots

    def shelter(self, start: str, square: str) -> Spot:
        return self.spot(square)

    def is_clear(self, start: str, end: str) -> bool:
        return True

    def sees(self, person: Soldier, start: str, square: str) -> bool:
        return True

    def is_in_view(self, square: str) -> bool:
        return True

    def knows_of(self, person: Soldier, other: Soldier) -> bool:
        return True

    def place_name(self, square: str, by: Soldier | None = None) -> str:
        spots = self.fight.spots
        return f"{spots[square].name} ({square})" if square in spots else square

    def apart(self, start: str, end: str) -> str:
        return counted(ground.distance(start, end), "square")

    def band_between(self, start: str, end: str) -> Band:
        return ground.band_of(ground.distance(start, end))

    def is_under_fire(self, gunner: Soldier, square: str) -> bool:
        return square in self.fight.position(gunner).pinning

    def route(self, person: Soldier, order: Order) -> list[str]:
        start, goal = self.square(person), "" if order.move == WEAVE else order.move
        if order.kind == CARRY and (load := self.fight.positions.get(order.load or 0)):
            if ground.distance(start, load.square) > 1:
                return ground.path(start, load.square)[:-1][: ground.STRIDE]
            goal = goal or ground.nearest_edge(start)
        if goal:
            is_laden = order.kind in (CARRY, "drag")
            return ground.path(start, goal)[: ground.LADEN_STRIDE if is_laden else ground.STRIDE]
        if order.kind in HANDS_ON and order.target in self.fight.members:
            goal = self.square(self.table.character(order.target or 0))
            return ground.path(start, goal)[:-1][: ground.STRIDE]
        return []

    def run(self, play: Play[Sheet], person: Soldier, order: Order, squares: list[str]) -> str:
        if not squares:
            return ""
        self.put(person, squares[-1])
        return self.place_name(squares[-1])

    def fallen(self) -> list[Soldier]:
        fight = self.fight
        here = (each for each, at in fight.positions.items() if at.lying or each in fight.members)
        people = (self.table.get(Person, each) for each in here)
        return [each for each in people if each and each.sheet.is_down and is_public(each)]

    def wreck(self, square: str, reach: int) -> tuple[str, ...]:
        spots = self.fight.spots
        near = (at for at in spots if ground.distance(at, square) <= reach)
        hit = {at: spots[at] for at in near if spots[at].cover != "none"}
        spots |= {at: Spot(name=spot.name, height=spot.height) for at, spot in hit.items()}
        return tuple(spot.name for spot in hit.values())

    def find(self, user: int, typed: str) -> str:
        if ground.is_square(square := plain(typed).upper()):
            return square
        places = [Named(e.name, at, (self.place_name(at),)) for at, e in self.fight.spots.items()]
        everyone = (*standing(self.table, self.fight), *self.fallen())
        people = [Named(each.name, self.square(each)) for each in everyone]
        return find(typed, [*places, *people], "place or square")

    def heading(self, user: int, order: Order, typed: str) -> Order:
        return order.model_copy(update={"move": self.find(user, typed)})
