"""A campaign's own skills, weapons and armour."""

import re
from typing import ClassVar

from rules.core.marks import GameText, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.heavy_ordnance.character import creation_limits
from rules.heavy_ordnance.character.editing import MOST_MONEY, sheet_fields
from rules.heavy_ordnance.state.body import MOST_POINTS, read_locations
from rules.heavy_ordnance.state.items import (
    FARTHEST,
    ITEMS,
    Armour,
    Firearm,
    Grenade,
    HandWeapon,
    Item,
    named_items,
)
from rules.heavy_ordnance.state.pool import EASIEST, HARDEST
from rules.heavy_ordnance.state.rulebook import BOOK, Homebrew, rulebook
from rules.heavy_ordnance.state.sheet import Sheet
from rules.heavy_ordnance.state.stats import NAMED_ATTRIBUTES, Skill
from rules.names import exact_matches, find, find_word, fold, valid_name
from rules.refusal import Refusal
from rules.text import listed, plain, quoted, within

MOST_SKILLS, MOST_ITEMS = 25, 50
FASTEST_FIRE = 50


class SkillAdded(Event, stored="heavy_ordnance.SkillAdded"):
    name: MixedText
    skill: Skill


class ItemAdded(Event, stored="heavy_ordnance.ItemAdded"):
    name: MixedText
    item: Item
    hidden: bool = False


class HomebrewRemoved(Event, stored="heavy_ordnance.HomebrewRemoved"):
    name: MixedText


def _own(play: Play[Sheet]) -> Homebrew:
    return play.table.put(play.table.get(Homebrew, "") or Homebrew())


def _damage(typed: str) -> tuple[int, int]:
    dice = re.fullmatch(r"(\d{0,3}) ?d ?(\d{1,3})", plain(typed), re.IGNORECASE)
    if not dice:
        raise Refusal(f"Damage is dice such as d8 or 2d6, not {quoted(typed)}.")
    return within(int(dice[1] or 1), 1, 12, "The number of dice"), within(
        int(dice[2]), 2, 100, "A die"
    )


def _skill(play: Play[Sheet], typed: str) -> str:
    return find(typed, rulebook(play.table).named_skills, "skill")


class _Brewing(Move, stored=None):
    gm_only: ClassVar[str] = "change the campaign's home-made rules"

    name: MixedText


class AddSkill(_Brewing, stored="heavy_ordnance.AddSkill"):
    attribute: GameText
    sub_skills: bool = False

    def apply(self, play: Play[Sheet]) -> None:
        own = _own(play)
        name = next((known for known in own.skills if fold(known) == fold(self.name)), None)
        # Campaigns and exports from before the Gear field may have a skill of that name. It wins.
        taken = [key for key in sheet_fields(play.table) if key != "Gear"]
        name = name or creation_limits.rollable_name(BOOK, self.name, taken)
        attribute = find(self.attribute, NAMED_ATTRIBUTES, "attribute")
        own.skills[name] = Skill(attribute=attribute, starred=self.sub_skills)
        within(len(own.skills), 1, MOST_SKILLS, "The number of home-made skills")
        play.tell(SkillAdded(name=name, skill=own.skills[name]))


class _AddItem(_Brewing, stored=None):
    """The same name again replaces an item, for those who get one from then on."""

    price: int | None = None
    # With none given, one that is replaced stays as it was, so that no correction gives it away.
    hidden: bool | None = None

    def item(self, play: Play[Sheet]) -> Item:
        raise NotImplementedError

    def apply(self, play: Play[Sheet]) -> None:
        own, name = _own(play), valid_name(self.name)
        name = next((known for known in own.items if fold(known) == fold(name)), name)
        if name not in own.items and exact_matches(name, named_items(ITEMS)):
            raise Refusal(f"{quoted(name)} is in the book. Give yours another name.")
        within(self.price or 0, 0, MOST_MONEY, "The price")
        own.items[name] = self.item(play).model_copy(update={"price": self.price})
        within(len(own.items), 1, MOST_ITEMS, "The number of home-made items")
        hidden = name in own.hidden_items if self.hidden is None else self.hidden
        own.reveal([name])
        own.hidden_items += [name] * hidden
        added = ItemAdded(name=name, item=own.items[name], hidden=hidden)
        (play.whisper if hidden else play.tell)(added)


