"""`/scene export` and `/scene import`. Files are read and written in a child process."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.app.heavy import child
from bot.app.journal import Saved
from bot.app.pipeline import Task
from bot.app.records import KeptPicture
from bot.app.scene import Scene, with_prep
from bot.app.story import kept_pictures
from bot.app.transfer.attachments import ADVENTURE_BYTES, decoded, in_units, require_size
from bot.ui.interactions.responses import downloaded_within
from bot.ui.jobs import pictures
from bot.ui.jobs.rehearsal import rehearse_adventure
from bot.ui.kit.text import bold, file_name, lines, small
from bot.ui.kit.widgets import Attachment, Note, Panel
from bot.ui.responder import JobContext
from bot.ui.screens.scenes import files as screens
from rules.core.play import Move
from rules.core.table import State, Table
from rules.core.transfer.adventures import exporting, storing
from rules.core.transfer.adventures.reading import Reading, bare_stage, read_adventure
from rules.refusal import Refusal
from rules.text import counted

_ENDING = ".adventure.toml"


def written(state: State, user: int, own: bool, kept: Mapping[str, bytes]) -> tuple[bytes, int]:
    """With how many of the pictures fit."""
    table: Table[Any] = Table(state)
    room = ADVENTURE_BYTES - len(exporting.file_of(table, user, own, {}).encode())
    if room < 0:
        raise Refusal(f"That would be over {in_units(ADVENTURE_BYTES)}. Delete some scenes first.")
    # Base64 is a third longer, and each picture is named twice.
    keys = kept_pictures.fitting({key: len(e) * 4 // 3 + 200 for key, e in kept.items()}, room)
    return exporting.file_of(table, user, own, {key: kept[key] for key in keys}).encode(), len(keys)


async def export(own: bool, job: JobContext) -> Note:
    pipeline, origin = job.pipeline, job.origin
    scene = await pipeline.read(origin, with_prep)
    adventure = exporting.chosen(scene.table, scene.user, own)
    keys = sorted(exporting.pictures_of(adventure))
    pages = kept_pictures.pages(pipeline, origin, scene.campaign_id, keys)
    kept = {each.key: each.data async for page in pages for each in page}
    data, fitted = await child.run(partial(written, scene.state, scene.user, own, kept))
    text = [
        f"📤 {bold(adventure.title)}, with {counted(len(adventure.scenes), 'scene')}.",
        f"**{counted(len(kept) - fitted, 'picture')} did not fit.**" * (fitted < len(kept)),
        small("Save the file, as this message won't last. `/scene import` reads it."),
        small("Any text editor opens it. It has the GM's notes, so keep it from the players."),
    ]
    return Note(lines(text), files=[Attachment(file_name(adventure.title) + _ENDING, data)])


@dataclass(frozen=True)
class Checked:
    reading: Reading
    pictures: dict[str, bytes] = field(default_factory=dict)
    clashes: storing.Clashes | None = None


def checked(state: State, user: int, data: bytes) -> Checked:
    require_size(len(data), ADVENTURE_BYTES)
    kept: dict[str, bytes] = {}

    def take_picture(text: str) -> str:
        try:
            picture = b64decode(text)
        except ValueError:
            picture = b""
        if not pictures.is_sound(picture):
            raise Refusal("Its picture can't be read. Export it again, or leave “picture” out.")
        kept[key := kept_pictures.key_of(user, picture, False)] = picture
        return key

    stage = bare_stage(state, user)
    reading = read_adventure(stage, decoded(data), take_picture)
    if not reading.flaws:
        # Whether there is room is known before anyone is asked about replacing.
        storing.shelve(Table(state), reading.adventure, user)
        reading.flaws = rehearse_adventure(stage, reading.adventure)
    if reading.flaws:
        return Checked(reading)
    return Checked(reading, kept, storing.clashes(Table(state), reading.adventure))


@dataclass
class Importing:
    file: discord.Attachment | None
    replaces: bool = False
    # What the job leaves for the screen that follows it.
    reading: Reading | None = None

    async def job(self, job: JobContext) -> Saved | Note:
        pipeline, origin = job.pipeline, job.origin
        scene = await pipeline.read(origin, with_prep)
        if not scene.manages:
            raise Refusal(f"Only the GM can {storing.MAY_IMPORT}. /campaign status shows who.")
        if self.file is None:
            raise Refusal("That import's file is gone. /scene import starts again.")
        data = await downloaded_within(self.file, ADVENTURE_BYTES)
        found = await child.run(partial(checked, scene.state, scene.user, data), child.BIG_JOB)
        self.reading, adventure = found.reading, found.reading.adventure
        if found.clashes is None:
            return screens.faults(found.reading.flaws)
        if any(found.clashes) and not self.replaces:
            # Nothing waits in memory, so the question carries the file.
            file = Attachment(file_name(adventure.title) + _ENDING, data)
            return screens.ask_to_replace(scene, found.clashes, file)
        task: Move | Task[Move] = storing.ImportAdventure(
            adventure=adventure, replaces=self.replaces
        )
        kept = [KeptPicture(key, scene.user, origin.at, e) for key, e in found.pictures.items()]
        if kept:
            task = partial(kept_pictures.save_all_for, kept, task)
        return await pipeline.play(origin, task)

    def screen(self, scene: Scene) -> Panel:
        assert self.reading
        return screens.imported(scene, self.reading)
