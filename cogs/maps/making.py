"""The controls that lay out a new map."""

from discord import Interaction

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs.maps import making
from cogs.base import Cog


class Making(Cog):
    @handles("map-new")
    async def press_new(self, interaction: Interaction) -> None:
        await making.new_map(self.responder, interaction, None, "", "", None, None)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Making(bot))
