"""Zones, distances and cover (II.IX, R24)."""

from typing import ClassVar

from rules.core.combat import lineup
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.heavy_ordnance.state.body import MOST_POINTS, Location, read_locations
from rules.heavy_ordnance.state.fight import Battle, Cover, Zone, require_battle
from rules.heavy_ordnance.state.items import FARTHEST
from rules.heavy_ordnance.state.sheet import Sheet
from rules.names import Named, find, fold, valid_name
from rules.refusal import Refusal
from rules.text import within

MOST_ZONES = 8
# As a place to move to: out of the fight.
FLEE = "Flee"
FLEEING = (FLEE, "run away", "escape")
USUAL_COVER = "below the waist"


class ZoneSet(Event, stored="heavy_ordnance.ZoneSet"):
    zone: Zone
    removed: bool = False


class Moved(Event, stored="heavy_ordnance.Moved"):
    names: tuple[CharacterName, ...]
    zone: MixedText


class CoverTaken(Event, stored="heavy_ordnance.CoverTaken"):
    names: tuple[CharacterName, ...]
    cover: Cover


def zone_named(battle: Battle, name: str) -> Zone | None:
    first = battle.zones[0] if battle.zones else None
    return next((zone for zone in battle.zones if zone.name == name), first)


def zone_of(battle: Battle, character: int) -> Zone | None:
    return zone_named(battle, battle.combatants[character].zone)


def in_reach(battle: Battle, one: int, other: int) -> bool:
    return zone_of(battle, one) == zone_of(battle, other)


def distance(battle: Battle, one: int, other: int) -> int | None:
    here, there = zone_of(battle, one), zone_of(battle, other)
    return abs(here.yards - there.yards) if here and there else None


def cover(battle: Battle, target: int, location: Location, from_inside: bool) -> int:
    """Against shots and blasts. A zone's cover is no help against someone who shares it."""
    zone = zone_of(battle, target)
    shelters = [
        battle.combatants[target].cover,
        *([zone.cover] if zone and not from_inside else []),
    ]
    return max((each.points for each in shelters if location in each.covers), default=0)


def destination(battle: Battle, typed: str) -> str:
    places = [Named(zone.name, zone.name) for zone in battle.zones]
    return find(typed, [*places, Named(FLEE, FLEE, FLEEING[1:])], "zone")


def move(play: Play[Sheet], battle: Battle, movers: list[int], zone: str) -> None:
    """They leave behind any cover of their own, and must set a gun up again."""
    for each in movers:
        battle.combatants[each].zone = zone
        battle.combatants[each].leave_position()
    play.tell(Moved(names=tuple(play.table.character(each).name for each in movers), zone=zone))


def require_no_map(battle: Battle) -> None:
    if battle.on_map:
        raise Refusal(
            "This fight is on a map, which has no zones. /map place moves someone, and /map cover "
            "adds cover or names a place. /map close goes back to zones."
        )


def read_cover(points: int, covers: str) -> Cover:
    within(points, 0, MOST_POINTS, "Cover")
    return Cover(points=points, covers=read_locations(covers or USUAL_COVER)) if points else Cover()


class SetZone(Move, stored="heavy_ordnance.SetZone"):
    """Names a zone or changes one. Everyone starts in the first."""

    gm_only: ClassVar[str] = "set out zones"

    name: MixedText
    yards: int | None = None
    cover: int | None = None
    covers: GameText = ""
    who: CharacterName = ""
    remove: bool = False

    def apply(self, play: Play[Sheet]) -> None:
        battle = require_battle(play.table, play.actor.channel)
        require_no_map(battle)
        if self.remove:
            zone = find(self.name, [Named(each.name, each) for each in battle.zones], "zone")
            battle.zones.remove(zone)
            play.tell(ZoneSet(zone=zone, removed=True))
            return
        old = next((each for each in battle.zones if fold(each.name) == fold(self.name)), None)
        zone = self._changed(old or Zone(name=valid_name(self.name)))
        if fold(zone.name) == fold(FLEE):
            raise Refusal("Flee is how one leaves a fight. Give the zone another name.")
        battle.zones = [zone if each is old else each for each in battle.zones] + [zone] * (not old)
        within(len(battle.zones), 1, MOST_ZONES, "The number of zones")
        if zone != old or not self.who:
            play.tell(ZoneSet(zone=zone))
        if self.who:
            movers = lineup.acting_for(play, battle, self.who)
            move(play, battle, [each.id for each in movers], zone.name)

    def _changed(self, zone: Zone) -> Zone:
        yards = zone.yards if self.yards is None else within(self.yards, 0, FARTHEST, "Yards")
        cover = zone.cover
        if self.cover is not None or self.covers:
            points = cover.points if self.cover is None else self.cover
            if self.covers and not points:
                raise Refusal("Say how many points that cover stops, such as cover 5.")
            cover = read_cover(points, self.covers or ", ".join(cover.covers))
        return Zone(name=zone.name, yards=yards, cover=cover)


class TakeCover(Move, stored="heavy_ordnance.TakeCover"):
    points: int
    covers: GameText = ""
    character: CharacterName = ""

    def apply(self, play: Play[Sheet]) -> None:
        battle = require_battle(play.table, play.actor.channel)
        people = lineup.acting_for(play, battle, self.character)
        cover = read_cover(self.points, self.covers)
        for person in people:
            battle.combatants[person.id].cover = cover
        play.tell(CoverTaken(names=tuple(each.name for each in people), cover=cover))
