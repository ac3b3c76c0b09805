"""The bot's own HTTP session and gateway, against a loopback Discord that has rate limits.

The bot runs in the test's process, as nothing here needs it killed.
"""

import asyncio
import re
from contextlib import asynccontextmanager
from math import inf

import pytest
import yarl
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import create_bot
from bot.hosting import running
from bot.ui.delivery import channel_queue
from bot.ui.delivery.live_prompt import LivePrompt
from bot.ui.interactions import responses
from tests.loopback.limits import GLOBAL_A_SECOND, Limits
from tests.loopback.server import TOKEN

GM, ANN = 11, 12
POSTS = r"POST /channels/\d+/messages"


@pytest.fixture
def started(discord, scratch, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway.url))
    monkeypatch.setattr(responses, "DEFER_AFTER", 60)

    @asynccontextmanager
    async def start(a_second=None):
        discord.gateway.connected.clear()
        async with asyncio.timeout(60), asyncio.TaskGroup() as tasks:
            async with create_bot(scratch.url) as bot:
                if a_second:
                    bot.allow_requests(a_second)
                await bot.login(TOKEN)
                connection = tasks.create_task(running.connect(bot))
                await discord.gateway.connected.wait()
                yield
            connection.cancel()

    return start


async def start_a_fight(channel):
    await channel.run(GM, "campaign start")
    await channel.run(ANN, "character create", name="Sniffles", template="sniffles")
    await channel.run(GM, "npc add", template="average-demon")
    await channel.run(GM, "combat start")
    await channel.until_showing("Round 1 · Declare")


async def test_a_channel_that_is_behind_gets_its_results_joined_and_in_order(
    started, discord, channel
):
    discord.limits = Limits(second=0.01)
    # The bot's pace must match these short seconds, or it turns to replies, which are not joined.
    async with started(a_second=GLOBAL_A_SECOND * 100):
        await channel.run(GM, "campaign start")
        discord.fail(POSTS, 503, times=inf)
        for number in range(20):
            await channel.run(ANN, "roll", what="5d", secret=True)
            queued = await channel.run(ANN, "roll", what="5d", note=f"roll{number}")
            assert queued.text == responses.SAVED
        # Each move tries the channel after its answer, and the last try must fail too.
        await discord.until(lambda: discord.count(POSTS) == 40)
        discord.mend()
        await channel.run(ANN, "roll", what="5d", note="roll20")
        await channel.until_showing("roll20")
    _, *posts = channel.shown
    said = "\n".join(each.text for each in posts)
    assert re.findall(r"roll(\d+)", said) == [str(number) for number in range(21)]
    assert said.count("rolled in secret") == 20
    assert sum(label.startswith("View") for each in posts for label in each.buttons) == 20
    # The first is tried again unchanged, one is full, and up to three left over go apart.
    assert len(posts) <= 5
    assert discord.rate_limited == 0


async def test_one_blocked_result_does_not_take_those_joined_to_it_along(started, discord, channel):
    async with started():
        await channel.run(GM, "campaign start")
        discord.fail(POSTS, 503, times=inf)
        await channel.run(ANN, "roll", what="5d", secret=True)
        rolls = []
        for number in range(9):
            rolls.append(await channel.send(ANN, "roll", what="5d", note=f"roll{number}"))
            await rolls[-1].answered()
        discord.mend()
        discord.fail(POSTS, 400, 200000, times=inf, saying="roll6")
    said = "\n".join(each.text for each in channel.shown)
    assert re.findall(r"roll\d|not let me", said) == [
        "not let me" if number == 6 else f"roll{number}" for number in range(9)
    ]
    assert [len(each.follow_ups) for each in rolls] == [number == 6 for number in range(9)]
    assert "was not posted" in rolls[6].follow_ups[0].text


@pytest.mark.parametrize(("late_after", "voiced"), [(inf, 6), (0, 0)])
async def test_many_speeches_are_quoted_together_only_once_they_are_late(
    started, discord, channel, monkeypatch, late_after, voiced
):
    monkeypatch.setattr(channel_queue, "SPEECH_IS_LATE", late_after)
    async with started():
        await channel.run(GM, "campaign start")
        discord.fail(POSTS, 503, times=inf)
        await channel.run(GM, "roll", what="5d", secret=True)
        for number in range(6):
            await channel.run(GM, "say", text=f"line{number}\n9 successes")
        discord.mend()
    said = "\n".join(each.text for each in channel.shown)
    assert re.findall(r"line(\d)", said) == list("012345")
    assert said.count("\n> 9 successes") == 6 - voiced
    assert sum("username" in each.body for each in channel.shown) == voiced


async def test_a_restart_that_owes_many_channels_gets_no_429(started, discord, channel, scratch):
    owed = [channel.new_thread() for _ in range(GLOBAL_A_SECOND + 10)]
    async with started():
        await channel.run(GM, "campaign start")
        for thread in owed:
            await thread.run(ANN, "roll", what="5d")
    scratch.query("UPDATE entry SET undelivered = TRUE")
    discord.limits = Limits(second=1)
    # Closing sends at once all that is still owed, so only the pacer holds it back.
    async with started():
        pass
    assert [len(each.shown) for each in owed] == [2] * len(owed)
    assert discord.rate_limited == 0
    assert not scratch.query("SELECT id FROM entry WHERE undelivered")


async def test_a_card_that_is_too_old_to_edit_is_asked_for_once_and_posted_afresh(
    started, discord, channel
):
    async with started():
        await start_a_fight(channel)
        discord.fail("PATCH /channels", 429, 30046, times=inf)
        await channel.run(ANN, "declare dodge")
        await discord.until(lambda: len(channel.showing("Round 1 · Declare")) == 2)
    assert discord.rate_limited == 1


async def test_results_do_not_wait_for_a_prompt(started, channel, monkeypatch):
    editing, edited = asyncio.Event(), asyncio.Event()

    async def stuck(*_):
        editing.set()
        await edited.wait()

    async with started():
        await start_a_fight(channel)
        monkeypatch.setattr(LivePrompt, "_edit", stuck)
        await channel.run(ANN, "declare dodge")
        await editing.wait()
        await channel.run(ANN, "roll", what="5d", secret=True)
        assert await channel.until_showing("rolled in secret")
        edited.set()


async def test_a_first_handshake_that_fails_is_tried_again_after_longer_waits(
    started, discord, channel, monkeypatch
):
    waits = []
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda backoff: waits.append(backoff) or 0)
    discord.gateway.outages = 3
    async with started():
        assert "5d vs 6" in (await channel.run(ANN, "roll", what="5d")).text
    # One back-off lasts through all the tries, and so grows.
    assert max(map(waits.count, waits)) == 3
    assert discord.gateway.identified == 1
