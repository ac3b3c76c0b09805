"""Correcting where people are, and the GM's say over the battlefield."""

from typing import ClassVar, Literal

from rules.core import roster
from rules.core.approvals import Approvable
from rules.core.combat import lineup
from rules.core.marks import GameText, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.sides import side_of
from rules.core.table import Table
from rules.names import Named, find, find_word, fold, valid_name
from rules.one_bullet import ground
from rules.one_bullet.combat.moving import Moved
from rules.one_bullet.fight import Firefight, Motion, Stance, firefight_of
from rules.one_bullet.gear import BANDS, Band
from rules.one_bullet.ground import LAYOUTS, Cover, Spot
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.terrain import Terrain, terrain_of
from rules.refusal import Refusal
from rules.text import quoted, within

BY_THE_MAP = "by the map"
STANCES: tuple[Stance, ...] = ("standing", "crouched", "prone")


class SpotChanged(Event, stored="one_bullet.SpotChanged"):
    square: GameText
    # None once it is removed.
    spot: Spot | None


class FieldChanged(Event, stored="one_bullet.FieldChanged"):
    # Empty if it stays.
    layout: GameText
    range: Band | None
    dark: bool


def firefight_here(table: Table[Sheet], channel: int) -> Firefight:
    fight = lineup.require_fight(table, channel)
    assert isinstance(fight, Firefight)
    return fight


def _open_square(play: Play[Sheet], terrain: Terrain, typed: str) -> str:
    if not terrain.has(square := terrain.find(play.actor.user, typed)):
        raise Refusal(f"{square} is inside a wall. Pick a square beside it.")
    return square


def meant(play: Play[Sheet], character: str, who: int | None) -> list[Soldier]:
    """By a button's id, by name, or else the user's own."""
    if who is not None:
        return roster.find_controlled(play.table, play.actor.user, who)
    return roster.find_own_or_several(play.table, play.actor.user, character)


class Place(Approvable, stored="one_bullet.Place"):
    """It takes no turn, and sets off no pin or mine."""

    who: int | None = None
    at: MixedText = ""
    stance: GameText = ""
    moving: bool | None = None

    def apply(self, play: Play[Sheet]) -> None:
        people = meant(play, self.character, self.who)
        fighting = [(e, fight) for e in people if (fight := firefight_of(play.table, e))]
        if not fighting:
            raise Refusal("Only those in a fight have a position. /combat status shows who is.")
        for person, fight in fighting:
            lineup.require_not_elsewhere(play, person)
            position, terrain = fight.position(person), terrain_of(play.table, fight)
            if self.at:
                terrain.put(person, self._square(play, terrain))
            if self.stance:
                position.stance = find(self.stance, [Named(s, s) for s in STANCES], "stance")
            if self.moving is not None:
                motion: Motion = "moving" if self.moving else "still"
                position.motion = motion
            if self.moving:
                position.unsettle()
            square = terrain.square(person)
            is_seen = side_of(person) == "ally" or terrain.is_in_view(square)
            placed = Moved(
                name=person.name,
                place=terrain.place_name(square, person) if is_seen else square,
                stance=position.stance,
                moving=position.is_moving,
                placed=True,
            )
            (play.tell if is_seen else play.whisper)(placed)

    def _square(self, play: Play[Sheet], terrain: Terrain) -> str:
        if terrain.has_secrets and not play.by_gm:
            raise Refusal(
                "On a map, moving is part of your turn: try /turn. "
                "The GM can correct a square with /map place."
            )
        return _open_square(play, terrain, self.at)


class SetSpot(Move, stored="one_bullet.SetSpot"):
    gm_only: ClassVar[str] = "change the battlefield"

    square: GameText
    name: MixedText = ""
    cover: Cover | None = None
    dice: int | None = None
    height: int | None = None
    remove: bool = False

    def apply(self, play: Play[Sheet]) -> None:
        terrain = terrain_of(play.table, firefight_here(play.table, play.actor.channel))
        square = _open_square(play, terrain, self.square)
        is_bare = square not in terrain.places() and terrain.spot(square) == Spot(name=square)
        if self.remove and is_bare:
            raise Refusal(f"{square} is open ground already.")
        spot = None if self.remove else self._changed(terrain, square)
        terrain.set_spot(square, spot)
        changed = SpotChanged(square=square, spot=spot)
        (play.tell if terrain.is_in_view(square) else play.whisper)(changed)

    def _changed(self, terrain: Terrain, square: str) -> Spot:
        old, places = terrain.spot(square), terrain.places()
        name = valid_name(self.name or (old.name if square in places else f"Spot {square}"))
        cover = self.cover or old.cover
        if any(fold(s.name) == fold(name) for at, s in places.items() if at != square):
            raise Refusal(f"Another place is called {quoted(name)}. Pick a new name.")
        if self.dice and cover == "none":
            raise Refusal("Open ground stops no dice. Give it some cover too.")
        usual = old.dice if old.dice and cover != "none" else ground.USUAL_BARRIER[cover]
        dice, height = usual if self.dice is None else self.dice, self.height
        return Spot(
            name=name,
            cover=cover,
            dice=within(dice, 0, ground.MOST_BARRIER, "A barrier's dice"),
            height=within(
                old.height if height is None else height, 0, ground.MOST_HEIGHT, "Height"
            ),
        )


class SetField(Move, stored="one_bullet.SetField"):
    gm_only: ClassVar[str] = "change the battlefield"

    layout: GameText = ""
    range: GameText = ""
    light: Literal["", "light", "dark"] = ""

    def apply(self, play: Play[Sheet]) -> None:
        fight = firefight_here(play.table, play.actor.channel)
        if self.layout and fight.board:
            raise Refusal(
                "This fight is on a map. /map new with the layout option replaces it, "
                "and /map close goes back to the grid."
            )
        if self.layout:
            layouts = [Named(each.name, key, (key,)) for key, each in LAYOUTS.items()]
            key = find(self.layout, layouts, "battlefield")
            fight.lay_out(key, lineup.members(play.table, fight))
        if self.range:
            band = find_word(self.range, [BY_THE_MAP, *BANDS], "range")
            fight.range = next((each for each in BANDS if each == band), None)
        if self.light:
            fight.dark = self.light == "dark"
        layout = self.layout and LAYOUTS[fight.layout].name
        play.tell(FieldChanged(layout=layout, range=fight.range, dark=fight.dark))
