"""Getting, buying, dropping and handing over gear and money."""

from typing import ClassVar

from rules.core import roster
from rules.core.approvals import Approvable
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.visibility import has_public_sheet, is_public
from rules.heavy_ordnance.character.editing import MOST_MONEY
from rules.heavy_ordnance.gear import carrying
from rules.heavy_ordnance.state.items import (
    ITEMS,
    SPARE_CLIPS,
    STANDARD_LOAD,
    Carried,
    Firearm,
    Item,
    named_items,
)
from rules.heavy_ordnance.state.rulebook import is_hidden, reveal_given, rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.names import find
from rules.refusal import Refusal
from rules.text import within

MOST_AT_ONCE = 99


class GearGained(Event, stored="heavy_ordnance.GearGained"):
    name: CharacterName
    gear: Carried
    paid: int = 0


class GearDropped(Event, stored="heavy_ordnance.GearDropped"):
    name: CharacterName
    gear: Carried
    to: CharacterName = ""


class AmmoChanged(Event, stored="heavy_ordnance.AmmoChanged"):
    name: CharacterName
    item: MixedText
    before: int
    after: int


class Paid(Event, stored="heavy_ordnance.Paid"):
    name: CharacterName
    to: CharacterName
    amount: int


class JamOffered(Event, stored="heavy_ordnance.JamOffered"):
    character: int
    weapon: GameText
    name: CharacterName = ""


class Jammed(Event, stored="heavy_ordnance.Jammed"):
    name: CharacterName
    weapon: GameText


def _carriers(play: Play[Sheet], named: str) -> list[Person]:
    return roster.find_own_or_several(play.table, play.actor.user, named)


def _check_count(name: str, item: Item, count: int) -> None:
    if count != 1 and not item.stacks:
        raise Refusal(f"One {name} is all that anyone carries. Leave out count.")
    within(count, 1, MOST_AT_ONCE, f"The count for the {name}")


def _from_catalogue(play: Play[Sheet], typed: str) -> tuple[str, Item]:
    items = rulebook(play.table, play.actor.user).items
    name = find(typed, named_items(items), "weapon or armour")
    return name, items[name]


def _carried(person: Person, typed: str) -> Carried:
    held = {each.name: each.item for each in person.sheet.gear}
    if not held:
        raise Refusal(f"{person.name} is not carrying anything.")
    return person.sheet.carried(find(typed, named_items(held), f"item in {person.name}'s backpack"))


def _take_out(person: Person, typed: str, count: int | None) -> Carried:
    """All of it, unless a count is given for something that stacks."""
    carried = _carried(person, typed)
    most = carried.ready if carried.item.stacks else 1
    if within(most if count is None else count, 1, most, f"The count of {carried.name}") == most:
        person.sheet.gear.remove(carried)
        return carried
    carrying.use_up(person.sheet, carried.name, count or 0)
    return carried.model_copy(update={"ready": count})


def _recipient(play: Play[Sheet], giver: Person, typed: str) -> Person:
    others = [each for each in roster.public(play.table) if each is not giver]
    if not is_public(giver):
        raise Refusal(f"That would give away {giver.name}. Use /npc reveal first.")
    return find(typed, roster.by_name(others), "other character")


class GiveGear(Approvable, stored="heavy_ordnance.GiveGear"):
    item: MixedText
    count: int = 1
    clips: int = SPARE_CLIPS

    def apply(self, play: Play[Sheet]) -> None:
        name, item = _from_catalogue(play, self.item)
        _check_count(name, item, self.count)
        within(self.clips, 0, MOST_AT_ONCE, "The number of spare clips")
        for person in _carriers(play, self.character):
            new = [Carried.new(name, item, self.count, self.clips)]
            if isinstance(item, Firearm) and item.takes_loads and self.clips:
                new.insert(0, Carried.new(STANDARD_LOAD, ITEMS[STANDARD_LOAD], self.clips))
            for gear in new:
                carrying.stow(person, gear.model_copy())
                play.tell_of_sheet(person, GearGained(name=person.name, gear=gear))
            reveal_given(play.table, person, [name])


class BuyGear(Approvable, stored="heavy_ordnance.BuyGear"):
    item: MixedText
    count: int = 1

    def apply(self, play: Play[Sheet]) -> None:
        for person in _carriers(play, self.character):
            self._buy(play, person)

    def _buy(self, play: Play[Sheet], person: Person) -> None:
        name, item = _from_catalogue(play, self.item)
        if item.price is None:
            raise Refusal(f"No shop sells the {name}. If you find one, use /gear give.")
        _check_count(name, item, self.count)
        if (cost := item.price * self.count) > person.sheet.money:
            raise Refusal(f"That costs ${cost:,}, and {person.name} has ${person.sheet.money:,}.")
        person.sheet.money -= cost
        gear = Carried.new(name, item, self.count)
        carrying.stow(person, gear.model_copy())
        reveal_given(play.table, person, [name])
        play.tell_of_sheet(person, GearGained(name=person.name, gear=gear, paid=cost))


