from typing import Any, Literal

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.battleforce import screens
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens.gm import tools
from cogs.base import Cog, Text, completes, group
from cogs.options import ACTOR, OWNER, Shared, with_options
from rules.battleforce.story import CountDeeds, Rest, Retreat, SpendEpicPoint
from rules.battleforce.turn_rules import MakeAttack

_ATTACK = {
    "weapon": Shared(Text, "", "What with (default: your first)", screens.weapon),
    "modifier": Shared(int, 0, "Added to the roll, or below zero taken away"),
    "epic": Shared(bool, False, "Spend an Epic Story Point: a stage 4 critical, with no roll"),
}
_RETREAT = {
    "epic": Shared(bool, False, "Spend an Epic Story Point to succeed"),
    "leave": Shared(bool, False, "Give up, and try good deeds instead"),
}


class Battleforce(Cog):
    battleforce = group("battleforce", "Battleforce Chronicles")

    @battleforce.command(description="Attack, on your turn in a fight")
    @app_commands.describe(target="Whom to attack")
    @completes(target=autocomplete.combatant)
    @with_options(_ATTACK, ACTOR)
    async def attack(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self.responder.play(interaction, MakeAttack(target=target, **options))

    @battleforce.command(description="Spend an Epic Story Point to succeed, even after a roll")
    @app_commands.describe(what="The feat")
    @with_options(OWNER)
    async def epic(self, interaction: Interaction, what: Text, **options: Any) -> None:
        await self.responder.play(interaction, SpendEpicPoint(what=what, **options))

    @battleforce.command(description="Meditate for a month, to clear negative Karma")
    @with_options(_RETREAT, OWNER)
    async def retreat(self, interaction: Interaction, **options: Any) -> None:
        await self.responder.play(interaction, Retreat(**options))

    @handles("bf-retreat")
    async def go_on(self, interaction: Interaction, who: int, months: int, choice: str) -> None:
        epic, leave = choice == "epic", choice == "leave"
        move = Retreat(character=who, epic=epic, leave=leave, after_months=months)
        await self.responder.play(interaction, move)

    @battleforce.command(description="GM: count deeds towards Karma")
    @app_commands.describe(character="Who did them", kind="Good or evil", count="How many")
    @completes(character=autocomplete.any_characters)
    async def deed(
        self,
        interaction: Interaction,
        character: Text,
        kind: Literal["good", "evil"],
        count: int = 1,
    ) -> None:
        move = CountDeeds(who=character, good=kind == "good", deeds=count)
        await self.responder.play(interaction, move)

    @handles("bf-deed")
    async def pick_doer(self, interaction: Interaction, good: int, who: int) -> None:
        await self.responder.play(interaction, CountDeeds(who=who, good=bool(good)), tools)

    @battleforce.command(
        description="GM: a month's rest or an adventure's end restores Epic Points"
    )
    @app_commands.describe(character="Who (default: the party)")
    @completes(character=autocomplete.players_characters)
    async def rest(self, interaction: Interaction, character: Text = "") -> None:
        await self.responder.play(interaction, Rest(who=character))

    @handles("bf-rest")
    async def press_rest(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, Rest(), tools)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Battleforce(bot))
