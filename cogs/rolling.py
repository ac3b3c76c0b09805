from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui import lookups, suggestions
from bot.ui.router import handles
from cogs.base import Cog, Text, completes
from rules.core.game import RollRequest
from rules.core.roll_moves import AnswerCall, CallForRoll, Reveal, Roll

_ROLL_OPTIONS = app_commands.describe(
    what="A pool (5d vs 7) or sheet terms (dex+drive vs 7, rifle). Split a pool with &",
    difficulty="2 to 10 (default: 6)",
    modifier="Dice to add, or below zero to take away",
    note="What the roll is for",
    secret="Show the result to the roller and the GM only",
)


class Rolling(Cog):
    @app_commands.command(description="Roll a dice pool, or roll from your sheet")
    @_ROLL_OPTIONS
    @app_commands.describe(
        character="Who rolls (default: your active character)",
        split="Dice for each action of a split pool, such as 3 1 (default: even)",
    )
    @completes(what=suggestions.roll_terms, character=suggestions.own_characters)
    async def roll(
        self,
        interaction: Interaction,
        what: Text,
        difficulty: int | None = None,
        modifier: int = 0,
        character: Text = "",
        note: Text = "",
        secret: bool = False,
        split: Text = "",
    ) -> None:
        request = RollRequest(
            what=what,
            difficulty=difficulty,
            modifier=modifier,
            split=split,
            note=note,
            secret=secret,
        )
        await self.desk.play_anywhere(
            interaction, Roll(request=request, character=character), secret
        )

    @handles("view")
    async def view_secret(self, interaction: Interaction, entry: int) -> None:
        await self.desk.look_up(interaction, partial(lookups.secret_roll, entry))

    @handles("reveal")
    async def reveal_secret(self, interaction: Interaction, entry: int) -> None:
        await self.desk.play(interaction, Reveal(entry=entry))

    @app_commands.command(description="GM: ask for a roll; each character gets a button")
    @app_commands.guild_only()
    @_ROLL_OPTIONS
    @app_commands.describe(who="Characters, with commas between (default: the party)")
    @completes(what=suggestions.roll_terms, who=suggestions.players_characters)
    async def call(
        self,
        interaction: Interaction,
        what: Text,
        who: Text = "",
        difficulty: int | None = None,
        modifier: int = 0,
        note: Text = "",
        secret: bool = False,
    ) -> None:
        request = RollRequest(
            what=what, difficulty=difficulty, modifier=modifier, note=note, secret=secret
        )
        await self.desk.play(interaction, CallForRoll(request=request, who=who))

    @handles("call")
    async def answer_call(self, interaction: Interaction, call: int, character: int) -> None:
        await self.desk.play(interaction, AnswerCall(call=call, character=character))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Rolling(bot))
