"""Declaring by command."""

from typing import Any

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.heavy_ordnance import autocomplete as ours
from bot.ui.kit import autocomplete
from cogs.base import Cog, Text, completes, completes_roll, group
from cogs.options import POST, Shared, with_options
from rules.heavy_ordnance.round.declaring import Declare
from rules.heavy_ordnance.state.fight import Sealed, Step

_ROLLED = {
    "difficulty": Shared(int | None, None, "2 to 10, instead of the usual"),
    "modifier": Shared(int, 0, "Dice to add, or below zero to take away"),
    "ability": Shared(Text, "", "One of your abilities that helps or hinders", ours.ability),
}
_SEALED = {
    "bid": Shared(int | None, None, "Your opening bid, secret until bidding opens; 0 passes"),
    "rush": Shared(int, 0, "Added difficulty that buys dice for that bid"),
    "block": Shared(int | None, None, "Dice to block each blow with, without being asked"),
    "claim": Shared(int | None, None, "Claim the hero pool if it has at least this many dice"),
}
_WHO = {
    "character": Shared(
        Text,
        "",
        "Who (default: your active character); the GM can name a group",
        autocomplete.own_combatants,
    ),
    **POST,
}
_MORE = {"more": Shared(bool, False, "Split my pool: I will declare another action next")}
_STEP = {"step": Shared(Text, "", "On a map: go one square toward this first", ours.goal)}
_YARDS = {"yards": Shared(int | None, None, "How far away (default: by map or zone, or close)")}
_GUN = {"weapon": Shared(Text, "", "Which gun (default: your newest)", ours.gun)}
_SHOT = {**_GUN, "rounds": Shared(int, 1, "More than 1 is a burst, or two aimed shots"), **_YARDS}
_SPRAY = {
    **_GUN,
    "rounds": Shared(int | None, None, "How many to fire (default: the most it can)"),
    "arc": Shared(int, 0, "Its width in degrees; each 10 costs a die"),
    **_YARDS,
}
_THROW = {
    "weapon": Shared(
        Text, "", "What (default: your newest grenade, or whatever is at hand)", ours.missile
    ),
    **_YARDS,
}
_BLOW = {"weapon": Shared(Text, "", "What with (default: your newest, or fists)", ours.hand_weapon)}


class Declaring(Cog):
    declare = group("declare", "Say what you do this round")

    async def _declare(self, interaction: Interaction, **options: Any) -> None:
        sealed = Sealed(**{name: options.pop(name) for name in _SEALED})
        own: dict[str, Any] = {
            name: options.pop(name) for name in ("target", "character", "more") if name in options
        }
        own["toward"] = options.pop("step", "")
        await self.responder.play(interaction, Declare(step=Step(**options), answers=sealed, **own))

    @declare.command(description="Fire a shot or a burst")
    @app_commands.describe(target="Whom to shoot")
    @completes(target=ours.target)
    @with_options(_SHOT, _STEP, _ROLLED, _MORE, _SEALED, _WHO)
    async def shoot(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self._declare(interaction, kind="shoot", target=target, **options)

    @declare.command(description="Spray automatic fire over several targets")
    @app_commands.describe(target="A group, or names with commas between")
    @completes(target=ours.targets)
    @with_options(_SPRAY, _STEP, _ROLLED, _SEALED, _WHO)
    async def spray(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self._declare(interaction, kind="spray", target=target, **options)

    @declare.command(description="Throw a grenade, a knife or anything at hand")
    @app_commands.describe(target="Whom to throw it at")
    @completes(target=ours.target)
    @with_options(_THROW, _STEP, _ROLLED, _MORE, _SEALED, _WHO)
    async def throw(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self._declare(interaction, kind="throw", target=target, **options)

    @declare.command(description="Attack with fists, claws or a hand weapon")
    @app_commands.describe(target="Whom to hit")
    @completes(target=ours.target)
    @with_options(_BLOW, _ROLLED, _MORE, _SEALED, _WHO)
    async def strike(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self._declare(interaction, kind="strike", target=target, **options)

    @declare.command(description="Dodge the shots that are fired after you act")
    @with_options(_STEP, _ROLLED, _MORE, _SEALED, _WHO)
    async def dodge(self, interaction: Interaction, **options: Any) -> None:
        await self._declare(interaction, kind="dodge", **options)

    @declare.command(description="Move on the map or to another zone, or flee")
    @app_commands.describe(
        to="A square, a place, a name, cover, a zone, or Flee", zone="The same as to"
    )
    @completes(to=ours.destination, zone=ours.destination)
    @with_options(_SEALED, _WHO)
    async def move(
        self, interaction: Interaction, to: Text = "", zone: Text = "", **options: Any
    ) -> None:
        await self._declare(interaction, kind="move", what=to or zone, **options)

    @declare.command(description="Reload a gun, clear a jam, or set up a bipod or tripod")
    @app_commands.describe(load="Which 40mm round to put in a launcher")
    @completes(load=ours.load)
    @with_options(_GUN, _STEP, _SEALED, _WHO)
    async def reload(self, interaction: Interaction, load: Text = "", **options: Any) -> None:
        await self._declare(interaction, kind="reload", what=load, **options)

    @declare.command(description="Give first aid")
    @app_commands.describe(target="The patient")
    @completes(target=ours.patient)
    @with_options(_STEP, _ROLLED, _MORE, _SEALED, _WHO)
    async def treat(self, interaction: Interaction, target: Text, **options: Any) -> None:
        await self._declare(interaction, kind="treat", target=target, **options)

    @declare.command(description="Do anything else")
    @app_commands.describe(what="A roll such as agility+climb vs 6, a task, or words alone")
    @completes_roll(what=autocomplete.game_macros_and(ours.other_action))
    @with_options(_STEP, _ROLLED, _MORE, _SEALED, _WHO)
    async def other(self, interaction: Interaction, what: Text, **options: Any) -> None:
        await self._declare(interaction, kind="other", what=what, **options)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Declaring(bot))
