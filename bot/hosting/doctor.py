"""`heropool doctor`: checks the settings, every record and the token, and changes nothing."""

import asyncio
import os
import shutil
from contextlib import aclosing
from functools import partial
from pathlib import Path

import discord

from bot.app import repair
from bot.config import BadSetting, Config
from bot.hosting.logs import without
from bot.hosting.running import NO_INTENT, Unreachable, invite, talking_to_discord
from bot.store import copies, schema
from bot.store.database import Database, failing_as
from bot.store.errors import StorageError
from bot.store.queries import campaigns, documents
from bot.store.queries.campaigns import Campaign
from rules.core.story.typed import StoryChannel
from rules.games import GAMES
from rules.text import counted

_SPARE_BYTES = 50 * 2**20
_ANSWER_WITHIN = 30


async def _settings(config: Config) -> str:
    config.check_addresses()
    policy, days = config.policy(), config.policy().keep_removed_days
    kept = "for ever" if days is None else counted(days, "day")
    chosen = f"offers {', '.join(policy.games)}; keeps a removed server's campaigns {kept}"
    config.requests_a_second()
    chosen += "; reads story channels" * config.reads_messages()
    if shards := config.shards():
        return f"shards {', '.join(map(str, shards.ids))} of {shards.count}; {chosen}"
    return f"not sharded; {chosen}"


def _check_file(path: Path) -> None:
    folder = next(each for each in path.resolve().parents if each.exists())
    for each in (path, folder):
        if each.exists() and not os.access(each, os.W_OK):
            raise StorageError(f"This user may not write to {each}.")
    if not folder.is_dir():
        raise StorageError(f"{folder} is not a folder.")
    if (free := shutil.disk_usage(folder).free) < _SPARE_BYTES:
        raise StorageError(f"The disk under {folder} has only {free // 2**20} MB free.")
    if path.exists() and (damage := copies.damage_in(path)):
        raise StorageError(f"{path} is damaged: {damage}. Restore a backup.")


async def _database(config: Config) -> str:
    async with aclosing(Database(config.database_url)) as database:
        revision = await database.revision()
        is_behind = schema.is_behind(revision)
        with failing_as(f"Can't read {database.place}"):
            if database.path:
                _check_file(database.path)
            if revision is None:
                return f"{database.place} will be set up at the first start"
            held = await _records(database)
            if is_behind:
                return f"{database.place} will be backed up and migrated at the next start"
            marked = await database.read(partial(documents.count_of, kind=StoryChannel.kind))
            unread = f", and {counted(marked, 'story channel')} that only READ_MESSAGES=true reads"
            is_mismatch = marked > 0 and not config.reads_messages()
            return f"{database.place} has {held}{unread * is_mismatch}"


async def _damage_in(database: Database, campaign: Campaign) -> list[str]:
    if campaign.game not in GAMES:
        return [f"its game, {campaign.game!r}, is unknown. Only a backup can mend that"]
    found = await repair.examine(database.read, campaign)
    return [
        f"{raw.kind} {raw.key}".strip() + (f" ({name!r})" if name else "")
        for raw in found.damaged
        for name in [found.name_of(raw)]
    ]


async def _records(database: Database) -> str:
    """Reads them all, and gives the number of campaigns."""
    every = await database.read(campaigns.every)
    damaged = [
        f"Campaign {each.id}, {each.name!r}, in channel {each.channel_id}: {record}"
        for each in every
        for record in await _damage_in(database, each)
    ]
    if damaged:
        raise StorageError(
            f"{database.place} has {counted(len(damaged), 'damaged record')}. Other campaigns "
            "play on. A GM repairs theirs with Check for damage, in /campaign settings."
            + "".join(f"\n         {each}" for each in damaged)
        )
    return counted(len(every), "campaign")


async def _token(config: Config) -> str:
    token = config.usable_token()
    with talking_to_discord(config):
        async with discord.Client(intents=discord.Intents.none()) as client:
            await asyncio.wait_for(client.login(token), _ANSWER_WITHIN)
    if client.application and client.application.interactions_endpoint_url:
        raise BadSetting(
            "Commands go to an Interactions Endpoint URL and not to Heropool. "
            "Clear it on the Developer Portal's General Information page."
        )
    flags, reads = client.application_flags, config.reads_messages()
    has_intent = flags.gateway_message_content or flags.gateway_message_content_limited
    if reads and not has_intent:
        raise BadSetting(NO_INTENT)
    unused = " Its Message Content Intent is unused until READ_MESSAGES=true." * (
        has_intent and not reads
    )
    name = client.user.name if client.user else "the bot"
    return f"accepted for {name}.{unused} Invite it with {invite(client.application_id, reads)}"


async def examine(config: Config) -> int:
    """Gives the exit status."""
    status = 0
    for name, check in (("Settings", _settings), ("Database", _database), ("Token", _token)):
        try:
            line = f"ok       {name}: {await check(config)}"
        except (BadSetting, StorageError, Unreachable) as problem:
            line, status = f"PROBLEM  {name}: {problem}", 1
        print(without(config.secrets, line), flush=True)
    return status
