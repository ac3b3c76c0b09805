"""Extended, team and opposed actions (II.II, R12, R13)."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from rules.core import fights, roster
from rules.core.game import RollRequest
from rules.core.model import Event, Model, Numbered, Value
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.heavy_ordnance import rolls
from rules.heavy_ordnance.penalties import require_awake
from rules.heavy_ordnance.pool import Pool
from rules.heavy_ordnance.rulebook import rulebook
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.terms import read_pool
from rules.heavy_ordnance.wounds import is_down
from rules.names import Named, find, fold, valid_name
from rules.refusal import Refusal
from rules.text import listed, quoted, short_text, within

HIGHEST_GOAL, MOST_TASKS = 999, 10


class Side(Model):
    # With none, any player's character can help.
    who: list[int]
    what: str
    progress: int = 0
    # In an opposed task, the successes of those who have rolled this round.
    this_round: dict[int, int] = Field(default_factory=dict)


class Task(Numbered):
    kind: ClassVar[str] = "task"

    channel: int
    name: str
    # None for a one-round contest.
    goal: int | None
    sides: list[Side]
    # Rolls so far, and the count just after each character's last: a double press rolls once.
    rolls: int = 0
    last_roll: dict[int, int] = Field(default_factory=dict)
    # An NPC that finishing the task puts out of action.
    defeats: int | None = None


class Standing(Value):
    names: tuple[str, ...]
    what: str
    progress: int


class TaskStands(Event):
    task: int
    name: str
    goal: int | None
    rolls: int
    sides: tuple[Standing, ...]
    waiting_for: tuple[str, ...] = ()
    pings: tuple[int, ...] = ()
    winner: int | None = None
    tied: bool = False


class TaskCancelled(Event):
    name: str


def here(table: Table[Sheet], channel: int) -> list[Task]:
    return [task for task in table.all(Task) if task.channel == channel]


def named_exactly(table: Table[Sheet], channel: int, name: str) -> Task | None:
    return next((task for task in here(table, channel) if fold(task.name) == fold(name)), None)


def _able(table: Table[Sheet], side: Side) -> list[Person]:
    people = [each for each in table.characters if each.id in side.who]
    return [each for each in people if not (is_down(table, each) or each.sheet.out_cold)]


def awaited(table: Table[Sheet], task: Task) -> list[Person]:
    """Only an opposed task takes turns."""
    sides = task.sides if len(task.sides) > 1 else []
    return [each for side in sides for each in _able(table, side) if each.id not in side.this_round]


def could_roll(table: Table[Sheet], task: Task) -> list[Person]:
    if len(task.sides) > 1:
        return awaited(table, task)
    return _able(table, task.sides[0]) if task.sides[0].who else roster.party(table)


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
            names=tuple(each.name for each in _able(table, side)),
            what=side.what,
            progress=side.progress,
        )
        for side in task.sides
    )
    fresh_round = not any(side.this_round for side in task.sides)
    pinged = waiting if task.rolls else [each for side in task.sides for each in _able(table, side)]
    play.tell(
        TaskStands(
            task=task.id,
            name=task.name,
            goal=task.goal,
            rolls=task.rolls,
            sides=sides,
            waiting_for=tuple(each.name for each in waiting),
            pings=tuple(table.controller(each) for each in pinged if fresh_round),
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
    _settle(play, task)


def _settle(play: Play[Sheet], task: Task) -> None:
    if awaited(play.table, task):
        _report(play, task)
        return
    winner = _end_round(task)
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
        if side.who and not _able(table, side):
            raise Refusal("Everyone on one side is down or out cold. Name someone who can roll.")
        rollers: Sequence[Person | None] = _able(table, side) or roster.party(table)
        for person in rollers or [None]:
            read_pool(rulebook(table), side.what, person)
    task = Task(
        id=table.new_id(), channel=channel, name=name, goal=goal, sides=list(sides), defeats=defeats
    )
    _report(play, table.put(task))


class StartTask(Move):
    gm_only: ClassVar[str] = "start a task"

    name: str
    what: str
    goal: int | None = None
    who: str = ""
    against: str = ""
    against_what: str = ""

    def apply(self, play: Play[Sheet]) -> None:
        table, what = play.table, short_text(self.what, "A roll")
        if self.goal is not None:
            within(self.goal, 1, HIGHEST_GOAL, "The goal")
        elif not self.against:
            raise Refusal("Give a goal, such as 8 successes, or someone to roll against.")
        rivals = roster.find_in_the_open(table, self.against) if self.against else []
        team = [each for each in roster.party(table) if rivals and each not in rivals]
        if self.who:
            team = roster.find_in_the_open(table, self.who)
        if rivals and (not team or any(each in rivals for each in team)):
            raise Refusal(
                "An opposed task needs two different sides. Name them in who and against."
            )
        sides = [Side(who=[each.id for each in team], what=what)]
        if rivals:
            theirs = short_text(self.against_what, "A roll") or what
            sides.append(Side(who=[each.id for each in rivals], what=theirs))
        start(play, self.name, self.goal, sides)


def find_task(table: Table[Sheet], channel: int, named: str | int) -> Task:
    open_tasks = here(table, channel)
    if isinstance(named, int):
        open_tasks = [task for task in open_tasks if task.id == named]
    elif named:
        return find(named, [Named(task.name, task) for task in open_tasks], "task")
    if not open_tasks:
        raise Refusal("That task is over, or there is none here. The GM can /task start one.")
    if len(open_tasks) > 1:
        raise Refusal(f"Say which task: {listed((task.name for task in open_tasks), 'or')}.")
    return open_tasks[0]


class RollForTask(Move):
    task: str | int = ""
    character: str = ""
    # Other terms than the task's own.
    what: str = ""
    modifier: int = 0
    # From a button: how many rolls there had been when it was posted.
    after: int | None = None

    def _rollers(self, play: Play[Sheet], task: Task) -> list[Person]:
        table, user = play.table, play.actor.user
        own = [each for each in could_roll(table, task) if table.controller(each) == user]
        if own and not self.character:
            return own
        return roster.find_own_or_several(table, user, self.character)

    def apply(self, play: Play[Sheet]) -> None:
        task = find_task(play.table, play.actor.channel, self.task)
        if any(side.this_round for side in task.sides) and not awaited(play.table, task):
            # Whoever was still to roll has dropped out.
            _settle(play, task)
            return
        for person in self._rollers(play, task):
            if self.after is not None and task.last_roll.get(person.id, 0) > self.after:
                raise Refusal(f"{person.name} has rolled since that message. Use the newest one.")
            side = side_to_roll_for(task, person)
            self._check_terms(play, person)
            request = RollRequest(
                what=short_text(self.what, "A roll") or side.what,
                difficulty=self._difficulty(play, side, person),
                modifier=self.modifier,
                note=task.name,
                called=True,
            )
            # A group's rolls are reported together, under the last bar.
            play.events[:] = [event for event in play.events if not isinstance(event, TaskStands)]
            play.tell(rolled := rolls.roll(play, person, request))
            contribute(play, task, person, rolled.rolls[0].successes)
            if not play.table.get(Task, task.id):
                return

    def _check_terms(self, play: Play[Sheet], person: Person) -> None:
        require_awake(person)
        fights.require_standing(play.table, person)
        if "&" in self.what:
            raise Refusal("A task takes one roll at a time. Leave out the &.")
        if self.what and not read_pool(rulebook(play.table), self.what, person).from_sheet:
            raise Refusal("Other terms for a task come from your sheet, such as iq+mechanics.")

    def _difficulty(self, play: Play[Sheet], side: Side, person: Person) -> int:
        """The task's, whatever terms are rolled."""
        return read_pool(rulebook(play.table), side.what, person).base_difficulty


class CancelTask(Move):
    gm_only: ClassVar[str] = "cancel a task"

    task: str = ""

    def apply(self, play: Play[Sheet]) -> None:
        play.table.drop(task := find_task(play.table, play.actor.channel, self.task))
        play.tell(TaskCancelled(name=task.name))
