"""The screens behind My turn and GM tools that have no command of their own."""

from discord import Interaction

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.screens.home import more, wounds
from cogs.base import Cog
from rules.core.combat.aftermath import GiveFirstAid


class Home(Cog):
    @handles("more")
    async def open_more(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, more.panel)

    @handles("wounds")
    async def open_wounds(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, wounds.panel)

    @handles("first-aid")
    async def give_first_aid(self, interaction: Interaction, patient: int) -> None:
        await self.responder.play(interaction, GiveFirstAid(patient=patient), wounds.panel)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Home(bot))
