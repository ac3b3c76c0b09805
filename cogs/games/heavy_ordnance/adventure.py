from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.heavy_ordnance import autocomplete as ours
from bot.ui.games.heavy_ordnance.home.own import kit_panel
from bot.ui.interactions.presses import is_from_private_panel
from bot.ui.interactions.router import handles
from cogs.base import Cog, Text, completes
from rules.heavy_ordnance.adventure import Drive, GiveAward, SetScene
from rules.heavy_ordnance.gear.kits import TakeFromKit


class Adventure(Cog):
    @app_commands.command(description="GM: set up a scene of the sample adventure")
    @app_commands.guild_only()
    @app_commands.describe(scene="Which one; the armoury comes first")
    @completes(scene=ours.adventure_scene)
    async def adventure(self, interaction: Interaction, scene: Text) -> None:
        await self.pick_scene(interaction, scene)

    @handles("scene")
    async def pick_scene(self, interaction: Interaction, scene: str) -> None:
        await self.responder.play(interaction, SetScene(scene=scene))

    @handles("take")
    async def take(self, interaction: Interaction, kit: int, line: int) -> None:
        again = partial(kit_panel, kit) if is_from_private_panel(interaction) else None
        await self.responder.play(interaction, TakeFromKit(kit=kit, line=line), again)

    @handles("kit")
    async def open_kit(self, interaction: Interaction, kit: int) -> None:
        await self.responder.show(interaction, partial(kit_panel, kit))

    @handles("drive")
    async def drive(self, interaction: Interaction, cue: int, ram: int) -> None:
        await self.responder.play(interaction, Drive(cue=cue, ram=bool(ram)))

    @handles("award")
    async def award(self, interaction: Interaction, cue: int, award: int) -> None:
        await self.responder.play(interaction, GiveAward(cue=cue, award=award))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Adventure(bot))
