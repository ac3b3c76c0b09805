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

        async def act(do, channel=0, **fields):
            action = {"do": do, "seat": 1, "channel": channel} | fields
            async with session.post(f"{root}api/act?token={token}", json=action) as answer:
                return await answer.json()

        view = await act("look")
        # A ready hero, and then Begin.
        for _ in range(2):
            newest = view["messages"][-1]
            first = newest["parts"][1]["parts"][0]
            view = await act("press", message=newest["id"], control=first["id"])
        assert view["scenes"]
        assert {each["seat"] for each in view["awaited"]} == {1}

        view = await act("send", view["otherTable"]["channel"], line="/roll dex+drive vs 7")
        assert "Sniffles" in view["messages"][-1]["parts"][0]["html"]
    assert ("DISCORD_TOKEN is not set" in printed) == (not arguments)
    assert not discord.requests
    assert not (scratch.path and scratch.path.exists())
    process.send_signal(stop)
    assert await asyncio.wait_for(process.wait(), 30) == 0
