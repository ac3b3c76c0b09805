from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui import gm_screens, suggestions
from bot.ui.router import handles
from cogs.base import Cog, Text, completes, group
from rules.core.npc_moves import AddNpcs, RemoveNpcs, RevealNpcs
from rules.text import whole_number

WHO = "An NPC, a group such as demons, or several with commas between"


class Npcs(Cog):
    npc = group("npc", "The GM's characters")

    @npc.command(description="GM: add NPCs from a stat block")
    @app_commands.describe(
        template="The stat block",
        count="How many; copies are numbered",
        name="What to call them",
        hidden="Keep them from the players until they join a fight",
    )
    @completes(template=suggestions.foe_template)
    async def add(
        self,
        interaction: Interaction,
        template: Text,
        count: int = 1,
        name: Text = "",
        hidden: bool = False,
    ) -> None:
        move = AddNpcs(template=template, count=count, name=name, hidden=hidden)
        await self.desk.play(interaction, move)

    @handles("add-npcs")
    async def pick_npcs(self, interaction: Interaction, choice: str) -> None:
        count, _, template = choice.partition("/")
        move = AddNpcs(template=template, count=whole_number(count, "The count"))
        await self.desk.play(interaction, move, then=gm_screens.tools)

    @npc.command(name="list", description="The NPCs in this campaign")
    async def list_npcs(self, interaction: Interaction) -> None:
        await self.desk.show(interaction, gm_screens.npc_list)

    @npc.command(description="GM: show hidden NPCs to the players")
    @app_commands.describe(character=WHO)
    @completes(character=suggestions.npcs)
    async def reveal(self, interaction: Interaction, character: Text) -> None:
        await self.desk.play(interaction, RevealNpcs(who=character))

    @npc.command(description="GM: take NPCs out of the campaign")
    @app_commands.describe(character=WHO)
    @completes(character=suggestions.npcs)
    async def remove(self, interaction: Interaction, character: Text) -> None:
        await self.desk.play(interaction, RemoveNpcs(who=character))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Npcs(bot))
