"""Declaring, by command or through the private draft."""

from functools import partial
from typing import Any

from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui import suggestions
from bot.ui.games.heavy_ordnance import suggestions as ours
from bot.ui.games.heavy_ordnance.declare_screen import declare_panel, other_form, step_from
from bot.ui.router import handles
from cogs.base import Cog, Text, completes, group
from cogs.options import Shared, with_options
from rules.heavy_ordnance.battle import Sealed, Step
from rules.heavy_ordnance.declaring import Declare
from rules.heavy_ordnance.plans import EditPlan, RepeatLastRound, SubmitPlan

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
        suggestions.own_combatants,
    )
}


class Declaring(Cog):
    declare = group("declare", "Say what you do this round")

    async def _declare(
        self, interaction: Interaction, character: str, target: str = "", **options: Any
    ) -> None:
        sealed = Sealed(**{name: options.pop(name) for name in _SEALED})
        move = Declare(step=Step(**options), target=target, character=character, answers=sealed)
        await self.desk.play(interaction, move)

    @declare.command(description="Fire a shot")
    @app_commands.describe(
        target="Whom to shoot",
        weapon="Which gun (default: your newest)",
        yards="How far away (default: close range, not point blank)",
    )
    @completes(target=ours.target, weapon=ours.gun)
    @with_options(_ROLLED, _SEALED, _WHO)
    async def shoot(
        self,
        interaction: Interaction,
        target: Text,
        weapon: Text = "",
        yards: int | None = None,
        **shared: Any,
    ) -> None:
        await self._declare(
            interaction, kind="shoot", target=target, weapon=weapon, yards=yards, **shared
        )

    @declare.command(description="Attack with fists, claws or a hand weapon")
    @app_commands.describe(
        target="Whom to hit", weapon="What with (default: your newest, or fists)"
    )
    @completes(target=ours.target, weapon=ours.hand_weapon)
    @with_options(_ROLLED, _SEALED, _WHO)
    async def strike(
        self, interaction: Interaction, target: Text, weapon: Text = "", **shared: Any
    ) -> None:
        await self._declare(interaction, kind="strike", target=target, weapon=weapon, **shared)

    @declare.command(description="Dodge the shots that are fired after you act")
    @with_options(_ROLLED, _SEALED, _WHO)
    async def dodge(self, interaction: Interaction, **shared: Any) -> None:
        await self._declare(interaction, kind="dodge", **shared)

    @declare.command(description="Do anything else")
    @app_commands.describe(what="A roll such as agility+climb vs 6, or words alone for no roll")
    @completes(what=suggestions.roll_terms)
    @with_options(_ROLLED, _SEALED, _WHO)
    async def other(self, interaction: Interaction, what: Text, **shared: Any) -> None:
        await self._declare(interaction, kind="other", what=what, **shared)

    async def _edit(self, interaction: Interaction, move: EditPlan) -> None:
        await self.desk.play(interaction, move, then=partial(declare_panel, move.prompt))

    @handles("plan")
    async def open_draft(self, interaction: Interaction, prompt: int) -> None:
        await self.desk.show(interaction, partial(declare_panel, prompt))

    @handles("plan-who")
    async def pick_who(self, interaction: Interaction, prompt: int, focus: str) -> None:
        await self._edit(interaction, EditPlan(prompt=prompt, focus=focus))

    @handles("plan-action")
    async def pick_action(self, interaction: Interaction, prompt: int, action: str) -> None:
        await self._edit(interaction, EditPlan(prompt=prompt, step=step_from(action)))

    @handles("plan-target")
    async def pick_target(self, interaction: Interaction, prompt: int, target: int) -> None:
        await self._edit(interaction, EditPlan(prompt=prompt, target=target))

    @handles("plan-spread")
    async def spread(self, interaction: Interaction, prompt: int) -> None:
        await self._edit(interaction, EditPlan(prompt=prompt, spread=True))

    @handles("plan-form")
    async def open_form(self, interaction: Interaction, prompt: int) -> None:
        await self.desk.ask(interaction, partial(other_form, prompt))

    @handles("plan-other")
    async def submit_form(self, interaction: Interaction, prompt: int, *, what: str) -> None:
        await self._edit(interaction, EditPlan(prompt=prompt, step=Step(kind="other", what=what)))

    @handles("plan-submit")
    async def submit(self, interaction: Interaction, prompt: int) -> None:
        await self.desk.play(interaction, SubmitPlan(prompt=prompt))

    @handles("repeat")
    async def repeat(self, interaction: Interaction, prompt: int) -> None:
        await self.desk.play(interaction, RepeatLastRound(prompt=prompt))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Declaring(bot))
