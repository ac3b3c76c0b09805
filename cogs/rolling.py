from functools import partial
from typing import Any

from discord import Interaction, app_commands

from bot.app import history, rolling
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens.home import forms
from bot.ui.screens.odds import odds_panel
from bot.ui.screens.results import private_note
from cogs.base import Cog, Text, completes, completes_roll, in_dms_too
from cogs.options import Shared, with_options
from rules.core.game import RollRequest
from rules.core.rolls.moves import AnswerCall, CallForRoll, Reveal, Roll

_WHAT = "Dice (2d6+3, 4d6k3), something on your sheet, or a macro. /help has your game's rolls"
_REQUEST = {
    "difficulty": Shared(int | None, None, "The number to roll against; the same as typing vs 7"),
    "modifier": Shared(int, 0, "A bonus, or below zero a penalty. In a pool it counts dice"),
}
_TELLING = {
    "note": Shared(Text, "", "What the roll is for"),
    "secret": Shared(bool, False, "Show the result to the roller and the GM only"),
}
_UNSEEN = {"hidden": Shared(bool, False, "For the GM: don't even tell the table that you rolled")}
_HIDDEN_NOTE = {"hidden": Shared(bool, False, "Keep the note from the players")}
_ROLLER = {
    "character": Shared(
        Text, "", "Who rolls (default: your active character)", autocomplete.own_characters
    ),
    "split": Shared(
        Text, "", "Heavy Ordnance: dice for each action of a pool split with &, such as 3 1"
    ),
}


class Rolling(Cog):
    @app_commands.command(description="Roll dice, a macro or something from your sheet")
    @in_dms_too
    @app_commands.describe(what=_WHAT)
    @completes_roll(what=autocomplete.any_roll)
    @with_options(_REQUEST, _TELLING, _ROLLER, _UNSEEN)
    async def roll(self, interaction: Interaction, what: Text, **options: Any) -> None:
        character, hidden = options.pop("character"), options.pop("hidden")
        move = Roll(character=character, hidden=hidden, request=RollRequest(what=what, **options))
        await self.responder.play(interaction, move)

    @app_commands.command(description="See the exact chances of a roll, without rolling it")
    @in_dms_too
    @app_commands.describe(
        what="Anything that /roll takes: dice, something on your sheet, or a macro"
    )
    @completes_roll(what=autocomplete.any_roll)
    @with_options(_REQUEST, _ROLLER)
    async def odds(self, interaction: Interaction, what: Text, **options: Any) -> None:
        character, request = options.pop("character"), RollRequest(what=what, **options)
        await self.responder.show(
            interaction, odds_panel, of=partial(rolling.odds, request, character)
        )

    @handles("view")
    async def view_secret(self, interaction: Interaction, entry: int) -> None:
        await self.responder.show(interaction, private_note, of=partial(history.secret_roll, entry))

    @handles("reveal")
    async def reveal_secret(self, interaction: Interaction, entry: int) -> None:
        await self.responder.play(interaction, Reveal(entry=entry))

    @app_commands.command(description="GM: ask for a roll; each character gets a button")
    @app_commands.guild_only()
    @app_commands.describe(what=_WHAT, who="Characters, with commas between (default: the party)")
    @completes_roll(what=autocomplete.any_roll)
    @completes(who=autocomplete.players_characters)
    @with_options(_REQUEST, _TELLING, _HIDDEN_NOTE)
    async def call(
        self, interaction: Interaction, what: Text, who: Text = "", **options: Any
    ) -> None:
        hidden, request = options.pop("hidden"), RollRequest(what=what, **options)
        await self.responder.play(interaction, CallForRoll(request=request, who=who, hidden=hidden))

    @handles("call")
    async def answer_call(self, interaction: Interaction, call: int, character: int) -> None:
        await self.responder.play(interaction, AnswerCall(call=call, character=character))

    @handles("roll-form")
    async def ask_roll(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, forms.roll)

    @handles("rolled")
    async def submit_roll(self, interaction: Interaction, *, what: str, note: str = "") -> None:
        await self.responder.play(interaction, Roll(request=RollRequest(what=what, note=note)))

    @handles("call-form")
    async def ask_call(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, forms.call)

    @handles("called")
    async def submit_call(
        self, interaction: Interaction, *, what: str, who: str = "", note: str = ""
    ) -> None:
        move = CallForRoll(request=RollRequest(what=what, note=note), who=who.strip())
        await self.responder.play(interaction, move)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Rolling(bot))
