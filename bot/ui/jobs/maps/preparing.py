"""Gives a prepared scene a map from a file."""

from dataclasses import dataclass

import discord

from bot.app.journal import Saved
from bot.app.prepared import with_scenes
from bot.app.scene import Scene
from bot.ui.jobs.maps import making
from bot.ui.kit.widgets import Panel
from bot.ui.responder import JobContext
from bot.ui.screens.new_map import require_may_lay_out
from bot.ui.screens.scenes import editor, forms
from rules.core.scenes.writing.preparing import UploadSceneMap
from rules.geometry.squares import MOST_SIDE
from rules.refusal import Refusal
from rules.text import within


@dataclass
class Uploading:
    name: str
    file: discord.Attachment | None
    squares: int | None
    yards: float | None
    # What the job leaves for the screen that follows it.
    number: int = 0
    remarks: tuple[str, ...] = ()

    async def job(self, job: JobContext) -> Saved:
        scene = await job.pipeline.read(job.origin, with_scenes)
        self.number = forms.prepared(scene, self.name).id
        require_may_lay_out(scene)
        if self.file is None:
            raise Refusal("Squares and yards are for a map's file. Attach one, or leave them out.")
        if self.squares is not None:
            within(self.squares, 1, MOST_SIDE, "A map's width in squares")
        yards = making.yards_from(self.yards)
        made = await making.from_upload(self.file, self.squares)
        self.remarks = made.remarks
        move = UploadSceneMap(scene=self.number, floor=making.floor_of(job, made, yards))
        return await making.play_with_picture(job, move, move.floor.picture, made.picture)

    def screen(self, scene: Scene) -> Panel:
        return editor.page(self.number, "map", scene, self.remarks)
