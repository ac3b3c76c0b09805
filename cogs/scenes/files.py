"""An adventure's import and export, as subcommands of /scene."""

from functools import partial
from typing import Literal, cast

import discord
from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs import adventure_files
from cogs.base import Cog, responder_of


@app_commands.command(name="export", description="GM: save your scenes as a file to edit or share")
@app_commands.describe(adventure="The campaign's own (default), or the game's, to adapt")
async def export_scenes(
    interaction: Interaction, adventure: Literal["campaign's", "game's"] = "campaign's"
) -> None:
    job = partial(adventure_files.export, adventure == "campaign's")
    await responder_of(interaction).job(interaction, job, quiet=True)


@app_commands.command(name="import", description="GM: bring in an adventure from a file")
@app_commands.describe(file="A TOML file, from /scene export or written by hand")
async def import_scenes(interaction: Interaction, file: discord.Attachment) -> None:
    importing = adventure_files.Importing(file)
    await responder_of(interaction).job(interaction, importing.job, importing.screen)


class AdventureFiles(Cog):
    @handles("scene-export")
    async def press_export(self, interaction: Interaction) -> None:
        await self.responder.job(interaction, partial(adventure_files.export, True), quiet=True)

    @handles("scene-import")
    async def replace_them(self, interaction: Interaction) -> None:
        files = interaction.message.attachments if interaction.message else []
        importing = adventure_files.Importing(next(iter(files), None), replaces=True)
        await self.responder.job(interaction, importing.job, importing.screen)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(AdventureFiles(bot))
    group = cast(app_commands.Group, bot.tree.get_command("scene"))
    group.add_command(export_scenes, override=True)
    group.add_command(import_scenes, override=True)
