from bot.client import Heropool
from cogs.base import Cog, group


class Preparing(Cog):
    scene = group("scene", "Prepare scenes in private, and play them")


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Preparing(bot))
