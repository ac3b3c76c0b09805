from functools import partial

import discord
from discord import Interaction, app_commands

from bot.app import preferences
from bot.app.retired import scene_naming
from bot.app.scene import by_name, scene_with
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs import uploads
from bot.ui.kit import autocomplete
from bot.ui.screens.characters import (
    character_list,
    name_form,
    new_character,
    sheet_by_id,
    sheet_by_name,
)
from bot.ui.screens.drafts import builder
from bot.ui.screens.home import forms
from cogs.base import WHOSE, Cog, Text, completes, completes_from, completes_retired, group
from rules.core.campaign.away import Lend
from rules.core.characters.builder import StartDraft
from rules.core.characters.moves import (
    CreateCharacter,
    EditCharacter,
    RetireCharacter,
    UseCharacter,
)
from rules.core.story.voices import SetPortrait, Voice
from rules.refusal import Refusal


class Characters(Cog):
    character = group("character", "Make and look after your characters")

    @character.command(description="Make a character, step by step or from a template")
    @app_commands.describe(name="Their name", template="A ready-made sheet, to play at once")
    @completes(template=autocomplete.hero_template)
    async def create(self, interaction: Interaction, name: Text, template: Text = "") -> None:
        await self.submit_name(interaction, template, name=name)

    @handles("new-character")
    async def press_new(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, new_character)

    @handles("name-form")
    async def ask_name(self, interaction: Interaction, template: str) -> None:
        await self.responder.ask(interaction, partial(name_form, template))

    @handles("create")
    async def submit_name(self, interaction: Interaction, template: str, *, name: str) -> None:
        if template:
            await self.responder.play(interaction, CreateCharacter(name=name, template=template))
        else:
            await self.responder.play(interaction, StartDraft(name=name), then=builder)

    @character.command(description="Look at a character sheet")
    @app_commands.describe(character=WHOSE)
    @completes(character=autocomplete.readable_character)
    async def sheet(self, interaction: Interaction, character: Text = "") -> None:
        await self.responder.show(interaction, partial(sheet_by_name, character))

    @handles("sheet")
    async def press_sheet(self, interaction: Interaction, character: int) -> None:
        await self.responder.show(
            interaction, partial(sheet_by_id, character), of=partial(scene_naming, character)
        )

    @character.command(description="Change one thing on a sheet; everyone sees the change")
    @app_commands.describe(
        field="The part of the sheet to change",
        value="Such as 30, +5 or -5. A list is replaced, unless you write +item or -item",
        character=WHOSE,
    )
    @completes(field=autocomplete.sheet_field, character=autocomplete.own_characters)
    async def edit(
        self, interaction: Interaction, field: Text, value: Text, character: Text = ""
    ) -> None:
        move = EditCharacter(field=field, value=value, character=character)
        await self.responder.play(interaction, move)

    @handles("edit-form")
    async def ask_edit(self, interaction: Interaction, character: int) -> None:
        await self.responder.ask(interaction, partial(forms.edit, character))

    @handles("edit")
    async def submit_edit(
        self, interaction: Interaction, character: int, *, field: str, value: str
    ) -> None:
        def move(name: str) -> EditCharacter:
            return EditCharacter(field=field, value=value, character=name)

        await self.responder.play(interaction, partial(by_name, move, character))

    @character.command(name="list", description="Everyone's characters in this campaign")
    async def list_characters(self, interaction: Interaction) -> None:
        await self.press_list(interaction)

    @handles("characters")
    async def press_list(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, character_list, of=partial(scene_naming, ""))

    @character.command(description="Choose which of your characters you are playing")
    @app_commands.describe(character="One of yours, even a retired one")
    @completes_retired(character=autocomplete.own_or_retired)
    async def use(self, interaction: Interaction, character: Text) -> None:
        await self.responder.play(interaction, UseCharacter(character=character))

    @handles("use")
    async def pick_character(self, interaction: Interaction, character: int) -> None:
        await self.responder.play(interaction, UseCharacter(character=character))

    @character.command(description="Let someone else play your character until a date")
    @app_commands.describe(
        member="Who plays them", until="Such as 1 week or 5 January; or back", character=WHOSE
    )
    @completes(until=autocomplete.until, character=autocomplete.own_character)
    async def lend(
        self, interaction: Interaction, member: discord.Member, until: Text, character: Text = ""
    ) -> None:
        def loan(at: int | None) -> Lend:
            if member.bot:
                raise Refusal("A bot can't play a character. /me away lets your orders play them.")
            return Lend(character=character, user=member.id, until=at)

        await self.responder.play(interaction, partial(preferences.dated, loan, until))

    @character.command(description="Set the picture that /say shows; with neither, take it away")
    @app_commands.describe(
        image="A picture, of which I post a copy here",
        link="Or a link to one",
        character=WHOSE,
        voice="For the GM: a name with no sheet, such as Narrator",
    )
    @completes(character=autocomplete.own_character)
    @completes_from(partial(scene_with, Voice.kind), voice=autocomplete.voice)
    async def portrait(
        self,
        interaction: Interaction,
        image: discord.Attachment | None = None,
        link: Text = "",
        character: Text = "",
        voice: Text = "",
    ) -> None:
        def move(link: str) -> SetPortrait:
            return SetPortrait(character=character, voice=voice, link=link.strip())

        if image:
            job = partial(uploads.with_portrait, move, character, voice, image, interaction.client)
            await self.responder.job(interaction, job)
        else:
            await self.responder.play(interaction, move(link))

    @character.command(description="Take a character out of play, keeping the sheet")
    @app_commands.describe(character=WHOSE)
    @completes(character=autocomplete.own_character)
    async def retire(self, interaction: Interaction, character: Text = "") -> None:
        await self.responder.play(interaction, RetireCharacter(character=character))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Characters(bot))
