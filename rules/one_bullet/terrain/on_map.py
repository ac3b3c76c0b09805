"""The shared map, as One Bullet reads it (O33 to O36). Its board alone says where anyone is."""

from rules.core.maps import figures, routes, state
from rules.core.maps.field import CORNER, Field
from rules.core.play import Play
from rules.core.sides import side_of
from rules.core.turns import footwork
from rules.core.turns.survey import survey_of
from rules.core.visibility import is_public
from rules.geometry.squares import Square
from rules.one_bullet import ground
from rules.one_bullet.fight import Firefight, Order
from rules.one_bullet.gear import Band
from rules.one_bullet.ground import MOST_BARRIER, SQUARE_YARDS, USUAL_BARRIER, Spot
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.terrain.base import Terrain
from rules.text import NAME_LENGTH, counted

OUT_OF_SIGHT = "a spot out of sight"
# Nothing is shot through it.
WALL = Spot(name="the wall", cover="low", dice=MOST_BARRIER)
# In squares from where the fire is aimed: how much cover counts as one piece.
_PIECE = 2

at = Square.named


def _as_ours(spot: state.Spot | None, otherwise: str) -> Spot:
    if spot is None:
        return Spot(name=otherwise)
    dice = USUAL_BARRIER[spot.cover] if spot.strength is None else spot.strength
    name = spot.name[:NAME_LENGTH] or otherwise
    return Spot(name=name, cover=spot.cover, dice=min(dice, MOST_BARRIER), height=spot.height)


class OnMap(Terrain):
    has_secrets = has_paths = True

    def __init__(self, fight: Firefight, field: Field) -> None:
        super().__init__(field.table, fight)
        self.field = field

    @property
    def _lines(self) -> Field:
        """The same map, which remembers what can be seen until something changes."""
        return survey_of(self.table, self.fight) or self.field

    def square(self, person: Soldier) -> str:
        figure = self.field.board.figures.get(person.id)
        return figure.square if figure else self.field.at(person.id).name

    def put(self, person: Soldier, square: str) -> None:
        figures.put(self.field, person, at(square))
        self.fight.position(person).unsettle()

    def has(self, square: str) -> bool:
        return self.field.floor.has(at(square)) and not self.field.is_in_a_wall(at(square))

    def spot(self, square: str) -> Spot:
        return _as_ours(self.field.floor.spots.get(square), square)

    def _respot(self, spots: dict[str, state.Spot]) -> None:
        floor = self.field.floor
        kept = {at: each for at, each in (floor.spots | spots).items() if each != state.Spot()}
        state.require_within_limits([], 0, kept)
        self.field.ground.floor = floor.model_copy(update={"spots": kept})

    def set_spot(self, square: str, spot: Spot | None) -> None:
        new = state.Spot()
        if spot:
            new = state.Spot(
                name=spot.name, cover=spot.cover, strength=spot.dice, height=spot.height
            )
        self._respot({square: new})

    def places(self, person: Soldier | None = None) -> dict[str, Spot]:
        viewer = None if person and side_of(person) == "ally" else self.table.gm
        return {each.name: self.spot(each.name) for each in self.field.places(viewer)}

    def shelter(self, start: str, square: str) -> Spot:
        cover = self._lines.cover(at(start), at(square))
        return WALL if cover is CORNER else _as_ours(cover, "the cover")

    def is_clear(self, start: str, end: str) -> bool:
        return self._lines.is_clear(at(start), at(end))

    def sees(self, person: Soldier, start: str, square: str) -> bool:
        return self._lines.can_see(person, at(square), at(start))

    def is_in_view(self, square: str) -> bool:
        return self._lines.party_sees(at(square))

    def knows_of(self, person: Soldier, other: Soldier) -> bool:
        return side_of(person) != "ally" or self._lines.is_seen(other)

    def place_name(self, square: str, by: Soldier | None = None) -> str:
        is_open = (by is not None and side_of(by) == "ally") or self.is_in_view(square)
        return self.field.words_for(at(square)) if is_open else OUT_OF_SIGHT

    def apart(self, start: str, end: str) -> str:
        return counted(round(self.field.yards(at(start), at(end))), "yard")

    def band_between(self, start: str, end: str) -> Band:
        """By the whole yards that the draft shows."""
        return ground.band_of(round(self.field.yards(at(start), at(end))) / SQUARE_YARDS)

    def is_under_fire(self, gunner: Soldier, square: str) -> bool:
        aims, start = self.fight.position(gunner).pinning, self.square(gunner)
        if not any(self.is_within(each, _PIECE, square) for each in aims):
            return False
        is_behind_it = square in aims or self.shelter(start, square).cover != "none"
        return is_behind_it and self.is_clear(start, square)

    def route(self, person: Soldier, order: Order) -> list[str]:
        steps = footwork.steps_of(self.table, self.fight, person, order)
        return [each.name for each in steps.way().path[1:]] if steps else []

    def run(self, play: Play[Sheet], person: Soldier, order: Order, squares: list[str]) -> str:
        if steps := footwork.steps_of(self.table, self.fight, person, order):
            footwork.walk(play, steps, most=len(squares))
        if squares:
            self.fight.position(person).unsettle()
        return ""

    def fallen(self) -> list[Soldier]:
        return [each for each, _ in self.field.figures() if each.sheet.is_down and is_public(each)]

    def wreck(self, square: str, reach: int) -> tuple[str, ...]:
        """Doors are blown open too. Walls stand."""
        floor = self.field.floor
        area = [each for each in ground.block(square, reach) if self.is_clear(square, each)]
        hit = {e: floor.spots[e] for e in area if self.spot(e).cover != "none"}
        seen = [spot.name or each for each, spot in hit.items() if self.is_in_view(each)]
        for number, door in enumerate(floor.doors):
            if any(at(each) in door.sides for each in area):
                self.field.board.doors[number] = "open"
        if hit:
            self._respot({e: state.Spot(name=s.name, height=s.height) for e, s in hit.items()})
        return tuple(seen)

    def find(self, user: int, typed: str) -> str:
        return self.field.find(user, typed)[0].name

    def heading(self, user: int, order: Order, typed: str) -> Order:
        return order.heading(routes.typed_goal(self.field, user, typed))
