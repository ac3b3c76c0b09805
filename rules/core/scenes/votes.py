"""The party's choices. A majority decides, or else the most votes once the waiting is over."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.core import roster
from rules.core.asking import Asking
from rules.core.character import Character
from rules.core.marks import CharacterName, UserId
from rules.core.model import Event
from rules.core.play import Play
from rules.core.scenes.running import needs_pinging
from rules.core.scenes.script import Name
from rules.core.table import Table
from rules.core.visibility import may_see_prep
from rules.refusal import Refusal


class VoteStands(Event, stored="core.VoteStands"):
    vote: int
    # Each label, with those who are for it.
    options: tuple[tuple[Name, tuple[CharacterName, ...]], ...]
    # Who has yet to vote.
    who: tuple[tuple[CharacterName, UserId], ...]
    # How many votes decide it.
    needs: int
    is_new: bool = False
    pings: bool = False
    # Those of the party who are dead, whose players may want to replace them.
    dead: tuple[CharacterName, ...] = ()


class Decided(Event, stored="core.Decided"):
    label: Name
    by: tuple[CharacterName, ...]
    # Whether a die broke a tie.
    tossed: bool = False


def _voters(table: Table[Any]) -> list[Character[Any]]:
    """One for each player who is here. The fallen still have a say."""
    by_player = {table.controller(each): each for each in reversed(roster.party(table))}
    return [each for user, each in reversed(by_player.items()) if not table.is_away(user)]


class Vote(Asking):
    """Once it is decided, its scene goes on and drops it."""

    kind: ClassVar[str] = "vote"

    options: tuple[Name, ...] = Field(min_length=1)
    # Whether the first press decides.
    snap: bool = False
    # By character.
    votes: dict[int, int] = Field(default_factory=dict)
    chosen: int | None = None

    @property
    def wanted(self) -> str:
        return "a choice"

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return self if may_see_prep(table, user) else None

    def awaited(self, table: Table[Any]) -> list[Character[Any]]:
        return [each for each in _voters(table) if each.id not in self.votes]

    def needs(self, table: Table[Any]) -> int:
        return 1 if self.snap or len(self.options) == 1 else len(_voters(table)) // 2 + 1

    def backers(self, table: Table[Any], option: int | None) -> list[Character[Any]]:
        return [e for e in roster.party(table) if e.id in self.votes and self.votes[e.id] == option]

    def _counts(self, table: Table[Any]) -> Counter[int]:
        """Someone who changes character votes afresh, and not twice."""
        return Counter(self.votes[e.id] for e in roster.party(table) if e.id in self.votes)

    def stands(self, table: Table[Any], is_new: bool = False) -> VoteStands:
        return VoteStands(
            vote=self.id,
            options=tuple(
                (label, tuple(each.name for each in self.backers(table, option)))
                for option, label in enumerate(self.options)
            ),
            who=tuple((each.name, table.controller(each)) for each in self.awaited(table)),
            needs=self.needs(table),
            dead=tuple(e.name for e in _voters(table) if table.game.care.is_dead(e)),
            is_new=is_new,
            pings=is_new and needs_pinging(table),
        )

    def _decide(self, play: Play[Any], option: int, tossed: bool = False) -> None:
        # Or a player could read on and take the choice back.
        self.chosen, play.revealed = option, True
        if len(self.options) > 1:
            backers = self.backers(play.table, option) * (len(_voters(play.table)) > 1)
            by = tuple(each.name for each in backers)
            play.tell(Decided(label=self.options[option], by=by, tossed=tossed))

    def lapse(self, play: Play[Any], silent: Collection[int]) -> None:
        """With no vote at all, the first choice stands."""
        counts = self._counts(play.table)
        best = sorted(e for e in counts if counts[e] == max(counts.values())) or [0]
        play.rolls_for(None)
        tied = len(best) > 1
        self._decide(play, best[play.dice.roll(len(best)) - 1] if tied else best[0], tied)

    def go_on(self, play: Play[Any]) -> None:
        most = max(self._counts(play.table).values(), default=0)
        is_clear = most >= self.needs(play.table) or not self.users(play.table)
        if self.chosen is None and most and is_clear:
            self.lapse(play, ())

    def cast(self, play: Play[Any], option: int) -> None:
        """A vote can be changed. The GM's press decides, unless they have a character in it."""
        table, user = play.table, play.actor.user
        own = [each for each in roster.party(table) if table.controller(each) == user][:1]
        if not (own or play.by_gm):
            raise Refusal(f"That is for the party to choose. {roster.NO_CHARACTER}")
        if not own:
            self._decide(play, option)
            return
        if self.votes.get(own[0].id) == option:
            raise Refusal("You have voted for that already. /turn shows who is still awaited.")
        self.votes[own[0].id] = option
        self.go_on(play)
        if self.chosen is None:
            play.tell(self.stands(table))


def call_for(play: Play[Any], options: Sequence[str], snap: bool = False) -> Vote:
    table = play.table
    vote = Vote(id=table.new_id(), channel=play.actor.channel, options=tuple(options), snap=snap)
    play.tell(vote.stands(table, is_new=True))
    return table.put(vote)


def vote_in(table: Table[Any], channel: int) -> Vote | None:
    return next((each for each in table.all(Vote) if each.channel == channel), None)
