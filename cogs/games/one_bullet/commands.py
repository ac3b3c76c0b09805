from functools import partial
from typing import Any, Literal

from discord import Interaction, app_commands

from bot.app.maps import open_map
from bot.client import Heropool
from bot.ui.games.one_bullet import screens, sheet
from bot.ui.kit import autocomplete
from cogs.base import Cog, Text, completes, group
from cogs.games.one_bullet.controls import battlefield_panel
from cogs.options import ACTOR, OWNER, Shared, character_option, with_options
from rules.one_bullet.combat.field_moves import Place, SetField, SetSpot
from rules.one_bullet.combat.typed_moves import Detonate, FirstAid, Shoot, TakeAction
from rules.one_bullet.fight import Stance
from rules.one_bullet.gear import BodyPart
from rules.one_bullet.ground import Cover
from rules.one_bullet.supplies import ChangeLoadout, Refresh

_SHOT = {
    "part": Shared(BodyPart, "torso", "Where to aim (default: the torso)"),
    "pistol": Shared(bool, False, "Use the pistol, not your main weapon"),
    "through": Shared(bool, False, "Shoot through their cover, which costs dice"),
    "bayonet": Shared(bool, False, "Stab first; the shot is then 1 harder"),
    "modifier": Shared(int, 0, "Added to the difficulty, or below zero taken away"),
}
_TURN = {
    "move": Shared(Text, "", "A place or square to head for first, or weave", screens.move),
    "stance": Shared(Literal["crouch", "stand"], "", "Crouch or stand up first"),
    "power": Shared(int, 0, "Power to spend, for a star each"),
    "anyway": Shared(bool, False, "Go ahead despite a warning, or break cover when pinned"),
}
_LOADOUT = {
    shelf: Shared(Text, "", description, partial(screens.gear, shelf))
    for shelf, description in {
        "weapon": "The main weapon",
        "attachments": "One, or two with a comma between if you take Extra attachment",
        "armour": "What you wear",
        "grenade": "The kind of grenade, or none",
        "items": "Up to two, with a comma between, or none",
    }.items()
}
_POSITION = {
    "at": Shared(Text, "", "A place, a square such as D4, or someone to join", screens.place),
    "stance": Shared(Stance, "", "How they stand"),
    "moving": Shared(bool | None, None, "Whether they keep moving, until told otherwise"),
    **character_option(
        "Who (default: yours); the GM can name a group", autocomplete.own_combatants
    ),
}
_SPOT = {
    "name": Shared(Text, "", "What to call it"),
    "cover": Shared(Cover, None, "Low hides torso and legs, high all; full must be shot through"),
    "dice": Shared(int | None, None, "What a shot through it loses: 1 for glass, 10 for a tank"),
    "height": Shared(int | None, None, "0 is the ground"),
    "remove": Shared(bool, False, "Make it open ground again"),
}
_FIELD = {
    "layout": Shared(
        Literal["open", "compound", "warehouse", "valley"], "", "Start afresh on this battlefield"
    ),
    "range": Shared(
        Literal["by the map", "close", "medium", "long", "very long"], "", "For every shot"
    ),
    "light": Shared(
        Literal["light", "dark"], "", "In the dark a torch can dazzle, and on a map sight is short"
    ),
}


class OneBullet(Cog):
    onebullet = group("onebullet", "One Bullet")

    @onebullet.command(description="Shoot, on your turn in a fight")
    @app_commands.describe(target="Whom to shoot")
    @completes(target=autocomplete.combatant)
    @with_options(_SHOT, _TURN, ACTOR)
    async def shoot(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self.responder.play(interaction, Shoot(target=target, **options))

    @onebullet.command(description="Suppress, throw, aim, move or do anything else with your turn")
    @app_commands.describe(action="What to do", target="At whom, or where a grenade should land")
    @completes(action=screens.action, target=screens.target)
    @with_options(_TURN, ACTOR)
    async def act(
        self, interaction: Interaction, action: Text, target: Text = "", **options: Any
    ) -> None:
        await self.responder.play(interaction, TakeAction(action=action, target=target, **options))

    @onebullet.command(description="Give first aid, for 1 Power. In a fight it takes your turn")
    @app_commands.describe(target="The patient")
    @completes(target=autocomplete.one_character)
    @with_options(OWNER)
    async def aid(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self.responder.play(interaction, FirstAid(target=target, **options))

    @onebullet.command(description="Set off your C4, at any moment")
    @app_commands.describe(
        at="Where the charge is (default: all of yours)", anyway="Even if it catches your own side"
    )
    @completes(at=screens.place)
    async def detonate(self, interaction: Interaction, at: Text = "", anyway: bool = False) -> None:
        await self.responder.play(interaction, Detonate(at=at, anyway=anyway))

    @onebullet.command(description="Change your gear between missions. With no gear, opens menus")
    @with_options(_LOADOUT, OWNER)
    async def loadout(self, interaction: Interaction, **options: Any) -> None:
        character = options.pop("character", "")
        if typed := {shelf: names for shelf, names in options.items() if names}:
            await self.responder.play(interaction, ChangeLoadout(character=character, typed=typed))
        else:
            await self.responder.show(interaction, partial(sheet.loadout_panel, character))

    @onebullet.command(name="map", description="Show the battlefield")
    async def show_map(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, battlefield_panel, of=open_map)

    @onebullet.command(description="Correct where someone is, without taking a turn")
    @with_options(_POSITION)
    async def place(self, interaction: Interaction, **options: Any) -> None:
        await self.responder.play(interaction, Place(**options))

    @onebullet.command(description="GM: put cover or high ground on a square, or change it")
    @app_commands.describe(square="A square such as E5, a place, or someone who is there")
    @completes(square=screens.place)
    @with_options(_SPOT)
    async def cover(self, interaction: Interaction, square: Text, **options: Any) -> None:
        await self.responder.play(interaction, SetSpot(square=square, **options))

    @onebullet.command(description="GM: change the battlefield, the range or the light")
    @with_options(_FIELD)
    async def battlefield(self, interaction: Interaction, **options: Any) -> None:
        await self.responder.play(interaction, SetField(**options))

    @onebullet.command(description="GM: start a new session, with full Power and supplies")
    @app_commands.describe(character="Who (default: the party)", heal="A hospital stay: full Life")
    @completes(character=autocomplete.any_characters)
    async def refresh(
        self, interaction: Interaction, character: Text = "", heal: bool = False
    ) -> None:
        await self.responder.play(interaction, Refresh(who=character, heal=heal))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(OneBullet(bot))
