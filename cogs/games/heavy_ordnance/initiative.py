"""Bidding."""

from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.heavy_ordnance.bid_screen import bid_form, bid_panel
from bot.ui.games.heavy_ordnance.sealed_menus import sealed_form
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens import my_turn
from cogs.base import Cog, Text, completes
from rules.heavy_ordnance.round.bid_move import Bid
from rules.heavy_ordnance.round.drafts import DraftSealed
from rules.heavy_ordnance.state.fight import Sealed
from rules.text import number_if_any, whole_number


class Initiative(Cog):
    @app_commands.command(description="Bid dice from your pool to act earlier")
    @app_commands.guild_only()
    @app_commands.describe(
        dice="Your total bid; 0 passes",
        rush="Added difficulty, which buys dice to bid: +2 buys 1, +3 buys 2, and so on",
        up_to="Private: raise for me, by the least that keeps my place, up to this",
        character="Who bids (default: your active character); the GM can name a group",
    )
    @completes(character=autocomplete.own_combatants)
    async def bid(
        self,
        interaction: Interaction,
        dice: int,
        rush: int | None = None,
        up_to: int | None = None,
        character: Text = "",
    ) -> None:
        await self.responder.play(
            interaction, Bid(dice=dice, rush=rush, up_to=up_to, character=character)
        )

    @handles("bids")
    async def open_bids(self, interaction: Interaction, prompt: int, who: int) -> None:
        await self.responder.show(interaction, partial(bid_panel, prompt, who))

    @handles("bid")
    async def press_bid(self, interaction: Interaction, prompt: int, who: int, offer: str) -> None:
        dice, _, rush = offer.partition("/")
        await self.submit_bid(interaction, prompt, who, dice=dice, rush=rush)

    @handles("bid-form")
    async def open_form(self, interaction: Interaction, prompt: int, who: int) -> None:
        await self.responder.ask(interaction, partial(bid_form, prompt, who))

    @handles("bid-typed")
    async def submit_bid(
        self,
        interaction: Interaction,
        prompt: int,
        who: int,
        *,
        dice: str,
        rush: str = "",
        up_to: str = "",
    ) -> None:
        move = Bid(
            dice=whole_number(dice, "A bid"),
            rush=number_if_any(rush, "Rush"),
            up_to=number_if_any(up_to, "Up to"),
            character=who,
            prompt=prompt,
        )
        await self.responder.play(interaction, move)

    @handles("seal-form")
    async def open_sealed_form(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.ask(interaction, partial(sealed_form, prompt))

    @handles("seal")
    async def submit_sealed(
        self,
        interaction: Interaction,
        prompt: int,
        *,
        bid: str = "",
        rush: str = "",
        claim: str = "",
    ) -> None:
        answers = Sealed(
            bid=number_if_any(bid, "A bid"),
            rush=number_if_any(rush, "Rush") or 0,
            claim=number_if_any(claim, "A claim"),
        )
        move = DraftSealed(prompt=prompt, answers=answers)
        await self.responder.play(interaction, move, partial(my_turn.draft, prompt))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Initiative(bot))
