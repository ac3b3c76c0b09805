"""Who is being waited for, and the moves that the bot makes when their time runs out."""

from dataclasses import dataclass
from typing import Any, ClassVar

from rules.core import prompts
from rules.core.asking import askings
from rules.core.combat import pace
from rules.core.combat.lineup import fight_in, members
from rules.core.fight import RESOLVE
from rules.core.marks import UserId
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.prompts import Awaiting
from rules.core.table import Table
from rules.core.time_off import Pause

MOST_ROUNDS_AT_ONCE = 4
_SECONDS = {"minute": 60, "hour": 3600, "day": 86400, "week": 604800}


@dataclass(frozen=True)
class Wait:
    # A prompt's id, or an asking's `wait`.
    id: int
    channel: int
    users: tuple[int, ...]
    # To finish "You owe …".
    wanted: str = "a move in the fight"


class Nudged(Event, stored="core.Nudged"):
    users: tuple[UserId, ...]
    # When their orders play, in Unix seconds.
    at: int
    in_fight: bool = False


class Lapsed(Event, stored="core.Lapsed"):
    users: tuple[UserId, ...]


class KeepsMissing(Event, stored="core.KeepsMissing"):
    user: UserId
    gm: UserId


def allowed(table: Table[Any]) -> int:
    """The seconds that each wait may take, or 0 while no deadline runs."""
    count, _, unit = table.house_rules.deadline.partition(" ")
    return int(count) * _SECONDS[unit.rstrip("s")] if unit and not table.get(Pause, 0) else 0


def waits(table: Table[Any]) -> list[Wait]:
    # The GM's nod to an attack outside a fight has no harmless default.
    found = [
        Wait(fight.prompt.id, fight.channel, tuple(prompts.awaited_users(table, fight.prompt)))
        for fight in table.fights
        if fight.prompt and fight.members and (fight.prompt.who or not fight.brief)
    ]
    return found + [Wait(e.wait, e.channel, e.users(table), e.wanted) for e in askings(table)]


class Nudge(Move, stored="core.Nudge"):
    aside: ClassVar[bool] = True

    wait: int
    users: tuple[UserId, ...]
    at: int

    def apply(self, play: Play[Any]) -> None:
        in_fight = any(f.prompt and f.prompt.id == self.wait for f in play.table.fights)
        play.tell(Nudged(users=self.users, at=self.at, in_fight=in_fight))
        if in_fight:
            play.tell(Awaiting(prompt=self.wait, pings=self.users))


class Lapse(Move, stored="core.Lapse"):
    """Plays for those who let the deadline pass, until the round ends or someone else is needed."""

    wait: int
    users: tuple[UserId, ...]
    # Those of them for whom it is the second running.
    again: tuple[UserId, ...] = ()

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        play.tell(Lapsed(users=self.users))
        if asking := next((each for each in askings(table) if each.wait == self.wait), None):
            asking.lapse(play, self.users)
        else:
            fight, _ = prompts.open_prompt(table, play.actor.channel, self.wait)
            pace.play_on(play, fight, silent=self.users)
        play.events += [
            KeepsMissing(user=u, gm=table.head_gm) for u in self.again if not table.is_head_gm(u)
        ]


class PlayOn(Move, stored="core.PlayOn"):
    """After someone has gone away or come back."""

    def apply(self, play: Play[Any]) -> None:
        for fight in play.table.fights:
            if fight.channel == play.actor.channel:
                pace.play_on(play, fight)
        for asking in askings(play.table):
            if asking.channel == play.actor.channel:
                asking.go_on(play)


class ResolveUnasked(Move, stored="core.ResolveUnasked"):
    """A move of its own, so that undoing the round keeps the last declaration."""

    def apply(self, play: Play[Any]) -> None:
        fight = fight_in(play.table, play.actor.channel)
        if fight and fight.prompt and fight.prompt.kind == RESOLVE:
            pace.resolve(play, fight)


def resolves_itself(table: Table[Any], channel: int, rounds_so_far: int) -> bool:
    """If nobody has anything to declare, the rounds must not fly by.

    Where the NPCs play themselves a few may, so that the reeling need not wait for the GM.
    """
    if table.house_rules.resolver == "GM" or (fight := fight_in(table, channel)) is None:
        return False
    if fight.prompt is None or fight.prompt.kind != RESOLVE:
        return False
    players = (table.controller(each) for each in members(table, fight) if not each.is_npc)
    may_run_on = table.house_rules.npcs == "on" and not all(map(table.is_away, players))
    return rounds_so_far < (MOST_ROUNDS_AT_ONCE if may_run_on else 1)
