"""The adventure's scenes as earlier versions stored them. Their posted buttons still work."""

from typing import ClassVar

from pydantic import Field

from rules.core.marks import ChannelId, GameText
from rules.core.model import Event, Logged, Numbered
from rules.core.play import Move, Play
from rules.core.scenes import awards, library, votes
from rules.core.scenes.moves import Choose
from rules.core.scenes.running import Running, Trail, running_in
from rules.heavy_ordnance.rolling import rolls
from rules.heavy_ordnance.state.sheet import Sheet
from rules.refusal import Refusal

OLD_SCENES = ("armoury", "ambush", "library", "reinforcements", "laboratory", "tankbot", "awards")


class Cue(Numbered):
    """The buttons of a channel's scene: the driver's choice, or the awards."""

    kind: ClassVar[str] = "cue"

    channel: ChannelId
    scene: GameText
    awarded: list[int] = Field(default_factory=list)


class SceneOpened(Event, stored="heavy_ordnance.SceneOpened"):
    scene: GameText
    cue: int


class SceneNotes(Event, stored="heavy_ordnance.SceneNotes"):
    scene: GameText


class BusDriven(Event, stored="heavy_ordnance.BusDriven"):
    rammed: bool
    broke_through: bool


class Boarding(Event, stored="heavy_ordnance.Boarding"):
    rolls: tuple[rolls.Rolled, ...]


class SetScene(Logged, stored="heavy_ordnance.SetScene"):
    scene: GameText


class GiveAward(Move, stored="heavy_ordnance.GiveAward"):
    gm_only: ClassVar[str] = "award Hero Points"

    cue: int
    award: int

    def apply(self, play: Play[Sheet]) -> None:
        cue, scenes = play.table.get(Cue, self.cue), library.book_of(play.table.game).scenes
        offered = dict(enumerate(scenes[cue.scene].awards)) if cue else {}
        if cue is None or self.award in cue.awarded or self.award not in offered:
            raise Refusal("That award has been given. /hero award gives more.")
        cue.awarded.append(self.award)
        awards.give(play, offered[self.award])


class Drive(Move, stored="heavy_ordnance.Drive"):
    """Takes up the ambush as it is now played, at its choice."""

    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    cue: int
    ram: bool

    def apply(self, play: Play[Sheet]) -> None:
        table, channel = play.table, play.actor.channel
        cue = table.get(Cue, self.cue)
        if cue is None or cue.scene != "ambush" or running_in(table, channel):
            raise Refusal("The driver has already decided. /turn shows what happens now.")
        table.drop(cue)
        book = library.book_of(table.game)
        script = book.scenes[cue.scene]
        vote = votes.call_for(play, [each.label for each in script.choices], snap=True)
        play.events.clear()
        trail = Trail(visited=[cue.scene], rests=book.rests)
        scene = Running(
            id=table.new_id(), channel=channel, name=cue.scene, script=script, trail=trail
        )
        table.put(scene).stage, scene.waits_on = "choose", vote.id
        Choose(vote=vote.id, option=0 if self.ram else 1).apply(play)
