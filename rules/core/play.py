"""What a move is, what it may touch, and what comes of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Self

from rules.core.character import Character, SheetT
from rules.core.fight import Fight
from rules.core.game import RollRequest
from rules.core.members import NOBODY as NOBODY
from rules.core.model import Event, Logged
from rules.core.table import Changes, Opened, Table
from rules.core.visibility import has_public_sheet
from rules.dice import Dice, RecordedDice
from rules.refusal import Refusal

# Stands in for anyone who has asked to be forgotten.
FORGOTTEN = -1

# Gives a request with the text of the macro that it names, or else as it was.
Expand = Callable[[RollRequest], RollRequest]


@dataclass(frozen=True)
class Actor:
    user: int
    channel: int


@dataclass(frozen=True)
class Recalled:
    """An earlier log entry that a move follows up."""

    user: int
    events: tuple[Event, ...]
    private_events: tuple[Event, ...]
    # Whether it is still the last thing its user did.
    is_latest: bool


class Rewrite(NamedTuple):
    """A post as it now stands, to take the old one's place in the log."""

    entry: int
    post: Event


@dataclass
class Play(Generic[SheetT]):
    """All that a move may read and do."""

    table: Table[SheetT]
    actor: Actor
    dice: Dice
    recalled: Recalled | None = None
    events: list[Event] = field(default_factory=list)
    private_events: list[Event] = field(default_factory=list)
    # Set when the move shows something that was hidden, so a player can't take it back.
    revealed: bool = False
    # Set when it turns out to be `sealed`, which its class could not say.
    sealed: bool = False
    rewrite: Rewrite | None = None
    # Cleared when it turns out that undo should step over it.
    is_undoable: bool = True
    # The fights that it has ended, as they stood.
    ended: list[Fight] = field(default_factory=list)

    @property
    def by_gm(self) -> bool:
        return self.table.is_gm(self.actor.user)

    @property
    def dice_rolled(self) -> int:
        return len(self.dice.rolled) if isinstance(self.dice, RecordedDice) else 0

    def rolls_for(self, character: Character[SheetT] | None) -> None:
        """Whose dice come next, in a move that plays for others. With none, they are nobody's."""
        if isinstance(self.dice, RecordedDice):
            self.dice.roller = self.table.controller(character) if character else NOBODY

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def whisper(self, event: Event) -> None:
        self.private_events.append(event)

    def tell_of_sheet(self, character: Character[SheetT], event: Event) -> None:
        """Changes to a player's sheet are public; an NPC's sheet is the GM's."""
        (self.tell if has_public_sheet(character) else self.whisper)(event)


def only_the_gm(table: Table[Any], can: str) -> Refusal:
    who = "Here that is me." if table.is_bot_run else "/campaign status shows who that is."
    return Refusal(f"Only the GM can {can}. {who}")


class Move(Logged, stored=None):
    """A move's fields are its input, and are kept in the log."""

    # For the GM's own moves: what it does, to finish "Only the GM can …".
    gm_only: ClassVar[str] = ""
    # Whether it is about the table and shows no secret, so is its owner's while the bot is GM.
    manages: ClassVar[bool] = False
    # Work on a private draft, which undo steps over.
    edits_draft: ClassVar[bool] = False
    # About the people and not the game: it plays no fight on, and undo steps over it too.
    aside: ClassVar[bool] = False
    # Whether its private part is kept even from the GM.
    sealed: ClassVar[bool] = False
    # One that doesn't can also be made outside a campaign, where nothing is kept.
    needs_campaign: ClassVar[bool] = True

    follows_once: ClassVar[bool] = True
    # Whether it gives its user a character, and so waits for the GM where joining takes approval.
    joins: ClassVar[bool] = False
    answers_cue: ClassVar[bool] = False
    # The kinds of document that it reads, of those that other moves leave on the shelf.
    shelved: ClassVar[tuple[str, ...]] = ()

    @property
    def follows(self) -> int | None:
        """The log entry that this move follows up."""
        return None

    @property
    def recalls(self) -> int | None:
        """The log entry that it is given as `recalled`."""
        return self.follows

    @property
    def may_name_retired(self) -> str | int | None:
        """A name or id that may be a retired character's. Otherwise the table need have none."""
        return None

    def with_macros(self, expand: Expand) -> Self:
        """The move with its user's own macros put in. `apply` finds the campaign's on the table."""
        return self

    def apply(self, play: Play[Any]) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Outcome:
    last_id: int
    changes: Changes = field(default_factory=dict)
    events: tuple[Event, ...] = ()
    private_events: tuple[Event, ...] = ()
    # The sides and face of each die.
    dice: tuple[tuple[int, int], ...] = ()
    # The user that each was rolled for.
    rollers: tuple[int, ...] = ()
    revealed: bool = False
    sealed: bool = False
    rewrite: Rewrite | None = None
    is_undoable: bool = True
    # The documents that the move read, as it left them, to save reading them again.
    opened: Opened = field(default_factory=dict, compare=False, repr=False)
