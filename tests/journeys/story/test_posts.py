from io import BytesIO

import pytest
from PIL import Image

from bot.app.story import kept_pictures
from tests.support.story import book, found, menu, picture, public, showing
from tests.support.world import text_of


async def test_a_post_looks_as_typed_but_for_masked_links_and_outsiders(school):
    ann, stranger = school.ann, school.person("stranger")
    typed = "# Hall\n*sniffs* **loudly**\n> quoted\n- a\n  - b\n||it was Bob|| 🐸 https://example.com/a_b"
    await ann.run("say", text=typed)
    assert (public(ann)[-1].author.name, public(ann)[-1].content) == ("Sniffles", typed)

    text = f"[free](https://example.com) {school.ben.mention} {stranger.mention} @everyone"
    assert (await ann.run("say", text=text)).pinged == {school.ben.id}
    assert "](" not in public(ann)[-1].content
    assert "@everyone" not in public(ann)[-1].content

    await school.gm.run("campaign settings", setting="formatting", value="plain")
    await ann.run("say", text="*sniffs* ||Bob||")
    assert public(ann)[-1].content == r"\*sniffs\* \|\|Bob\|\|"


async def test_wherever_a_post_is_quoted_it_stays_inside_and_its_spoiler_hidden(school):
    ann, ben = school.ann, school.ben
    await school.deny(manage_webhooks=True)
    await ann.run("say", text="```\n# Big\n🎲 **20** ||the butler " + "really " * 40 + "did it||")
    shown = [(await ben.run(each)).private for each in ("turn", "recap", "log recent")]
    for text in (showing(ann, "Big")[0].content, await found(ben, "butler"), *shown):
        rows = [row for row in text.split("\n") if "Big" in row or "butler" in row]
        assert rows
        assert all(row.startswith("> ") or "💬" in row for row in rows)
        in_the_open = "".join(text.split("||")[::2])
        assert text.count("||") % 2 == 0
        assert not [each for each in ("butler", "really", "```", "**20**") if each in in_the_open]


