"""What is done with a message: its context menus, and the story channels that read them all."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.app.story import finding
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs import ordinary_messages
from bot.ui.screens.story import posts
from cogs.base import Cog
from rules.core.story.editing import DeletePost, EditPost
from rules.core.story.typed import SetStoryChannel


class Messages(Cog):
    def __init__(self, bot: Heropool) -> None:
        super().__init__(bot)
        self._host_reads = bot.intents.message_content
        self._listener = ordinary_messages.Listener(
            self.responder, lambda user: bot.throttle.count(user)
        )
        for name, callback in {
            "Edit post": self.open_edit,
            "Delete post": self.delete,
            "Who said this?": self.who_said,
            "Add to story": self.add_to_story,
        }.items():
            menu = app_commands.ContextMenu(name=name, callback=callback)
            bot.tree.add_command(app_commands.guild_only(menu), override=True)

    async def open_edit(self, interaction: Interaction, message: discord.Message) -> None:
        await self.responder.ask(
            interaction, posts.edit_form, of=partial(finding.to_edit, message.id)
        )

    @handles("edit-post")
    async def submit_edit(self, interaction: Interaction, entry: int, *, text: str) -> None:
        await self.responder.play(interaction, EditPost(entry=entry, text=text), posts.edited)

    async def delete(self, interaction: Interaction, message: discord.Message) -> None:
        then = partial(posts.deleted, not (message.author.bot or message.webhook_id))
        await self.responder.play(interaction, partial(finding.deletion, message.id), then)

    @handles("delete-post")
    async def pick_to_delete(self, interaction: Interaction, entry: int) -> None:
        await self.responder.play(
            interaction, DeletePost(entry=entry), partial(posts.deleted, False)
        )

    async def who_said(self, interaction: Interaction, message: discord.Message) -> None:
        await self.responder.show(
            interaction, posts.who_said, of=partial(finding.shown_in, message.id)
        )

    async def add_to_story(self, interaction: Interaction, message: discord.Message) -> None:
        await self.responder.job(
            interaction, partial(ordinary_messages.add_to_story, message), posts.taken_in
        )

    @handles("story")
    async def mark_channel(self, interaction: Interaction, on: int) -> None:
        await self.responder.play(
            interaction, SetStoryChannel(on=bool(on), host_reads=self._host_reads)
        )

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._listener.heard(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, news: discord.RawMessageUpdateEvent) -> None:
        if not news.message.author.bot:
            await self._listener.changed(
                news.guild_id, news.channel_id, news.message_id, news.message.content
            )

    @commands.Cog.listener()
    async def on_raw_message_delete(self, news: discord.RawMessageDeleteEvent) -> None:
        await self._listener.changed(news.guild_id, news.channel_id, news.message_id, None)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, news: discord.RawBulkMessageDeleteEvent) -> None:
        for message in sorted(news.message_ids):
            await self._listener.changed(news.guild_id, news.channel_id, message, None)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Messages(bot))
