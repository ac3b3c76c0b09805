"""The real bot in simcord's browser preview, on loopback, with a table ready to play."""

import os
import sys
import threading
import webbrowser
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import Heropool, create_bot
from bot.ui.games import GAME_UIS
from bot.ui.interactions import components
from bot.ui.kit.demo_table import Demo
from bot.ui.kit.menus import GM_TOOLS
from bot.ui.kit.text import lines, small
from bot.ui.kit.widgets import Note

# The first campaign of a new database.
_CAMPAIGN = 1


def _welcome(demo: Demo) -> str:
    return lines(
        [
            f"## Welcome to {demo.campaign}",
            f"{demo.scene} You play everyone here: change seats with **Viewing as**, at the top.",
            *(f"{number}. {step}" for number, step in enumerate(demo.steps, start=1)),
            small(
                "This is a simulated Discord on your own computer. "
                "Nothing is kept when you close it."
            ),
        ]
    )


async def set_the_table(
    env: simcord.Env, bot: Heropool, game: str
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    demo = GAME_UIS[game].demo
    env.backend.bot_user.name = "Heropool"
    guild = env.create_guild("Hometown")
    channel = guild.create_text_channel(demo.campaign.lower().replace(" ", "-"))
    gm, *players = (
        guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2")
    )
    await gm.slash(channel, "campaign start", name=demo.campaign, game=game)
    for player, (name, template) in zip(cycle(players), demo.heroes):
        await player.slash(channel, "character create", name=name, template=template)
    for command, options in demo.commands:
        await gm.slash(channel, command, **options)
    welcome = components.message(_CAMPAIGN, Note(_welcome(demo), [[GM_TOOLS]]))
    await bot.get_partial_messageable(channel.id).send(**welcome)
    await env.settle()
    return channel, [gm, *players]


def _open_browser(url: str) -> None:
    # With no display, webbrowser would start a text browser in this terminal.
    has_display = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if has_display:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


async def run_demo(game: str) -> None:
    with TemporaryDirectory(prefix="heropool-demo-") as folder:
        bot = create_bot(f"sqlite+aiosqlite:///{Path(folder) / 'demo.sqlite3'}")
        try:
            async with simcord.run(bot, check_errors=False) as env:
                channel, viewers = await set_the_table(env, bot, game)
                async with env.preview(channel, viewers=viewers, layout="channel") as preview:
                    print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
                    _open_browser(preview.url)
                    # The simulated clock is left standing: a click that lands during
                    # env.advance_time fails, and locks the page until it is reloaded.
                    await preview.wait_closed()
        finally:
            await bot.database.close()
