"""Discord and the database let the real process down."""

import asyncio
import resource
import sys
from math import inf

import pytest

from tests.support.databases import needs_postgres, needs_sqlite

GM, ANN = 11, 12
POSTS = r"POST /channels/\d+/messages"


@pytest.fixture
async def process(host, discord, channel):
    process = await host.start()
    await channel.run(GM, "campaign start")
    await channel.run(ANN, "character create", name="Sniffles", template="sniffles")
    return process


async def pay(channel):
    return await channel.send(ANN, "character edit", field="money", value="+1")


async def test_rate_limits_outages_and_a_dropped_gateway_lose_nothing(
    process, discord, channel, sheets, expected_errors
):
    for status in (429, 500):
        discord.fail("POST /interactions", status)
        discord.fail(POSTS, status)
        assert (await channel.run(ANN, "roll", what="5d", secret=True)).private
        await channel.run(ANN, "roll", what="5d", note=f"after {status}")
        await channel.until_showing(f"after {status}")
    await discord.until(lambda: len(channel.showing("rolled in secret")) == 2)

    expected_errors.append("Attempting a reconnect")
    discord.gateway.drop()
    missed = await pay(channel)
    assert not (await missed.answered()).is_refusal
    assert (discord.gateway.identified, discord.gateway.resumed) == (1, 1)
    assert sheets()["Sniffles"]["money"] == 1


async def test_what_is_forbidden_or_gone_is_not_tried_again(process, discord, channel, scratch):
    # An interaction that came too late: its result goes to the channel instead.
    discord.fail("POST /interactions", 404, 10062)
    late = await pay(channel)
    await channel.until_showing("→ **1**")
    assert discord.count(f"POST /interactions/{late.id}/") == 1

    # A deleted webhook: the bot speaks this once, and makes another next time.
    await channel.run(ANN, "say", text="First words")
    await channel.until_showing("First words")
    (hook,) = discord.webhooks
    discord.webhooks.clear()
    await channel.run(ANN, "say", text="Second words")
    assert "username" not in (await channel.until_showing("Second words")).body
    await channel.run(ANN, "say", text="Third words")
    assert (await channel.until_showing("Third words")).body["username"] == "Sniffles"
    assert discord.count(f"POST /webhooks/{hook}/") == 2

    # A deleted card is posted again.
    await channel.run(GM, "npc add", template="average-demon")
    await channel.run(GM, "combat start")
    await channel.until_showing("Round 1 · Declare")
    discord.fail("PATCH /channels", 404, 10008)
    await channel.run(ANN, "declare dodge")
    await discord.until(lambda: len(channel.showing("Round 1 · Declare")) == 2)

    # No permission: the result still shows, and the GM hears what to grant.
    discord.fail(POSTS, 403, 50013, times=inf)
    posts = discord.count(POSTS)
    # Its answer is held up, so that an earlier move's delivery gets to its stub first.
    await channel.send(ANN, "roll", what="5d", secret=True)
    secret = await channel.send(GM, "roll", what="5d", secret=True)
    discord.fail(f"POST /interactions/{secret.id}/", 429)
    await discord.until(lambda: len(secret.follow_ups) == 2)
    assert (await secret.answered()).private
    stub, advice = secret.follow_ups
    assert "rolled in secret" in stub.text
    assert not stub.private
    assert "Send Messages" in advice.text

    # A deleted channel.
    discord.mend()
    discord.fail(POSTS, 404, 10003, times=inf)
    await channel.run(GM, "roll", what="5d", secret=True)
    process.terminate()
    assert await process.wait() == 0
    assert discord.count(POSTS) == posts + 3
    assert not scratch.query("SELECT id FROM entry WHERE undelivered")


async def test_a_locked_database_defers_and_then_says_that_nothing_happened(
    process, channel, scratch, sheets, expected_errors
):
    expected_errors.append("The database is unavailable")
    with scratch.locked():
        lost = [await pay(channel) for _ in range(3)]
        assert "Rifle" in (await channel.run(ANN, "character sheet")).text
        for interaction in lost:
            answer = await interaction.answered()
            assert interaction.deferred
            assert answer.private
            assert "that did not happen" in answer.text

        slow, secret = await pay(channel), await channel.send(ANN, "roll", what="5d", secret=True)
        await channel.discord.until(lambda: slow.deferred and secret.deferred)
    assert "success" in (await secret.answered()).text
    await channel.until_showing("→ **1**")
    await channel.until_showing("rolled in secret")
    assert not channel.showing("success")
    assert sheets()["Sniffles"]["money"] == 1


@needs_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size")
async def test_a_full_disk_says_that_nothing_happened(
    process, channel, scratch, sheets, expected_errors
):
    expected_errors.append("The database is unavailable")
    log_size = scratch.path.with_name(f"{scratch.path.name}-wal").stat().st_size
    room = (log_size + 100_000, resource.RLIM_INFINITY)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, room)
    answers = [await (await pay(channel)).answered() for _ in range(12)]
    refused = [each for each in answers if each.is_refusal]
    assert refused
    assert all("that did not happen" in each.text for each in refused)
    assert sheets()["Sniffles"]["money"] == 12 - len(refused)

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await pay(channel)
    await channel.until_showing(f"→ **{13 - len(refused)}**")


@needs_postgres
async def test_play_goes_on_when_postgres_drops_its_connections(process, channel, scratch, sheets):
    await asyncio.sleep(0.3)
    assert scratch.query(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid != pg_backend_pid()"
    )
    assert not (await (await pay(channel)).answered()).is_refusal
    assert sheets()["Sniffles"]["money"] == 1
