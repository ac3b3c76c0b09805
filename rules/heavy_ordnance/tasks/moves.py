"""Starting, rolling for and cancelling tasks."""

from typing import ClassVar

from rules.core import roster
from rules.core.combat import lineup
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.rolls.macros import MoveWithRolls, require_game_roll
from rules.core.scenes import trials
from rules.core.table import Table
from rules.heavy_ordnance.rolling.penalties import require_awake
from rules.heavy_ordnance.rolling.terms import read_pool, split_difficulty
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.tasks.progress import (
    Side,
    Task,
    awaited,
    could_roll,
    here,
    roll_for,
    settle,
    side_to_roll_for,
    start,
)
from rules.names import Named, find, fold
from rules.refusal import Refusal
from rules.text import listed, plain, within

HIGHEST_GOAL = 999


class TaskCancelled(Event, stored="heavy_ordnance.TaskCancelled"):
    name: MixedText


class StartTask(MoveWithRolls, stored="heavy_ordnance.StartTask"):
    gm_only: ClassVar[str] = "start a task"

    name: MixedText
    what: MixedText
    goal: int | None = None
    who: CharacterName = ""
    against: CharacterName = ""
    against_what: MixedText = ""

    @property
    def rolls(self) -> list[str]:
        return [self.what, self.against_what]

    def _terms(self, table: Table[Sheet], typed: str) -> str:
        """A macro's text is kept, since the others who roll don't have the GM's macros."""
        request = self.request_for(table, typed)
        require_game_roll(table, request, "agility+climb vs 6")
        return request.what

    def apply(self, play: Play[Sheet]) -> None:
        table, what = play.table, self._terms(play.table, self.what)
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
            theirs = self._terms(table, self.against_what) or what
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


class RollForTask(MoveWithRolls, stored="heavy_ordnance.RollForTask"):
    answers_cue: ClassVar[bool] = True

    task: MixedText | int = ""
    character: CharacterName = ""
    # Other terms than the task's own.
    what: MixedText = ""
    modifier: int = 0
    # From a button: how many rolls there had been when it was posted.
    after: int | None = None

    @property
    def rolls(self) -> list[str]:
        return [self.what]

    def _rollers(self, play: Play[Sheet], task: Task) -> list[Person]:
        table, user = play.table, play.actor.user
        own = [each for each in could_roll(table, task) if table.plays(user, each)]
        if own and not self.character:
            return own
        return roster.find_own_or_several(table, user, self.character)

    def apply(self, play: Play[Sheet]) -> None:
        trial = trials.trial_in(play.table, play.actor.channel)
        if trial and self._means(play, trial):
            self._roll_for_the_scene(play, trial)
            return
        task = find_task(play.table, play.actor.channel, self.task)
        if any(side.this_round for side in task.sides) and not awaited(play.table, task):
            # Whoever was still to roll has dropped out.
            settle(play, task)
            return
        for person in self._rollers(play, task):
            if self.after is not None and task.last_roll.get(person.id, 0) > self.after:
                raise Refusal(f"{person.name} has rolled since that message. Use the newest one.")
            side = side_to_roll_for(task, person)
            require_awake(person)
            lineup.require_standing(play.table, person)
            other = self._other_terms(play.table, person)
            request = RollRequest(
                what=other.what or side.what,
                difficulty=self._difficulty(play, side, person),
                modifier=self.modifier,
                note=" · ".join(filter(None, [task.name, other.macro])),
                called=True,
            )
            roll_for(play, task, person, request)
            if not play.table.get(Task, task.id):
                break
        task.go_on(play)

    def _means(self, play: Play[Sheet], trial: trials.Trial) -> bool:
        if isinstance(self.task, int):
            return False
        is_named = fold(self.task) == fold(trial.name)
        return is_named or not here(play.table, play.actor.channel)

    def _roll_for_the_scene(self, play: Play[Sheet], trial: trials.Trial) -> None:
        """Any good idea will do, at the difficulty of its first way."""
        person, usual = trials.roller_for(play, trial, self.character), trial.ways[0].roll
        request = RollRequest(
            what=self._other_terms(play.table, person).what or usual,
            difficulty=read_pool(rulebook(play.table), usual, person).base_difficulty,
            modifier=self.modifier,
            note=trial.name,
        )
        trials.attempt(play, trial, person, request)

    def _other_terms(self, table: Table[Sheet], person: Person) -> RollRequest:
        other = self.request_for(table, self.what)
        require_game_roll(table, other, "iq+mechanics")
        if "&" in other.what:
            raise Refusal("A task takes one roll at a time. Leave out the &.")
        if self.what and not read_pool(rulebook(table), other.what, person).from_sheet:
            raise Refusal("Other terms for a task come from your sheet, such as iq+mechanics.")
        if not other.macro:
            return other
        # The task sets the difficulty, and a macro's own can't be left off as a typed one can.
        terms, _ = split_difficulty(plain(other.what), None)
        return other.model_copy(update={"what": terms.strip()})

    def _difficulty(self, play: Play[Sheet], side: Side, person: Person) -> int:
        """The task's, whatever terms are rolled."""
        return read_pool(rulebook(play.table), side.what, person).base_difficulty


class CancelTask(Move, stored="heavy_ordnance.CancelTask"):
    gm_only: ClassVar[str] = "cancel a task"

    task: MixedText = ""

    def apply(self, play: Play[Sheet]) -> None:
        play.table.drop(task := find_task(play.table, play.actor.channel, self.task))
        play.tell(TaskCancelled(name=task.name))
