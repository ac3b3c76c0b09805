"""Imports and exports from start to finish. Files are read and written in a child process."""

from dataclasses import replace
from functools import partial

import discord

from bot.app import campaigns
from bot.app.heavy import child
from bot.app.heavy.worker import ParentsDice
from bot.app.journal import Saved
from bot.app.scene import Origin, Scene, load_scene
from bot.app.transfer import exporting, importing, layout, spreadsheets
from bot.app.transfer.attachments import CAMPAIGN_BYTES, CHARACTER_BYTES, decoded, require_size
from bot.app.transfer.importing import Incoming
from bot.ui.interactions.responses import downloaded_within
from bot.ui.jobs import import_screens, pictures
from bot.ui.jobs.rehearsal import rehearse_campaign, rehearse_character
from bot.ui.jobs.showing import can_show
from bot.ui.kit.text import bold, file_name, lines, small
from bot.ui.kit.widgets import Attachment, Note
from bot.ui.responder import JobContext
from rules.core.play import Actor, Outcome
from rules.core.table import State, Table
from rules.core.transfer import characters
from rules.core.transfer.characters import OfferImport
from rules.core.transfer.text_sheets.claims import Page
from rules.refusal import Refusal
from rules.text import counted


def _attachment(name: str, kind: str, data: bytes) -> Attachment:
    return Attachment(f"{file_name(name)}.{kind}.json", data)


def export_character(named: str, scene: Scene) -> Note:
    file = characters.export_character(scene.table, scene.user, named)
    advice = small("Save the file, as this message won't last. `/character import` reads it.")
    attached = _attachment(file.name, "character", layout.character_bytes(file))
    return Note(f"📤 {bold(file.name)}\n{advice}", files=[attached])


def _retired_left_out(count: int) -> str:
    return (
        f"**The oldest {counted(count, 'retired character')} did not fit.** They stay in this "
        "campaign, and `/character export` saves any of them by name."
    )


async def export_campaign(job: JobContext) -> Note:
    file = await exporting.export(job.pipeline, job.origin)
    text = [
        f"📤 {bold(file.name)}, with {counted(file.logged, 'move')} of its log.",
        f"**The oldest {file.left_out} did not fit**, and are left out." if file.left_out else "",
        _retired_left_out(file.retired_left_out) if file.retired_left_out else "",
        f"**{counted(file.pictures_left_out, 'older picture')} did not fit.**"
        * bool(file.pictures_left_out),
        small("Save the file, as this message won't last. `/campaign import` reads it."),
        small(
            "It has whispers and secret rolls, but nobody's own notes, sealed answers or orders."
        ),
    ]
    return Note(lines(text), files=[_attachment(file.name, "campaign", file.data)])


def _pages(given: bytes | str) -> list[Page]:
    if isinstance(given, str):
        return [Page(given)]
    return spreadsheets.pages_of(given) if spreadsheets.is_packed(given) else [Page(decoded(given))]


def checked_offer(state: State, actor: Actor, given: bytes | str) -> OfferImport:
    require_size(len(given), CHARACTER_BYTES)
    found = characters.read_characters(Table(state), actor, _pages(given))
    for each in found:
        rehearse_character(state, each.as_character(Table(state), actor.user))
    return OfferImport(newcomer=found[0], others=tuple(found[1:]))


def checked_campaign(importer: Actor, data: bytes) -> Incoming:
    coming = importing.incoming(data, importer, can_show, pictures.is_sound)
    rehearse_campaign(coming.arrival.state, importer.channel)
    return coming


async def import_character(given: discord.Attachment | str, job: JobContext) -> Saved:
    pipeline, origin = job.pipeline, job.origin
    state = (await pipeline.read(origin, load_scene)).state
    data = given if isinstance(given, str) else await downloaded_within(given, CHARACTER_BYTES)
    offer = await child.run(partial(checked_offer, state, origin.actor, data))
    return await pipeline.play(origin, offer)


def _preview(origin: Origin, data: bytes) -> tuple[str, Note]:
    coming = checked_campaign(origin.actor, data)
    origin.require_offered(coming.arrival.state.game.key)
    return coming.arrival.name, import_screens.campaign_preview(coming)


async def preview_campaign(file: discord.Attachment, job: JobContext) -> Note:
    """There is no campaign yet to keep the file in, so the preview carries it."""
    data = await downloaded_within(file, CAMPAIGN_BYTES)
    name, note = await child.run(partial(_preview, job.origin, data), child.BIG_JOB)
    await job.pipeline.read(job.origin, campaigns.require_free_here)
    return replace(note, files=[_attachment(name, "campaign", data)])


def _arrived(importer: Actor, data: bytes) -> tuple[Incoming, Outcome]:
    coming = checked_campaign(importer, data)
    return coming, importing.arrive(coming, importer, ParentsDice())


async def import_campaign(preview: discord.Message | None, job: JobContext) -> Saved:
    pipeline, origin = job.pipeline, job.origin
    await pipeline.read(origin, campaigns.require_free_here)
    if not (preview and preview.attachments):
        raise Refusal("That import's file is gone. /campaign import starts again.")

    async def roll(sides: int) -> int:
        return pipeline.dice.roll(sides)

    work = partial(
        _arrived, origin.actor, await downloaded_within(preview.attachments[0], CAMPAIGN_BYTES)
    )
    return await importing.install(pipeline, origin, *await child.run(work, child.BIG_JOB, roll))
