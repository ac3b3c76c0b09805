"""Rolls outside a fight, with split pools (II.I)."""

import re
from operator import not_

from pydantic import Field

from rules.core import approvals
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, MixedText, UserText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.rolls.own_terms import sum_hint
from rules.core.table import Table
from rules.heavy_ordnance.rolling.experience import (
    EarnPip,
    Growth,
    earn_pip,
    grow,
    skill_earning_a_pip,
)
from rules.heavy_ordnance.rolling.penalties import hampered, require_awake
from rules.heavy_ordnance.rolling.terms import read_pool
from rules.heavy_ordnance.state.pool import Pool, PoolRoll, even_shares, give_chain, roll_together
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal
from rules.text import counted, plain, quoted

MOST_ACTIONS = 5


class Rolled(Event, stored="heavy_ordnance.Rolled"):
    character: int | None
    name: CharacterName
    # One for each action of a split pool.
    rolls: tuple[PoolRoll, ...]
    note: UserText = ""
    pip: Growth | None = None
    called: bool = False
    # At a strict table, the request for the pip.
    pip_request: int | None = None
    pip_forgone: bool = False
    hint: MixedText = Field(default="", exclude_if=not_)


class ChainGiven(Event, stored="heavy_ordnance.ChainGiven"):
    result: Rolled


def _shares(typed: str, actions: int, total: int) -> list[int]:
    if total < actions:
        raise Refusal(
            f"The smallest pool has {counted(total, 'die', 'dice')}, too few for {actions} "
            "actions. Drop an action."
        )
    even = even_shares(total, actions)
    if not typed:
        return even
    words = re.findall(r"[^ ,/&+d]+", plain(typed).lower())
    shares = [int(word) if re.fullmatch(r"\d{1,3}", word) else 0 for word in words]
    if len(shares) != actions or sum(shares) != total or 0 in shares:
        raise Refusal(
            f"The split {quoted(typed)} must give each of {actions} actions a die and add up "
            f"to {total}, the smallest pool. Try {' '.join(map(str, even))}."
        )
    return shares


def read_actions(table: Table[Sheet], person: Person | None, request: RollRequest) -> list[Pool]:
    """The pool of each action. Several, with & between, share the smallest of their pools."""
    actions = request.what.split("&")
    if len(actions) > MOST_ACTIONS:
        raise Refusal(f"A pool splits between {MOST_ACTIONS} actions at most.")
    book = rulebook(table)
    pools = [
        read_pool(book, text, person, request.difficulty, request.modifier) for text in actions
    ]
    if person:
        pools = [hampered(person, pool) for pool in pools]
        if any(pool.from_sheet for pool in pools):
            require_awake(person)
    if len(pools) == 1:
        if request.split:
            raise Refusal("To split a pool, name each action with & between: drive & pistol.")
        return pools
    shares = _shares(request.split, len(pools), min(pool.size for pool in pools))
    return [
        pool.plus("split", share - pool.size) for pool, share in zip(pools, shares, strict=True)
    ]


def dice_in(table: Table[Sheet], person: Person, request: RollRequest) -> int:
    return sum(max(pool.size, 0) for pool in read_actions(table, person, request))


def _with_pip(play: Play[Sheet], person: Person, rolled: Rolled) -> Rolled:
    if rolled.called or not approvals.needed(play):
        return rolled.model_copy(update={"pip": earn_pip(person, rolled.rolls)})
    skill = skill_earning_a_pip(person, rolled.rolls)
    request = approvals.ask(play, EarnPip(character=person.name, skill=skill)) if skill else None
    return rolled.model_copy(update={"pip_request": request.id if request else None})


def roll(play: Play[Sheet], person: Person | None, request: RollRequest) -> Rolled:
    rolled = Rolled(
        character=person.id if person else None,
        name=person.name if person else "",
        rolls=roll_together(read_actions(play.table, person, request), play.dice),
        note=request.note,
        called=request.called,
        hint=sum_hint(request),
    )
    if person and request.secret:
        forgone = skill_earning_a_pip(person, rolled.rolls) is not None
        return rolled.model_copy(update={"pip_forgone": forgone})
    return _with_pip(play, person, rolled) if person else rolled


def movable_chain(event: Rolled) -> bool:
    return len(event.rolls) > 1 and event.rolls[0].swing != 0


class GiveChain(Move, stored="heavy_ordnance.GiveChain"):
    """Give a split pool's Fortune chain to another action, once the dice are seen."""

    entry: int
    action: int

    @property
    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play[Sheet]) -> None:
        earlier = play.recalled
        results = [each for each in earlier.events if isinstance(each, Rolled)] if earlier else []
        rolled = results[0] if len(results) == 1 else None
        if not (earlier and isinstance(rolled, Rolled) and movable_chain(rolled)):
            raise Refusal("That roll has no Fortune chain to move.")
        if not 0 < self.action < len(rolled.rolls):
            raise Refusal("That roll has no such action. Use its buttons.")
        if not play.by_gm and not (play.actor.user == earlier.user and earlier.is_latest):
            raise Refusal("Only the roller can move the chain, before their next move. Ask the GM.")
        rolls = give_chain(rolled.rolls, self.action)
        result = rolled.model_copy(update={"rolls": rolls, "pip": None, "pip_request": None})
        person = play.table.get(Person, rolled.character or 0)
        if person and not person.retired and _take_back_pip(play, person, rolled):
            result = _with_pip(play, person, result)
        play.tell(ChainGiven(result=result))


def _take_back_pip(play: Play[Sheet], person: Person, rolled: Rolled) -> bool:
    """False if the GM has already ruled on it."""
    if rolled.pip and person.sheet.pips(rolled.pip.stat):
        grow(person.sheet, rolled.pip.stat, -1)
    request = play.table.get(approvals.Request, rolled.pip_request or 0)
    if request:
        play.table.drop(request)
    return bool(request or not rolled.pip_request)
