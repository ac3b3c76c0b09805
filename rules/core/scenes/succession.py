"""A table passes to the bot and back, by its GM's wish or because they have gone quiet."""

from collections import Counter
from collections.abc import Collection
from typing import Any, ClassVar

from pydantic import Field

from rules.core import roster
from rules.core.marks import OwnerId, UserId
from rules.core.members import BotGm, CoGm
from rules.core.model import Event, Numbered
from rules.core.play import NOBODY, Move, Play
from rules.core.scenes.bot_gm import is_gathering, keep_time
from rules.core.scenes.script import MOST_ROUNDS
from rules.core.story.cues import OpenCue
from rules.core.table import Table
from rules.core.time_off import Pause
from rules.refusal import Refusal

SILENT_DAYS = 7


class BotTookOver(Event, stored="core.BotTookOver"):
    # Who can take it back.
    owner: UserId


class TakenBack(Event, stored="core.TakenBack"):
    gm: UserId


class Proposed(Event, stored="core.Proposed"):
    user: UserId
    candidate: UserId
    votes: int
    needs: int
    gm: UserId


class Succession(Numbered):
    """A player's vote on who is to run a table whose GM is silent. Its id is theirs."""

    kind: ClassVar[str] = "succession"

    id: OwnerId
    candidate: UserId
    # The GM's last log entry. A later one makes the vote void.
    since: int


def _to_the_bot(play: Play[Any]) -> None:
    table = play.table
    table.put(BotGm(invited=not is_gathering(table)))
    # The bot has no answer to a post.
    for cue in table.all(OpenCue):
        table.drop(cue)
    for fight in table.fights:
        fight.last_round = fight.last_round or fight.round + MOST_ROUNDS - 1
    play.tell(BotTookOver(owner=table.head_gm))
    if table.fights or not is_gathering(table):
        keep_time(play)


class HandToBot(Move, stored="core.HandToBot"):
    """Not undone, as whoever made it has no right to undo afterwards."""

    aside: ClassVar[bool] = True

    def apply(self, play: Play[Any]) -> None:
        if play.table.is_bot_run:
            raise Refusal("I am running this campaign already. /turn shows what happens now.")
        if not play.table.is_head_gm(play.actor.user):
            raise Refusal("Only the campaign's own GM can hand it to me.")
        _to_the_bot(play)


class TakeBack(Move, stored="core.TakeBack"):
    aside: ClassVar[bool] = True

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        if not table.is_head_gm(play.actor.user):
            raise Refusal("Only the campaign's owner can take it over. /campaign status shows who.")
        if (bot := table.get(BotGm, "")) is None:
            raise Refusal("You are the GM already.")
        table.drop(bot)
        play.tell(TakenBack(gm=play.actor.user))


def electors(table: Table[Any]) -> list[int]:
    present = (each for each in roster.players(table) if each > 0 and not table.is_away(each))
    return [each for each in present if not table.manages(each)]


def elected(table: Table[Any], voters: Collection[int]) -> int | None:
    """Whoever has the votes of more than half."""
    counts = Counter(each.candidate for each in table.all(Succession) if each.id in voters)
    return next((whom for whom, count in counts.items() if count > len(voters) // 2), None)


class Propose(Move, stored="core.Propose"):
    """Only the bot's own code makes it, having read in the log who is silent and who may vote."""

    aside: ClassVar[bool] = True

    candidate: UserId
    since: int
    voters: tuple[UserId, ...] = Field(default=(), exclude=True)

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        if user not in self.voters:
            raise Refusal(f"That is for players who have been here for {SILENT_DAYS} days or more.")
        if self.candidate not in (NOBODY, *self.voters) or table.is_gm(self.candidate):
            raise Refusal("That can no longer be voted for. /turn shows what can.")
        for void in (each for each in table.all(Succession) if each.since != self.since):
            table.drop(void)
        if (earlier := table.get(Succession, user)) and earlier.candidate == self.candidate:
            raise Refusal("You have voted for that already. It takes more than half the players.")
        table.put(Succession(id=user, candidate=self.candidate, since=self.since))
        if (winner := elected(table, self.voters)) is None:
            votes = sum(each.candidate == self.candidate for each in table.all(Succession))
            needs, gm = len(self.voters) // 2 + 1, table.head_gm
            play.tell(
                Proposed(user=user, candidate=self.candidate, votes=votes, needs=needs, gm=gm)
            )
            return
        if pause := table.get(Pause, 0):
            table.drop(pause)
        if winner == NOBODY:
            for vote in table.all(Succession):
                table.drop(vote)
            _to_the_bot(play)
        elif table.head_gm > 0:
            # So that they lose nothing of theirs, if they come back.
            table.put(CoGm(id=table.head_gm))
