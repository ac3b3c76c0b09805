"""The adventure's buttons as earlier versions posted them."""

from discord import Interaction

from bot.client import Heropool
from bot.ui.interactions.router import handles
from cogs.base import Cog
from rules.heavy_ordnance.old_scenes import Drive, GiveAward


class OldScenes(Cog):
    @handles("drive")
    async def drive(self, interaction: Interaction, cue: int, ram: int) -> None:
        await self.responder.play(interaction, Drive(cue=cue, ram=bool(ram)))

    @handles("award")
    async def award(self, interaction: Interaction, cue: int, award: int) -> None:
        await self.responder.play(interaction, GiveAward(cue=cue, award=award))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(OldScenes(bot))
