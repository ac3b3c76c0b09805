from discord import Interaction

from bot.client import Heropool
from bot.ui.router import handles
from cogs.base import Cog
from rules.heavy_ordnance.rolls import GiveChain


class HeavyOrdnance(Cog):
    @handles("chain")
    async def give_chain(self, interaction: Interaction, entry: int, action: int) -> None:
        await self.desk.play(interaction, GiveChain(entry=entry, action=action))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(HeavyOrdnance(bot))
