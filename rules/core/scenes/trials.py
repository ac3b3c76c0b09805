"""A scene's called rolls and tasks: the party's successes add up towards a goal."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.core import roster
from rules.core.asking import Asking
from rules.core.character import Character
from rules.core.combat import standing_orders
from rules.core.combat.lineup import is_able
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, UserId
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.rolls.moves import check_roll, odds_for, rolled
from rules.core.rolls.notation import NotationRolled
from rules.core.scenes.running import able_party, is_deserted, needs_pinging, party_size
from rules.core.scenes.script import Check, Name, Way, scaled
from rules.core.table import Table
from rules.core.visibility import may_see_prep
from rules.refusal import Refusal

_MOST_COMPARED = 8


def successes_of(table: Table[Any], roll: Event) -> int:
    if not isinstance(roll, NotationRolled):
        return table.game.adventures.successes(roll)
    first = roll.rolls[0]
    throw = first.throws[0]
    if throw.passed is False:
        return 0
    return throw.total if first.counts_successes else 1


def best_at(table: Table[Any], party: list[Character[Any]], way: Way) -> tuple[str, int]:
    """Nobody, if the game can't say. Exact odds take a while, so a crowd is not gone through."""
    chances = []
    for person in party[:_MOST_COMPARED]:
        with suppress(Refusal, IndexError):
            odds = odds_for(table, person, RollRequest(what=way.roll))
            chances.append((person.name, round(100 * odds.chances[0][1])))
    return max(chances, key=lambda each: each[1], default=("", 0))


class TrialStands(Event, stored="core.TrialStands"):
    trial: int
    name: Name
    ways: tuple[Way, ...]
    goal: int
    progress: int
    # Each character who has yet to roll, with their player and their tries left.
    who: tuple[tuple[CharacterName, UserId, int], ...]
    # For each way, whoever is likeliest to succeed by it, and that chance out of 100.
    best: tuple[tuple[CharacterName, int], ...] = ()
    is_task: bool = False
    is_new: bool = False
    pings: bool = False


class Trial(Asking):
    """Once it is closed, its scene goes on and drops it."""

    kind: ClassVar[str] = "trial"

    name: Name
    ways: tuple[Way, ...] = Field(min_length=1)
    goal: int = Field(ge=1)
    is_task: bool = False
    # Those left, by character.
    tries: dict[int, int]
    progress: int = 0
    closed: bool = False

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return self if may_see_prep(table, user) else None

    def awaited(self, table: Table[Any]) -> list[Character[Any]]:
        return [each for each in able_party(table) if self.tries.get(each.id, 0) > 0]

    def stands(self, table: Table[Any], is_new: bool = False) -> TrialStands:
        here = (e for e in self.awaited(table) if not table.is_away(table.controller(e)))
        return TrialStands(
            trial=self.id,
            **self.model_dump(include={"name", "ways", "goal", "progress", "is_task"}),
            who=tuple((e.name, table.controller(e), self.tries[e.id]) for e in here),
            best=tuple(best_at(table, self.awaited(table), e) for e in self.ways if is_new),
            is_new=is_new,
            pings=is_new and needs_pinging(table),
        )

    def roll(self, play: Play[Any], person: Character[Any], request: RollRequest) -> None:
        """A disaster takes progress away, but not below none."""
        self.tries[person.id] -= 1
        play.rolls_for(person)
        result = rolled(play, person, request.model_copy(update={"called": True}))
        play.tell(result)
        self.progress = max(self.progress + successes_of(play.table, result), 0)
        self.closed = self.progress >= self.goal

    def lapse(self, play: Play[Any], silent: Collection[int]) -> None:
        late = self.awaited(play.table)
        standing_orders.mark_defaulted(play, [each.id for each in late])
        for person in late:
            while self.tries[person.id] > 0 and not self.closed:
                with suppress(Refusal):
                    self.roll(play, person, RollRequest(what=self.ways[0].roll))
        self.closed = True

    def go_on(self, play: Play[Any]) -> None:
        table = play.table
        # After an import, the GM holds each character until it is given to its player.
        held = (e for e in table.characters if e.owner and table.is_gm(e.owner) and not e.in_party)
        is_early = any(self.tries.get(each.id) for each in held)
        if not (self.closed or self.users(table) or is_deserted(table) or is_early):
            self.lapse(play, ())


def can_roll(table: Table[Any], person: Character[Any], terms: str) -> bool:
    """A roll may name something that is not on every sheet."""
    with suppress(Refusal):
        check_roll(table, person, RollRequest(what=terms))
        return is_able(table, person)
    return False


def call_for(play: Play[Any], check: Check) -> Trial:
    table = play.table
    trial = Trial(
        id=table.new_id(),
        channel=play.actor.channel,
        name=check.name,
        ways=check.ways,
        goal=max(scaled(check.goal, check.scaled, party_size(table)), 1),
        is_task=check.tries > 1,
        tries={
            each.id: check.tries
            for each in able_party(table)
            if any(can_roll(table, each, way.roll) for way in check.ways)
        },
    )
    trial.closed = not trial.tries
    if not trial.closed:
        play.tell(trial.stands(table, is_new=True))
    return table.put(trial)


def trial_in(table: Table[Any], channel: int) -> Trial | None:
    return next((each for each in table.all(Trial) if each.channel == channel), None)


def roller_for(play: Play[Any], trial: Trial, named: str = "") -> Character[Any]:
    table, user, awaited = play.table, play.actor.user, trial.awaited(play.table)
    own = [each for each in awaited if table.plays(user, each)]
    person = own[0] if own and not named else roster.find_own(table, user, named)
    if person not in awaited:
        raise Refusal(f"{person.name} has no roll left for that. /turn shows who is awaited.")
    return person


def attempt(play: Play[Any], trial: Trial, person: Character[Any], request: RollRequest) -> None:
    trial.roll(play, person, request)
    trial.go_on(play)
    if not trial.closed:
        play.tell(trial.stands(play.table))


class RollForScene(Move, stored="core.RollForScene"):
    """A GM with no roll of their own stops waiting, and rolls for the rest."""

    answers_cue: ClassVar[bool] = True

    trial: int
    way: int = 0

    def apply(self, play: Play[Any]) -> None:
        table, trial = play.table, trial_in(play.table, play.actor.channel)
        if trial is None or trial.id != self.trial or not 0 <= self.way < len(trial.ways):
            raise Refusal("That roll is no longer wanted. /turn shows what happens now.")
        if play.by_gm and not any(table.plays(play.actor.user, e) for e in trial.awaited(table)):
            trial.lapse(play, ())
        else:
            way = trial.ways[self.way]
            attempt(
                play, trial, roller_for(play, trial), RollRequest(what=way.roll, note=way.label)
            )
