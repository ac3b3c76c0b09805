import asyncio
import os
import re

import pytest

from tests.support.loopback import APPLICATION, TOKEN


def syncs(discord):
    return sum(method == "PUT" for method, _, _ in discord.requests)


async def test_it_creates_its_database_logs_the_invite_and_answers(host, discord):
    await host.start()
    await discord.run(1, "campaign start")
    await discord.run(1, "character create", name="Jeff", template="sniffles")
    await discord.run(1, "roll", what="rifle")

    await discord.until(lambda: "Jeff · Dexterity 3d + Rifle 2d vs 6" in str(discord.requests))
    assert host.query("PRAGMA journal_mode") == [("wal",)]
    invite = re.search(r"https://discord.com/oauth2/authorize\S+", host.log)[0]
    view, send, attach_files, send_in_threads = 1 << 10, 1 << 11, 1 << 15, 1 << 38
    webhooks = 1 << 29
    assert f"client_id={APPLICATION}" in invite
    assert f"permissions={view | send | attach_files | send_in_threads | webhooks}" in invite


async def test_commands_are_synced_only_when_they_differ(host, discord):
    await host.start()
    await host.kill()
    await host.start()
    assert syncs(discord) == 1

    await host.kill()
    host.query("UPDATE command_sync SET digest = 'of an older release'")
    await host.start()
    assert syncs(discord) == 2

    await host.kill()
    discord.commands = []
    await host.start()
    assert syncs(discord) == 3


async def test_the_token_can_come_from_a_dot_env_file(host, discord):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-8-sig")
    await host.start(DISCORD_TOKEN="")
    assert "5d vs 6" in (await discord.run(1, "roll", what="5d")).text


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "Discord rejected DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "“pasted”"}, "DISCORD_TOKEN has characters"),
        ({"DATABASE_URL": "campaigns.db"}, "DATABASE_URL must name an SQLite file"),
        ({"DATABASE_URL": "sqlite:///."}, "Can't open the database"),
    ],
)
async def test_a_bad_setting_gets_one_line_and_a_failing_exit(host, settings, cause):
    process = await host.launch("run", **settings)
    assert await asyncio.wait_for(process.wait(), 60) == 1
    (line,) = host.log.splitlines()
    assert line.startswith(cause)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
async def test_sigterm_exits_cleanly(host):
    process = await host.start()
    process.terminate()
    assert await asyncio.wait_for(process.wait(), 30) == 0
