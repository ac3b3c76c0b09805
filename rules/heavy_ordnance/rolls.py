"""Rolls outside a fight, with split pools (II.I)."""

import re

from rules.core import roster
from rules.core.game import RollRequest
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.heavy_ordnance.experience import Growth, earn_pip, grow
from rules.heavy_ordnance.pool import Pool, PoolRoll, give_chain, roll_together
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.terms import read_pool
from rules.refusal import Refusal
from rules.text import counted, plain, quoted

MOST_ACTIONS = 5


class Rolled(Event):
    character: int | None
    name: str
    # One for each action of a split pool.
    rolls: tuple[PoolRoll, ...]
    note: str = ""
    pip: Growth | None = None


class ChainGiven(Event):
    result: Rolled


def _shares(typed: str, actions: int, total: int) -> list[int]:
    if total < actions:
        raise Refusal(
            f"The smallest pool has {counted(total, 'die', 'dice')}, too few for {actions} "
            "actions. Drop an action."
        )
    even = [total // actions + (index < total % actions) for index in range(actions)]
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


def read_actions(person: Person | None, request: RollRequest) -> list[Pool]:
    """The pool of each action. Several, with & between, share the smallest of their pools."""
    actions = request.what.split("&")
    if len(actions) > MOST_ACTIONS:
        raise Refusal(f"A pool splits between {MOST_ACTIONS} actions at most.")
    pools = [read_pool(text, person, request.difficulty, request.modifier) for text in actions]
    if len(pools) == 1:
        if request.split:
            raise Refusal("To split a pool, name each action with & between: drive & pistol.")
        return pools
    shares = _shares(request.split, len(pools), min(pool.size for pool in pools))
    return [
        pool.plus("split", share - pool.size) for pool, share in zip(pools, shares, strict=True)
    ]


def roll(play: Play[Sheet], person: Person | None, request: RollRequest) -> Rolled:
    rolls = roll_together(read_actions(person, request), play.dice)
    return Rolled(
        character=person.id if person else None,
        name=person.name if person else "",
        rolls=rolls,
        note=request.note,
        pip=earn_pip(person, rolls) if person and not request.secret else None,
    )


def movable_chain(event: Rolled) -> bool:
    return len(event.rolls) > 1 and event.rolls[0].swing != 0


class GiveChain(Move):
    """Give a split pool's Fortune chain to another action, once the dice are seen."""

    entry: int
    action: int

    @property
    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play[Sheet]) -> None:
        earlier = play.recalled
        rolled = earlier.events[0] if earlier and len(earlier.events) == 1 else None
        if not (earlier and isinstance(rolled, Rolled) and movable_chain(rolled)):
            raise Refusal("That roll has no Fortune chain to move.")
        if not 0 < self.action < len(rolled.rolls):
            raise Refusal("That roll has no such action. Use its buttons.")
        if not play.by_gm and not (play.actor.user == earlier.user and earlier.is_latest):
            raise Refusal("Only the roller can move the chain, before their next move. Ask the GM.")
        rolls, pip = give_chain(rolled.rolls, self.action), None
        if person := play.table.get(Person, rolled.character or 0):
            roster.require_control(play.table, play.actor.user, person)
            if rolled.pip and person.sheet.pips(rolled.pip.stat):
                grow(person.sheet, rolled.pip.stat, -1)
            pip = earn_pip(person, rolls)
        play.tell(ChainGiven(result=rolled.model_copy(update={"rolls": rolls, "pip": pip})))
