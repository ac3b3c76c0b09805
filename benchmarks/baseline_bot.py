"""The least that a bot can do and lose nothing: one insert and one commit for each command."""

import asyncio
import os

import aiosqlite
import discord
import yarl
from discord.gateway import DiscordWebSocket


async def main() -> None:
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree, lock = discord.app_commands.CommandTree(client), asyncio.Lock()
    async with client, aiosqlite.connect("baseline.sqlite3") as db:
        await db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE entry (id INTEGER PRIMARY KEY, user INTEGER, what TEXT)"
        )

        @tree.command()
        async def roll(interaction: discord.Interaction, what: str) -> None:
            async with lock:
                await db.execute(
                    "INSERT INTO entry VALUES (NULL, ?, ?)", (interaction.user.id, what)
                )
                await db.commit()
            await interaction.response.send_message(what)

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
