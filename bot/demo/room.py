"""The simulated server: its seats and channels, with its campaigns ready to play."""

from dataclasses import dataclass
from itertools import cycle

import simcord
from simcord import ChannelHandle, MemberActor

from bot.client import Heropool
from bot.demo import welcome
from bot.demo.clock import Clock
from bot.ui.games import GAME_UIS
from bot.ui.interactions import components
from bot.ui.kit.widgets import Note
from rules.core.scenes.library import book_of
from rules.games import GAMES

# A new database numbers campaigns in the order that they are started.
_GMS_CAMPAIGN, _ADVENTURE = 1, 2


@dataclass(frozen=True)
class Opening:
    """Where a campaign was set up, and the message that greets its visitor."""

    channel: ChannelHandle
    welcome: int


@dataclass(frozen=True)
class Room:
    env: simcord.Env
    bot: Heropool
    clock: Clock
    game: str
    # The GM's is first.
    seats: list[MemberActor]
    # The page opens on the first.
    channels: list[ChannelHandle]
    gms_table: Opening
    # With the bot as GM, if the game has one.
    adventure: Opening | None

    def opening_for(self, channel: ChannelHandle) -> Opening:
        """The spare channel goes with the GM's table."""
        is_adventure = self.adventure and self.adventure.channel.id == channel.id
        return self.adventure if self.adventure and is_adventure else self.gms_table

    def seat_for(self, custom_id: str, seat: MemberActor) -> MemberActor:
        """A button of the welcome to the GM's table moves the visitor to a seat that may use it."""
        gm, *players = self.seats
        for buttons, allowed in (
            (welcome.gm_buttons(GAME_UIS[self.game].demo), [gm]),
            (welcome.player_buttons(), players),
        ):
            if any(components.custom_id(_GMS_CAMPAIGN, e.route) == custom_id for e in buttons):
                return seat if seat in allowed else allowed[0]
        return seat


async def _greet(bot: Heropool, channel: ChannelHandle, campaign: int, note: Note) -> Opening:
    sent = await bot.get_partial_messageable(channel.id).send(**components.message(campaign, note))
    return Opening(channel, sent.id)


async def _gms_table(
    bot: Heropool, game: str, channel: ChannelHandle, gm: MemberActor, players: list[MemberActor]
) -> Opening:
    demo = GAME_UIS[game].demo
    await gm.slash(channel, "campaign start", name=demo.campaign, game=game)
    # One person fills every seat, so the bot takes the foes off their hands.
    await gm.slash(channel, "campaign settings", setting="npcs", value="on")
    await gm.slash(channel, "campaign settings", setting="resolver", value="last to declare")
    for command, options in demo.set_up:
        await gm.slash(channel, command, **options)
    for player, (name, template) in zip(cycle(players), demo.heroes):
        await player.slash(channel, "character create", name=name, template=template)
    for command, options in demo.commands:
        await gm.slash(channel, command, **options)
    return await _greet(bot, channel, _GMS_CAMPAIGN, welcome.to_the_gms_table(demo, game))


async def _adventure(
    bot: Heropool, game: str, channel: ChannelHandle, player: MemberActor
) -> Opening:
    name = book_of(GAMES[game]).title
    await player.slash(channel, "campaign start", name=name, game=game, run_by="bot")
    # The welcome takes the place of its answer, so that there is one way to get a hero.
    for answer in channel.history():
        await bot.get_partial_messageable(channel.id).get_partial_message(answer.id).delete()
    return await _greet(bot, channel, _ADVENTURE, welcome.to_the_adventure(GAMES[game]))


async def set_the_tables(env: simcord.Env, bot: Heropool, game: str) -> Room:
    demo, clock = GAME_UIS[game].demo, Clock(env)
    await clock.catch_up()
    env.backend.bot_user.name = "Heropool"
    bot.router.add(welcome.Buttons(bot, demo))
    guild = env.create_guild("Hometown")
    gm, *players = (
        guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2")
    )
    channels = [guild.create_text_channel(name) for name in ("gms-table", "side-scene")]
    gms_table, adventure = await _gms_table(bot, game, channels[0], gm, players), None
    if GAMES[game].adventures.has_book:
        channels.insert(0, guild.create_text_channel("adventure"))
        adventure = await _adventure(bot, game, channels[0], players[0])
    await env.settle()
    return Room(env, bot, clock, game, [gm, *players], channels, gms_table, adventure)
