"""The catch-up, recaps, search, notes and items."""

import json
import re

from tests.support.story import book, every_page, found, picture, private_thread, public, showing
from tests.support.world import labels_of


async def test_the_catch_up_goes_by_what_was_shown(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await gm.run("say", text="The bell rings.")
    await ben.run("roll", 5, what="1d6+30")
    await ben.run("character edit", field="money", value="4321")
    await gm.run("campaign settings", setting="strict", value="on")
    await ann.run("say", text="Late again")
    await ann.run("roll", 1, what="1d6")
    missed = (await ann.run("turn")).private
    link = f"/{school.guild.id}/{school.channel.id}/{showing(gm, 'bell')[0].id})"
    assert [each in missed for each in ("bell rings", link, "**35**")] == [True] * 3
    assert [each in missed for each in ("4321", "Strict", "Late again")] == [False] * 3
    await school.restart()
    assert "bell rings" not in (await ann.run("turn")).private
    assert "bell rings" in (await ben.run("turn")).private

    thread = await school.thread("attic")
    await gm.at(thread).run("say", text="Dust.")
    assert f"New posts in <#{thread.id}>" in (await ann.run("turn")).private
    await ann.at(thread).run("turn")
    assert "New posts" not in (await ann.run("turn")).private


async def test_long_posts_come_whole_over_pages(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    words = [
        [f"p{post}w{word}*" for word in range(size)] for post, size in enumerate((480, 200, 9, 300))
    ]
    for each in words:
        await gm.run("say", text=" ".join(each))
    pages = await every_page(ann, "turn")
    assert len(pages) > 2
    assert re.findall(r"p\dw\d+", "\n".join(pages)) == [w[:-1] for each in words for w in each]
    assert "p3w" not in (await ann.run("turn")).private

    await ben.run("turn")
    await ben.press("Skip to now")
    assert "What you missed" not in (await ben.run("turn")).private


async def test_a_recap_goes_back_as_far_as_asked_under_the_story_so_far(school):
    gm, ann = school.gm, school.ann
    for text in ("Long ago", "Last week", "Just now"):
        await school.wait(days=5)
        await gm.run("say", text=text)
    assert "the GM's to write" in await ann.refused("note add", title="story so far", text="Lies")
    await gm.run("recap")
    await gm.press("Write the story so far")
    await gm.fill(title="Story so far", text="Demons ate the staff.")

    async def told(**options):
        return re.findall(
            "Demons ate|Long ago|Last week|Just now", (await ann.run("recap", **options)).private
        )

    assert await told() == ["Demons ate", "Last week", "Just now"]
    assert await told(since="2 days") == await told(since="yesterday") == ["Demons ate", "Just now"]
    assert await told(since="the start") == ["Demons ate", "Long ago", "Last week", "Just now"]
    assert "can't read" in await ann.refused("recap", since="tomorrow")


async def test_a_search_ignores_case_and_accents_and_turns_pages(school):
    gm, ann = school.gm, school.ann
    await gm.run(
        "say", voice="Zoë", text="Filler. " * 200 + "Meet at the CAFÉ Größe at 10:30, 100% sure."
    )
    for number in range(6):
        await ann.run("say", text=f"cafe rumour {number} 10:30")
    assert "Meet at the CAFÉ" in await found(ann, "grosse cafe")
    assert await found(ann, '"the café"') == await found(ann, "the cafe", speaker="zoe") != ""
    assert "rumour" not in await found(ann, "cafe", speaker=gm.mention)
    assert "Filler" in await found(ann, "zoe")
    assert "rumour" not in await found(ann, "%")
    assert await found(ann, '"cafe the"') == await found(ann, "caf_") == ""

    assert re.findall(r"rumour (\d)", await found(ann, "10:30")) == list("54321")
    older = await ann.press("Older")
    assert ("rumour 0" in older.private, "Zoë" in older.private) == (True, True)
    assert "Older" not in labels_of(older.message)


async def test_what_a_viewer_cannot_open_is_not_found(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    cellar, attic = await private_thread(school, "cellar", ann), await school.thread("attic")
    staff = school.guild.create_text_channel("staff-room")
    await gm.run("campaign link", channel=staff)
    for place in (cellar, attic, staff):
        await gm.at(place).run("say", text=f"clue of the {place.name}")
    room = school.bot.get_channel(staff.id)
    await room.set_permissions(room.guild.default_role, view_channel=False)
    school.own_requests.append(school.env.http_requests[-1])
    await school.env.settle()

    assert "who to wait for" in await gm.at(cellar).refused("cue")

    async def clues(person):
        sought = re.findall(r"clue of the (\w+)", await found(person, "clue"))
        assert set(re.findall(r"clue of the (\w+)", await book(person))) == set(sought)
        return set(sought)

    assert await clues(ben) == await clues(ann) == {"attic"}
    assert await clues(ann.at(cellar)) == {"attic", "cellar"}
    assert await clues(gm) == {"attic", "cellar", "staff"}


async def test_notes_are_seen_by_whom_they_say(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    assert "Open clue" in (await ann.run("note add", title="Open clue", text="zebra")).public
    for title, seen_by in (("Own clue", "me"), ("Shared clue", "gm")):
        assert not (await ann.run("note add", title=title, text="zebra", seen_by=seen_by)).public
    for person, titles in ((ann, "Shared Own Open"), (gm, "Shared Open"), (ben, "Open")):
        listed = (await person.run("note list")).private
        offered = " ".join(await person.offered("note show", "title"))
        assert (
            re.findall(r"(\w+) clue", listed)
            == re.findall(r"(\w+) clue", offered)
            == titles.split()
        )
        assert set(re.findall(r"(\w+) clue", await found(person, "zebra"))) <= set(titles.split())
    assert not await found(ann, "giraffe")
    assert "Own clue" not in await gm.refused("note show", title="Own clu")
    assert b"Own clue" not in await gm.download("campaign export") + await gm.download("log export")
    assert b"Own clue" in await ann.download("me export")

    assert "Open clue" not in (await school.person("cat").run("note list")).private
    await ann.run("note edit", title="Own clue", image=picture())
    assert json.loads(await gm.download("campaign export"))["pictures"] == []
    assert "Open clue" in (await gm.run("undo")).public
    assert (await ann.run("note show", title="Own clue")).message.attachments
    await ann.run("note add", title="Open clue", text="zebra")

    await ben.run("note add", title="Own clue", text="His has the same title")
    assert "Only its writer" in await ben.refused("note delete", title="Open clue")
    await ann.run("note edit", title="Open clue")
    await ann.fill(title="Open clue", text="giraffe")
    await gm.run("note delete", title="Open clue")
    await gm.run("undo")
    assert "giraffe" in (await ben.run("note show", title="open")).private


async def test_a_note_becomes_a_handout_with_its_picture(school):
    gm, ann = school.gm, school.ann
    await gm.run("note add", title="Map", text="X marks it", image=picture())
    await ann.refused("note show", title="Map")
    await school.restart()
    await gm.run("note show", title="Map")
    await gm.press("Reveal as a handout")
    handout = public(ann)[-1]
    assert (handout.content, len(handout.attachments)) == ("### 📜 Map\nX marks it", 1)
    assert len((await ann.run("note show", title="Map")).message.attachments) == 1
    await gm.run("undo")
    assert not showing(ann, "X marks")
    await ann.refused("note show", title="Map")


async def test_items_go_between_sheets_and_the_stash(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await ann.run("item give", name="Chalk", count=5)
    await ann.run("item give", name="chalk")
    await ann.run("item pass", name="cha", to="Bruiser", count=2)
    await gm.run("item give", name="Brass key")
    assert "from the stash to Bruiser" in (await ben.run("item pass", name="brass")).public
    await ben.run("item pass", name="chalk", to="stash", count=1)
    await ann.run("item drop", name="Chalk", count=1)
    assert (
        await ann.run("item list")
    ).private == "### Sniffles\n- Chalk ×3\n### The party's stash\n- Chalk"
    assert (
        "**Items:** Chalk, Brass key"
        in (await ann.run("character sheet", character="Bruiser")).private
    )
    assert "not your character" in await ann.refused("item drop", name="key", character="Bruiser")
    assert "from 1 to 3" in await ann.refused("item drop", name="Chalk", count=4)

    await gm.run("npc add", template="average-demon", name="Lurker", hidden=True)
    assert not (await gm.run("item give", name="Idol", character="Lurker")).public
    assert "give away" in await gm.refused(
        "item pass", name="Idol", character="Lurker", to="Sniffles"
    )

    file = await ann.download("character export")
    assert json.loads(file)["items"] == {"Chalk": 3}
    await ann.run("character retire")
    await ann.run("character import", file=("pip.json", file))
    await ann.press("Save")
    assert "Chalk ×3" in (await ann.run("item list")).private

    await gm.run("campaign settings", setting="strict", value="on")
    await ann.run("item give", name="Crown", character="stash")
    assert "Crown" not in (await ann.run("item list")).private
    await gm.press("Review")
    await gm.press("Approve all")
    assert "Crown" in (await ann.run("item list", character="stash")).private
