from functools import partial
from typing import get_args

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens.gm import tools
from bot.ui.screens.home import forms
from bot.ui.screens.npcs import GROUP, npc_list, side_panel
from cogs.base import Cog, Text, completes, group
from rules.core.character import Side
from rules.core.characters.npcs import (
    AddNpcs,
    CreateNpcs,
    ForgetTemplate,
    RemoveNpcs,
    RevealNpcs,
    SaveTemplate,
    SetSide,
)
from rules.names import find_word
from rules.text import whole_number

WHO = "An NPC, a group such as demons, or several with commas between"
COUNT, NAME = "How many; copies are numbered", "What to call them"
HIDDEN = "Keep them from the players until they join a fight"
SIDE = "Against the party, with it, or on nobody's side"
NEW_SIDE = f"{SIDE} (default: foe)"


class Npcs(Cog):
    npc = group("npc", "The GM's characters")

    @npc.command(description="GM: add NPCs from a stat block")
    @app_commands.describe(
        template="The stat block", count=COUNT, name=NAME, hidden=HIDDEN, side=NEW_SIDE
    )
    @completes(template=autocomplete.foe_template)
    async def add(
        self,
        interaction: Interaction,
        template: Text,
        count: int = 1,
        name: Text = "",
        hidden: bool = False,
        side: Side = "foe",
    ) -> None:
        move = AddNpcs(template=template, count=count, name=name, hidden=hidden, side=side)
        await self.responder.play(interaction, move)

    @handles("add-npcs")
    async def pick_npcs(self, interaction: Interaction, choice: str) -> None:
        count, _, template = choice.partition("/")
        move = AddNpcs(template=template, count=whole_number(count, "The count"))
        await self.responder.play(interaction, move, then=tools)

    @npc.command(description="GM: make an NPC from a stat block of your own")
    @app_commands.describe(
        name=NAME,
        stats="Scores and skills, each with its number, and commas between. /help has an example",
        gear="Their weapons and other gear, with commas between",
        count=COUNT,
        hidden=HIDDEN,
        side=NEW_SIDE,
    )
    async def create(
        self,
        interaction: Interaction,
        name: Text,
        stats: Text,
        gear: Text = "",
        count: int = 1,
        hidden: bool = False,
        side: Side = "foe",
    ) -> None:
        move = CreateNpcs(name=name, stats=stats, gear=gear, count=count, hidden=hidden, side=side)
        await self.responder.play(interaction, move)

    @npc.command(description="GM: keep an NPC's sheet as a template for /npc add")
    @app_commands.describe(character="The NPC", name="The template's name (default: the NPC's)")
    @completes(character=autocomplete.one_npc)
    async def save(self, interaction: Interaction, character: Text, name: Text = "") -> None:
        await self.responder.play(interaction, SaveTemplate(character=character, name=name))

    @npc.command(description="GM: delete a template that you saved")
    @app_commands.describe(template="Which one")
    @completes(template=autocomplete.saved_template)
    async def forget(self, interaction: Interaction, template: Text) -> None:
        await self.responder.play(interaction, ForgetTemplate(template=template))

    @npc.command(name="list", description="The NPCs in this campaign")
    async def list_npcs(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, npc_list)

    @handles("npcs")
    async def press_list(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, npc_list)

    @npc.command(name="side", description="GM: make NPCs foes, allies or bystanders")
    @app_commands.describe(character=WHO, side=SIDE)
    @completes(character=autocomplete.several_npcs)
    async def set_side(self, interaction: Interaction, character: Text, side: Side) -> None:
        await self.responder.play(interaction, SetSide(who=character, side=side))

    @handles("npc-sides")
    async def pick_whose_side(self, interaction: Interaction, choice: str) -> None:
        scope, _, npc = choice.partition("/")
        screen = partial(side_panel, whole_number(npc, "That choice"), scope)
        await self.responder.show(interaction, screen)

    @handles("npc-side")
    async def press_side(self, interaction: Interaction, npc: int, scope: str, side: str) -> None:
        side = find_word(side, get_args(Side), "side")
        move = SetSide.model_validate({"who": npc, "side": side, "whole_group": scope == GROUP})
        await self.responder.play(interaction, move, then=npc_list)

    @npc.command(description="GM: show hidden NPCs to the players")
    @app_commands.describe(character=WHO)
    @completes(character=autocomplete.several_npcs)
    async def reveal(self, interaction: Interaction, character: Text) -> None:
        await self.responder.play(interaction, RevealNpcs(who=character))

    @npc.command(description="GM: take NPCs out of the campaign")
    @app_commands.describe(character=WHO)
    @completes(character=autocomplete.several_npcs)
    async def remove(self, interaction: Interaction, character: Text) -> None:
        await self.responder.play(interaction, RemoveNpcs(who=character))

    @handles("npc-form")
    async def ask_stat_block(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, forms.npc)

    @handles("npc-create")
    async def submit_stat_block(
        self, interaction: Interaction, *, name: str, stats: str, count: str, gear: str = ""
    ) -> None:
        move = CreateNpcs(name=name, stats=stats, gear=gear, count=whole_number(count, "The count"))
        await self.responder.play(interaction, move, then=npc_list)

    @handles("npc-reveal")
    async def pick_to_reveal(self, interaction: Interaction, npc: int) -> None:
        await self.responder.play(interaction, RevealNpcs(who=npc), then=npc_list)

    @handles("npc-remove")
    async def pick_to_remove(self, interaction: Interaction, npc: int) -> None:
        await self.responder.play(interaction, RemoveNpcs(who=npc), then=npc_list)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Npcs(bot))
