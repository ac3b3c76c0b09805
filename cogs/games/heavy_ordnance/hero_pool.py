"""Hero Points."""

from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.heavy_ordnance import autocomplete as ours
from bot.ui.games.heavy_ordnance.home.own import hero_panel
from bot.ui.games.heavy_ordnance.sheet import pips_form
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from cogs.base import WHOSE, Cog, Text, completes, group
from rules.heavy_ordnance.bidding.hero_pool import Claim
from rules.heavy_ordnance.character.hero_points import Award, Improve, SpendPips


class HeroPool(Cog):
    hero = group("hero", "Spend and award Hero Points")

    @hero.command(description="Spend a Hero Point to take all the dice bid this round")
    @app_commands.describe(character=WHOSE)
    @completes(character=autocomplete.own_character)
    async def claim(self, interaction: Interaction, character: Text = "") -> None:
        await self.responder.play(interaction, Claim(character=character))

    @handles("claim")
    async def press_claim(self, interaction: Interaction, fight: int, round_: int) -> None:
        await self.responder.play(interaction, Claim(fight_and_round=(fight, round_)))

    @hero.command(description="Spend a Hero Point on 1d6 pips")
    @app_commands.describe(
        into="A skill or attribute for them all (default: share them out after)", character=WHOSE
    )
    @completes(into=ours.stat, character=autocomplete.own_character)
    async def improve(
        self, interaction: Interaction, into: Text = "", character: Text = ""
    ) -> None:
        await self.responder.play(interaction, Improve(into=into, character=character))

    @hero.command(description="Share out pips that you have bought")
    @app_commands.describe(pips="Where they go: well being 1, rifle 3", character=WHOSE)
    @completes(character=autocomplete.own_character)
    async def spend(self, interaction: Interaction, pips: Text, character: Text = "") -> None:
        await self.responder.play(interaction, SpendPips(pips=pips, character=character))

    @handles("pips-form")
    async def open_form(self, interaction: Interaction, character: int) -> None:
        await self.responder.ask(interaction, partial(pips_form, character))

    @handles("pips")
    async def submit_form(self, interaction: Interaction, character: int, *, pips: str) -> None:
        await self.responder.play(interaction, SpendPips(pips=pips, character=character))

    @hero.command(description="GM: award Hero Points")
    @app_commands.describe(
        character="Who gets them (default: the party)", points="How many each", reason="What for"
    )
    @completes(character=autocomplete.players_characters, reason=ours.reason)
    async def award(
        self, interaction: Interaction, character: Text = "", points: int = 1, reason: Text = ""
    ) -> None:
        await self.responder.play(
            interaction, Award(character=character, points=points, reason=reason)
        )

    @handles("hero")
    async def open_points(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, hero_panel)

    @handles("improve")
    async def press_improve(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, Improve(), hero_panel)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(HeroPool(bot))
