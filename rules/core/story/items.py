"""Any thing at all, on a sheet or in the party's stash. No rule reads them."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from pydantic import Field

from rules.core import roster
from rules.core.approvals import Approvable
from rules.core.character import Character
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Document, Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.core.visibility import has_public_sheet, may_see_sheet
from rules.names import Named, exact_matches, find, fold, matches, valid_name
from rules.refusal import Refusal
from rules.text import quoted, within

MOST_KINDS, MOST_OF_ONE = 200, 999_999_999
STASH = Named("The party's stash", None, ("stash", "the stash", "party", "the party"))


class Stash(Document):
    kind: ClassVar[str] = "stash"

    items: dict[MixedText, int] = Field(default_factory=dict)

    @property
    def key(self) -> str:
        return ""


class ItemMoved(Event, stored="core.ItemMoved"):
    item: MixedText
    count: int
    # A character's name, or empty for the stash. With None it is new, or is gone.
    giver: CharacterName | None
    taker: CharacterName | None


class Holder(NamedTuple):
    # None for the stash.
    character: Character[Any] | None
    items: dict[str, int]

    @property
    def name(self) -> str:
        return self.character.name if self.character else ""


def stash(table: Table[Any]) -> Holder:
    return Holder(None, (table.get(Stash, "") or table.put(Stash())).items)


def holders(table: Table[Any], user: int) -> list[Named[Character[Any] | None]]:
    return [*roster.by_name(roster.visible(table, user)), STASH]


def _holder(table: Table[Any], user: int, typed: str) -> Holder:
    """By default the user's active character, or with none the stash."""
    every = holders(table, user)
    exact = exact_matches(typed, every)[:1]
    character = find(typed, exact or every, "character") if typed else roster.active(table, user)
    return Holder(character, character.items) if character else stash(table)


def _own_holder(table: Table[Any], user: int, typed: str) -> Holder:
    if user not in roster.members(table):
        raise Refusal(roster.NO_CHARACTER)
    if (holder := _holder(table, user, typed)).character:
        roster.require_control(table, user, holder.character)
    return holder


def readable_holder(table: Table[Any], user: int, typed: str) -> Holder:
    holder = _holder(table, user, typed)
    if holder.character and not may_see_sheet(table, user, holder.character):
        raise Refusal("What an NPC carries is for the GM to say.")
    return holder


def check_items(items: Mapping[str, int]) -> None:
    within(len(items), 0, MOST_KINDS, "The number of different items in one place")
    for name, count in items.items():
        within(count, 1, MOST_OF_ONE, f"The count of {quoted(valid_name(name))}")


def _add(holder: Holder, item: str, count: int) -> str:
    """Gives the name that it goes by there."""
    name = next((each for each in holder.items if fold(each) == fold(item)), item)
    holder.items[name] = holder.items.get(name, 0) + count
    check_items(holder.items)
    return name


def _take(
    table: Table[Any], user: int, named: str, typed: str, count: int | None
) -> tuple[Holder, str, int]:
    """From whom, what, and how many. With nobody named, what they lack may be in the stash."""
    holder = _own_holder(table, user, named)
    if not (named or matches(typed, _by_name(holder))) and matches(typed, _by_name(stash(table))):
        holder = stash(table)
    name = find(
        typed, _by_name(holder), f"item {f'on {holder.name}' if holder.name else 'in the stash'}"
    )
    taken = within(
        holder.items[name] if count is None else count, 1, holder.items[name], "The count"
    )
    holder.items[name] -= taken
    if not holder.items[name]:
        del holder.items[name]
    return holder, name, taken


def _by_name(holder: Holder) -> list[Named[str]]:
    return [Named(name, name) for name in holder.items]


def _tell(play: Play[Any], event: ItemMoved, *between: Holder) -> None:
    """What is only among NPCs is the GM's, and the table must not hear of a hidden one."""
    characters = [each.character for each in between]
    if all(each and not has_public_sheet(each) for each in characters):
        play.whisper(event)
        return
    for each in filter(None, characters):
        roster.find_in_the_open(play.table, each.id)
    play.tell(event)


class GiveItem(Approvable, stored="core.GiveItem"):
    name: MixedText
    count: int = 1

    def subject(self, table: Table[Any], user: int) -> Character[Any] | None:
        return _own_holder(table, user, self.character).character

    def apply(self, play: Play[Any]) -> None:
        holder = _own_holder(play.table, play.actor.user, self.character)
        name = _add(holder, valid_name(self.name), within(self.count, 1, MOST_OF_ONE, "The count"))
        _tell(play, ItemMoved(item=name, count=self.count, giver=None, taker=holder.name), holder)


class PassItem(Move, stored="core.PassItem"):
    name: MixedText
    to: CharacterName = ""
    character: CharacterName = ""
    # By default, all of them.
    count: int | None = None

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        giver, name, count = _take(table, user, self.character, self.name, self.count)
        taker = stash(table) if giver.character and not self.to else _holder(table, user, self.to)
        if taker.character is giver.character:
            raise Refusal("It is there already. Say who gets it with the to option.")
        name = _add(taker, name, count)
        _tell(
            play,
            ItemMoved(item=name, count=count, giver=giver.name, taker=taker.name),
            giver,
            taker,
        )


class DropItem(Move, stored="core.DropItem"):
    name: MixedText
    character: CharacterName = ""
    count: int | None = None

    def apply(self, play: Play[Any]) -> None:
        giver, name, count = _take(
            play.table, play.actor.user, self.character, self.name, self.count
        )
        _tell(play, ItemMoved(item=name, count=count, giver=giver.name, taker=None), giver)
