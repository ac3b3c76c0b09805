"""Joining a table, and the GM's screens for those who are at it."""

from functools import partial

from discord import Interaction

from bot.app import preferences
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.screens import players
from cogs.base import Cog
from rules.core.campaign.away import GoAway, Lend, LendAsGm
from rules.core.campaign.co_gms import SetCoGm
from rules.core.campaign.joining import AskToJoin, RemovePlayer


class Players(Cog):
    @handles("ask-to-join")
    async def ask_to_join(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, AskToJoin())

    @handles("players")
    async def open_list(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, players.players)

    @handles("player")
    async def open_player(self, interaction: Interaction, user: int) -> None:
        await self.responder.show(interaction, partial(players.player, user))

    @handles("player-away")
    async def mark_away(self, interaction: Interaction, user: int, until: str) -> None:
        move = partial(preferences.dated, lambda at: GoAway(until=at, user=user), until)
        await self.responder.play(interaction, move, partial(players.player, user))

    @handles("player-lend")
    async def lend(
        self, interaction: Interaction, user: int, character: int, borrower: int
    ) -> None:
        def loan(at: int | None) -> Lend:
            return LendAsGm(character=character, user=borrower, until=at)

        move = partial(preferences.dated, loan, players.LENT_FOR)
        await self.responder.play(interaction, move, partial(players.player, user))

    @handles("player-cogm")
    async def set_co_gm(self, interaction: Interaction, user: int, remove: int) -> None:
        await self.responder.play(
            interaction, SetCoGm(user=user, remove=bool(remove)), players.players
        )

    @handles("player-remove-ask")
    async def ask_to_remove(self, interaction: Interaction, user: int) -> None:
        await self.responder.show(interaction, partial(players.confirm_removal, user))

    @handles("player-remove")
    async def remove(self, interaction: Interaction, user: int) -> None:
        await self.responder.play(interaction, RemovePlayer(user=user), players.players)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Players(bot))
