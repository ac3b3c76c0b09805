import asyncio
import re

import pytest

from bot.config import BadSetting, Config
from bot.hosting import logs, running
from bot.store.errors import StorageError
from tests.loopback.gateway import APPLICATION
from tests.loopback.server import TOKEN


def syncs(discord):
    return sum(method == "PUT" for method, _, _ in discord.requests)


async def test_it_creates_its_database_logs_the_invite_and_answers(host, channel):
    await host.start()
    await channel.run(1, "campaign start")
    await channel.run(1, "character create", name="Jeff", template="sniffles")
    await channel.run(1, "roll", what="rifle")

    await channel.until_showing("Jeff · Dexterity 3d + Rifle 2d vs 6")
    invite = re.search(r"https://discord.com/oauth2/authorize\S+", host.log)[0]
    view, send, attach_files, send_in_threads = 1 << 10, 1 << 11, 1 << 15, 1 << 38
    webhooks = 1 << 29
    assert f"client_id={APPLICATION}" in invite
    assert f"permissions={view | send | attach_files | send_in_threads | webhooks}" in invite


async def test_commands_are_synced_only_when_they_differ(host, discord, scratch):
    await host.start()
    await host.kill()
    await host.start()
    assert syncs(discord) == 1

    await host.kill()
    scratch.query("UPDATE command_sync SET digest = 'of an older release'")
    await host.start()
    assert syncs(discord) == 2

    await host.kill()
    discord.commands = []
    await host.start()
    assert syncs(discord) == 3


async def test_the_token_can_come_from_a_dot_env_file(host, channel):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-8-sig")
    await host.start(DISCORD_TOKEN="")
    assert "5d vs 6" in (await channel.run(1, "roll", what="5d")).text


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": "wrong"}, "Discord rejected DISCORD_TOKEN"),
        ({"DATABASE_URL": "sqlite:///."}, "Can't open the database"),
    ],
)
async def test_a_bad_setting_gets_one_line_and_a_failing_exit(host, settings, cause):
    process = await host.launch("run", **settings)
    assert await asyncio.wait_for(process.wait(), 60) == 1
    (line,) = host.log.splitlines()
    assert line.startswith(cause)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "“pasted”"}, "DISCORD_TOKEN has characters"),
        ({"DATABASE_URL": "campaigns.db"}, "DATABASE_URL must name an SQLite file"),
        ({"DATABASE_URL": "mysql://127.0.0.1/x"}, "DATABASE_URL must name an SQLite file"),
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"SHARD_COUNT": "two"}, "SHARD_COUNT must be a number"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1,2"}, "SHARD_IDS must be numbers from 0 to 1"),
        ({"DISCORD_REQUESTS_A_SECOND": "0"}, "DISCORD_REQUESTS_A_SECOND must be a whole number"),
        ({"DISCORD_API_URL": "127.0.0.1"}, "DISCORD_API_URL must start with"),
        ({"READ_MESSAGES": "sometimes"}, "READ_MESSAGES must be true or false"),
    ],
)
async def test_a_setting_that_makes_no_sense_is_refused_before_connecting(
    discord, tmp_path, monkeypatch, settings, cause
):
    monkeypatch.chdir(tmp_path)
    usual = {
        "DISCORD_TOKEN": TOKEN,
        "DATABASE_URL": "sqlite://",
        "DISCORD_API_URL": discord.api_url,
    }
    for name, value in (usual | settings).items():
        monkeypatch.setenv(name, value)
    with pytest.raises((BadSetting, StorageError), match=cause):
        await running.run(Config())
    assert not discord.requests


@pytest.mark.parametrize(
    ("ids", "meant"), [("", (0, 1, 2, 3)), ("2", (2,)), ("3, 0-1", (0, 1, 3)), ("[0,2]", (0, 2))]
)
def test_shard_ids_are_read_as_people_write_them(ids, meant):
    assert Config(shard_count="4", shard_ids=ids).shards().ids == meant


def test_secrets_are_kept_out_of_the_log():
    config = Config(discord_token=TOKEN, database_url="postgresql://me:correct%20horse@here/db")
    line = f"Bot {TOKEN}, correct horse, {config.database_url}, /api/webhooks/12/aB-c_d?wait=1"
    assert logs.without(config.secrets, line) == (
        "Bot [hidden], [hidden], postgresql://me:[hidden]@here/db, /api/webhooks/12/[hidden]?wait=1"
    )
