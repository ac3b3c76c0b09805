"""A user's own time, reminders and data."""

from functools import partial
from typing import Literal

from discord import Interaction, app_commands

from bot.app import owing, preferences
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs import privacy
from bot.ui.jobs.opting_in import OptingIn
from bot.ui.kit import autocomplete
from bot.ui.kit.widgets import Panel
from bot.ui.responder import JobContext
from bot.ui.screens import my_turn
from bot.ui.screens.home import forms
from bot.ui.screens.owed import gone_away
from bot.ui.screens.preferences import after_picking, after_typing, by_the_clock, summary, zone_form
from cogs.base import IN_DMS_TOO, Cog, Text, completes
from rules.core.campaign.away import GoAway


class Me(Cog):
    me = app_commands.Group(
        name="me",
        description="Your time zone, reminders, time away and data",
        allowed_contexts=IN_DMS_TOO,
    )

    def __init__(self, bot: Heropool) -> None:
        super().__init__(bot)
        self._opting_in = OptingIn(self.responder)

    @me.command(description="Let this campaign play on by your standing orders for a while")
    @app_commands.describe(
        until="Such as 3 days, Monday or 5 January; or back, to end it",
        everywhere="In all your campaigns, as it is from a direct message",
    )
    @completes(until=autocomplete.until)
    async def away(self, interaction: Interaction, until: Text, everywhere: bool = False) -> None:
        async def in_all(job: JobContext) -> Panel:
            return gone_away(
                *await owing.away_everywhere(job.pipeline, job.origin, until, job.post)
            )

        if everywhere or interaction.guild_id is None:
            await self.responder.job(interaction, in_all, quiet=True)
        else:
            move = partial(preferences.dated, lambda at: GoAway(until=at), until)
            await self.responder.play(interaction, move)

    @handles("away-form")
    async def ask_until(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, forms.away)

    @handles("away")
    async def submit_until(self, interaction: Interaction, *, until: str) -> None:
        move = partial(preferences.dated, lambda at: GoAway(until=at), until)
        await self.responder.play(interaction, move, my_turn.my_turn)

    @handles("back")
    async def press_back(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, GoAway(until=None), my_turn.my_turn)

    @me.command(description="See or set your time zone, and the hours when you are left in peace")
    @app_commands.describe(
        zone="Your city, state or country, or such as CEST or UTC+2",
        quiet="Hours with no nudge or deadline: 22-8, or none",
    )
    async def timezone(self, interaction: Interaction, zone: Text = "", quiet: Text = "") -> None:
        await self.submit_zone(interaction, zone=zone, quiet=quiet)

    @handles("reminders")
    async def press_reminders(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, summary, of=preferences.current)

    @handles("zone-form")
    async def ask_zone(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, zone_form, of=preferences.current)

    @handles("zone")
    async def submit_zone(
        self, interaction: Interaction, *, zone: str = "", quiet: str = ""
    ) -> None:
        change = partial(preferences.set_zone, zone, quiet)
        await self.responder.change(interaction, change, then=after_typing, quiet=True)

    @handles("zone-ask")
    async def ask_time(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, by_the_clock, of=preferences.current)

    @handles("zone-clock")
    async def pick_time(
        self, interaction: Interaction, keeps_quiet: int, menu: int, offset: int
    ) -> None:
        """`menu` only keeps the two menus' ids apart."""
        change = partial(preferences.set_by_clock, offset, bool(keeps_quiet))
        await self.responder.change(interaction, change, then=after_picking, quiet=True)

    @handles("zone-pick")
    async def pick_zone(self, interaction: Interaction, keeps_quiet: int, zone: str) -> None:
        change = partial(preferences.set_zone, zone, "", keeps_quiet=bool(keeps_quiet))
        await self.responder.change(interaction, change, then=after_picking, quiet=True)

    @timezone.autocomplete("zone")
    async def zones(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=each, value=each) for each in autocomplete.places(typed)]

    @me.command(description="Choose how you hear that you are awaited")
    @app_commands.describe(by="A direct message comes as well as the mention")
    async def reminders(
        self, interaction: Interaction, by: Literal["mention", "direct message"]
    ) -> None:
        await self.remind_by(interaction, by != "mention")

    @handles("remind-by")
    async def remind_by(self, interaction: Interaction, direct_message: int) -> None:
        if not direct_message:
            change = partial(preferences.set_reminders, False)
            await self.responder.change(interaction, change, then=summary, quiet=True)
        else:
            await self._opting_in.ask(interaction)

    @me.command(description="Get a file of everything that this bot has stored about you")
    async def export(self, interaction: Interaction) -> None:
        await self.responder.job(interaction, privacy.export, quiet=True)

    @me.command(description="Delete all that this bot has stored about you, after asking you")
    async def forget(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, privacy.CONFIRM)

    @handles("forget-me")
    async def confirm_forget(self, interaction: Interaction) -> None:
        await self.responder.job(interaction, privacy.forget, quiet=True)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Me(bot))
