"""What a game supplies to have its fights run by turns."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.core.character import Character, SheetT
from rules.core.choices import Blank, Choice
from rules.core.fight import Prompt
from rules.core.sides import are_two_sides
from rules.core.turn_state import CLOSE_IN, WAIT, Action, ActionT, TurnFight

if TYPE_CHECKING:
    from rules.core.play import Play
    from rules.core.prompts import Question
    from rules.core.table import Table

FightT = TypeVar("FightT", bound=TurnFight[Any])


@dataclass(frozen=True)
class Offer(Generic[ActionT]):
    """A line of the Action menu."""

    label: str
    # With no target yet.
    action: ActionT
    hint: str = ""
    # Whether a standing order to attack may pick it: it spends nothing and endangers no friend.
    plain_attack: bool = False
    # Whether that order may fall back on it when no attack is possible: reloading, closing in.
    readies: bool = False
    # Tells it from the others of its kind, such as by a weapon's key.
    variant: str = ""

    @property
    def key(self) -> str:
        """Posted menus hold it, so the label is free to change."""
        return f"{self.action.kind}/{self.variant}"


def _nothing(*_: object) -> None:
    return None


def _next_in_order(play: Play[Any], fight: TurnFight[Any]) -> Sequence[int]:
    return [each for each in fight.order if each not in fight.done][:1]


def _has_two_sides(table: Table[Any], fight: TurnFight[Any]) -> bool:
    return are_two_sides(map(table.character, fight.members))


def _any_range(*_: object) -> float:
    return math.inf


def modifier_dial(value: int) -> Blank:
    """For an action that has a `modifier`."""
    choices = [Choice(str(n), f"Modifier {n:+}" if n else "No modifier") for n in range(-5, 6)]
    return Blank("modifier", "Modifier", choices, str(value))


def usual_yards(action: Action, yards: float = 10) -> float:
    """Twice as far for someone who does nothing else."""
    return yards * (2 if action.kind in (WAIT, CLOSE_IN) else 1)


@dataclass(frozen=True)
class Footwork(Generic[SheetT, FightT, ActionT]):
    """On a map a turn is a move, then a deed. The shared kinds of action are asked too."""

    # How far they may move first. With 0, the action has no Move menu.
    yards: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], float] = (
        lambda table, fight, person, action: usual_yards(action)
    )
    # In yards, how near they must be to a target, whom they must also see. 0 is the next square.
    # With None the game judges it.
    reach: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], float | None] = _any_range
    # Where they go if nobody says: a goal, `routes.STAY`, or empty to get in reach of the target.
    usual_goal: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], str] = lambda *_: ""


@dataclass(frozen=True)
class TurnRules(Generic[SheetT, FightT, ActionT]):
    """Waiting, and "something else" with its optional roll, are handled without these."""

    fight: type[FightT]
    action: type[ActionT]

    # What the combatant could do, the likeliest first.
    offers: Callable[[Table[SheetT], FightT, Character[SheetT]], Sequence[Offer[ActionT]]]
    # Whom an action could be aimed at, the likeliest first; nobody if it takes no target.
    targets: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], Sequence[int]]
    # Refuses an action that can't be done. Returns a warning if it is legal but pointless.
    check: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], str]
    # In plain text, for everyone: "shoot Raider 1 (Eagle)".
    describe: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], str]
    # Carries out a checked action. It must not refuse.
    perform: Callable[[Play[SheetT], FightT, Character[SheetT], ActionT], None]
    # When the round's actions begin: rolls initiative and sets `order`.
    begin_round: Callable[[Play[SheetT], FightT], None]

    # Further menus of the draft. Each key is a field of the action; `most` above 1 fills a tuple.
    dials: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], Sequence[Blank]] = (
        lambda *_: ()
    )
    footwork: Footwork[SheetT, FightT, ActionT] = field(default_factory=Footwork)
    # For a game in which things happen on the way: makes the move before any deed, map or no map,
    # and returns whether they are fit to go on. On a map it calls `footwork.walk`.
    go: Callable[[Play[SheetT], FightT, Character[SheetT], ActionT], bool] | None = None
    # Whether an action that takes a target is done against them, as first aid is not.
    is_attack: Callable[[ActionT], bool] = lambda action: True
    # The action without any further targets, such as a second attack's, that are to be spared.
    sparing: Callable[[ActionT, Callable[[int], bool]], ActionT] = lambda action, spared: action
    # An attack whose target no person chose, changed if need be so that it could hit them.
    adapted: Callable[[Table[SheetT], FightT, Character[SheetT], ActionT], ActionT] = (
        lambda table, fight, person, action: action
    )
    # Once, before anything else.
    set_up: Callable[[Play[SheetT], FightT], None] = _nothing
    # Those who may act now, in any order; nobody ends the round. Called after every change. It may
    # play those whom nobody plays, adding them to `done`.
    up_next: Callable[[Play[SheetT], FightT], Sequence[int]] = _next_in_order
    # Once a round for each. Adding them to `done` costs them the turn.
    begin_turn: Callable[[Play[SheetT], FightT, Character[SheetT]], None] = _nothing
    # After any action, waiting included.
    end_turn: Callable[[Play[SheetT], FightT, Character[SheetT], ActionT], None] = _nothing
    end_round: Callable[[Play[SheetT], FightT], None] = _nothing
    # Whether a person chooses their actions.
    declares: Callable[[Table[SheetT], FightT, Character[SheetT]], bool] = lambda *_: True
    has_two_sides: Callable[[Table[SheetT], FightT], bool] = _has_two_sides
    # Forgets whatever else the fight keeps about someone who has left it.
    leave: Callable[[FightT, int], None] = _nothing

    # A question with choices that must be answered before play goes on, such as a defence. Called
    # after every change, and may settle what needs no asking. Its first choice spends nothing.
    pending: Callable[[Play[SheetT], FightT], Question | None] = _nothing
    answer: Callable[[Play[SheetT], FightT, Prompt, str], None] = _nothing
    # For each such kind of prompt, what is awaited: "to defend or not".
    awaits: Mapping[str, str] = field(default_factory=dict)
    # Standing orders for those that players answer: each key is a kind of prompt, and each choice
    # is played if the prompt offers it. The first must be the prompt's default.
    orders: Sequence[Blank] = ()
    # What the bot's NPCs answer to those that offer a defence, for points that they never use.
    defences: Mapping[str, str] = field(default_factory=dict)
