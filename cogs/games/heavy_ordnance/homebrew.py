from typing import Any

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.heavy_ordnance import autocomplete as ours
from bot.ui.games.heavy_ordnance.homebrew import homebrew_panel
from bot.ui.interactions.router import handles
from cogs.base import Cog, Text, completes, group
from cogs.options import Shared, with_options
from rules.heavy_ordnance.gear import homebrew as moves

NAME = "What it is called; the same name again replaces it"
DAMAGE = "Its damage dice, such as d8 or 4d6"
_ANY_GEAR = {
    "price": Shared(int | None, None, "In dollars (default: not for sale)"),
    "hidden": Shared(bool | None, None, "Keep it from the players until one of them gets it"),
}
_GUN = {
    "skill": Shared(Text, "Rifle", "The skill that fires it (default: Rifle)", ours.skill),
    "close": Shared(int, 50, "Close range in yards (default: 50)"),
    "long": Shared(int, 200, "Long range in yards (default: 200)"),
    "clip": Shared(int, 10, "Rounds that it holds (default: 10)"),
    "load_time": Shared(int, 1, "Rounds that a reload takes (default: 1)"),
    "rate": Shared(Text, "1", "As the book writes it: 1, 2, 10 or 2/3rb/10 (default: 1)"),
    "modifier": Shared(int, 0, "Its dice modifier"),
    "radius": Shared(int, 0, "Blast radius in yards, if its rounds explode"),
}
_HAND_WEAPON = {
    "difficulty": Shared(int, 6, "To hit with it (default: 6)"),
    "skill": Shared(Text, "Melee", "The skill that swings it (default: Melee)", ours.skill),
}
_GRENADE = {"fused": Shared(bool, False, "It goes off at the end of the round")}
_ARMOUR = {"covers": Shared(Text, "body", "What it protects (default: body)", ours.area)}


class Homebrew(Cog):
    homebrew = group("homebrew", "This campaign's own skills, weapons and armour")

    @homebrew.command(description="GM: add a skill")
    @app_commands.describe(
        name=NAME, attribute="Its usual attribute", sub_skills="It takes sub-skills"
    )
    @completes(attribute=ours.attribute)
    async def skill(
        self, interaction: Interaction, name: Text, attribute: Text, sub_skills: bool = False
    ) -> None:
        await self.responder.play(
            interaction, moves.AddSkill(name=name, attribute=attribute, sub_skills=sub_skills)
        )

    @homebrew.command(description="GM: add a gun or launcher")
    @app_commands.describe(name=NAME, damage=DAMAGE)
    @with_options(_GUN, _ANY_GEAR)
    async def gun(self, interaction: Interaction, name: Text, damage: Text, **figures: Any) -> None:
        await self.responder.play(interaction, moves.AddGun(name=name, damage=damage, **figures))

    @homebrew.command(description="GM: add something to throw that explodes")
    @app_commands.describe(name=NAME, damage=DAMAGE, radius="In yards")
    @with_options(_GRENADE, _ANY_GEAR)
    async def grenade(
        self, interaction: Interaction, name: Text, damage: Text, radius: int, **figures: Any
    ) -> None:
        await self.responder.play(
            interaction, moves.AddGrenade(name=name, damage=damage, radius=radius, **figures)
        )

    @homebrew.command(description="GM: add a hand weapon")
    @app_commands.describe(name=NAME, bonus="Damage added to the successes")
    @with_options(_HAND_WEAPON, _ANY_GEAR)
    async def weapon(
        self, interaction: Interaction, name: Text, bonus: int, **figures: Any
    ) -> None:
        await self.responder.play(
            interaction, moves.AddHandWeapon(name=name, bonus=bonus, **figures)
        )

    @homebrew.command(description="GM: add armour")
    @app_commands.describe(name=NAME, points="Damage that it stops")
    @with_options(_ARMOUR, _ANY_GEAR)
    async def armour(
        self, interaction: Interaction, name: Text, points: int, **figures: Any
    ) -> None:
        await self.responder.play(interaction, moves.AddArmour(name=name, points=points, **figures))

    @homebrew.command(name="list", description="What this campaign has added")
    async def list_homebrew(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, homebrew_panel)

    @homebrew.command(description="GM: show hidden gear to the players")
    @app_commands.describe(name="Which one")
    @completes(name=ours.hidden_item)
    async def reveal(self, interaction: Interaction, name: Text) -> None:
        await self.responder.play(interaction, moves.RevealItem(name=name))

    @handles("reveal-gear")
    async def pick_to_reveal(self, interaction: Interaction, name: str) -> None:
        await self.responder.play(interaction, moves.RevealItem(name=name), then=homebrew_panel)

    @homebrew.command(description="GM: remove a home-made skill or item")
    @app_commands.describe(name="Which one")
    @completes(name=ours.homemade)
    async def remove(self, interaction: Interaction, name: Text) -> None:
        await self.responder.play(interaction, moves.RemoveHomebrew(name=name))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Homebrew(bot))
