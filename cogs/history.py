from functools import partial
from typing import Literal

from discord import Interaction, app_commands

from bot.app import history
from bot.app.story.search import search
from bot.app.undo import undo
from bot.client import Heropool
from bot.ui.interactions.presses import viewable_by
from bot.ui.interactions.router import handles
from bot.ui.jobs import transcript
from bot.ui.jobs.book import making
from bot.ui.kit import autocomplete
from bot.ui.screens import results
from bot.ui.screens.story import search as found
from cogs.base import WHICH_CAMPAIGN, Cog, Text, completes, completes_campaign, group


class History(Cog):
    log = group("log", "What has happened in this campaign")

    @app_commands.command(description="Take back your last move, or as GM the last move made here")
    @app_commands.guild_only()
    async def undo(self, interaction: Interaction) -> None:
        await self.responder.change(interaction, undo)

    @handles("undo")
    async def press_undo(self, interaction: Interaction) -> None:
        await self.responder.change(interaction, undo)

    @handles("dice")
    async def every_die(self, interaction: Interaction, entry: int) -> None:
        await self.responder.show(
            interaction, results.every_die_note, of=partial(history.made_here, entry)
        )

    @log.command(description="The latest moves in this channel, undone ones included")
    async def recent(self, interaction: Interaction) -> None:
        await self.press_recent(interaction)

    @handles("log-recent")
    async def press_recent(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, results.log_panel, of=history.recent)

    @log.command(description="The campaign as a file; the GM's copy has the secrets")
    @app_commands.describe(
        campaign=WHICH_CAMPAIGN,
        form="log: every move, as Markdown. story: a book to read in a browser",
        shareable="The book, with no whispers or private threads",
    )
    @completes_campaign("campaign")
    async def export(
        self,
        interaction: Interaction,
        campaign: Text = "",
        form: Literal["log", "story"] = "log",
        shareable: bool = False,
    ) -> None:
        await self._export(interaction, form, shareable, campaign)

    @handles("log-export")
    async def press_export(self, interaction: Interaction, form: str) -> None:
        await self._export(interaction, form)

    async def _export(
        self, interaction: Interaction, form: str, shareable: bool = False, campaign: str = ""
    ) -> None:
        job = partial(transcript.export, viewable_by(interaction))
        if form == "story" or shareable:
            job = partial(making.export, viewable_by(interaction), shareable)
        await self.responder.job(interaction, job, quiet=True, wanted=campaign)

    @log.command(name="search", description="Find words in the posts and notes that you can see")
    @app_commands.describe(
        text="Words, or a phrase in quotation marks", speaker="A character, a voice or a member"
    )
    @completes(speaker=autocomplete.speaker)
    async def search_story(self, interaction: Interaction, text: Text, speaker: Text = "") -> None:
        await self.search_on(interaction, 0, text, speaker)

    @handles("search-form")
    async def open_search(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, found.search_form)

    @handles("searched")
    async def submit_search(
        self, interaction: Interaction, *, text: str, speaker: str = ""
    ) -> None:
        await self.search_on(interaction, 0, text, speaker.strip())

    @handles("search")
    async def search_on(
        self, interaction: Interaction, before: int, text: str, speaker: str
    ) -> None:
        sought = partial(search, text, speaker, before, viewable_by(interaction))
        await self.responder.show(interaction, found.results, of=sought)

    @log.command(description="Each player's dice against what fair dice would give")
    async def dice(self, interaction: Interaction) -> None:
        await self.responder.job(interaction, transcript.luck, quiet=True)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(History(bot))
