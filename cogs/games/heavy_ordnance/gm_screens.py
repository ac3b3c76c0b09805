"""What Heavy Ordnance adds to GM tools."""

from functools import partial

from discord import Interaction

from bot.client import Heropool
from bot.ui.games.heavy_ordnance.home import gm
from bot.ui.interactions.router import handles
from bot.ui.screens.gm import tools
from bot.ui.screens.home import wounds
from cogs.base import Cog
from rules.heavy_ordnance.attacks.zones import SetZone
from rules.heavy_ordnance.character.hero_points import REASONS, Award
from rules.heavy_ordnance.harm.medicine import CallDoctor, PassTime, Time, Wake
from rules.heavy_ordnance.round.overrule import Overrule, Ruling
from rules.heavy_ordnance.tasks.moves import StartTask
from rules.text import number_if_any, whole_number


class GmScreens(Cog):
    @handles("doctor")
    async def call_doctor(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, CallDoctor(), wounds.panel)

    @handles("resting")
    async def open_rest(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, gm.rest_panel)

    @handles("rest-days")
    async def rest(self, interaction: Interaction, days: int) -> None:
        """No screen follows, as it would hide the warning of who would die."""
        await self.responder.play(interaction, PassTime(time=Time(days=days)))

    @handles("rest-form")
    async def ask_time(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, gm.rest_form)

    @handles("rest-typed")
    async def submit_time(
        self, interaction: Interaction, *, days: str = "", rounds: str = "", who: str = ""
    ) -> None:
        time = Time(
            days=number_if_any(days, "Days") or 0, rounds=number_if_any(rounds, "Rounds") or 0
        )
        await self.responder.play(interaction, PassTime(time=time, character=who.strip()))

    @handles("wake")
    async def wake(self, interaction: Interaction, character: int) -> None:
        await self.responder.play(interaction, Wake(character=character), gm.rest_panel)

    @handles("awards")
    async def open_awards(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, gm.awards_panel)

    @handles("award-for")
    async def award(self, interaction: Interaction, reason: int) -> None:
        move = Award(reason=dict(enumerate(REASONS)).get(reason, ""))
        await self.responder.play(interaction, move, gm.awards_panel)

    @handles("award-form")
    async def ask_award(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, gm.award_form)

    @handles("award-typed")
    async def submit_award(
        self, interaction: Interaction, *, points: str, who: str = "", reason: str = ""
    ) -> None:
        move = Award(character=who.strip(), points=whole_number(points, "An award"), reason=reason)
        await self.responder.play(interaction, move, gm.awards_panel)

    @handles("overruling")
    async def open_overrule(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, gm.overrule_panel)

    @handles("overrule-form")
    async def ask_ruling(self, interaction: Interaction, which: str) -> None:
        await self.responder.ask(interaction, partial(gm.overrule_form, which))

    @handles("overrule")
    async def submit_ruling(self, interaction: Interaction, *, who: str, **typed: str) -> None:
        ruling = Ruling(
            **{key: number_if_any(typed.get(key, ""), "Each box") for key in Ruling.model_fields}
        )
        await self.responder.play(interaction, Overrule(character=who, ruling=ruling), tools)

    @handles("zone-set-form")
    async def ask_zone(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, gm.zone_form)

    @handles("zone-set")
    async def submit_zone(
        self,
        interaction: Interaction,
        *,
        name: str,
        yards: str = "",
        cover: str = "",
        who: str = "",
    ) -> None:
        move = SetZone(
            name=name,
            yards=number_if_any(yards, "Yards"),
            cover=number_if_any(cover, "Cover"),
            who=who.strip(),
        )
        await self.responder.play(interaction, move, tools)

    @handles("task-form")
    async def ask_task(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, gm.task_form)

    @handles("task-start")
    async def submit_task(
        self,
        interaction: Interaction,
        *,
        name: str,
        what: str,
        goal: str = "",
        who: str = "",
        against: str = "",
    ) -> None:
        needed = number_if_any(goal, "The successes needed")
        move = StartTask(
            name=name, what=what, goal=needed, who=who.strip(), against=against.strip()
        )
        await self.responder.play(interaction, move, tools)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(GmScreens(bot))
