"""Weapons and armour (Appendix C), and one of them as it is carried."""

from collections.abc import Mapping
from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from rules.core.marks import GameText, MixedText, UserText
from rules.core.model import Model, Value
from rules.data_files import load
from rules.heavy_ordnance.state.body import Location
from rules.names import Named

# Ours: what a new gun comes with, besides the clip that is in it.
SPARE_CLIPS = 2
STANDARD_LOAD = "M381 HE"

# The kinds of thing that a backpack holds, and the longest range in yards.
MOST_ITEMS, FARTHEST = 20, 10_000

Support = Literal["bipod", "tripod"]
SUPPORTS: tuple[Support, ...] = ("bipod", "tripod")


class _Item(Value):
    aliases: tuple[MixedText, ...] = ()
    price: int | None = None
    note: UserText = ""

    @property
    def stacks(self) -> bool:
        """Whether it is used up, and so carried by the number."""
        return False


class _Ordnance(_Item):
    # How many damage dice, and their sides.
    damage: tuple[int, int] = (0, 0)
    # Above zero for an explosive.
    radius: int = 0
    # For what is not lethal: the rounds that it leaves someone reeling, in place of damage (R58).
    dazes: int = Field(default=0, exclude_if=not_)

    @property
    def stacks(self) -> bool:
        return True


class Firearm(_Ordnance):
    type: Literal["firearm"] = "firearm"
    skill: GameText
    ammo: GameText = ""
    close: int
    long: int
    # The dice modifier within and past close range.
    dice_close: int = 0
    dice_far: int = 0
    # The three parts of S/R (R25).
    aimed: int = 1
    three_round_burst: bool = False
    automatic: int = 0
    clip: int
    # None for a weapon that is thrown away once fired.
    load_time: int | None = None
    flame: bool = False
    revolver: bool = False
    takes_loads: bool = False
    takes_suppressor: bool = False
    # It fires only for someone who also carries one of these (R56).
    mounts_under: tuple[GameText, ...] = Field(default=(), exclude_if=not_)
    # What it must be set up on (R57).
    support: Support | None = Field(default=None, exclude_if=not_)

    @property
    def stacks(self) -> bool:
        return self.load_time is None

    @property
    def is_heavy(self) -> bool:
        return bool(self.radius or self.flame)


class Load(_Ordnance):
    """A 40mm round, which decides what its launcher does."""

    type: Literal["load"] = "load"
    ranges: tuple[int, int] | None = None


class Grenade(_Ordnance):
    type: Literal["grenade"] = "grenade"
    # Goes off at the end of the round (R30).
    fused: bool = False


class HandWeapon(_Item):
    type: Literal["hand weapon"] = "hand weapon"
    attribute: GameText
    skill: GameText
    difficulty: int
    bonus: int
    # Anyone can use it without carrying it.
    at_hand: bool = False

    @property
    def can_be_thrown(self) -> bool:
        """Anything but fists and claws."""
        return self.skill != "Hand to Hand"


class Armour(_Item):
    type: Literal["armour"] = "armour"
    points: int
    covers: tuple[Location, ...]


class Accessory(_Item):
    type: Literal["accessory"] = "accessory"


Item = Annotated[
    Firearm | Load | Grenade | HandWeapon | Armour | Accessory, Field(discriminator="type")
]

ITEMS = load("heavy_ordnance", "gear", dict[str, Item])
AT_HAND = {name: i for name, i in ITEMS.items() if isinstance(i, HandWeapon) and i.at_hand}
LOADS = [name for name, item in ITEMS.items() if isinstance(item, Load)]


class Carried(Model):
    name: MixedText
    # Rounds in a gun, or how many there are of something that stacks.
    ready: int = 0
    spare: int = 0
    # What is in a launcher.
    load: GameText = ""
    rounds_reloading: int = 0
    jammed: bool = False
    # A home-made item brings its figures along, so a sheet stays whole without its campaign.
    homemade: Item | None = None

    @property
    def item(self) -> Item:
        return self.homemade or ITEMS[self.name]

    @classmethod
    def new(cls, name: str, item: Item, count: int = 1, clips: int = SPARE_CLIPS) -> "Carried":
        carried = cls(name=name, homemade=None if name in ITEMS else item)
        if item.stacks:
            carried.ready = count
        elif isinstance(item, Firearm) and item.takes_loads:
            carried.ready, carried.load = 1, STANDARD_LOAD
        elif isinstance(item, Firearm):
            carried.ready, carried.spare = item.clip, item.clip * clips
        return carried


def named_items(items: Mapping[str, Item]) -> list[Named[str]]:
    return [Named(name, name, item.aliases) for name, item in items.items()]
