from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui import suggestions
from bot.ui.games.heavy_ordnance import suggestions as ours
from cogs.base import WHOSE, Cog, Text, completes, group
from rules.heavy_ordnance.gear_moves import DropGear, GiveGear


class Gear(Cog):
    gear = group("gear", "Weapons and armour")

    @gear.command(description="Put a weapon or armour on a sheet")
    @app_commands.describe(item="What to take", character=WHOSE)
    @completes(item=ours.any_item, character=suggestions.own_characters)
    async def give(self, interaction: Interaction, item: Text, character: Text = "") -> None:
        await self.desk.play(interaction, GiveGear(item=item, character=character))

    @gear.command(description="Take something off a sheet")
    @app_commands.describe(item="What to drop", character=WHOSE)
    @completes(item=ours.carried_item, character=suggestions.own_characters)
    async def drop(self, interaction: Interaction, item: Text, character: Text = "") -> None:
        await self.desk.play(interaction, DropGear(item=item, character=character))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Gear(bot))
