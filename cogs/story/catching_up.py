"""/turn and /recap."""

from functools import partial

from discord import Interaction, app_commands

from bot.app import owing
from bot.app.story import catching_up, turn
from bot.client import Heropool
from bot.ui.interactions.presses import viewable_by
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens import my_turn, owed
from bot.ui.screens.story import reading
from cogs.base import Cog, Text, completes, in_dms_too


class CatchingUp(Cog):
    @app_commands.command(
        name="turn", description="What you missed and what you owe, with the buttons to do it"
    )
    @in_dms_too
    async def my_turn(self, interaction: Interaction) -> None:
        await self.press_turn(interaction)

    @handles("turn")
    async def press_turn(self, interaction: Interaction) -> None:
        found = partial(turn.turn, reading.tells, viewable_by(interaction))
        await self.responder.show(interaction, my_turn.catch_up, of=found)

    @handles("turn-everywhere")
    async def everywhere(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, owed.everywhere, of=owing.everywhere)

    @handles("caught-up")
    async def skip(self, interaction: Interaction, through: int) -> None:
        found = partial(turn.turn, reading.tells, viewable_by(interaction), skipping_to=through)
        await self.responder.show(interaction, my_turn.catch_up, of=found)

    @app_commands.command(description="Read back this channel's story, under the story so far")
    @app_commands.guild_only()
    @app_commands.describe(
        since="Such as 3 days, Monday or the start (default: the last week of play)"
    )
    @completes(since=autocomplete.since)
    async def recap(self, interaction: Interaction, since: Text = "") -> None:
        await self.responder.show(
            interaction, reading.recap, of=partial(catching_up.recap, since, reading.tells)
        )

    @handles("recap-latest")
    async def press_recap(self, interaction: Interaction) -> None:
        await self.responder.show(
            interaction, reading.recap, of=partial(catching_up.recap, "", reading.tells)
        )

    @handles("recap")
    async def read_on(self, interaction: Interaction, after: int, part: int) -> None:
        found = partial(catching_up.recap, after, reading.tells)
        await self.responder.show(interaction, partial(reading.later_page, part), of=found)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(CatchingUp(bot))
