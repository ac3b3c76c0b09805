from functools import partial

from discord import Interaction, app_commands

from bot.app.scene import reader_here
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.screens.help import page, relevant
from cogs.base import Cog, Text, in_dms_too


class Guide(Cog):
    def __init__(self, bot: Heropool) -> None:
        super().__init__(bot)
        notice = bot.policy.privacy_url or (bot.application and bot.application.privacy_policy_url)
        self._page = partial(page, offered=bot.offered, privacy_url=notice or "")
        self._default_game = bot.offered[0]

    @app_commands.command(description="How to play")
    @in_dms_too
    @app_commands.describe(topic="What to explain")
    async def help(self, interaction: Interaction, topic: Text = "") -> None:
        await self.responder.show(interaction, partial(self._page, topic), of=reader_here)

    @help.autocomplete("topic")
    async def topics(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self.responder.offer(
            interaction, partial(relevant, typed[:200]), of=reader_here
        )

    @handles("help")
    async def pick_topic(self, interaction: Interaction, topic: str) -> None:
        await self.pick_topic_in(interaction, self._default_game, topic)

    @handles("help-in")
    async def pick_topic_in(self, interaction: Interaction, game: str, topic: str) -> None:
        screen = partial(self._page, topic, game=game)
        await self.responder.show(interaction, screen, of=reader_here)

    @handles("help-more")
    async def pick_further_topic(self, interaction: Interaction, game: str, topic: str) -> None:
        """For the topics that the first menu has no room for. Two menus can't share an id."""
        await self.pick_topic_in(interaction, game, topic)

    @handles("help-game")
    async def pick_game(self, interaction: Interaction, game: str) -> None:
        await self.pick_topic_in(interaction, game, "")


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Guide(bot))
