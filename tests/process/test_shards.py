"""Two processes, one database."""

import asyncio
import time

from tests.loopback.table import Table


async def start_both(host, discord):
    """At the same moment, so that both want to migrate."""
    wanted = discord.gateway.identified + 2
    for shard in "01":
        await host.launch("run", SHARD_COUNT="2", SHARD_IDS=shard)
    async with asyncio.timeout(90):
        while discord.gateway.identified < wanted:
            await discord.gateway.connected.wait()
            discord.gateway.connected.clear()


async def test_each_process_plays_and_posts_for_its_own_servers_alone(host, discord, scratch):
    await start_both(host, discord)
    assert discord.count("PUT /applications") == 1
    # Their servers' ids put them on each shard in turn.
    tables = [Table(discord, number, players=1, demons=1) for number in range(4)]

    async def wait_for_a_roll(table):
        for step in (table.opening(), *table.mustering()):
            await (await step.send()).answered()
        await table.channel.run(table.gm, "campaign settings", setting="deadline", value="1 day")
        await table.channel.run(table.gm, "call", what="dex")

    await asyncio.gather(*map(wait_for_a_roll, tables))
    await host.kill()
    due = int(time.time())
    scratch.query("UPDATE timer SET nudged = true, ends_at = ?, due_at = ?", due, due)
    scratch.query("UPDATE entry SET undelivered = (move LIKE '%CampaignStarted')")

    await host.start(SHARD_COUNT="2", SHARD_IDS="1")
    for table in tables[1::2]:
        await table.channel.until_showing("🎲")
    for table in tables[::2]:
        await asyncio.sleep(0.1)
        assert not table.channel.showing("🎲")
        assert len(table.channel.showing("begins")) == 1
    assert discord.count("GET /applications") == 0

    # Even two processes that claim the same shard, as in an upgrade, play a deadline once.
    await asyncio.gather(*(host.start(SHARD_COUNT="2", SHARD_IDS="0") for _ in range(2)))
    for table in tables:
        await table.channel.until_showing("🎲")
        await discord.until(lambda table=table: len(table.channel.showing("begins")) > 1)
    await host.kill()
    lapses = "SELECT count(*) FROM entry WHERE move = 'core.Lapse' GROUP BY campaign_id"
    assert scratch.query(lapses) == [(1,)] * 4
    assert [len(table.channel.showing("🎲")) for table in tables[1::2]] == [1, 1]
