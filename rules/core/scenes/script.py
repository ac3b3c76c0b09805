"""An adventure as it is written. These are the keys of its TOML, which docs/adventures.md lists."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rules.core.character import Side
from rules.core.maps.state import Floor
from rules.core.marks import GameText, LooseFields, MixedText, UserText
from rules.core.model import Value
from rules.text import NAME_LENGTH, NOTE_LENGTH, PROSE_LENGTH

MOST_SCENES, MOST_SCENE_MAPS = 200, 40
MOST_RESTS, MOST_TRIES, MOST_ROUNDS = 9, 5, 20

Key = Annotated[MixedText, Field(max_length=NAME_LENGTH)]
Name = Annotated[UserText, Field(min_length=1, max_length=NAME_LENGTH)]
Line = Annotated[UserText, Field(max_length=NOTE_LENGTH)]
Prose = Annotated[UserText, Field(max_length=PROSE_LENGTH)]
Terms = Annotated[MixedText, Field(max_length=NOTE_LENGTH)]
# A figure for a party of one, of two, and so on. The last stands for any bigger party too.
Scale = Annotated[tuple[Annotated[int, Field(ge=0, le=99)], ...], Field(max_length=12)]


def _short_for(key: str) -> BeforeValidator:
    """Lets a text stand for a table with only this key."""
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str) else given)


_ONE_OR_MORE = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)


def scaled(usual: int, scale: tuple[int, ...], party: int | None) -> int:
    """With no size of party, as when a person is the GM, the usual figure holds."""
    return usual if party is None or not scale else scale[min(max(party, 1), len(scale)) - 1]


class Handout(Value):
    title: Name
    text: Prose = ""


class Arrival(Value):
    """A roll that each NPC makes to start in their place."""

    roll: Terms
    # Each success of the choice that led here adds one to it.
    difficulty: int | None = Field(default=None, ge=0, le=99)
    or_at: Key = ""
    made: Line = "makes it"
    missed: Line = "is left behind"


class Npcs(Value):
    monster: Key
    count: int = Field(default=1, ge=0, le=50)
    scaled: Scale = ()
    name: Key = ""
    side: Side = "foe"
    # Squares or named places, dealt out in turn.
    at: Annotated[tuple[Key, ...], _ONE_OR_MORE] = Field(default=(), max_length=50)
    hidden: bool = False
    flees: bool = True
    arrival: Arrival | None = None

    @property
    def start_hidden(self) -> bool:
        return self.hidden


class Stock(Value):
    item: Key
    count: int = Field(default=1, ge=0, le=99)
    # Spare clips with each gun, besides the one in it.
    clips: int = Field(default=0, ge=0, le=99)


class Way(Value):
    roll: Terms
    label: Key = ""


class Check(Value):
    """A called roll or, with several tries each, a task. The party's successes add up."""

    name: Name
    ways: Annotated[tuple[Annotated[Way, _short_for("roll")], ...], _ONE_OR_MORE] = Field(
        min_length=1, max_length=4
    )
    goal: int = Field(default=1, ge=1, le=99)
    scaled: Scale = ()
    tries: int = Field(default=1, ge=1, le=MOST_TRIES)
    # To read out.
    passed: Prose = ""
    failed: Prose = ""


class Award(Value):
    reason: Name
    points: int = Field(default=1, ge=1, le=1_000_000)
    # The sheet's field, if it is not the game's usual one.
    field: Key = ""
    # The bot gives it only to a party that has been through this scene.
    after: Key = ""
    # It takes a person to judge, so the bot never gives it.
    judged: bool = False


class Choice(Value):
    label: Name
    to: Key
    # For whoever chose it to make, and where it leads if they fail.
    roll: Terms = ""
    failure: Key = ""
    # Not offered again once its scene has been played.
    once: bool = False


class Script(Value):
    """A scene. Its rolls come first, then its fight, and the last of those decides how it went."""

    title: Name
    text: Prose = ""
    notes: Prose = ""
    handouts: tuple[Handout, ...] = Field(default=(), max_length=5)
    map: Key = ""
    fog: bool = True
    npcs: tuple[Npcs, ...] = Field(default=(), max_length=10)
    kit: tuple[Annotated[Stock, _short_for("item")], ...] = Field(default=(), max_length=10)
    # Its kit is held back until it has gone well.
    prize: bool = False
    rolls: tuple[Check, ...] = Field(default=(), max_length=5)

    fight: bool = False
    surprised: Literal["nobody", "party", "foes"] = "nobody"
    # The party has only to hold out for so many rounds.
    lasts: int = Field(default=0, ge=0, le=MOST_ROUNDS)
    unarmed: bool = False
    # Its NPCs walk in on a fight that is already on.
    joins: bool = False
    # Whether there is time to rest after the fight.
    rest: bool = True

    awards: tuple[Annotated[Award, _short_for("reason")], ...] = Field(default=(), max_length=5)
    choices: tuple[Choice, ...] = Field(default=(), max_length=5)
    # The first to press a choice decides it.
    snap: bool = False
    next: Key = ""
    failure: Key = ""
    # Where a party goes that has run from the fight, if not to `failure`.
    flight: Key = ""
    ending: Literal["", "victory", "defeat"] = ""

    def links(self) -> Iterator[tuple[str, str]]:
        """Each scene that it leads to, after the key that says so."""
        own = [(key, getattr(self, key)) for key in ("next", "failure", "flight")]
        chosen = [("choices", to) for each in self.choices for to in (each.to, each.failure)]
        return ((key, to) for key, to in (*own, *chosen) if to)


class Monster(Value):
    """Stats and gear as `/npc create` takes them, or else a whole sheet."""

    name: Name
    stats: MixedText = Field(default="", max_length=1000)
    gear: MixedText = Field(default="", max_length=1000)
    sheet: LooseFields | None = None
    # One of a kind, so their name takes no number.
    unique: bool = False


class SceneMap(Value):
    """A typed plan, or else a whole floor, as a file or the GM's changes made it."""

    name: Key = ""
    plan: MixedText = ""
    floor: Floor | None = None


class Adventure(Value):
    title: Name
    game: GameText = ""
    # Read out while the party gathers.
    blurb: Prose = ""
    # By default the first scene.
    start: Key = ""
    # How often a party that the bot leads may rest.
    rests: int = Field(default=2, ge=0, le=MOST_RESTS)
    scenes: dict[Key, Script] = Field(default_factory=dict, max_length=MOST_SCENES)
    monsters: dict[Key, Monster] = Field(default_factory=dict)
    # Home-made, in the game's own terms.
    gear: dict[Key, LooseFields] = Field(default_factory=dict)
    maps: dict[Key, SceneMap] = Field(default_factory=dict, max_length=MOST_SCENE_MAPS)

    @property
    def first(self) -> str:
        return self.start if self.start in self.scenes else next(iter(self.scenes), "")
