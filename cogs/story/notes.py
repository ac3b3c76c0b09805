from collections.abc import Callable
from functools import partial
from typing import cast, get_args

import discord
from discord import Interaction, app_commands

from bot.app.scene import scene_with
from bot.app.story.kept_pictures import open_note
from bot.client import Heropool
from bot.ui.interactions.presses import can_voice
from bot.ui.interactions.router import handles
from bot.ui.jobs import uploads
from bot.ui.kit import autocomplete
from bot.ui.screens.story import notes
from cogs.base import Cog, Prose, Text, completes_from, group
from rules.core.play import Move
from rules.core.story.notes import AddNote, DeleteNote, EditNote, HandOut, Note
from rules.core.visibility import SeenBy

_WITH_NOTES = partial(scene_with, Note.kind)
_WHICH, _SEEN_BY = "Which note", "party: everyone. me: only you. gm: you and the GM"
_completes_title = completes_from(_WITH_NOTES, title=autocomplete.note)


class Notes(Cog):
    note = group("note", "Names, clues, maps and handouts")

    async def _play(
        self,
        interaction: Interaction,
        move: Callable[[str], Move],
        image: discord.Attachment | None,
    ) -> None:
        if image:
            await self.responder.job(interaction, partial(uploads.with_picture, move, image))
        else:
            await self.responder.play(interaction, move(""))

    @note.command(description="Write a note, for the party, yourself or the GM")
    @app_commands.describe(
        title="What to find it by",
        text="What it says",
        image="A picture",
        seen_by=f"{_SEEN_BY} (default: party, but gm for a GM)",
    )
    async def add(
        self,
        interaction: Interaction,
        title: Text,
        text: Prose = "",
        image: discord.Attachment | None = None,
        seen_by: SeenBy | None = None,
    ) -> None:
        await self._play(
            interaction,
            lambda key: AddNote(title=title, text=text, picture=key, seen_by=seen_by),
            image,
        )

    @handles("note-form")
    async def open_new(self, interaction: Interaction, seen_by: str) -> None:
        await self.responder.ask(interaction, partial(notes.new_form, seen_by))

    @handles("summary-form")
    async def open_summary(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, notes.summary_form, of=_WITH_NOTES)

    @handles("note-add")
    async def submit_new(
        self, interaction: Interaction, seen_by: str, *, title: str, text: str = ""
    ) -> None:
        readers = cast(SeenBy, seen_by if seen_by in get_args(SeenBy) else "me")
        await self.responder.play(interaction, AddNote(title=title, text=text, seen_by=readers))

    @note.command(description="Read a note")
    @app_commands.describe(title=_WHICH)
    @_completes_title
    async def show(self, interaction: Interaction, title: Text) -> None:
        await self.responder.show(interaction, notes.show, of=partial(open_note, title))

    @handles("note")
    async def pick(self, interaction: Interaction, note: int) -> None:
        await self.responder.show(interaction, notes.show, of=partial(open_note, note))

    @note.command(name="list", description="The notes that you can see")
    async def list_notes(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, 0)

    @handles("notes")
    async def press_list(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, 0)

    @handles("notes-page")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await self.responder.show(interaction, partial(notes.listing, page), of=_WITH_NOTES)

    @note.command(description="Change a note; with only its title, in a box")
    @app_commands.describe(
        title=_WHICH, text="What it now says", image="A new picture", seen_by=_SEEN_BY
    )
    @_completes_title
    async def edit(
        self,
        interaction: Interaction,
        title: Text,
        text: Prose | None = None,
        image: discord.Attachment | None = None,
        seen_by: SeenBy | None = None,
    ) -> None:
        if text or image or seen_by:
            move = partial(EditNote, note=title, text=text, seen_by=seen_by)
            await self._play(interaction, lambda key: move(picture=key or None), image)
        else:
            await self.responder.ask(interaction, partial(notes.edit_form, title), of=_WITH_NOTES)

    @handles("note-edit-form")
    async def open_edit(self, interaction: Interaction, note: int) -> None:
        await self.responder.ask(interaction, partial(notes.edit_form, note), of=_WITH_NOTES)

    @handles("note-edit")
    async def submit_edit(
        self, interaction: Interaction, note: int, *, title: str, text: str = ""
    ) -> None:
        await self.responder.play(interaction, EditNote(note=note, title=title, text=text))

    @note.command(description="Delete a note")
    @app_commands.describe(title=_WHICH)
    @_completes_title
    async def delete(self, interaction: Interaction, title: Text) -> None:
        await self.responder.play(interaction, DeleteNote(note=title))

    @handles("note-delete")
    async def press_delete(self, interaction: Interaction, note: int) -> None:
        await self.responder.play(interaction, DeleteNote(note=note))

    @note.command(description="GM: post a note here as a handout, and give it to the party")
    @app_commands.describe(title=_WHICH)
    @_completes_title
    async def reveal(self, interaction: Interaction, title: Text) -> None:
        await self.responder.play(interaction, HandOut(note=title, voiced=can_voice(interaction)))

    @handles("note-reveal")
    async def press_reveal(self, interaction: Interaction, note: int) -> None:
        await self.responder.play(interaction, HandOut(note=note, voiced=can_voice(interaction)))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Notes(bot))
