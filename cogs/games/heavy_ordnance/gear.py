from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.heavy_ordnance import autocomplete as ours
from bot.ui.games.heavy_ordnance.home.own import gear_form, gear_panel
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from cogs.base import WHOSE, Cog, Text, completes, group
from rules.core.characters.moves import EditCharacter
from rules.core.play import Move
from rules.heavy_ordnance.attacks.zones import USUAL_COVER, TakeCover
from rules.heavy_ordnance.gear.moves import (
    AddClips,
    BuyGear,
    DropGear,
    GiveGear,
    HandOver,
    Jam,
    Pay,
)
from rules.heavy_ordnance.state.items import SPARE_CLIPS
from rules.names import find_word
from rules.text import number_if_any

HOW_MANY = "How many, for grenades, rockets and 40mm rounds"


class Gear(Cog):
    gear = group("gear", "Weapons, armour, ammunition, money and cover")

    @gear.command(description="Put a weapon or armour on a sheet")
    @app_commands.describe(
        item="What to take",
        character=WHOSE,
        count=HOW_MANY,
        clips="Spare clips for a gun (default: 2)",
    )
    @completes(item=ours.any_item, character=autocomplete.own_characters)
    async def give(
        self,
        interaction: Interaction,
        item: Text,
        character: Text = "",
        count: int = 1,
        clips: int = SPARE_CLIPS,
    ) -> None:
        move = GiveGear(item=item, character=character, count=count, clips=clips)
        await self.responder.play(interaction, move)

    @gear.command(description="Buy something at its list price")
    @app_commands.describe(item="What to buy", character=WHOSE, count=HOW_MANY)
    @completes(item=ours.for_sale, character=autocomplete.own_characters)
    async def buy(
        self, interaction: Interaction, item: Text, character: Text = "", count: int = 1
    ) -> None:
        await self.responder.play(interaction, BuyGear(item=item, character=character, count=count))

    @gear.command(description="Take something off a sheet")
    @app_commands.describe(item="What to drop", character=WHOSE, count=f"{HOW_MANY} (default: all)")
    @completes(item=ours.carried_item, character=autocomplete.own_characters)
    async def drop(
        self, interaction: Interaction, item: Text, character: Text = "", count: int | None = None
    ) -> None:
        await self.responder.play(
            interaction, DropGear(item=item, character=character, count=count)
        )

    @gear.command(name="pass", description="Hand something to another character")
    @app_commands.describe(
        item="What to hand over",
        to="Who gets it",
        count=f"{HOW_MANY} (default: all)",
        clips="Hand over only this many of the gun's spare clips",
        character=WHOSE,
    )
    @completes(
        item=ours.carried_item, to=autocomplete.one_character, character=autocomplete.own_character
    )
    async def hand_over(
        self,
        interaction: Interaction,
        item: Text,
        to: Text,
        count: int | None = None,
        clips: int | None = None,
        character: Text = "",
    ) -> None:
        move = HandOver(item=item, to=to, count=count, clips=clips, character=character)
        await self.responder.play(interaction, move)

    @gear.command(description="Add spare clips for a gun")
    @app_commands.describe(
        clips="How many; below zero takes away",
        item="Which gun (default: your newest)",
        character=WHOSE,
    )
    @completes(item=ours.gun, character=autocomplete.own_characters)
    async def ammo(
        self, interaction: Interaction, clips: int, item: Text = "", character: Text = ""
    ) -> None:
        await self.responder.play(
            interaction, AddClips(clips=clips, item=item, character=character)
        )

    @gear.command(description="Gain or spend money")
    @app_commands.describe(amount="Dollars gained; below zero spends", character=WHOSE)
    @completes(character=autocomplete.own_characters)
    async def money(self, interaction: Interaction, amount: int, character: Text = "") -> None:
        move = EditCharacter(field="Money", value=f"{amount:+}", character=character)
        await self.responder.play(interaction, move)

    @gear.command(description="Give money to another character")
    @app_commands.describe(amount="Dollars", to="Who gets them", character=WHOSE)
    @completes(to=autocomplete.one_character, character=autocomplete.own_character)
    async def pay(
        self, interaction: Interaction, amount: int, to: Text, character: Text = ""
    ) -> None:
        await self.responder.play(interaction, Pay(amount=amount, to=to, character=character))

    @gear.command(description="Take cover in this fight, until you move")
    @app_commands.describe(
        points="Damage that it stops; 0 leaves cover",
        covers=f"What it hides (default: {USUAL_COVER})",
        character=WHOSE,
    )
    @completes(covers=ours.area, character=autocomplete.own_combatants)
    async def cover(
        self, interaction: Interaction, points: int, covers: Text = "", character: Text = ""
    ) -> None:
        await self.responder.play(
            interaction, TakeCover(points=points, covers=covers, character=character)
        )

    @handles("jam")
    async def press_jam(self, interaction: Interaction, entry: int, character: int = 0) -> None:
        await self.responder.play(interaction, Jam(entry=entry, character=character or None))

    @handles("gear")
    async def open_gear(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, gear_panel)

    @handles("gear-form")
    async def open_form(self, interaction: Interaction, verb: str) -> None:
        await self.responder.ask(interaction, partial(gear_form, verb))

    @handles("gear-typed")
    async def submit_form(
        self, interaction: Interaction, verb: str, *, item: str = "", count: str = "", to: str = ""
    ) -> None:
        given = number_if_any(count, "That number")
        number = 1 if given is None else given
        moves: dict[str, Move] = {
            "give": GiveGear(item=item, count=number),
            "buy": BuyGear(item=item, count=number),
            "pass": HandOver(item=item, to=to, count=given),
            "drop": DropGear(item=item, count=given),
            "ammo": AddClips(item=item.strip(), clips=number),
            "pay": Pay(amount=number, to=to),
            "cover": TakeCover(points=number),
        }
        move = moves[find_word(verb, moves, "thing to do with gear")]
        await self.responder.play(interaction, move, gear_panel)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Gear(bot))
