import asyncio
import re
from base64 import b64encode
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.demo.running import opened, serving
from rules.games import DEFAULT_GAME, GAMES

PLACE = {"seat": 1, "channel": 0}


@asynccontextmanager
async def visiting(game=DEFAULT_GAME.key):
    """As the first player, at the GM's table."""
    async with opened(game) as visit, serving(visit) as address:
        place = PLACE | {"channel": visit.room.channels.index(visit.room.gms_table.channel)}
        root, token = address.split("/#")
        async with aiohttp.ClientSession(root) as session:

            async def act(do, **fields):
                action = place | fields | {"do": do}
                response = await session.post("/api/act", params={"token": token}, json=action)
                return await response.json()

            yield session, {"token": token}, act


def file_of(name, data):
    return {"name": name, "data": b64encode(data).decode()}


async def test_only_the_page_with_its_token_drives_the_bot():
    async with visiting() as (session, token, act):

        async def status(params=token, json=PLACE | {"do": "look"}, **headers):
            return (
                await session.post("/api/act", params=params, json=json, headers=headers)
            ).status

        assert await status() == 200
        assert [await status({}), await status({"token": "é"})] == [401, 401]
        assert [await status(Host="a.test"), await status(Origin="http://a.test")] == [403, 403]
        assert await status(json={"do": "look"}) == 400
        assert await status(json={"do": "look", "seat": 9, "channel": 0}) == 422
        policy = (await session.get("/")).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")

        for name in ("book.html", "drawing.svg"):
            sent = await act("send", line="", file=file_of(name, b"<script></script>"))
            url = {"url": sent["messages"][-1]["parts"][0]["url"]}
            assert (await session.get("/api/file", params=url)).status == 401
            file = await session.get("/api/file", params=token | url)
            assert file.content_type == "application/octet-stream"
            assert file.content_disposition.type == "attachment"
            assert "sandbox" in file.headers["Content-Security-Policy"]
        huge = file_of("huge.png", bytes(10 * 2**20 + 1))
        assert "up to 10 MB" in (await act("send", line="", file=huge))["problem"]

        # They come at once, and are taken in turn.
        views = await asyncio.gather(*(act("send", line="/help") for _ in range(3)))
        private = {each["answer"] for each in views}
        assert len(private) == 3
        assert private.isdisjoint(each["id"] for each in (await act("look", seat=2))["messages"])
        assert "has gone" in (await act("dismiss", seat=2, message=min(private)))["problem"]


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
async def test_all_that_a_welcome_offers_works_from_any_seat(game):
    async with visiting(game) as (_, __, act):
        text, *rows = (await act("look"))["messages"][-1]["parts"]
        welcome = (await act("look"))["welcome"]["message"]
        for button in (each for row in rows for each in row["parts"]):
            seat = 0 if button["label"] in ("Roll", "New character") else 2
            assert (await act("press", seat=seat, message=welcome, control=button["id"]))["answer"]
        for line in re.findall("<code>(/[^<]+)</code>", text["html"]):
            assert (await act("send", line=line))["answer"]
        for seat in range(3):
            assert "⚠️" not in str((await act("look", seat=seat))["messages"])


@pytest.mark.thorough
async def test_a_story_channel_hears_chat_and_a_skipped_day_plays_its_deadline():
    async with visiting() as (_, __, act):
        for line in ("/campaign link #side-scene", "/campaign story on:true"):
            await act("send", seat=0, line=line)
        await act("send", line="The bell tolls")
        assert "tolls" in str((await act("send", line="/log search bell"))["messages"][-1])

        assert "Nothing is due" in (await act("skip", to="due"))["problem"]
        await act("send", seat=0, line="/campaign settings deadline value:1 day")
        before = await act("send", seat=0, channel=2, line="/combat start")
        card = before["messages"][-1]["id"]
        assert (1, 2, card) in [(e["seat"], e["channel"], e["message"]) for e in before["awaited"]]
        after = await act("skip", channel=2, to="tomorrow")
        assert after["due"]["at"] - before["due"]["at"] == pytest.approx(86400, abs=60)
