"""Playing by post: standing orders, and the GM's screen for a round."""

from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens import my_turn, post_round, standing_orders
from cogs.base import Cog, Text, completes
from rules.core.character import Effect
from rules.core.combat.effects import SetEffect
from rules.core.combat.moves import MovePast
from rules.core.combat.standing_orders import GiveOrder
from rules.text import whole_number


class Posting(Cog):
    @app_commands.command(description="What your character does when you are not there to ask")
    @app_commands.guild_only()
    @app_commands.describe(character="Whose (default: your active character), or a group of NPCs")
    @completes(character=autocomplete.played)
    async def orders(self, interaction: Interaction, character: Text = "") -> None:
        await self.responder.show(interaction, partial(standing_orders.panel, character, False))

    @handles("orders")
    async def open_orders(self, interaction: Interaction, character: int) -> None:
        await self.responder.show(interaction, partial(standing_orders.panel, character, True))

    @handles("order")
    async def give_order(
        self, interaction: Interaction, character: int, group: int, key: str, value: str
    ) -> None:
        move = GiveOrder(character=character, key=key, value=value, whole_group=bool(group))
        await self.responder.play(
            interaction, move, partial(standing_orders.panel, character, bool(group), given=key)
        )

    @handles("round")
    async def open_round(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.show(interaction, partial(post_round.panel, prompt))

    @handles("ruling-form")
    async def open_ruling(self, interaction: Interaction, prompt: int, who: int) -> None:
        await self.responder.ask(interaction, partial(post_round.ruling_form, prompt, who))

    @handles("ruling")
    async def rule(
        self,
        interaction: Interaction,
        prompt: int,
        who: int,
        *,
        name: str,
        dice: str = "",
        difficulty: str = "",
    ) -> None:
        effect = Effect(
            name=name,
            rounds=1,
            dice=whole_number(dice.strip().removesuffix("d") or "0", "A bonus"),
            difficulty=whole_number(difficulty.strip() or "0", "Harder by"),
        )
        await self.responder.play(interaction, SetEffect(who=who, effect=effect), my_turn.my_turn)

    @handles("resolve")
    async def resolve(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.play(
            interaction, MovePast(prompt=prompt, draft="ask"), my_turn.my_turn
        )


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Posting(bot))
