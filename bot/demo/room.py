"""The simulated server: its seats and channels, with a campaign ready to play."""

from dataclasses import dataclass
from itertools import cycle

import simcord

from bot.client import Heropool
from bot.demo import welcome
from bot.demo.clock import Clock
from bot.ui.games import GAME_UIS
from bot.ui.interactions import components

# The first campaign of a new database.
_CAMPAIGN = 1


@dataclass(frozen=True)
class Room:
    env: simcord.Env
    bot: Heropool
    clock: Clock
    game: str
    # The GM's is first.
    seats: list[simcord.MemberActor]
    # The campaign's is first.
    channels: list[simcord.ChannelHandle]
    welcome: int

    def seat_for(self, custom_id: str, seat: simcord.MemberActor) -> simcord.MemberActor:
        """A button of the welcome moves the visitor to a seat that may press it."""
        gm, *players = self.seats
        for buttons, allowed in (
            (welcome.gm_buttons(GAME_UIS[self.game].demo), [gm]),
            (welcome.player_buttons(), players),
        ):
            if any(components.custom_id(_CAMPAIGN, each.route) == custom_id for each in buttons):
                return seat if seat in allowed else allowed[0]
        return seat


async def set_the_table(env: simcord.Env, bot: Heropool, game: str) -> Room:
    demo, clock = GAME_UIS[game].demo, Clock(env)
    await clock.catch_up()
    env.backend.bot_user.name = "Heropool"
    guild = env.create_guild("Hometown")
    channel = guild.create_text_channel(demo.campaign.lower().replace(" ", "-"))
    spare = guild.create_text_channel("side-scene")
    gm, *players = (
        guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2")
    )
    await gm.slash(channel, "campaign start", name=demo.campaign, game=game)
    # One person fills every seat, so the bot takes the foes off their hands.
    await gm.slash(channel, "campaign settings", setting="npcs", value="on")
    await gm.slash(channel, "campaign settings", setting="resolver", value="last to declare")
    for player, (name, template) in zip(cycle(players), demo.heroes):
        await player.slash(channel, "character create", name=name, template=template)
    for command, options in demo.commands:
        await gm.slash(channel, command, **options)
    bot.router.add(welcome.FirstRoll(bot, demo))
    first = components.message(_CAMPAIGN, welcome.welcome(demo, game))
    sent = await bot.get_partial_messageable(channel.id).send(**first)
    await env.settle()
    return Room(env, bot, clock, game, [gm, *players], [channel, spare], sent.id)
