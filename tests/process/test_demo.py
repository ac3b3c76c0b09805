import asyncio
import re
import signal

import aiohttp
import pytest


@pytest.mark.parametrize(("arguments", "stop"), [(["demo"], signal.SIGINT), ([], signal.SIGTERM)])
async def test_the_demo_serves_a_page_on_loopback_without_a_token(
    host, discord, scratch, arguments, stop
):
    # Tests that run in the background ignore Ctrl-C, and their children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    process = await host.launch(*arguments, DISCORD_TOKEN="")
    printed = (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 60)).decode()

    address = re.search(r"http://127\.0\.0\.1:\d+/#\S+", printed)[0]
    async with aiohttp.ClientSession() as session, session.get(address) as page:
        assert "Heropool demo" in await page.text()
        root, token = address.split("#")
        async with session.get(f"{root}app.js") as script:
            assert script.content_type == "text/javascript"
        roll = {"do": "send", "seat": 1, "channel": 0, "line": "/roll dex+drive vs 7"}
        async with session.post(f"{root}api/act?token={token}", json=roll) as answer:
            assert "Sniffles" in (await answer.json())["messages"][-1]["parts"][0]["html"]
    assert ("DISCORD_TOKEN is not set" in printed) == (not arguments)
    assert not discord.requests
    assert not (scratch.path and scratch.path.exists())
    process.send_signal(stop)
    assert await asyncio.wait_for(process.wait(), 30) == 0
