"""The shared builder's controls."""

from discord import Interaction

from bot.client import Heropool
from bot.ui.builder_screen import builder_form
from bot.ui.campaign_screens import builder
from bot.ui.router import handles
from cogs.base import Cog
from rules.core.builder import FillIn, FinishSheet, TurnDraftPage


class Building(Cog):
    @handles("make")
    async def pick(self, interaction: Interaction, key: str, value: str) -> None:
        await self.desk.play(interaction, FillIn(answers={key: value}), builder)

    @handles("make-press")
    async def press(self, interaction: Interaction, key: str) -> None:
        await self.desk.play(interaction, FillIn(pressed=key), builder)

    @handles("make-form")
    async def open_form(self, interaction: Interaction) -> None:
        await self.desk.ask(interaction, builder_form)

    @handles("make-typed")
    async def submit_form(self, interaction: Interaction, /, **answers: str) -> None:
        await self.desk.play(interaction, FillIn(answers=answers), builder)

    @handles("make-page")
    async def go_to(self, interaction: Interaction, page: int) -> None:
        await self.desk.play(interaction, TurnDraftPage(page=page), builder)

    @handles("make-finish")
    async def finish(self, interaction: Interaction) -> None:
        await self.desk.play(interaction, FinishSheet())


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Building(bot))
