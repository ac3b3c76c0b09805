from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands

from bot.app import campaigns, preferences
from bot.client import Heropool
from bot.ui.interactions.presses import why_silenced
from bot.ui.interactions.router import handles
from bot.ui.jobs import repairs
from bot.ui.jobs.privacy import delete_campaign
from bot.ui.kit import autocomplete
from bot.ui.screens.campaign import confirm_delete, house_rules, page_with, settings, status
from bot.ui.screens.gm import approvals
from bot.ui.screens.home import forms
from cogs.base import WHICH_CAMPAIGN, Cog, Text, completes, completes_campaign, group
from rules.core.approvals import RuleOnRequests
from rules.core.campaign.away import GoAway, PauseDeadlines, Unpause
from rules.core.campaign.co_gms import SetCoGm
from rules.core.campaign.joining import RemovePlayer
from rules.core.campaign.settings import ChangeSetting
from rules.core.scenes.succession import HandToBot
from rules.core.story.typed import SetStoryChannel
from rules.games import GAMES


class _PlaceOption(app_commands.Transformer):
    """Reads the channel as the interaction describes it, so the bot need not be able to see it."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = ("text", "news", "voice", "forum", "news_thread", "public_thread", "private_thread")
        return [discord.ChannelType[name] for name in names]

    async def transform(
        self,
        interaction: Interaction,
        channel: app_commands.AppCommandChannel | app_commands.AppCommandThread,
        /,
    ) -> campaigns.Place:
        rights = channel.permissions
        parent, can_post = None, rights.send_messages
        if isinstance(channel, app_commands.AppCommandThread):
            parent, can_post = channel.parent_id, rights.send_messages_in_threads
        return campaigns.Place(
            channel.id, parent, rights.view_channel and can_post, rights.manage_channels
        )


Channel = app_commands.Transform[campaigns.Place, _PlaceOption]


def _is_open(interaction: Interaction, channel_id: int) -> bool:
    """Not if it is deleted, archived or locked, or the user can no longer post in it."""
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if not (channel and isinstance(interaction.user, discord.Member)):
        return False
    if isinstance(channel, discord.Thread):
        return bool(channel.parent) and not (channel.archived or channel.locked)
    return channel.permissions_for(interaction.user).send_messages


def _unfit(interaction: Interaction, user: discord.User | discord.Member) -> str:
    """Why they can't be a co-GM, if they can't."""
    if user.bot or not isinstance(user, discord.Member):
        return "Choose a person who is in this server."
    silenced = why_silenced(user, interaction.channel, user.resolved_permissions)
    return silenced and "They may not send messages here, so they could not help to run it."


class Campaigns(Cog):
    campaign = group("campaign", "Start and run the campaign in this channel")

    @campaign.command(description="Start a campaign in this channel, with you or the bot as its GM")
    @app_commands.describe(
        name="What to call it",
        game="The rules",
        pace="live: each in turn. post: one declaration each a round, for play over days",
        run_by="bot: Heropool is the GM of a ready adventure, and you are a player",
    )
    async def start(
        self,
        interaction: Interaction,
        name: Text = "",
        game: str = "",
        pace: Literal["live", "post"] = "live",
        run_by: Literal["me", "bot"] = "me",
    ) -> None:
        start = partial(campaigns.start, name, game, pace, run_by == "bot")
        await self.responder.change(interaction, start)

    @campaign.command(description="Who runs this campaign, who plays, and where")
    async def status(self, interaction: Interaction) -> None:
        await self.press_status(interaction)

    @handles("campaign")
    async def press_status(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, status, of=campaigns.status)

    @campaign.command(description="See the house rules, or as GM change one")
    @app_commands.describe(setting="The setting to change", value="Its new value")
    @completes(setting=autocomplete.setting, value=autocomplete.setting_value)
    async def settings(
        self, interaction: Interaction, setting: Text = "", value: Text = ""
    ) -> None:
        if setting or value:
            await self.responder.play(interaction, ChangeSetting(setting=setting, value=value))
        else:
            await self.responder.show(interaction, settings)

    @handles("settings")
    async def press_settings(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, settings)

    @handles("setting")
    async def pick_setting(self, interaction: Interaction, setting: str, value: str) -> None:
        move = ChangeSetting(setting=setting, value=value)
        await self.responder.play(interaction, move, then=partial(page_with, setting))

    @handles("house-rules")
    async def press_house_rules(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, house_rules)

    @campaign.command(
        description="What awaits the GM: requests to join, and changes under the strict setting"
    )
    async def approvals(self, interaction: Interaction) -> None:
        await self.press_review(interaction)

    @handles("approvals")
    async def press_review(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, approvals)

    @handles("rule")
    async def rule(self, interaction: Interaction, approve: int, first: int, last: int) -> None:
        move = RuleOnRequests(approve=bool(approve), first=first, last=last)
        await self.responder.play(interaction, move, then=approvals)

    @handles("reject")
    async def reject_one(self, interaction: Interaction, request: int) -> None:
        await self.rule(interaction, 0, request, request)

    @campaign.command(description="GM: give the campaign a new name")
    @app_commands.describe(name="The new name")
    async def rename(self, interaction: Interaction, name: Text) -> None:
        await self.submit_name(interaction, name=name)

    @handles("rename-form")
    async def ask_name(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, forms.rename)

    @handles("rename")
    async def submit_name(self, interaction: Interaction, *, name: str) -> None:
        await self.responder.change(interaction, partial(campaigns.rename, name))

    @campaign.command(description="GM, or Manage Channels: make someone else the GM")
    @app_commands.describe(member="The new GM")
    async def gm(self, interaction: Interaction, member: discord.Member) -> None:
        if member == interaction.client.user:
            await self.responder.play(interaction, HandToBot())
            return
        may_post = not why_silenced(member, interaction.channel, member.resolved_permissions)
        replace = partial(campaigns.replace_gm, member.id, member.bot, may_post)
        await self.responder.change(interaction, replace)

    @campaign.command(
        description="GM: let someone do all that you can, but delete it or change its GMs"
    )
    @app_commands.describe(member="The co-GM", remove="Take that back")
    async def cogm(
        self, interaction: Interaction, member: discord.User, remove: bool = False
    ) -> None:
        await self.responder.play(
            interaction, SetCoGm(user=member.id, remove=remove, unfit=_unfit(interaction, member))
        )

    @campaign.command(description="GM: stop waiting for a player for a while")
    @app_commands.describe(member="The player", until="Such as 1 week or 5 January; or back")
    @completes(until=autocomplete.until)
    async def away(self, interaction: Interaction, member: discord.User, until: Text) -> None:
        move = partial(preferences.dated, lambda at: GoAway(until=at, user=member.id), until)
        await self.responder.play(interaction, move)

    @campaign.command(description="GM: remove a player. Their characters retire, and all is kept")
    @app_commands.describe(member="The player")
    async def remove(self, interaction: Interaction, member: discord.User) -> None:
        await self.responder.play(interaction, RemovePlayer(user=member.id))

    @campaign.command(description="GM: have ordinary messages here join the story, or stop that")
    @app_commands.describe(on="Whether I read this channel (default: yes)")
    async def story(self, interaction: Interaction, on: bool = True) -> None:
        host_reads = interaction.client.intents.message_content
        await self.responder.play(interaction, SetStoryChannel(on=on, host_reads=host_reads))

    @campaign.command(description="GM: play this campaign in another channel too")
    @app_commands.describe(channel="The channel to add")
    async def link(self, interaction: Interaction, channel: Channel) -> None:
        await self.responder.change(interaction, partial(campaigns.link, channel))

    @campaign.command(description="GM: stop playing in a linked channel")
    @app_commands.describe(channel="The channel to drop (default: this one)")
    async def unlink(self, interaction: Interaction, channel: Channel | None = None) -> None:
        channel_id = channel.channel if channel else interaction.channel_id or 0
        await self.responder.change(interaction, partial(campaigns.unlink, channel_id))

    @campaign.command(description="GM: end the campaign and free its channels, keeping everything")
    async def end(self, interaction: Interaction) -> None:
        await self.responder.change(interaction, campaigns.end)

    @campaign.command(description="GM: stop the deadlines for a while")
    @app_commands.describe(until="Such as 2 weeks or 5 January (default: until you resume)")
    @completes(until=autocomplete.until)
    async def pause(self, interaction: Interaction, until: Text = "") -> None:
        await self.submit_pause(interaction, until=until)

    @handles("pause-form")
    async def ask_until(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, forms.pause)

    @handles("pause")
    async def submit_pause(self, interaction: Interaction, *, until: str = "") -> None:
        move = partial(preferences.dated, lambda at: PauseDeadlines(until=at), until.strip())
        await self.responder.play(interaction, move)

    @handles("unpause")
    async def press_resume(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, Unpause())

    @campaign.command(
        description="GM: end a pause, or play on here a campaign that ended or lost its channel"
    )
    @app_commands.describe(name="One of yours in this server (default: the last that ended here)")
    @completes_campaign("name")
    async def resume(self, interaction: Interaction, name: Text = "") -> None:
        resume = partial(campaigns.resume, name, partial(_is_open, interaction))
        await self.responder.change(interaction, resume)

    @campaign.command(description="GM: delete the campaign for good, after asking you")
    @app_commands.describe(name=WHICH_CAMPAIGN)
    @completes_campaign("name")
    async def delete(self, interaction: Interaction, name: Text = "") -> None:
        await self.responder.show(
            interaction, confirm_delete, of=partial(campaigns.to_delete, name)
        )

    @handles("delete-campaign")
    async def confirm_delete(self, interaction: Interaction) -> None:
        await self.responder.job(interaction, delete_campaign, quiet=True)

    @handles("repair")
    async def offer_repair(self, interaction: Interaction) -> None:
        await self.responder.job(interaction, repairs.offer, quiet=True)

    @handles("mend")
    async def mend(self, interaction: Interaction, campaign: int, restoring: int) -> None:
        await self.responder.job(interaction, partial(repairs.mend, campaign, bool(restoring)))


async def setup(bot: Heropool) -> None:
    cog = Campaigns(bot)
    games = [app_commands.Choice(name=GAMES[key].title, value=key) for key in bot.offered]
    app_commands.choices(game=games)(cog.start)
    await bot.add_cog(cog)
