"""`heropool run`."""

import asyncio
import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket

from bot.client import PERMISSIONS, create_bot, create_sharded_bot
from bot.config import BadSetting, Config

log = logging.getLogger("heropool")

# Python's own thresholds collect in the middle of every move, and yet leave finished interactions,
# which are cycles, lying in the oldest generation for long.
_COLLECT_AFTER = (5000, 2, 2)
_BAD_TOKEN = "Discord rejected DISCORD_TOKEN. Reset it on the Developer Portal's Bot page."
NO_INTENT = (
    "READ_MESSAGES is true, but the application lacks the Message Content Intent. Turn that on "
    "under Privileged Gateway Intents on the Developer Portal's Bot page, or unset READ_MESSAGES."
)
_NO_CERTIFICATES = (
    "Python does not trust Discord's certificate. With python.org's Python on macOS, run "
    '"/Applications/Python {}.{}/Install Certificates.command". Elsewhere, install the '
    "ca-certificates package and check the clock."
).format(*sys.version_info)
_HUNG_UP = {
    4004: _BAD_TOKEN,
    4010: "Discord rejected SHARD_COUNT or SHARD_IDS.",
    4011: "Discord wants more shards: one for each 2,500 servers. Raise SHARD_COUNT.",
}


class Unreachable(Exception):
    """The message is one line for whoever hosts the bot."""


@contextmanager
def talking_to_discord(config: Config) -> Iterator[None]:
    config.check_addresses()
    if config.discord_api_url:
        discord.http.Route.BASE = config.discord_api_url.rstrip("/")
    if config.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.discord_gateway_url)
    try:
        yield
    except discord.LoginFailure:
        raise BadSetting(_BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise BadSetting(NO_INTENT) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _HUNG_UP:
            raise BadSetting(_HUNG_UP[closed.code]) from None
        raise Unreachable(f"Discord hung up: {closed}") from None
    except aiohttp.ClientConnectorCertificateError:
        raise Unreachable(_NO_CERTIFICATES) from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        raise Unreachable(f"Can't reach Discord: {' '.join(str(error).split())[:200]}") from None


def invite(application: int | None, reads_messages: bool) -> str:
    """Manage Messages is for deleting a message that has been posted again as its character."""
    wanted = PERMISSIONS | discord.Permissions(manage_messages=reads_messages)
    return discord.utils.oauth_url(application or 0, permissions=wanted)


async def connect(bot: discord.Client) -> None:
    """discord.py reconnects by itself, but only once it has had a first connection."""
    backoff = ExponentialBackoff()
    while not bot.is_closed():
        try:
            await bot.connect()
            return
        except AttributeError as error:
            # It has logged the failure, and then tried to resume a session that never was.
            if bot.ws is not None or error.name != "sequence":
                raise
        await asyncio.sleep(backoff.delay())


async def run(config: Config) -> None:
    token, shards = config.usable_token(), config.shards()
    url, reads = config.database_url, config.reads_messages()
    bot = create_sharded_bot(url, shards, reads) if shards else create_bot(url, read_messages=reads)
    bot.policy = config.policy()
    if pace := config.requests_a_second():
        bot.allow_requests(pace)
    with talking_to_discord(config):
        async with bot:
            await bot.login(token)
            log.info("Campaigns are kept in %s", bot.database.place)
            log.info("Invite the bot with %s", invite(bot.application_id, reads))
            # All that is loaded by now stays, so the collector need never walk it again.
            gc.collect()
            gc.freeze()
            gc.set_threshold(*_COLLECT_AFTER)
            # The gateway stays open while the bot drains, so that latecomers are told to wait.
            await asyncio.shield(connect(bot))
