from functools import partial
from typing import Any, cast

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.chain_reaction import gm_screens, map_screen, screens
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from cogs.base import Cog, Text, completes, group
from cogs.options import ACTOR, Shared, with_options
from rules.chain_reaction.combat.pefs import PrepareForce
from rules.chain_reaction.fight import Colour
from rules.chain_reaction.ground import Facing, Terrain
from rules.chain_reaction.scenario import Muster, PlaceFigures, SetTerrain, StartScenario
from rules.chain_reaction.stand_ins import ReplaceRow, RestoreStandIn
from rules.chain_reaction.turn_rules import MakeAttack, March

_SECTION = "1 to 9, in rows from the north-west"
_RUN = {"run": Shared(bool, False, "Test to go two sections")}
_ATTACK = {
    "weapon": Shared(Text, "", "What with (default: the best that reaches)", screens.weapon),
    "one_hand": Shared(bool, False, "Use one hand only"),
}


class Skirmish(Cog):
    skirmish = group("skirmish", "The Chain Reaction scenario")

    @skirmish.command(description="GM: set the table and its three PEFs, and begin")
    async def start(self, interaction: Interaction) -> None:
        await self.press_start(interaction)

    @handles("cr-start")
    async def press_start(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, StartScenario())

    @skirmish.command(description="Take a stand-in company of four figures")
    async def company(self, interaction: Interaction) -> None:
        await self.press_company(interaction)

    @handles("cr-company")
    async def press_company(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, Muster())

    @skirmish.command(description="Draw the table")
    async def map(self, interaction: Interaction) -> None:
        await self.press_map(interaction)

    @handles("cr-map")
    async def press_map(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, map_screen.map_panel)

    @skirmish.command(description="Enter or head for a section, and fire at will")
    @app_commands.describe(section=_SECTION)
    @with_options(_RUN, ACTOR)
    async def move(self, interaction: Interaction, section: int, **options: Any) -> None:
        await self.responder.play(interaction, March(section=section, **options))

    @skirmish.command(description="Shoot, throw or charge, when active")
    @app_commands.describe(target="Which foe")
    @completes(target=autocomplete.combatant)
    @with_options(_ATTACK, ACTOR)
    async def attack(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self.responder.play(interaction, MakeAttack(target=target, **options))

    @skirmish.command(description="GM: change a section's terrain")
    @app_commands.describe(section=_SECTION, terrain="What it becomes")
    async def terrain(self, interaction: Interaction, section: int, terrain: Terrain) -> None:
        await self.responder.play(interaction, SetTerrain(section=section, terrain=terrain))

    @skirmish.command(description="GM: put figures in a section, with no reactions")
    @app_commands.describe(character="A figure or a group", section=_SECTION, facing="Which way")
    @completes(character=autocomplete.own_combatants)
    async def place(
        self, interaction: Interaction, character: Text, section: int, facing: Facing | None = None
    ) -> None:
        move = PlaceFigures(who=character, section=section, facing=facing)
        await self.responder.play(interaction, move)

    @skirmish.command(description="GM: choose in secret what a PEF hides")
    @app_commands.describe(colour="Which PEF", template="The NPC to add", count="How many")
    @completes(template=autocomplete.foe_template)
    async def force(
        self, interaction: Interaction, colour: Colour, template: Text, count: int = 1
    ) -> None:
        move = PrepareForce(colour=colour, template=template, count=count)
        await self.responder.play(interaction, move, gm_screens.forces)

    @handles("cr-forces")
    async def press_forces(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, gm_screens.forces)

    @handles("cr-force")
    async def pick_recruit(self, interaction: Interaction, colour: str, template: str) -> None:
        move = PrepareForce(colour=cast(Colour, colour), template=template)
        await self.responder.play(interaction, move, gm_screens.forces)

    @skirmish.command(description="Read the stand-in tables, which the GM can replace")
    @app_commands.describe(table="Which one")
    @completes(table=gm_screens.table_title)
    async def tables(self, interaction: Interaction, table: Text = "") -> None:
        await self.pick_table(interaction, table)

    @handles("cr-table")
    async def pick_table(self, interaction: Interaction, title: str) -> None:
        await self.pick_row(interaction, title, "")

    @handles("cr-row")
    async def pick_row(self, interaction: Interaction, title: str, row: str) -> None:
        await self.responder.show(interaction, partial(gm_screens.tables, title, row))

    @handles("cr-result")
    async def pick_result(self, interaction: Interaction, title: str, row: str, to: str) -> None:
        move = ReplaceRow(title=title, row=row, result=to)
        await self.responder.play(interaction, move, partial(gm_screens.tables, title, ""))

    @handles("cr-figures")
    async def open_figures(self, interaction: Interaction, title: str, row: str) -> None:
        await self.responder.ask(interaction, partial(gm_screens.figures_form, title, row))

    @handles("cr-typed")
    async def typed(self, interaction: Interaction, title: str, row: str, *, result: str) -> None:
        await self.pick_result(interaction, title, row, result)

    @handles("cr-restore")
    async def restore(self, interaction: Interaction, title: str) -> None:
        move = RestoreStandIn(title=title)
        await self.responder.play(interaction, move, partial(gm_screens.tables, title, ""))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Skirmish(bot))
