"""The real bot in simcord's browser preview, on loopback, with a table ready to play."""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import Heropool, create_bot
from bot.ui import components
from bot.ui.fight_screens import GM_TOOLS
from bot.ui.widgets import Note

# The first campaign of a new database.
_CAMPAIGN = 1

WELCOME = """\
## Welcome to Hometown Elementary
The teachers are demons, and you have the keys to the armoury. You play everyone here: change \
seats with **Viewing as**, at the top.
1. As **GM**, press **GM tools**, then **Start a fight**.
2. In each seat press **Declare**, then **Bid** or **Pass**, then follow the buttons.
3. As a player, try `/roll dex+drive vs 7` or `/character create`.
4. As **GM**, try `/undo` or `/adventure`. `/help` explains the rules.

-# This is a simulated Discord on your own computer. Nothing is kept when you close it."""


async def set_the_table(
    env: simcord.Env, bot: Heropool
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Heropool"
    guild = env.create_guild("Hometown")
    channel = guild.create_text_channel("hometown-elementary")
    gm, first, second = (
        guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2")
    )
    await gm.slash(channel, "campaign start", name="Hometown Elementary")
    await first.slash(channel, "character create", name="Sniffles", template="sniffles")
    await second.slash(channel, "character create", name="Bruiser", template="bruiser")
    await gm.slash(channel, "npc add", template="average-demon", count=2)
    welcome = components.message(_CAMPAIGN, Note(WELCOME, [[GM_TOOLS]]))
    await bot.get_partial_messageable(channel.id).send(**welcome)
    await env.settle()
    return channel, [gm, first, second]


def _open_browser(url: str) -> None:
    # With no display, webbrowser would start a text browser in this terminal.
    has_display = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if has_display:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


async def run_demo() -> None:
    with TemporaryDirectory(prefix="heropool-demo-") as folder:
        bot = create_bot(f"sqlite+aiosqlite:///{Path(folder) / 'demo.sqlite3'}")
        try:
            async with simcord.run(bot, check_errors=False) as env:
                channel, viewers = await set_the_table(env, bot)
                async with env.preview(channel, viewers=viewers, layout="channel") as preview:
                    print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
                    _open_browser(preview.url)
                    # The simulated clock is left standing: a click that lands during
                    # env.advance_time fails, and locks the page until it is reloaded.
                    await preview.wait_closed()
        finally:
            await bot.database.close()
