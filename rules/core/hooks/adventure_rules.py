"""What a game supplies for scenes, and for the bot to be its GM."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from rules.core.character import Character, SheetT
from rules.core.model import Value
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.core.play import Play
    from rules.core.table import Table


def _has_none(fields: Mapping[str, Any]) -> type[Value]:
    raise Refusal("This game has no home-made gear. Name it in a scene's kit, as a plain item.")


@dataclass(frozen=True)
class AdventureRules(Generic[SheetT]):
    # Whether it has `data/adventure.toml`.
    has_book: bool = False
    # Of the event that its `RollRules.roll` gave. A roll that only passes or fails has 1 or 0.
    successes: Callable[[Any], int] = lambda event: 1
    hardest: int = 99
    # The sheet's field that an award adds to.
    award_field: str = ""
    # Shown to whoever writes a scene. Any ready hero can make it.
    example_roll: str = "1d20"

    # Gives one of the game's own gear, with its spare clips. False if it has none of that name.
    equip: Callable[[Play[SheetT], Character[SheetT], str, int], bool] = lambda *_: False
    # Whether the bot should hand them one unasked. `equip` must then not refuse.
    wants: Callable[[Table[SheetT], Character[SheetT], str], bool] = lambda *_: False

    # For a file's [gear]: all that the campaign has made, by name.
    homemade: Callable[[Table[SheetT]], Mapping[str, Value]] = lambda _: {}
    # The names of those that these monsters need, or these rolls and items as scenes give them.
    homemade_for: Callable[[Table[SheetT], Sequence[SheetT], Collection[str]], Collection[str]] = (
        lambda *_: ()
    )
    # The shape that one with these keys must have.
    homemade_model: Callable[[Mapping[str, Any]], type[Value]] = _has_none
    # Checks one of that shape and adds it, unseen by the players, in place of any of its name.
    add_homemade: Callable[[Table[SheetT], str, Mapping[str, Any]], None] = lambda *_: None

    # Gets someone up and out of danger, where healing one point would not.
    bring_round: Callable[[Character[SheetT]], None] | None = None
    # As good as new, where that is more than `SheetRules.unhurt`.
    rested: Callable[[SheetT], SheetT] | None = None
