"""A table passes to the bot and back, by its GM's wish or because they have gone quiet."""

from collections import Counter
from typing import Any, ClassVar

from rules.core import roster
from rules.core.marks import OwnerId, UserId
from rules.core.members import BotGm
from rules.core.model import Event, Numbered
from rules.core.play import NOBODY, Move, Play
from rules.core.scenes.bot_gm import is_gathering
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
    play.tell(BotTookOver(owner=table.head_gm))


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
    return [e for e in roster.players(table) if e > 0 and not (table.is_gm(e) or table.is_away(e))]


def elected(table: Table[Any]) -> int | None:
    """Whoever has the votes of more than half."""
    voting = electors(table)
    counts = Counter(each.candidate for each in table.all(Succession) if each.id in voting)
    return next((whom for whom, count in counts.items() if count > len(voting) // 2), None)


class Propose(Move, stored="core.Propose"):
    """Only the bot's own code makes it, having seen in the log that the GM is silent."""

    aside: ClassVar[bool] = True

    candidate: UserId
    since: int

    def apply(self, play: Play[Any]) -> None:
        table, user, voting = play.table, play.actor.user, electors(play.table)
        if user not in voting:
            raise Refusal("That is for the players who are here to decide.")
        if self.candidate not in (NOBODY, *voting):
            raise Refusal("They are no longer playing here.")
        for void in (each for each in table.all(Succession) if each.since != self.since):
            table.drop(void)
        votes = {each.id: each.candidate for each in table.all(Succession)}
        if votes.get(user) == self.candidate:
            raise Refusal("You have voted for that already. It takes more than half the players.")
        votes[user] = self.candidate
        table.put(Succession(id=user, candidate=self.candidate, since=self.since))
        if (winner := elected(table)) is not None and (pause := table.get(Pause, 0)):
            table.drop(pause)
        if winner == NOBODY:
            for vote in table.all(Succession):
                table.drop(vote)
            _to_the_bot(play)
        elif winner is None:
            play.tell(
                Proposed(
                    user=user,
                    candidate=self.candidate,
                    votes=sum(whom == self.candidate for whom in votes.values()),
                    needs=len(voting) // 2 + 1,
                    gm=table.gm,
                )
            )