async def test_the_box_takes_4000_characters_and_keeps_the_commands_options(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await ann.run("say")
    await ann.fill(text="word " * 399 + "||" + "hush " * 400 + "||")
    assert "".join(each.content for each in showing(ann, "word")).count("word") == 399
    hidden = [each.content.split("||")[1] for each in showing(ann, "hush")]
    assert "".join(hidden).count("hush") == 400

    assert "Only the GM" in await ann.refused("say", voice="Principal")
    await gm.run("say", voice="Principal: Stern", to="Bruiser")
    await gm.fill(text="See me after class.")
    assert not showing(ann, "after class")
    assert "**Principal: Stern**, in a whisper" in (await ben.press("Read the whisper")).private

    stale = await ann.run("say", to="Bruiser")
    await ann.run("say", character="Sniffles")
    ann._last = stale.result
    assert "another box" in await ann.is_refused(ann.fill(text="for Ben alone"))


async def test_voices_and_their_portraits_are_remembered(school):
    gm = school.gm
    await gm.run("say", voice="Mrs Gruel", text="Eat up.", image=picture())
    await gm.run("say", voice="narrator", image=picture("blue"))
    await school.restart()
    await gm.run("say", voice="mrs gruel", text="All of it.")
    await gm.run("say", text="Nobody moves.")
    sent = [each.json for each in school.env.http_requests if "username" in (each.json or {})]
    gruel, narrator = (m.attachments[0].url.partition("?")[0] for m in showing(gm, "🖼️"))
    assert [(each["username"], each["avatar_url"]) for each in sent] == [
        *[("Mrs Gruel", gruel)] * 2,
        ("Narrator", narrator),
    ]
    assert await gm.offered("say", "voice") == ["Narrator", "Mrs Gruel"]
    assert await school.ann.offered("say", "voice") == []
    assert (await book(gm)).count("data:image/webp") == 1


async def test_a_whisper_and_its_rolls_are_for_those_it_names_and_the_gm(school):
    gm, ann, ben, cat = school.gm, school.ann, school.ben, school.person("cat")
    await cat.run("character create", name="Catkin", template="bruiser")
    sent = await ann.run("say", 17, text="I have the key. [[1d20]]", to=ben.mention)
    assert (sent.public, sent.pinged) == (f"🤫 {ann.mention} whispers to {ben.mention}.", {ben.id})
    for reader in (ann, ben, gm):
        read = (await reader.press("Read the whisper")).private
        assert ("the key" in read, "**17**" in read) == (True, True)
        assert "the key" in await found(reader, "key")
    assert "not for you" in await cat.is_refused(cat.press("Read the whisper"))
    assert not await found(cat, "key")
    assert "no character here" in await ann.refused("say", text="x", to=school.person("d").mention)

    await ben.press("Whisper back")
    assert (await ben.fill(text="Hide it.")).pinged == {ann.id}
    assert "Hide it" in (await ann.run("turn")).private
    assert (await ann.run("say", text="Psst", to="GM")).pinged == {gm.id}
    await gm.run("say", text="Look", voice="Masked Man", image=picture(), to="Sniffles")
    assert not [each for each in public(cat) if each.attachments or "Masked" in each.content]
    assert (await ann.press("Read the whisper")).message.attachments


@pytest.mark.parametrize("voiced", [True, False])
async def test_a_post_is_edited_and_deleted_and_its_dice_stand(school, voiced):
    gm, ann, ben = school.gm, school.ann, school.ben
    if not voiced:
        await school.deny(manage_webhooks=True)
    await ann.run("say", 4, text="I jmup. [[1d6+30]]")
    (post,) = showing(ann, "jmup")
    assert ann.mention in (await menu(ben, "Who said this?", post)).private
    for other in (ben, gm):
        assert "Only its writer" in await other.is_refused(menu(other, "Edit post", post))
    assert "Only its writer" in await ben.is_refused(menu(ben, "Delete post", post))

    await school.restart()
    await menu(ann, "Edit post", post)
    await ann.fill(text="I jump. [[1d6+30]] [[1d100]]")
    (edited,) = showing(ann, "I jump. (🎲 1d6+30)")
    assert (edited.id, "(🎲 1d100)" in edited.content) == (post.id, False)
    assert (bool(await found(ben, "jump")), await found(ben, "jmup")) == (True, "")
    await ann.run("undo")
    assert [each.id for each in showing(ann, "jmup")] == [post.id]

    await menu(gm, "Delete post", post)
    assert not showing(ann, "jmup")
    assert showing(ann, "**34**")
    recap = (await ben.run("recap")).private
    assert ("jmup" in recap, "**34**" in recap) == (False, True)
    assert "jmup" not in str(school.query("SELECT * FROM entry"))
    await gm.run("undo")
    assert len(showing(ann, "jmup")) == 1


async def test_an_edit_adds_and_takes_away_a_long_posts_messages(school):
    ann = school.ann
    await ann.run("say", text="la " * 1000)
    assert len(showing(ann, "la la")) == 2
    await menu(ann, "Edit post", showing(ann, "la la")[1])
    await ann.fill(text="la la")
    (short,) = showing(ann, "la la")
    await menu(ann, "Edit post", short)
    await ann.fill(text="la " * 1300)
    assert sum(each.content.count("la") for each in showing(ann, "la la")) == 1300


async def test_undoing_a_post_removes_it(school):
    ann = school.ann
    await ann.run("say", text="Oops " * 600)
    await ann.run("undo")
    assert not showing(ann, "Oops")
    assert not await found(ann, "oops")
    ben = school.ben
    seen = [(await ben.run(each)).private for each in ("turn", "log recent")]
    assert "Oops" not in f"{seen} {await ben.download('log export')} {await book(ann)}"


async def test_a_post_can_be_undone_under_a_cue_and_deleted_from_a_search(school):
    ann, ben = school.ann, school.ben
    await school.gm.run("cue")
    await ann.run("say", text="Me first")
    await ben.run("say", text=f"Meet {ann.mention} at <t:1767225600000:R>")
    await ann.run("undo")
    assert not showing(ann, "Me first")
    assert "Meet Sniffles" in await book(ann)
    await ann.run("me forget")
    await ann.press("Forget me")
    assert str(ann.id) not in str(school.dump())

    await showing(ben, "Meet")[0].delete()
    await ben.run("log search", text="meet")
    await ben.pick("Delete a post", "Delete the 1st")
    assert not await found(ben, "meet")


async def test_a_picture_is_kept_scaled_down_under_the_quota(school, monkeypatch):
    ann = school.ann
    await ann.run("say", image=picture())
    post = public(ann)[-1]
    (shown,) = post.attachments
    data = await shown.read()
    assert Image.open(BytesIO(data)).size == (1600, 1067)
    assert "A picture is" in await ann.refused("say", image=("a.png", b"text"))

    monkeypatch.setattr(kept_pictures, "QUOTA", len(data) * 3 // 2)
    assert "Delete a note or a post" in await ann.refused("say", image=picture("green"))
    await menu(ann, "Delete post", post)
    await ann.run("say", image=picture("green"))
    assert len(school.query("SELECT key FROM picture")) == 1


async def test_a_declaration_carries_its_post(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await gm.run("campaign settings", setting="pace", value="post")
    await gm.run("combat start")
    await ann.refused("declare strike", target="nobody at all", say="Lost words")
    await ann.run("declare dodge", bid=2, say="*ducks* under a desk")
    post = text_of(public(ann)[-1])
    assert (post, "-# dodge" in school.card) == ("*ducks* under a desk", True)
    assert b'"bid":2' not in await gm.download("campaign export")
    await ann.run("undo")
    assert not showing(ann, "ducks")

    await ben.run("turn")
    await ben.pick("Action", "Dodge")
    await ben.press("With a post")
    assert "Not the face!" in (await ben.fill(text="Not the face!")).public
    assert "✅ **Bruiser**" in school.card


async def test_a_declarations_post_is_by_whoever_acts(school):
    gm = school.gm
    await gm.run("npc add", template="average-demon", name="Gloop")
    await gm.run("character create", name="Prefect", template="scout")
    await gm.run("combat start", who="Gloop, Sniffles")
    await gm.run("turn")
    await gm.press("With a post")
    await gm.fill(text="Blurp.")
    assert showing(gm, "Blurp")[0].author.name == "Gloop"


async def test_a_typed_action_carries_its_post_in_a_game_by_turns(world):
    world.dice.seed(1)
    await world.gm.run("campaign start", game="chain-reaction", pace="post")
    await world.ann.run("character create", name="Red", template="captain")
    await world.gm.run("skirmish start")
    assert "Forward!" in (await world.ann.run("skirmish move", section=8, say="Forward!")).public
