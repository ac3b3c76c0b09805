"""Picking up and putting down weapons and armour."""

from rules.core import roster
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.heavy_ordnance.gear import CARRIED, named_items
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.names import find
from rules.refusal import Refusal


class GearChanged(Event):
    name: str
    item: str
    carried: bool


def _carriers(play: Play[Sheet], named: str) -> list[Person]:
    if named:
        return roster.find_controlled(play.table, play.actor.user, named)
    return [roster.find_own(play.table, play.actor.user, "")]


class GiveGear(Move):
    item: str
    character: str = ""

    def apply(self, play: Play[Sheet]) -> None:
        item = find(self.item, named_items(CARRIED), "weapon or armour")
        for person in _carriers(play, self.character):
            if item in person.sheet.gear:
                raise Refusal(f"{person.name} already carries the {item}.")
            # The newest weapon is the one in hand.
            person.sheet.gear.insert(0, item)
            play.tell_of_sheet(person, GearChanged(name=person.name, item=item, carried=True))


class DropGear(Move):
    item: str
    character: str = ""

    def apply(self, play: Play[Sheet]) -> None:
        for person in _carriers(play, self.character):
            item = find(self.item, named_items(person.sheet.gear), f"item of {person.name}'s")
            person.sheet.gear.remove(item)
            play.tell_of_sheet(person, GearChanged(name=person.name, item=item, carried=False))
