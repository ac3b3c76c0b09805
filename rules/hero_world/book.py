"""The book's tables."""

import re
from collections.abc import Mapping
from typing import Literal, Self, TypeVar, get_args

from pydantic import Field, model_validator

from rules.core.model import Value
from rules.data_files import load
from rules.names import Named

Score = Literal["Strength", "Agility", "Speed", "Perception", "Hit Points"]
Style = Literal["Street fighting", "Karate"]
Element = Literal["physical", "fire", "energy", "gas"]
Shelf = Literal["weapon", "gear", "vehicle", "modification", "cybernetic"]
Family = Literal["attack", "increase", "transformation", "shaping", "control", "other"]

SCORES: tuple[Score, ...] = get_args(Score)
ABILITIES = SCORES[:4]
STYLES: tuple[Style, ...] = get_args(Style)
SHELVES: tuple[Shelf, ...] = get_args(Shelf)
KARATE_CHANCE = 40


class Die(Value):
    """One die and what is added to it. Tables write it as `1d6+1`."""

    sides: int
    plus: int = 0

    @model_validator(mode="before")
    @classmethod
    def _read(cls, given: object) -> object:
        if isinstance(given, str) and (found := re.fullmatch(r"1d(\d+)([+-]\d+)?", given)):
            return {"sides": found[1], "plus": found[2] or 0}
        return given

    def __str__(self) -> str:
        return f"1d{self.sides}" + f"{self.plus:+}" * bool(self.plus)

    def raised(self, more: int) -> Self:
        return self.model_copy(update={"plus": self.plus + more})

    def result(self, face: int) -> int:
        """H11."""
        return max(face + self.plus, 0)

    @property
    def results(self) -> list[int]:
        return [self.result(face) for face in range(1, self.sides + 1)]


class Entry(Value):
    name: str
    aliases: tuple[str, ...] = ()


class Race(Entry):
    blurb: str
    powers: tuple[str, ...] = ()
    adds: dict[Score, int] = Field(default_factory=dict)
    # Out of 100, for a race that must be rolled for.
    chance: int | None = None
    needs_sun: bool = False
    outlives_body: bool = False


class Means(Entry):
    """Whatever might be used on someone: a power, a thing or bare hands."""

    damage: Die | None = None
    melee: bool = False
    element: Element | None = None
    # A natural 20 that hits takes the target to 0 (H14).
    fells: bool = False
    # The condition that a hit leaves (H19).
    tag: str = ""

    @property
    def harm(self) -> Element | None:
        """What a defence must be against to count."""
        return self.element or ("physical" if self.damage else None)


class Power(Means):
    family: Family = "other"
    use: Literal["aimed", "personal", "passive"] = "aimed"
    note: str = ""
    raises: Score | None = None
    by: Die | None = None
    # The condition that it puts its owner in (H32).
    gives: str = ""


class Condition(Value):
    """What a power or a bomb does to someone, for good or ill (H36)."""

    # How many of their turns it lasts.
    turns: int = 5
    # Added to those rolls, and to the damage of a short-range attack.
    attack: int = 0
    dodge: int = 0
    blow: int = 0
    # Its attack and dodge come of someone's not seeing, so one who `sees` is not put off.
    by_sight: bool = False
    sees: bool = False
    # H18. `soak` comes off any physical, fire or energy damage.
    stops: tuple[Element, ...] = ()
    halves: tuple[Element, ...] = ()
    soak: int = 0
    # Damage at the end of each round, and its kind.
    toll: int = 0
    element: Element = "physical"
    loses_turn: bool = False
    # Every attack hits.
    helpless: bool = False
    ends_when_hurt: bool = False
    bars: tuple[Literal["weapons", "blows"], ...] = ()
    # Can't move; moves twice as far, which with no map closes any range; strikes from afar.
    held: bool = False
    swift: bool = False
    stretches: bool = False
    # Nobody is in two forms at once.
    form: bool = False


class Item(Means):
    shelf: Shelf
    # None for what no shop sells.
    price: int | None = None
    pack: int = 1
    rare: bool = False
    villains_only: bool = False
    needs_strength: int = 0
    needs_style: Style | None = None
    with_karate: int = 0
    dodge: int = 0
    adds: dict[Score, int] = Field(default_factory=dict)
    replaces: tuple[str, ...] = ()
    mph: int = 0
    travels: Literal["all terrain", "air", "space"] | None = None
    built_in: tuple[str, ...] = ()
    aircraft_only: bool = False

    @property
    def is_carried(self) -> bool:
        return self.shelf not in ("vehicle", "modification")

    @property
    def one_is_enough(self) -> bool:
        """H22, H24."""
        return self.shelf != "gear" or bool(self.dodge)


class SocialClass(Value):
    name: str
    times: int


class _Heroes(Value):
    races: dict[str, Race]
    classes: tuple[SocialClass, SocialClass, SocialClass, SocialClass]
    awards: dict[str, int]
    starter_groups: dict[str, tuple[str, ...]]


class _Powers(Value):
    powers: dict[str, Power]
    conditions: dict[str, Condition]


class _Worlds(Value):
    types: tuple[str, ...]
    scenarios: tuple[str, ...]


_HEROES = load("hero_world", "heroes", _Heroes)
RACES, CLASSES, AWARDS = _HEROES.races, _HEROES.classes, _HEROES.awards
STARTER_GROUPS = _HEROES.starter_groups
_POWERS = load("hero_world", "powers", _Powers)
POWERS, CONDITIONS = _POWERS.powers, _POWERS.conditions
SHOP = load("hero_world", "shop", dict[str, Item])
WORLDS = load("hero_world", "worlds", _Worlds)

EntryT = TypeVar("EntryT", bound=Entry)


def keys_by_name(entries: Mapping[str, EntryT]) -> list[Named[str]]:
    return [Named(entry.name, key, (key, *entry.aliases)) for key, entry in entries.items()]


def on_shelf(shelf: Shelf) -> dict[str, Item]:
    return {key: item for key, item in SHOP.items() if item.shelf == shelf}


def dollars(amount: int) -> str:
    return f"${amount:,}"