class AddGun(_AddItem, stored="heavy_ordnance.AddGun"):
    damage: GameText
    skill: GameText = "Rifle"
    close: int = 50
    long: int = 200
    clip: int = 10
    load_time: int = 1
    # S/R as the book writes it: 2/3rb/10.
    rate: GameText = "1"
    modifier: int = 0
    radius: int = 0

    def item(self, play: Play[Sheet]) -> Item:
        parts = plain(self.rate).lower().replace(" ", "").split("/")
        if not all(re.fullmatch(r"\d{1,3}|3rb", part) for part in parts):
            raise Refusal(f"A rate is like 1, 2, 10 or 2/3rb/10, not {quoted(self.rate)}.")
        rates = [within(int(part), 1, FASTEST_FIRE, "A rate") for part in parts if part != "3rb"]
        modifier = within(self.modifier, -5, 5, "The dice modifier")
        return Firearm(
            skill=_skill(play, self.skill),
            damage=_damage(self.damage),
            radius=within(self.radius, 0, 100, "The radius"),
            close=within(self.close, 0, FARTHEST, "Close range"),
            long=within(self.long, self.close, FARTHEST, "Long range"),
            clip=within(self.clip, 1, 2000, "The clip"),
            load_time=within(self.load_time, 1, 20, "Load time"),
            aimed=2 if 2 in rates else 1,
            three_round_burst="3rb" in parts,
            automatic=max((rate for rate in rates if rate > 2), default=0),
            dice_close=modifier,
            dice_far=modifier,
        )


class AddGrenade(_AddItem, stored="heavy_ordnance.AddGrenade"):
    damage: GameText
    radius: int
    fused: bool = False

    def item(self, play: Play[Sheet]) -> Item:
        radius = within(self.radius, 1, 100, "The radius")
        return Grenade(damage=_damage(self.damage), radius=radius, fused=self.fused)


class AddHandWeapon(_AddItem, stored="heavy_ordnance.AddHandWeapon"):
    bonus: int
    difficulty: int = 6
    skill: GameText = "Melee"

    def item(self, play: Play[Sheet]) -> Item:
        skill = _skill(play, self.skill)
        return HandWeapon(
            attribute=rulebook(play.table).skills[skill].attribute,
            skill=skill,
            difficulty=within(self.difficulty, EASIEST, HARDEST, "Difficulty"),
            bonus=within(self.bonus, 0, MOST_POINTS, "The damage bonus"),
        )


class AddArmour(_AddItem, stored="heavy_ordnance.AddArmour"):
    points: int
    covers: GameText = "body"

    def item(self, play: Play[Sheet]) -> Item:
        points = within(self.points, 1, MOST_POINTS, "Armour")
        return Armour(points=points, covers=read_locations(self.covers))


class RevealItem(_Brewing, stored="heavy_ordnance.RevealItem"):
    def apply(self, play: Play[Sheet]) -> None:
        own = _own(play)
        if not own.hidden_items:
            raise Refusal("No home-made gear is hidden. /homebrew list shows it all.")
        name = find_word(self.name, own.hidden_items, "hidden item")
        own.reveal([name])
        play.tell(ItemAdded(name=name, item=own.items[name]))


class RemoveHomebrew(_Brewing, stored="heavy_ordnance.RemoveHomebrew"):
    """Anyone who carries such an item keeps it."""

    def apply(self, play: Play[Sheet]) -> None:
        own = _own(play)
        name = find_word(
            self.name, dict.fromkeys([*own.skills, *own.items]), "home-made skill or item"
        )
        say = play.whisper if name in own.hidden_items else play.tell
        if name in own.items:
            del own.items[name]
            own.reveal([name])
        else:
            trained = [each.name for each in play.table.characters if each.sheet.pips(name)]
            if trained:
                raise Refusal(f"{listed(trained)} still has pips in {name}. Edit them to 0 first.")
            del own.skills[name]
        say(HomebrewRemoved(name=name))
