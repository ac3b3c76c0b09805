import pytest

from tests.support.story import book, found, menu, picture, public, showing, types
from tests.support.world import promptly


async def test_add_to_story_logs_a_message_and_rolls_once_for_its_writer(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    assert "READ_MESSAGES" in await gm.refused("campaign story")
    message = await types(ann, "I vault the fence [[1d6+30]] ((brb))")
    assert not await found(ben, "fence")

    assert not (await menu(ben, "Add to story", message)).public
    result = await found(gm, "fence")
    assert ("**Sniffles**" in result, f"/{message.id})" in result, "brb" in result) == (
        True,
        True,
        False,
    )
    assert "already" in await ben.is_refused(menu(ben, "Add to story", message))
    assert "**35**" in (await menu(ann, "Add to story", message, 5)).public
    await ann.is_refused(menu(ann, "Add to story", message))

    await menu(ann, "Delete post", message)
    assert showing(ann, "fence")
    assert not await found(ben, "fence")
    await ben.is_refused(menu(ben, "Add to story", message))
    assert not (await menu(ann, "Add to story", message)).public
    assert await found(ben, "fence")

    outsider = await types(school.person("cat"), "Nice game")
    assert "no character" in await gm.is_refused(menu(gm, "Add to story", outsider))


async def test_a_message_that_another_added_is_its_writers_to_export_and_forget(school):
    await menu(school.ben, "Add to story", await types(school.ann, "my own words"))
    assert b"my own words" in await school.ann.download("me export")
    await school.ann.run("me forget")
    await school.ann.press("Forget me")
    assert "my own words" not in str(school.dump())


@pytest.fixture
async def story(school):
    await school.restart(read_messages=True)
    await types(school.ann, "Before it was announced")
    assert "now a story channel" in (await school.gm.run("campaign story")).public
    return school


async def test_a_story_channel_keeps_messages_with_their_edits_and_deletions(story):
    gm, ann = story.gm, story.ann
    message = await types(ann, "Note: I pick the lock [[1d6+30]] ((lag [[1d4]]))", 2)
    assert "**32**" in public(ann)[-1].content
    await types(ann, "((Sorry, dinner))")
    await types(story.person("cat"), "A spectator speaks")
    await types(ann.at(await story.thread("chat")), "Off topic")
    recap = (await gm.run("recap")).private
    assert "Note: I pick the lock" in recap
    stored = str(story.dump())
    assert not [e for e in ("announced", "lag", "dinner", "spectator", "Off topic") if e in stored]

    await promptly(ann.actor.edit(message, "I kick the door [[1d100]]"))
    assert (bool(await found(gm, "kick")), await found(gm, "lock")) == (True, "")
    await promptly(ann.actor.delete(message))
    recap = (await gm.run("recap")).private
    assert ("kick" in recap, "**32**" in recap) == (False, True)
    assert "kick" not in str(story.dump())

    await gm.run("campaign story", on=False)
    await types(ann, "Afterwards")
    assert "Afterwards" not in str(story.dump())


async def test_a_name_and_a_colon_posts_as_that_character(story):
    gm, ann = story.gm, story.ann
    await types(ann, "**sniffles:** *Achoo!* ((sorry))", attachments=[picture()])
    (post,) = showing(ann, "Achoo")
    assert (post.author.name, post.content) == ("Sniffles", "*Achoo!* ((sorry))")
    assert len(post.attachments) == 1
    assert "sorry" not in await book(ann)
    await menu(ann, "Edit post", post)
    await ann.fill(text="Atishoo")
    assert [each.id for each in showing(ann, "Atishoo")] == [post.id]

    await types(gm, "Narrator: The bell rings.")
    assert public(gm)[-1].author.name == "Narrator"
    for text, more in (
        ("Bruiser: I am silly", {}),
        ("Sniffles: Read", {"attachments": [("a.pdf", b"%")]}),
    ):
        kept = await types(ann, text, **more)
        assert public(ann)[-1].id == kept.id


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 200000)])
async def test_the_original_stays_unless_posting_it_again_has_worked(story, status, code):
    story.env.inject_error("POST", "/webhooks/*", status=status, code=code)
    message = await types(story.ann, "Sniffles: Do not lose this")
    assert [each.id for each in showing(story.ann, "lose this")] == [message.id]
    assert f"/{message.id})" in await found(story.ben, "lose")


async def test_a_slip_in_a_roll_keeps_the_words_and_says_how_to_mend_it(story):
    ann = story.ann
    message = await types(ann, "Sniffles: I leap [[xyzzy]]")
    assert "Add to story" in public(ann)[-1].content
    await promptly(ann.actor.edit(message, "Sniffles: I leap [[1d6+30]]"))
    assert "**33**" in (await menu(ann, "Add to story", message, 3)).public


async def test_a_repost_is_as_typed_with_its_asides_and_what_it_answers(story):
    asked = await types(story.ben, "Who did it?")
    await types(story.ann, "Sniffles: ||the butler ((Jeeves)) did it|| :(( alas", reply_to=asked)
    link, text = public(story.ann)[-1].content.split("\n")
    assert (link.endswith(f"/{asked.id}"), text) == (
        True,
        "||the butler ((Jeeves)) did it|| :(( alas",
    )
    assert r"||the butler did it|| :(( alas" in await found(story.ben, "alas")


async def test_undo_passes_over_chat_and_brings_back_nothing_that_its_writer_deleted(story):
    gm, ann = story.gm, story.ann
    await gm.run("item give", name="Bell")
    message = await types(ann, "I regret this")
    assert "Bell" in (await gm.run("undo")).public
    await menu(ann, "Delete post", message)
    await promptly(ann.actor.delete(message))
    await gm.run("undo")
    assert "regret" not in str(story.dump())
