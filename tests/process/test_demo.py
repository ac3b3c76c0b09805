import asyncio
import re

import aiohttp
import pytest


@pytest.mark.parametrize("arguments", [["demo"], []])
async def test_the_demo_serves_a_page_on_loopback_without_a_token(
    host, discord, scratch, arguments
):
    process = await host.launch(*arguments, DISCORD_TOKEN="")
    printed = (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 60)).decode()

    address = re.search(r"http://127\.0\.0\.1:\d+/#\S+", printed)[0]
    async with aiohttp.ClientSession() as session, session.get(address) as page:
        assert "Viewing as" in await page.text()
    assert ("DISCORD_TOKEN is not set" in printed) == (not arguments)
    assert not discord.requests
    assert not (scratch.path and scratch.path.exists())
    process.terminate()
    await asyncio.wait_for(process.wait(), 30)
