"""Answers to work that was slow, or whose screen failed."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from bot.ui.interactions import responses
from bot.ui.kit.widgets import Note
from rules.core.characters.moves import EditCharacter


@pytest.fixture
def slow(world, monkeypatch):
    write = world.bot.database.write

    async def slowly(*work):
        await asyncio.sleep(0.03)
        return await write(*work)

    monkeypatch.setattr(responses, "DEFER_AFTER", 0.001)
    monkeypatch.setattr(world.bot.database, "write", slowly)


async def test_a_deferred_roll_outside_a_campaign_is_as_public_as_was_asked(world, slow):
    shown = await world.ann.run("roll", 3, 4, what="2d6")
    assert ("**7**" in shown.public, shown.private) == (True, responses.SAVED)
    secret = await world.ann.run("roll", 3, 4, what="2d6", secret=True)
    assert ("**7**" in secret.private, secret.public) == (True, "")
    assert "⚠️" in await world.ann.refused("roll", what="2d6+")
    callbacks = [r.json["type"] for r in world.env.http_requests if r.path.endswith("/callback")]
    assert callbacks == [5, 5, 5]


async def test_a_deferral_on_its_way_lets_no_later_move_overtake(monkeypatch):
    monkeypatch.setattr(responses, "DEFER_AFTER", 0)
    deferring, committed, arrived = asyncio.Event(), asyncio.Event(), asyncio.Event()
    interaction = AsyncMock(extras={}, message=None)
    interaction.response.is_done = Mock(side_effect=arrived.is_set)

    async def defer(**_):
        deferring.set()
        await arrived.wait()

    async def turns_pass():
        for _ in range(10):
            await asyncio.sleep(0)

    interaction.response.defer = defer
    saving = asyncio.create_task(responses.in_time(interaction, committed.wait()))
    await deferring.wait()
    committed.set()
    await turns_pass()
    assert saving.done()
    assert responses.is_acknowledged(interaction)

    answering = asyncio.create_task(responses.privately(interaction, Note("Done")))
    await turns_pass()
    assert not answering.done()
    arrived.set()
    await answering
    interaction.followup.send.assert_awaited_once()


async def test_a_saved_result_is_posted_though_the_screen_after_it_fails(
    school, errors, monkeypatch
):
    def broken(scene):
        raise KeyError("screen")

    play, move = school.bot.responder.play, EditCharacter(field="money", value="4321")
    monkeypatch.setattr(
        school.bot.responder, "play", lambda asked, *_, **__: play(asked, move, broken)
    )
    reply = await school.ann.run("character edit", field="money", value="4321")
    assert "gremlin" in reply.private
    assert "KeyError" in errors.pop()
    assert isinstance(school.env.errors.pop().original, KeyError)
    assert "4321" in reply.public.replace(",", "")
