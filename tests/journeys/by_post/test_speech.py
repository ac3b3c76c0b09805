from io import BytesIO

from PIL import Image

from tests.support.world import text_of


def through_webhooks(world):
    posts = [each for each in world.env.http_requests if "username" in (each.json or {})]
    return [each.json | dict(each.params or {}) for each in posts]


def picture():
    Image.new("RGB", (900, 600), "red").save(file := BytesIO(), "JPEG")
    return "me.jpg", file.getvalue()


async def test_a_character_speaks_with_a_name_a_portrait_and_rolls(school):
    ann = school.ann
    assert "A portrait is" in await ann.refused("character portrait", image=("me.png", b"text"))
    await ann.run("character portrait", image=picture())
    (posted,) = next(m for m in reversed(ann.sees) if m.attachments).attachments
    assert Image.open(BytesIO(await posted.read())).size == (256, 256)

    said = await ann.run("say", 2, 7, 3, 8, text="*Floor it*, @everyone! [[dex+drive vs 7]]")
    assert "**2 successes**" in said.public
    (speech,) = through_webhooks(school)
    assert (speech["username"], speech["avatar_url"]) == ("Sniffles", posted.url.partition("?")[0])
    assert speech["content"] == "*Floor it*, @\u200beveryone! (🎲 dex+drive vs 7)"
    assert "no skill" in (await ann.refused("say", text="Hm [[xyzzy]]")).replace(
        "attribute or ", ""
    )

    thread = await school.thread("detention")
    await school.gm.at(thread).run("say", text="tick " * 700)
    *_, first, second = through_webhooks(school)
    assert (first["username"], str(first["thread_id"])) == ("Narrator", str(thread.id))
    assert (first["content"] + second["content"]).count("tick") == 700
    assert len(school.env.backend.webhooks) == 1

    (hook,) = await school.bot.get_channel(school.channel.id).webhooks()
    await hook.delete()
    await ann.run("character edit", field="name", value="Clyde")
    assert "💬 **Clyde**: Hello?" in (await ann.run("say", text="Hello?")).public
    await ann.run("say", text="Hello!")
    assert through_webhooks(school)[-1]["username"] == "C\u200alyde"


async def test_without_the_permission_the_bot_speaks_and_tells_the_gm_once(school):
    await school.deny(manage_webhooks=True)
    first, second = [await school.ann.run("say", text="Boo") for _ in "12"]
    assert "💬 **Sniffles**: Boo" in first.public
    assert ("Manage Webhooks" in first.public, first.pinged) == (True, {school.gm.id})
    assert second.public == "💬 **Sniffles**: Boo"
    assert not [each for each in school.env.http_requests if each.path.endswith("/webhooks")]


async def test_the_transcript_and_everyones_dice(school):
    gm, ann = school.gm, school.ann
    await ann.run("roll", *[6] * 10, what="10d6")
    await school.ben.run("roll", 3, 4, what="2d6")
    await ann.run("roll", 1, what="1d6", secret=True, note="sneaking")
    await gm.run("npc add", template="average-demon", name="Lurker", hidden=True)
    await ann.run("say", text="<@1> # hi")
    await ann.run("undo")

    players, gms = [(await each.download("log export")).decode() for each in (ann, gm)]
    assert players.startswith("# Hometown\n")
    assert "Sniffles's player, undone*" in players
    assert "\\<@1\\> \\# hi" in players
    assert [word in gms for word in ("sneaking", "Lurker")] == [True, True]
    assert [word in players for word in ("sneaking", "Lurker")] == [False, False]

    dice = (await ann.run("log dice")).private
    assert f"{ann.mention}\n10 × d6: average **6.00** against 3.5, **high**" in dice
    assert "2 × d6: average **3.50** against 3.5, as usual" in dice


async def test_a_card_that_is_deleted_or_archived_is_posted_again(school):
    thread = await school.thread("gym")
    gm, ann = school.gm.at(thread), school.ann.at(thread)

    def cards():
        return [m for m in gm.sees if "Round 1 · Declare" in text_of(m) and not m.flags.ephemeral]

    await gm.run("combat start")
    await cards()[0].delete()
    await ann.run("declare dodge")
    (card,) = cards()
    school.env.inject_error(
        "PATCH", f"/channels/{thread.id}/messages/{card.id}", status=400, code=50083
    )
    await ann.run("declare other", what="hide")
    assert "hide" in text_of(cards()[-1])
    assert cards()[-1].id != card.id


async def test_a_deadline_wakes_an_archived_forum_post_where_characters_speak(world):
    forum = world.guild.create_forum_channel("games")
    world.env.backend.create_thread(forum.id, "Hometown", world.gm.id)
    await world.env.settle()
    (post,) = forum.threads
    gm, ann = world.gm.at(post), world.ann.at(post)
    await gm.run("campaign start", pace="post")
    await gm.run("campaign settings", setting="deadline", value="1 week")
    await ann.run("character create", name="Sniffles", template="sniffles")
    await gm.run("combat start")

    await world.bot.get_channel(post.id).edit(archived=True)
    world.own_requests.append(world.env.http_requests[-1])
    await world.wait(days=6)
    assert "Time is nearly up" in gm.sees[-1].content

    await ann.run("say", text="Sorry, I was hiding.")
    (speech,) = through_webhooks(world)
    assert (speech["username"], str(speech["thread_id"])) == ("Sniffles", str(post.id))
    assert [hook.channel_id for hook in world.env.backend.webhooks.values()] == [forum.id]


async def test_the_log_keeps_the_total_of_a_roll_in_a_speech(school):
    await school.ann.run("say", 6, 5, text="Eat chalk!\nAnd this. [[2d6+30]]")
    recent = (await school.ben.run("log recent")).private
    assert "Eat chalk!" in recent
    assert "**41**" in recent
