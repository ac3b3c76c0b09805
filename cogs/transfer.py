"""Import and export, as subcommands of /character and /campaign."""

from functools import partial
from typing import Any, cast

import discord
from discord import Interaction, app_commands

from bot.app.retired import scene_naming
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs import import_screens, transfer
from cogs.base import (
    WHICH_CAMPAIGN,
    WHOSE,
    Cog,
    Text,
    completes_campaign,
    completes_retired,
    responder_of,
)
from rules.core.transfer.characters import CancelImport, PickImport, RenameImport, SaveImport
from rules.core.transfer.handing_over import BringFight, GiveCharacter


@app_commands.command(name="export", description="Save a character as a file")
@app_commands.describe(character=WHOSE)
@completes_retired(character=import_screens.exportable)
async def export_character(interaction: Interaction, character: Text = "") -> None:
    screen = partial(transfer.export_character, character)
    await responder_of(interaction).show(interaction, screen, partial(scene_naming, character))


@app_commands.command(name="import", description="Bring in a character from a file, or paste one")
@app_commands.describe(
    file="An export, a text sheet or a spreadsheet (default: a box to paste into)"
)
async def import_character(
    interaction: Interaction, file: discord.Attachment | None = None
) -> None:
    responder = responder_of(interaction)
    if file:
        await responder.job(
            interaction, partial(transfer.import_character, file), import_screens.preview
        )
    else:
        await responder.ask(interaction, import_screens.paste_form)


@app_commands.command(description="GM: hand a character to a player, such as after an import")
@app_commands.describe(character="One, or several with commas between", member="Who plays them")
@completes_retired(character=import_screens.givable)
async def give(interaction: Interaction, character: Text, member: discord.Member) -> None:
    move = GiveCharacter(character=character, member=member.id, is_bot=member.bot)
    await responder_of(interaction).play(interaction, move)


@app_commands.command(name="export", description="GM: save the whole campaign as a file")
@app_commands.describe(name=WHICH_CAMPAIGN)
@completes_campaign("name")
async def export_campaign(interaction: Interaction, name: Text = "") -> None:
    responder = responder_of(interaction)
    await responder.job(interaction, transfer.export_campaign, quiet=True, wanted=name)


@app_commands.command(name="import", description="Go on with an exported campaign here, as its GM")
@app_commands.describe(file="A file from /campaign export")
async def import_campaign(interaction: Interaction, file: discord.Attachment) -> None:
    await responder_of(interaction).job(interaction, partial(transfer.preview_campaign, file))


class Transfer(Cog):
    @handles("import-pasted")
    async def submit_text(self, interaction: Interaction, *, text: str) -> None:
        job = partial(transfer.import_character, text)
        await self.responder.job(interaction, job, import_screens.preview)

    @handles("import-pick")
    async def pick(self, interaction: Interaction, pending: int, index: int) -> None:
        move = PickImport(id=pending, index=index)
        await self.responder.play(interaction, move, partial(import_screens.preview_of, pending))

    @handles("import-remarks")
    async def see_remarks(self, interaction: Interaction, pending: int) -> None:
        await self.responder.show(interaction, partial(import_screens.all_remarks, pending))

    @handles("import-name-form")
    async def ask_name(self, interaction: Interaction, pending: int) -> None:
        await self.responder.ask(interaction, partial(import_screens.name_form, pending))

    @handles("import-name")
    async def submit_name(self, interaction: Interaction, pending: int, *, name: str) -> None:
        move = RenameImport(id=pending, name=name)
        await self.responder.play(interaction, move, partial(import_screens.preview_of, pending))

    @handles("import-save")
    async def save(self, interaction: Interaction, pending: int) -> None:
        await self.responder.play(interaction, SaveImport(id=pending))

    @handles("import-cancel")
    async def cancel(self, interaction: Interaction, pending: int) -> None:
        await self.responder.play(interaction, CancelImport(id=pending), import_screens.cancelled)

    @handles("import-offered")
    async def see_offered(self, interaction: Interaction, request: int) -> None:
        await self.responder.show(interaction, partial(import_screens.offered, request))

    @handles("import-campaign")
    async def save_campaign(self, interaction: Interaction) -> None:
        await self.responder.job(
            interaction, partial(transfer.import_campaign, interaction.message)
        )

    @handles("export")
    async def press_export(self, interaction: Interaction) -> None:
        await self.responder.job(interaction, transfer.export_campaign, quiet=True)

    @handles("bring-fight")
    async def bring_fight(self, interaction: Interaction, fight: int) -> None:
        await self.responder.play(interaction, BringFight(fight=fight))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Transfer(bot))
    subcommands: dict[str, tuple[app_commands.Command[Any, ..., None], ...]] = {
        "character": (export_character, import_character, give),
        "campaign": (export_campaign, import_campaign),
    }
    for name, commands in subcommands.items():
        for command in commands:
            cast(app_commands.Group, bot.tree.get_command(name)).add_command(command, override=True)
