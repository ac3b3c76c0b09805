"""A pile of gear that the party shares out, first come first served."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rules.core import roster
from rules.core.character import Character
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event, Numbered, Value
from rules.core.play import Move, Play
from rules.core.scenes import script
from rules.core.scenes.running import able_party
from rules.core.story.items import GiveItem
from rules.refusal import Refusal
from rules.text import listed

MOST_KITS = 20


class Stock(Value):
    item: MixedText
    count: int
    clips: int = 0


class Kit(Numbered):
    kind: ClassVar[str] = "kit"

    stock: list[Stock]


# Kits were Heavy Ordnance's alone, and the log keeps those names.
class KitOffered(Event, stored="heavy_ordnance.KitOffered"):
    kit: int
    stock: tuple[Stock, ...]


class KitTakenFrom(Event, stored="heavy_ordnance.KitTakenFrom"):
    kit: int
    emptied: bool


class KitHandedOut(Event, stored="core.KitHandedOut"):
    given: tuple[tuple[CharacterName, tuple[MixedText, ...]], ...]
    kit: int
    left: tuple[Stock, ...]


def _take(play: Play[Any], kit: Kit, line: int, person: Character[Any]) -> None:
    """What the game has no figures for is a plain item."""
    stock = kit.stock[line]
    if not play.table.game.adventures.equip(play, person, stock.item, stock.clips):
        GiveItem(name=stock.item, character=person.name).apply(play)
    kit.stock[line] = stock.model_copy(update={"count": stock.count - 1})
    if not any(each.count for each in kit.stock):
        play.table.drop(kit)


def _hand_out(play: Play[Any], kit: Kit) -> None:
    """One each of a thing, to those with a use for it. Whoever has had least comes first."""
    party, wants = able_party(play.table), play.table.game.adventures.wants
    given: dict[str, list[str]] = {each.name: [] for each in party}
    told = len(play.events)
    for line, stock in enumerate(kit.stock):
        for person in sorted(party, key=lambda each: len(given[each.name])):
            if kit.stock[line].count and wants(play.table, person, stock.item):
                _take(play, kit, line, person)
                given[person.name].append(stock.item)
    handed = tuple((name, tuple(items)) for name, items in given.items() if items)
    left = tuple(each for each in kit.stock if each.count)
    play.events[told:] = [KitHandedOut(given=handed, kit=kit.id, left=left)]


def offer(play: Play[Any], listed_stock: Sequence[script.Stock]) -> None:
    stock = [Stock(**each.model_dump()) for each in listed_stock]
    kit = play.table.put(Kit(id=play.table.new_id(), stock=stock))
    play.table.keep_newest(Kit, MOST_KITS)
    if play.table.is_bot_run:
        _hand_out(play, kit)
    else:
        play.tell(KitOffered(kit=kit.id, stock=tuple(stock)))


class TakeFromKit(Move, stored="heavy_ordnance.TakeFromKit"):
    kit: int
    line: int

    def apply(self, play: Play[Any]) -> None:
        kit = play.table.get(Kit, self.kit)
        if kit is None or not 0 <= self.line < len(kit.stock):
            raise Refusal("Everything there has been taken, or the pile has been put away.")
        person, stock = roster.active(play.table, play.actor.user), kit.stock[self.line]
        if person is None:
            raise Refusal("That is for the players' characters. /character create makes one.")
        if not stock.count:
            left = listed(each.item for each in kit.stock if each.count)
            raise Refusal(f"The last {stock.item} has gone. Still there: {left}.")
        _take(play, kit, self.line, person)
        play.tell(KitTakenFrom(kit=kit.id, emptied=not play.table.get(Kit, kit.id)))
