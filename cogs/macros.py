from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui import macro_screens, suggestions
from cogs.base import Cog, Text, completes
from cogs.completing import completes_anywhere
from rules.core.macros import DeleteMacro, SaveMacro

_CAMPAIGN = "For the GM: the campaign's macro, which all its players share (default: your own)"


class Macros(Cog):
    macro = app_commands.Group(name="macro", description="Rolls saved under a name")

    @macro.command(description="Save a roll under a name, to use in /roll, /call and /odds")
    @app_commands.describe(
        name="What to call it, such as fireball",
        what="Dice (8d6), or anything else that /roll takes",
        campaign=_CAMPAIGN,
    )
    @completes(what=suggestions.roll_terms)
    async def save(
        self, interaction: Interaction, name: Text, what: Text, campaign: bool = False
    ) -> None:
        if campaign:
            await self.desk.play(interaction, SaveMacro(name=name, text=what))
        else:
            await self.desk.change_own(interaction, partial(macro_screens.save, name, what))

    @macro.command(name="list", description="Show your macros and the campaign's")
    async def list_macros(self, interaction: Interaction) -> None:
        await self.desk.look_up(interaction, macro_screens.listing)

    @macro.command(description="Delete a macro")
    @app_commands.describe(name="Which one", campaign=_CAMPAIGN)
    @completes_anywhere(name=macro_screens.saved_names)
    async def delete(self, interaction: Interaction, name: Text, campaign: bool = False) -> None:
        if campaign:
            await self.desk.play(interaction, DeleteMacro(name=name))
        else:
            await self.desk.change_own(interaction, partial(macro_screens.delete, name))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Macros(bot))
