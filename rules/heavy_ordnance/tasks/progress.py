"""Extended, team and opposed actions (II.II, R12, R13)."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from pydantic import Field

from rules.core import roster
from rules.core.asking import Asking
from rules.core.combat import lineup, standing_orders
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, MixedText, UserId
from rules.core.model import Event, Model, Value
from rules.core.play import Play
from rules.core.table import Table
from rules.heavy_ordnance.harm.wounds import is_down
from rules.heavy_ordnance.rolling import rolls
from rules.heavy_ordnance.rolling.terms import read_pool
from rules.heavy_ordnance.state.pool import Pool
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.names import fold, valid_name
from rules.refusal import Refusal
from rules.text import quoted, within

MOST_TASKS = 10


class Side(Model):
    # With none, any player's character can help.
    who: list[int]
    what: MixedText
    progress: int = 0
    # In an opposed task, the successes of those who have rolled this round.
    this_round: dict[int, int] = Field(default_factory=dict)


class Task(Asking):
    kind: ClassVar[str] = "task"

    name: MixedText
    # None for a one-round contest.
    goal: int | None
    sides: list[Side]
    # Rolls so far, and the count just after each character's last: a double press rolls once.
    rolls: int = 0
    last_roll: dict[int, int] = Field(default_factory=dict)
    # An NPC that finishing the task puts out of action.
    defeats: int | None = None
    # The id of this round's wait, once the first round is over.
    round_id: int = 0

    @property
    def wait(self) -> int:
        return self.round_id or self.id

    def awaited(self, table: Table[Sheet]) -> list[Person]:
        """One who is in a fight has its deadline to meet."""
        able = (e for e in could_roll(table, self) if not (is_down(table, e) or e.sheet.out_cold))
        return [each for each in able if not lineup.fight_of(table, each)]

    def lapse(self, play: Play[Sheet], silent: Collection[int]) -> None:
        table = play.table
        _roll_unasked(play, self, [e for e in self.awaited(table) if table.controller(e) in silent])
        self.go_on(play)

    def go_on(self, play: Play[Sheet]) -> None:
        """A round that someone has begun does not wait for those who are away."""
        table = play.table
        if table.get(Task, self.id) and any(side.this_round for side in self.sides):
            if not (left := awaited(table, self)):
                settle(play, self)
            elif all(table.is_away(table.controller(each)) for each in left):
                _roll_unasked(play, self, left)


class Standing(Value):
    names: tuple[CharacterName, ...]
    what: MixedText
    progress: int


class TaskStands(Event, stored="heavy_ordnance.TaskStands"):
    task: int
    name: MixedText
    goal: int | None
    rolls: int
    sides: tuple[Standing, ...]
    waiting_for: tuple[CharacterName, ...] = ()
    pings: tuple[UserId, ...] = ()
    winner: int | None = None
    tied: bool = False


def here(table: Table[Sheet], channel: int) -> list[Task]:
    return [task for task in table.all(Task) if task.channel == channel]


def named_exactly(table: Table[Sheet], channel: int, name: str) -> Task | None:
    return next((task for task in here(table, channel) if fold(task.name) == fold(name)), None)


def able_on(table: Table[Sheet], side: Side) -> list[Person]:
    people = [each for each in table.characters if each.id in side.who]
    return [each for each in people if not (is_down(table, each) or each.sheet.out_cold)]


def awaited(table: Table[Sheet], task: Task) -> list[Person]:
    """Only an opposed task takes turns."""
    sides = task.sides if len(task.sides) > 1 else []
    return [
        each for side in sides for each in able_on(table, side) if each.id not in side.this_round
    ]


def could_roll(table: Table[Sheet], task: Task) -> list[Person]:
    if len(task.sides) > 1:
        return awaited(table, task)
    return able_on(table, task.sides[0]) if task.sides[0].who else roster.party(table)


def _side_of(task: Task, person: Person) -> Side | None:
    return next((s for s in task.sides if person.id in s.who or not (s.who or person.is_npc)), None)


def side_to_roll_for(task: Task, person: Person) -> Side:
    side = _side_of(task, person)
    if side is None:
        raise Refusal(f"{person.name} has no part in {quoted(task.name)}.")
    if person.id in side.this_round:
        raise Refusal(f"{person.name} has rolled this round. The others roll next.")
    return side


def pool_for(table: Table[Sheet], task: Task, person: Person) -> Pool:
    return read_pool(rulebook(table), side_to_roll_for(task, person).what, person)


def _report(play: Play[Sheet], task: Task, winner: int | None = None, tied: bool = False) -> None:
    table = play.table
    waiting = awaited(table, task) if winner is None else []
    sides = tuple(
        Standing(
            names=tuple(each.name for each in able_on(table, side)),
            what=side.what,
            progress=side.progress,
        )
        for side in task.sides
    )
    fresh_round = not any(side.this_round for side in task.sides)
    pinged = (
        waiting if task.rolls else [each for side in task.sides for each in able_on(table, side)]
    )
    users = map(table.controller, pinged)
    play.tell(
        TaskStands(
            task=task.id,
            name=task.name,
            goal=task.goal,
            rolls=task.rolls,
            sides=sides,
            waiting_for=tuple(each.name for each in waiting),
            pings=tuple(user for user in users if fresh_round and not table.is_away(user)),
            winner=winner,
            tied=tied,
        )
    )


def _end_round(task: Task) -> int | None:
    """Gives the side that has won, if any."""
    for side in task.sides:
        total = sum(side.this_round.values())
        side.progress = total if task.goal is None else max(side.progress + total, 0)
        side.this_round = {}
    lead = task.sides[0].progress - (task.sides[1].progress if len(task.sides) > 1 else 0)
    return None if abs(lead) < (task.goal or 1) else int(lead < 0)


def contribute(play: Play[Sheet], task: Task, person: Person, successes: int) -> None:
    """A split pool can put two rolls into one round."""
    if (side := _side_of(task, person)) is None:
        return
    side.this_round[person.id] = side.this_round.get(person.id, 0) + successes
    task.rolls = task.last_roll[person.id] = task.rolls + 1
    settle(play, task)


def roll_for(play: Play[Sheet], task: Task, person: Person, request: RollRequest) -> None:
    rolled = rolls.roll(play, person, request)
    # A group's rolls are reported together, under the last bar.
    play.events[:] = [event for event in play.events if not isinstance(event, TaskStands)]
    play.tell(rolled)
    contribute(play, task, person, rolled.rolls[0].successes)


def _roll_unasked(play: Play[Sheet], task: Task, people: Sequence[Person]) -> None:
    standing_orders.mark_defaulted(play, [each.id for each in people])
    for person in people:
        if play.table.get(Task, task.id) and (side := _side_of(task, person)):
            play.rolls_for(person)
            try:
                roll_for(
                    play, task, person, RollRequest(what=side.what, note=task.name, called=True)
                )
            except Refusal:
                # Their sheet no longer has the terms, and the rest must not wait for ever.
                contribute(play, task, person, 0)


def settle(play: Play[Sheet], task: Task) -> None:
    if awaited(play.table, task):
        _report(play, task)
        return
    winner, task.round_id = _end_round(task), play.table.new_id()
    _report(play, task, winner, tied=winner is None and task.goal is None)
    if winner is not None:
        play.table.drop(task)
        if foe := play.table.get(Person, task.defeats or 0):
            foe.sheet.out_cold = True


def start(
    play: Play[Sheet],
    name: str,
    goal: int | None,
    sides: Sequence[Side],
    defeats: int | None = None,
) -> None:
    table, channel, name = play.table, play.actor.channel, valid_name(name)
    if named_exactly(table, channel, name):
        raise Refusal(f"{quoted(name)} is under way already. /task cancel drops it.")
    within(len(here(table, channel)) + 1, 1, MOST_TASKS, "The number of tasks in a channel")
    for side in sides:
        if side.who and not able_on(table, side):
            raise Refusal("Everyone on one side is down or out cold. Name someone who can roll.")
        rollers: Sequence[Person | None] = able_on(table, side) or roster.party(table)
        for person in rollers or [None]:
            read_pool(rulebook(table), side.what, person)
    task = Task(
        id=table.new_id(), channel=channel, name=name, goal=goal, sides=list(sides), defeats=defeats
    )
    _report(play, table.put(task))
