"""A pile of gear that the party shares out, first come first served."""

from typing import ClassVar

from rules.core import roster
from rules.core.marks import GameText
from rules.core.model import Event, Numbered, Value
from rules.core.play import Move, Play
from rules.heavy_ordnance.gear import carrying
from rules.heavy_ordnance.gear.moves import GearGained
from rules.heavy_ordnance.state.items import ITEMS, Carried
from rules.heavy_ordnance.state.sheet import Sheet
from rules.refusal import Refusal
from rules.text import listed

MOST_KITS = 20


class Stock(Value):
    item: GameText
    count: int
    # Spare clips with each gun, besides the one in it.
    clips: int = 0


class Kit(Numbered):
    kind: ClassVar[str] = "kit"

    stock: list[Stock]


class KitOffered(Event, stored="heavy_ordnance.KitOffered"):
    kit: int
    stock: tuple[Stock, ...]


class KitTakenFrom(Event, stored="heavy_ordnance.KitTakenFrom"):
    kit: int
    emptied: bool


def offer(play: Play[Sheet], stock: list[Stock]) -> None:
    kit = play.table.put(Kit(id=play.table.new_id(), stock=list(stock)))
    play.table.keep_newest(Kit, MOST_KITS)
    play.tell(KitOffered(kit=kit.id, stock=tuple(stock)))


class TakeFromKit(Move, stored="heavy_ordnance.TakeFromKit"):
    kit: int
    line: int

    def apply(self, play: Play[Sheet]) -> None:
        kit = play.table.get(Kit, self.kit)
        if kit is None or not 0 <= self.line < len(kit.stock):
            raise Refusal("Everything there has been taken. Ask a friend to /gear pass something.")
        person, stock = roster.active(play.table, play.actor.user), kit.stock[self.line]
        if person is None:
            raise Refusal("That is for the players' characters. /character create makes one.")
        if not stock.count:
            left = listed(each.item for each in kit.stock if each.count)
            raise Refusal(f"The last {stock.item} has gone. Still there: {left}.")
        gear = Carried.new(stock.item, ITEMS[stock.item], clips=stock.clips)
        carrying.stow(person, gear.model_copy())
        kit.stock[self.line] = stock.model_copy(update={"count": stock.count - 1})
        play.tell(GearGained(name=person.name, gear=gear))
        if emptied := not any(each.count for each in kit.stock):
            play.table.drop(kit)
        play.tell(KitTakenFrom(kit=kit.id, emptied=emptied))
