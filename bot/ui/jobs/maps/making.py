"""What /map new does. It is answered in private, as its options are the GM's secrets."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.app.heavy import child
from bot.app.journal import Saved
from bot.app.maps import Pictures, ThenShown
from bot.app.pipeline import Task
from bot.app.records import KeptPicture
from bot.app.scene import Scene, load_scene
from bot.app.story import kept_pictures
from bot.ui.interactions.responses import downloaded
from bot.ui.jobs import pictures
from bot.ui.jobs.maps import files
from bot.ui.jobs.maps.files import Made
from bot.ui.kit.autocomplete import Filled, names
from bot.ui.kit.widgets import Panel
from bot.ui.responder import JobContext, Responder
from bot.ui.screens import new_map as screens
from rules.core.maps.layouts import NAMED, layout_called
from rules.core.maps.moves import NewMap
from rules.core.maps.state import LEAST_YARDS, MOST_YARDS, Floor
from rules.core.play import Move
from rules.geometry.squares import MOST_SIDE
from rules.refusal import Refusal
from rules.text import listed, plain, quoted, within

_SMALLER = "Export it with fewer pixels to a square (70 is plenty), or as a JPEG."


def layouts(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, NAMED)


def yards_from(given: float | str | None) -> float | None:
    """From the command's option, or the form's box."""
    if given is None or not (typed := plain(str(given))):
        return None
    bounds = f"A square is from {LEAST_YARDS} to {MOST_YARDS} yards"
    try:
        number = typed.lower().rstrip("yards. ")
        # A decimal comma, but not the one in 1,000.
        yards = float(number if number[-4:-3] == "," else number.replace(",", "."))
    except ValueError:
        raise Refusal(f"{bounds}: give a number such as 1.5, not {quoted(typed)}.") from None
    if not LEAST_YARDS <= yards <= MOST_YARDS:
        raise Refusal(f"{bounds}, so {yards:g} won't do. Leave yards out for the usual 2.")
    return yards


async def from_upload(file: discord.Attachment, squares: int | None) -> Made:
    if file.size > pictures.MOST_BYTES:
        raise Refusal(f"That file is over {pictures.MOST_BYTES // 2**20} MB, the limit. {_SMALLER}")
    data = await downloaded(file)
    try:
        return await child.run(partial(files.from_file, data, squares))
    except child.TooMuch:
        raise Refusal(f"That map is too big for me to open. {_SMALLER}") from None


def floor_of(job: JobContext, made: Made, yards: float | None) -> Floor:
    key = kept_pictures.key_of(job.origin.user, made.picture, False) * bool(made.picture)
    return made.floor.model_copy(update={"yards": yards or made.floor.yards, "picture": key})


async def play_with_picture(
    job: JobContext, move: Move | Task[Move], key: str, data: bytes
) -> Saved:
    if key:
        picture = KeptPicture(key, job.origin.user, job.origin.at, data)
        move = partial(kept_pictures.save_for, picture, move)
    return await job.pipeline.play(job.origin, move)


@dataclass
class _Making:
    file: discord.Attachment | None
    plan: str
    layout: str
    squares: int | None
    yards: float | str | None
    # What the job leaves for the screen that follows it.
    pictures: Pictures = field(default_factory=dict)
    remarks: tuple[str, ...] = ()

    def _require_one_source(self) -> None:
        sources = {"file": self.file, "plan": self.plan, "layout": self.layout}
        if len(given := [name for name, each in sources.items() if each]) > 1:
            raise Refusal(f"A map comes from one thing, and you gave {listed(given)}. Keep one.")
        if not given:
            raise Refusal(
                "Give a file, a plan or a layout too. /map new by itself shows what there is."
            )
        if self.squares is not None:
            if not self.file:
                raise Refusal(files.OWN_SIZE.format(f"a {given[0]}"))
            within(self.squares, 1, MOST_SIDE, "A map's width in squares")

    async def _made(self) -> Made:
        if self.layout:
            return Made(layout_called(self.layout))
        if not self.file:
            return await asyncio.to_thread(files.from_plan, self.plan)
        return await from_upload(self.file, self.squares)

    async def job(self, job: JobContext) -> Saved:
        origin = job.origin
        screens.require_may_lay_out(await job.pipeline.read(origin, load_scene))
        self._require_one_source()
        yards = yards_from(self.yards)
        made = await self._made()
        self.remarks = made.remarks
        floor = floor_of(job, made, yards)
        if floor.picture:
            self.pictures[floor.picture] = made.picture
        task = ThenShown(NewMap(floor=floor), self.pictures)
        return await play_with_picture(job, task, floor.picture, made.picture)

    def screen(self, scene: Scene) -> Panel:
        return screens.laid_out(scene, self.pictures, self.remarks)


async def new_map(
    responder: Responder,
    interaction: discord.Interaction,
    file: discord.Attachment | None = None,
    plan: str = "",
    layout: str = "",
    squares: int | None = None,
    yards: float | str | None = None,
) -> None:
    if file or plan or layout or (squares, yards) != (None, None):
        making = _Making(file, plan, layout, squares, yards)
        await responder.job(interaction, making.job, making.screen)
    else:
        await responder.show(interaction, screens.choices)
