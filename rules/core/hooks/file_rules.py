"""What a game may add to the shared reading and checking of files."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from rules.core.character import SheetT

if TYPE_CHECKING:
    from rules.core.table import Table


@dataclass(frozen=True)
class Statement:
    """Something that a line of text says of a sheet: `Rifle` is `30`."""

    field: str
    value: str


# Beside its statements, a line may give remarks on what was unclear in it.
Said = Statement | str


@dataclass(frozen=True)
class FileRules(Generic[SheetT]):
    """A game whose sheet has all its defaults needs none of these."""

    # What lines of text are read onto.
    blank: Callable[[], SheetT] | None = None
    # Reads a line in a layout of the game's own, or gives None to have it read as `field: value`.
    read_line: Callable[[Table[SheetT], str], Sequence[Said] | None] = lambda *_: None
    # Puts a value in a notation of the game's own as its field takes it. Fields go by their keys.
    restate: Callable[[Table[SheetT], Statement], Iterable[Said]] = lambda _, said: (said,)
    # The keys of fields that hold a full amount, so that of `8/12` they take the 12.
    maximums: Collection[str] = ()
    # Refuses a sheet that play could not have led to. The flag says whether it is an NPC's.
    # With none, each field must be able to be typed in as it stands.
    check_sheet: Callable[[SheetT, bool], None] | None = None
    # The same for the campaign's other documents.
    check_table: Callable[[Table[SheetT]], None] = lambda _: None
    # The parts of a sheet that only the GM could have put there.
    gm_only: Callable[[Table[SheetT], SheetT], Iterable[str]] = lambda *_: ()
    # What to know before saving it.
    advice: Callable[[Table[SheetT], SheetT], Iterable[str]] = lambda *_: ()
