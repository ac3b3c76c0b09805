"""The controls that lay out a new map."""

from discord import Interaction

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs.maps import making
from bot.ui.screens import new_map
from cogs.base import Cog
from rules.core.transfer.handing_over import BringMap


class Making(Cog):
    @handles("map-new")
    async def press_new(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, new_map.choices)

    @handles("map-layout")
    async def pick_layout(self, interaction: Interaction, layout: str) -> None:
        await making.new_map(self.responder, interaction, layout=layout)

    @handles("map-plan-form")
    async def ask_plan(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, new_map.plan_form)

    @handles("map-plan")
    async def submit_plan(self, interaction: Interaction, *, plan: str, yards: str = "") -> None:
        await making.new_map(self.responder, interaction, plan=plan, yards=yards)

    @handles("bring-map")
    async def bring_map(self, interaction: Interaction, board: int) -> None:
        await self.responder.play(interaction, BringMap(board=board))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Making(bot))