class DropGear(Move, stored="heavy_ordnance.DropGear"):
    item: MixedText
    count: int | None = None
    character: CharacterName = ""

    def apply(self, play: Play[Sheet]) -> None:
        for person in _carriers(play, self.character):
            gear = _take_out(person, self.item, self.count)
            play.tell_of_sheet(person, GearDropped(name=person.name, gear=gear))


class HandOver(Move, stored="heavy_ordnance.HandOver"):
    """A gun goes with its ammunition. With `clips`, only those go, to someone with the same gun."""

    item: MixedText
    to: CharacterName
    count: int | None = None
    clips: int | None = None
    character: CharacterName = ""

    def apply(self, play: Play[Sheet]) -> None:
        giver = roster.find_own(play.table, play.actor.user, self.character)
        taker = _recipient(play, giver, self.to)
        if self.clips is None:
            gear = _take_out(giver, self.item, self.count)
            carrying.stow(taker, gear.model_copy())
            passed = GearDropped(name=giver.name, gear=gear, to=taker.name)
            if not has_public_sheet(giver):
                reveal_given(play.table, taker, [gear.name])
            # Between two NPCs, a hidden item stays behind the GM's screen.
            unseen = is_hidden(play.table, gear.name) and not has_public_sheet(giver)
            (play.whisper if unseen else play.tell)(passed)
            return
        if taker.is_npc and not play.by_gm:
            raise Refusal(
                "What an NPC carries is the GM's affair. Hand over the gun, or ask the GM."
            )
        carried, clip = _reloadable(giver, self.item)
        if not carried.spare:
            raise Refusal(f"{giver.name} has no spare rounds for the {carried.name}.")
        clips = within(self.clips, 1, -(-carried.spare // clip), "The number of clips")
        rounds = min(clips * clip, carried.spare)
        _add_rounds(play, giver, carried, -rounds)
        _add_rounds(play, taker, _reloadable(taker, carried.name)[0], rounds)


def _reloadable(person: Person, typed: str) -> tuple[Carried, int]:
    guns = person.sheet.holding(Firearm)
    ranked = sorted(guns, key=lambda name: guns[name].stacks or guns[name].takes_loads)
    name = carrying.choose(person, typed, {name: guns[name] for name in ranked}, "gun")
    if guns[name].stacks or guns[name].takes_loads:
        raise Refusal(f"The {name} takes no clips. Its rounds are items of their own: /gear give.")
    return person.sheet.carried(name), guns[name].clip


def _add_rounds(play: Play[Sheet], person: Person, gun: Carried, rounds: int) -> None:
    before = gun.spare
    gun.spare = within(before + rounds, 0, carrying.MOST_ROUNDS, "The number of spare rounds")
    changed = AmmoChanged(name=person.name, item=gun.name, before=before, after=gun.spare)
    play.tell_of_sheet(person, changed)


class AddClips(Approvable, stored="heavy_ordnance.AddClips"):
    clips: int
    item: MixedText = ""

    def pinned(self, character: Person) -> "AddClips":
        return self.model_copy(update={"item": _reloadable(character, self.item)[0].name})

    def apply(self, play: Play[Sheet]) -> None:
        within(self.clips, -MOST_AT_ONCE, MOST_AT_ONCE, "The number of clips")
        for person in _carriers(play, self.character):
            gun, clip = _reloadable(person, self.item)
            _add_rounds(play, person, gun, max(self.clips * clip, -gun.spare))


class Pay(Move, stored="heavy_ordnance.Pay"):
    amount: int
    to: CharacterName
    character: CharacterName = ""

    def apply(self, play: Play[Sheet]) -> None:
        payer = roster.find_own(play.table, play.actor.user, self.character)
        payee = _recipient(play, payer, self.to)
        if not payer.sheet.money:
            raise Refusal(f"{payer.name} has no money. /gear money adds some.")
        most = min(payer.sheet.money, MOST_MONEY - payee.sheet.money)
        payer.sheet.money -= within(self.amount, 1, most, f"What {payer.name} can pay")
        payee.sheet.money += self.amount
        play.tell(Paid(name=payer.name, to=payee.name, amount=self.amount))


class Jam(Move, stored="heavy_ordnance.Jam"):
    """The GM takes up the offer that came with a disastrous shot."""

    gm_only: ClassVar[str] = "jam a gun"
    # A round's report can hold several offers.
    follows_once: ClassVar[bool] = False

    entry: int
    character: int | None = None

    @property
    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play[Sheet]) -> None:
        earlier = play.recalled.events if play.recalled else ()
        for offer in {event: None for event in earlier if isinstance(event, JamOffered)}:
            person = play.table.get(Person, offer.character)
            if not person or offer.weapon not in person.sheet.holding(Firearm):
                continue
            gun = person.sheet.carried(offer.weapon)
            if self.character in (None, person.id) and not gun.jammed:
                gun.jammed = True
                play.tell(Jammed(name=person.name, weapon=offer.weapon))
        if not play.events:
            raise Refusal("That has been done already, or the gun has gone since.")
