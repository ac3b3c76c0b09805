"""When Discord, the database or the bot itself lets a move down."""

import asyncio
import re
from types import SimpleNamespace

import discord
import pytest

from bot.store import database
from bot.ui.delivery import channel_queue
from bot.ui.interactions import responses


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(school, errors):
    await school.gm.run("call", what="1d")
    before = school.dump()
    # With no face loaded, the dice raise.
    for reply in (await school.ann.run("roll", what="1d"), await school.ann.press("Roll for Sn")):
        reference = re.search(r"Reference: `(\w+)`", reply.private)[1]
        assert reference in errors.pop(0)
    assert [type(error.original) for error in school.env.errors] == [LookupError]
    assert school.dump() == before


async def test_results_that_discord_dropped_are_posted_later_in_order(school):
    school.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    assert not (await school.ann.run("roll", 5, what="1d", secret=True)).public
    assert not (await school.ben.run("roll", 5, what="1d", note="second")).public

    await school.env.advance_time(31)
    first, second = [m.content for m in school.gm.sees[-2:]]
    assert "rolled in secret" in first
    assert "second" in second
    assert school.query("SELECT id FROM entry WHERE undelivered") == []


async def test_without_permission_to_post_the_result_still_shows(school):
    muted = {school.bot.user: discord.PermissionOverwrite(send_messages=False)}
    gym = school.guild.create_text_channel("gym", overwrites=muted)
    await school.gm.run("campaign link", channel=gym)
    reply = await school.ann.at(gym).run("roll", 5, what="1d", secret=True)
    assert "rolled in secret" in reply.public
    assert "Send Messages" in reply.private


async def test_slow_work_defers_and_keeps_each_answer_to_its_audience(school, monkeypatch):
    def slowed(method):
        async def slow(*work):
            await asyncio.sleep(0.05)
            return await method(*work)

        return slow

    monkeypatch.setattr(responses, "DEFER_AFTER", 0.001)
    for name in ("read", "write"):
        monkeypatch.setattr(school.bot.database, name, slowed(getattr(school.bot.database, name)))
    assert "1 success" in (await school.ann.run("roll", 9, what="1d")).public
    secret = await school.ann.run("roll", 9, what="1d", secret=True)
    assert "1 success" in secret.private
    assert "success" not in secret.public
    assert "Did you mean" in await school.ann.refused("roll", what="rifel")
    assert "Rifle" in (await school.ann.run("character sheet")).private
    await school.gm.run("campaign settings")
    assert "**Strict:** on" in (await school.gm.pick("Strict", "on")).private
    callbacks = [r.json["type"] for r in school.env.http_requests if r.path.endswith("/callback")]
    assert callbacks[-6:] == [5, 5, 5, 5, 5, 6]


@pytest.mark.parametrize("custom_id", ["hp:1:gone", "hp:1:call:x:y", "hp:1:call", "other"])
async def test_a_button_that_means_nothing_is_still_answered(school, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    await school.bot.get_partial_messageable(school.channel.id).send("old", view=view)
    assert "no longer does anything" in await school.ann.is_refused(school.ann.press("Old"))


async def test_a_result_that_cannot_be_built_does_not_hold_up_the_channel(
    school, errors, monkeypatch
):
    def broken(campaign, content):
        raise ValueError("no such widget")

    with monkeypatch.context() as patch:
        patch.setattr(channel_queue, "components", SimpleNamespace(message=broken))
        await school.ann.run("roll", 5, what="1d", secret=True)
    assert "Could not post log entry" in errors.pop()
    assert "1 success" in (await school.ben.run("roll", 9, what="1d")).public


async def test_in_a_rush_a_prompt_waits_and_then_shows_several_moves_at_once(school, monkeypatch):
    await school.gm.run("combat start")
    monkeypatch.setattr(database, "RUSH", 0)
    monkeypatch.setattr(database, "_CALM", -1)
    monkeypatch.setattr(channel_queue, "PROMPTS_WAIT", 600)
    before, requests = school.card, len(school.env.http_requests)
    assert "dodge" in (await school.ann.run("declare dodge")).public
    assert "sulk" in (await school.ben.run("declare other", what="sulk")).public
    assert school.card == before

    await school.wait(minutes=11)
    assert "dodge" in school.card
    assert "sulk" in school.card
    others = [e.method for e in school.env.http_requests[requests:] if "/channels/" in e.path]
    assert others == ["POST", "PATCH"]
