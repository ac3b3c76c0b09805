"""READ_MESSAGES: what the bot asks Discord for, what it then reads, and the doctor's advice."""

import asyncio
import re

import pytest

from tests.loopback.gateway import (
    CONTENT_APPROVED,
    CONTENT_SWITCHED_ON,
    GUILD_MESSAGES,
    GUILDS,
    MESSAGE_CONTENT,
)
from tests.loopback.members import Member

GM, ANN = Member(11, "gm"), Member(12, "ann")
MANAGE_MESSAGES = 1 << 13
ADVICE = "READ_MESSAGES is true, but the application lacks the Message Content Intent. Turn that on"
SHARDED = {"SHARD_COUNT": "1"}


def invited_with(text):
    return int(re.search(r"https://discord.com/oauth2/authorize\S+permissions=(\d+)", text)[1])


async def mark_a_story_channel(host, channel):
    channel.discord.gateway.application_flags = CONTENT_SWITCHED_ON
    await host.start(READ_MESSAGES="true")
    await channel.announce_server()
    await channel.run(GM, "campaign start")
    assert not (await channel.run(GM, "campaign story")).is_refusal


async def test_by_default_it_asks_for_no_messages(host, discord, channel):
    discord.gateway.application_flags = CONTENT_SWITCHED_ON
    await host.start()
    assert discord.gateway.intents == GUILDS
    assert not invited_with(host.log) & MANAGE_MESSAGES

    await channel.run(GM, "campaign start")
    refusal = await channel.run(GM, "campaign story")
    assert refusal.is_refusal
    assert "READ_MESSAGES=true" in refusal.text.replace("\\", "")


@pytest.mark.parametrize("settings", [{}, SHARDED], ids=["whole", "sharded"])
async def test_with_the_setting_it_asks_for_messages_and_may_delete_them(host, discord, settings):
    discord.gateway.application_flags = CONTENT_SWITCHED_ON
    await host.start(READ_MESSAGES="true", **settings)
    assert discord.gateway.intents == GUILDS | GUILD_MESSAGES | MESSAGE_CONTENT
    assert invited_with(host.log) & MANAGE_MESSAGES


@pytest.mark.parametrize("settings", [{}, SHARDED], ids=["whole", "sharded"])
async def test_without_the_intent_it_stops_with_one_line_of_advice(host, settings):
    """Discord closes the gateway with 4014."""
    process = await host.launch("run", READ_MESSAGES="true", **settings)
    assert await asyncio.wait_for(process.wait(), 60) == 1
    (line,) = (each for each in host.log.splitlines() if " INFO " not in each)
    assert line.startswith(ADVICE)


async def test_a_story_channels_messages_are_followed(host, discord, channel, scratch):
    def story():
        return [words for (words,) in scratch.query("SELECT words FROM post ORDER BY entry_id")]

    async def until_the_story_is(*posts):
        async with asyncio.timeout(60):
            while story() != list(posts):  # noqa: ASYNC110 (nothing announces a write)
                await asyncio.sleep(0.02)

    await mark_a_story_channel(host, channel)
    await channel.run(ANN, "character create", name="Pip", template="sniffles")
    await channel.write(99, "A stranger passes by")
    own = await channel.write(ANN, "I knock ((back in five))")
    named = await channel.write(ANN, "Pip: Let me in")
    await discord.until(lambda: named["id"] not in discord.typed)
    assert channel.showing("Let me in")[0].body["username"] == "Pip"
    assert story() == ["i knock", "let me in"]

    await channel.rewrite(own, "I kick")
    await until_the_story_is("i kick", "let me in")
    await channel.delete(own)
    await until_the_story_is("let me in")


async def examined(host, **settings):
    status, said = await host.finish("doctor", **settings)
    return status, {re.split(r" +|:", line)[1]: line for line in said.splitlines()}


async def test_the_doctor_explains_a_setting_without_the_intent(host):
    status, lines = await examined(host, READ_MESSAGES="true")
    assert status == 1
    assert lines["Settings"].endswith("reads story channels")
    assert lines["Token"].startswith(f"PROBLEM  Token: {ADVICE}")


async def test_the_doctor_explains_an_intent_and_story_channels_without_the_setting(host, channel):
    await mark_a_story_channel(host, channel)
    await host.kill()

    status, lines = await examined(host)
    assert status == 0
    assert lines["Database"].endswith("1 story channel that only READ_MESSAGES=true reads")
    assert "Message Content Intent is unused until READ_MESSAGES=true" in lines["Token"]
    assert not invited_with(lines["Token"]) & MANAGE_MESSAGES

    channel.discord.gateway.application_flags = CONTENT_APPROVED
    status, lines = await examined(host, READ_MESSAGES="true")
    assert status == 0
    assert not [line for line in lines.values() if "READ_MESSAGES" in line]
    assert invited_with(lines["Token"]) & MANAGE_MESSAGES
