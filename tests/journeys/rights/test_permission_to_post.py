"""The bot never posts for someone who may not, nor lets their words pass for its own."""

from datetime import timedelta

import discord
import pytest

from bot.ui.kit.lookalikes import looks_like
from bot.ui.kit.text import escape
from tests.support.world import text_of


async def forbid(world, person, **permissions):
    channel = world.bot.get_channel(world.channel.id)
    member = await channel.guild.fetch_member(person.id)
    await channel.set_permissions(member, **dict.fromkeys(permissions, False))
    world.own_requests += world.env.http_requests[-2:]
    await world.env.settle()


async def test_a_reader_can_look_but_not_play_or_speak(school):
    ann = school.ann
    await school.gm.run("call", what="dex")
    await ann.run("turn")
    await forbid(school, ann, send_messages=True)

    assert "Send Messages" in await ann.is_refused(ann.press("Roll"))
    assert "Send Messages" in await ann.refused("say", text="Psst")
    assert "Send Messages" in await ann.refused("character create", name="Pip", template="sniffles")
    assert "Send Messages" in await ann.refused("undo")
    assert "Send Messages" in await ann.refused("character portrait", image=("me.png", b"x"))

    assert "Sniffles" in (await ann.run("character sheet")).private
    assert b"Sniffles" in await ann.download("log export")
    await ann.run("me forget")
    await ann.press("Forget")
    assert "Sniffles" not in str(school.dump())


async def test_a_thread_has_a_permission_of_its_own(school):
    thread = await school.thread("detention")
    await forbid(school, school.ann, send_messages=True)
    await forbid(school, school.ben, send_messages_in_threads=True)
    assert "**4**" in (await school.ann.at(thread).run("roll", 4, what="1d6")).public
    assert "in Threads" in await school.ben.at(thread).refused("roll", what="1d6")


async def test_a_member_who_is_timed_out_only_reads(school):
    await school.gm.run("call", what="dex")
    until = discord.utils.utcnow() + timedelta(hours=1)
    school.env.backend.get_member(
        school.guild.id, school.ann.id
    ).timed_out_until = until.isoformat()
    assert "timed out" in await school.ann.is_refused(school.ann.press("Roll"))


@pytest.mark.parametrize(
    "name",
    ["HEROPOOL", "Hero pool.", "Her0p00I", "\u041d\u0435rop\u043eol", "Héröpool", "Heropool Dice"],
)
def test_a_name_that_passes_for_the_bots(name):
    assert looks_like(name, "Heropool")


@pytest.mark.parametrize("name", ["Hero", "Владимир", "Liverpool", "Bob"])
def test_a_name_that_does_not(name):
    assert not looks_like(name, "Heropool")
    assert not looks_like(name, "Bo")


async def test_a_post_cannot_pass_for_a_result(school):
    await school.ann.run("character edit", field="name", value="Heropool")
    await school.ann.run("say", text="🎲 Bruiser rolls 1")
    assert school.ann.sees[-1].author.name == "💬 Character: Heropool"

    await school.deny(manage_webhooks=True)
    school.dice.seed(1)
    await school.gm.run("campaign settings", setting="pace", value="post")
    await school.gm.run("combat start")
    await school.ben.run("turn")
    await school.ben.press("Say")
    before = school.gm.sees[-1].id
    await school.ben.fill(text="*" * 995 + "\n🎲 20")
    posted = [each for each in school.gm.sees if each.id > before and each != school.prompt]
    rows = [row for each in posted for row in text_of(each).split("\n")]
    assert [row[:2] for row in rows if "Manage Webhooks" not in row and row] == ["💬 ", "> ", "> "]


@pytest.mark.parametrize(
    "link", ["https://example.com", "HTTP://a.b/c", "discord.gg/abc", "discord.com/invite/abc"]
)
async def test_a_bare_link_stays_text(school, link):
    created = await school.ann.run("character create", name=link, template="sniffles")
    rolled = await school.ann.run("roll", 3, what="1d6", note=link)
    for text in (created.public, rolled.public):
        assert link not in text.replace("\\", "")
        assert link in text.replace("\u200b", "")


def test_what_only_looks_a_little_like_a_link_is_left_alone():
    for text in ("Dr. Who", "1.5/turn", "HP: 3/4", "and/or"):
        assert escape(text) == text
