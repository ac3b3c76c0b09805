from functools import partial

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens.story.items import item_form, listing
from cogs.base import Cog, Text, completes, group
from rules.core.story.items import DropItem, GiveItem, PassItem
from rules.text import whole_number

_WHOSE, _ALL = (
    "A character, or the stash (default: your active character)",
    "How many (default: all)",
)


class Items(Cog):
    item = group("item", "Any thing at all, on a sheet or in the party's stash")

    @item.command(
        description="Put something new on a sheet or in the stash. To hand it over, use pass"
    )
    @app_commands.describe(name="What it is", character=_WHOSE, count="How many")
    @completes(character=autocomplete.holder)
    async def give(
        self, interaction: Interaction, name: Text, character: Text = "", count: int = 1
    ) -> None:
        await self.responder.play(
            interaction, GiveItem(name=name, character=character, count=count)
        )

    @item.command(name="pass", description="Hand something over, or take it from the stash")
    @app_commands.describe(
        name="Which item",
        to="Who gets it (default: into the stash, or out of it to you)",
        count=_ALL,
        character=_WHOSE,
    )
    @completes(name=autocomplete.item, to=autocomplete.holder, character=autocomplete.holder)
    async def hand_over(
        self,
        interaction: Interaction,
        name: Text,
        to: Text = "",
        count: int | None = None,
        character: Text = "",
    ) -> None:
        await self.responder.play(
            interaction, PassItem(name=name, to=to, count=count, character=character)
        )

    @item.command(description="Get rid of something, or with a count use some up")
    @app_commands.describe(name="Which item", count=_ALL, character=_WHOSE)
    @completes(name=autocomplete.item, character=autocomplete.holder)
    async def drop(
        self, interaction: Interaction, name: Text, count: int | None = None, character: Text = ""
    ) -> None:
        await self.responder.play(
            interaction, DropItem(name=name, count=count, character=character)
        )

    @item.command(name="list", description="What you carry, and what is in the stash")
    @app_commands.describe(character=_WHOSE)
    @completes(character=autocomplete.holder)
    async def list_items(self, interaction: Interaction, character: Text = "") -> None:
        await self.responder.show(interaction, partial(listing, character))

    @handles("items")
    async def press_list(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, partial(listing, ""))

    @handles("item-form")
    async def open_form(self, interaction: Interaction, verb: str) -> None:
        await self.responder.ask(interaction, partial(item_form, verb))

    @handles("item")
    async def submit_form(
        self, interaction: Interaction, verb: str, *, name: str, to: str = "", count: str = ""
    ) -> None:
        number, to = whole_number(count, "The count") if count.strip() else None, to.strip()
        moves = {
            "give": GiveItem(name=name, character=to, count=1 if number is None else number),
            "pass": PassItem(name=name, to=to, count=number),
        }
        await self.responder.play(interaction, moves.get(verb) or DropItem(name=name, count=number))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Items(bot))
