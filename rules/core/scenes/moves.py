"""Starting a scene, and the presses that move one on."""

from typing import Any, ClassVar

from rules.core.combat import lineup
from rules.core.marks import MixedText
from rules.core.play import Move, Play
from rules.core.scenes import awards, flow, library, recovery, votes
from rules.core.scenes.running import Running, Trail, running_in
from rules.core.scenes.script import Adventure
from rules.core.scenes.writing import checking
from rules.core.table import Table
from rules.names import fold
from rules.refusal import Refusal
from rules.text import quoted

START = "start"
MOVED_ON = "That scene has moved on. /turn shows what happens now."


class Unfinished(Refusal):
    def __init__(self, why: str, move: "StartScene", number: int) -> None:
        super().__init__(why)
        self.own, self.number = move.own, number


def current(play: Play[Any], scene_id: int) -> Running:
    scene = running_in(play.table, play.actor.channel)
    if scene is None or scene.id != scene_id:
        raise Refusal(MOVED_ON)
    return scene


def _amiss(table: Table[Any], adventure: Adventure, name: str) -> str:
    """A scene that it leads to can still be written while it is played."""
    faults = [each for each in checking.faults_in(table, adventure, name) if not each.unwritten]
    if not faults:
        return ""
    first = faults[0]
    which = "a fault" if len(faults) == 1 else f"{len(faults)} faults. The first is"
    return f"{quoted(name)} has {which} under “{first.key}”: {first.why} /scene edit can mend it."


class StartScene(Move, stored="core.StartScene"):
    gm_only: ClassVar[str] = "set up a scene"
    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    # A name or title as typed, or its number in `library.numbers`.
    scene: MixedText | int
    own: bool = True
    # Whether to refuse while any scene is unfinished, and not just when a fight is in the way.
    asks_first: bool = True
    anyway: bool = False

    def apply(self, play: Play[Any]) -> None:
        table, adventure = play.table, library.adventure_of(play.table, self.own)
        if not adventure.scenes:
            whose = "You have prepared no scene" if self.own else "This game has no adventure"
            raise Refusal(f"{whose}. /scene save writes one, and /scene import brings some in.")
        numbers = library.numbers(table, self.own)
        if isinstance(self.scene, int):
            name = library.scene_numbered(table, self.own, self.scene)
        elif fold(self.scene) == START and START not in map(fold, numbers):
            name = adventure.first
        else:
            name = library.scene_named(adventure, self.scene)
        script, last = adventure.scenes[name], running_in(table, play.actor.channel)
        fight = lineup.fight_in(table, play.actor.channel)
        joins = fight and script.joins
        ends_fight = not joins and (self.asks_first or script.fight or script.map or script.snap)
        if not self.anyway:
            # One press overrules them all, so they are all given at once.
            doubts = [_amiss(table, adventure, name)] if self.own else []
            if fight and ends_fight:
                doubts.append("A fight is still on here. Starting that scene would end it.")
            elif last and last.is_unfinished and self.asks_first and not joins:
                title = quoted(last.script.title)
                doubts.append(f"{title} is not finished. That scene would replace it.")
            if why := " ".join(filter(None, doubts)):
                raise Unfinished(why, self, numbers[name])
        if fight and ends_fight:
            lineup.finish(play, fight)
        trail = Trail(own=self.own, rests=adventure.rests)
        if last and last.trail.own == self.own and name != adventure.first:
            trail = last.trail.model_copy(update={"successes": 0})
        flow.brief_the_gm(play, flow.open_scene(play, trail, name))


def _open_next(play: Play[Any], scene: Running) -> None:
    opened = flow.open_scene(play, scene.trail, scene.leads_to)
    if play.by_gm:
        flow.brief_the_gm(play, opened)


def _can_open_next(table: Table[Any], scene: Running) -> bool:
    try:
        flow.rehearse(table, scene.channel, scene.trail, scene.leads_to)
    except Refusal:
        return False
    return True


def read_on(play: Play[Any], scene: Running) -> None:
    """For the bot. A scene that can't be set up ends the adventure, as nobody can mend it."""
    for fight in play.table.fights:
        if fight.brief:
            play.table.drop(fight)
    if _can_open_next(play.table, scene):
        recovery.bring_round(play)
        flow.open_scene(play, scene.trail, scene.leads_to)
    else:
        scene.passed = False
        play.tell(flow.Stuck(title=scene.script.title))
        flow.end(play, scene)


class NextScene(Move, stored="core.NextScene"):
    gm_only: ClassVar[str] = "start the next scene"
    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    scene: int

    def apply(self, play: Play[Any]) -> None:
        if (scene := current(play, self.scene)).stage != "next":
            raise Refusal(MOVED_ON)
        if lineup.fight_in(play.table, scene.channel):
            StartScene(scene=scene.leads_to, own=scene.trail.own).apply(play)
        else:
            _open_next(play, scene)


class Choose(Move, stored="core.Choose"):
    """A person as GM is waited for, except after a snap decision or their own."""

    answers_cue: ClassVar[bool] = True
    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    vote: int
    option: int

    def apply(self, play: Play[Any]) -> None:
        table, channel = play.table, play.actor.channel
        vote, scene = votes.vote_in(table, channel), running_in(table, channel)
        if not (vote and scene and vote.id == self.vote and 0 <= self.option < len(vote.options)):
            raise Refusal("That has been decided already. /turn shows what happens now.")
        if lineup.fight_in(table, channel):
            raise Refusal("A fight is still on here. That can be chosen when it is over.")
        vote.cast(play, self.option)
        flow.go_on(play)
        if scene.stage != "next":
            return
        if table.is_bot_run:
            read_on(play, scene)
        elif (vote.snap or play.by_gm) and _can_open_next(table, scene):
            play.events[:] = [e for e in play.events if not isinstance(e, flow.OverToTheGm)]
            _open_next(play, scene)


class GiveSceneAward(Move, stored="core.GiveSceneAward"):
    gm_only: ClassVar[str] = "give an award"

    scene: int
    award: int

    def apply(self, play: Play[Any]) -> None:
        scene = current(play, self.scene)
        if self.award in scene.awarded or not 0 <= self.award < len(scene.script.awards):
            raise Refusal("That award has been given.")
        scene.awarded.append(self.award)
        awards.give(play, scene.script.awards[self.award])
