"""Co-GMs, joining, cues, deadlines outside a fight, and owing in several campaigns."""

import pytest

from tests.support.story import showing
from tests.support.world import text_of


async def test_a_co_gm_does_all_but_delete_the_campaign_or_change_its_gms(school):
    gm, cat = school.gm, school.person("cat")
    await gm.run("campaign cogm", member=cat.actor)
    await cat.run("npc add", template="average-demon", name="Lurker", hidden=True)
    await cat.run("combat start")
    await cat.run("turn")
    assert "Lurker" in (await cat.press("Submit")).private
    await cat.refused("campaign delete")
    await cat.refused("campaign gm", member=cat.actor)
    await cat.refused("campaign cogm", member=school.ann.actor)
    await cat.refused("campaign remove", member=gm.actor)
    await cat.run("campaign end")
    elsewhere = cat.at(school.guild.create_text_channel("new"))
    assert "goes on" in (await elsewhere.run("campaign resume", name="Hometown")).public

    await elsewhere.run("me forget")
    await elsewhere.press("Forget me")
    status = (await gm.at(elsewhere.channel).run("campaign status")).private
    assert (f"GM: {gm.mention}" in status, "Co-GM" in status) == (True, False)


async def test_joining_by_approval_and_being_removed(school):
    gm, ann, cat = school.gm, school.ann, school.person("cat")
    await gm.run("campaign settings", setting="joining", value="approval")
    await cat.refused("character create", name="Catkin")
    await cat.refused("character create", name="Catkin", template="bruiser")
    assert (await cat.press("Ask to join")).pinged == {gm.id}
    await gm.press("Review")
    assert (await gm.press("Approve all")).pinged == {cat.id}
    await cat.run("character create", name="Catkin", template="bruiser")

    await gm.run("campaign settings", setting="joining", value="open")
    await gm.run("combat start")
    await ann.refused("campaign remove", member=cat.actor)
    assert "Retired: **Catkin**" in (await gm.run("campaign remove", member=cat.actor)).public
    assert "Catkin" not in school.card
    assert "approves who joins" in await cat.refused("character use", character="Catkin")
    await gm.run("undo")
    assert "Catkin" in school.card


async def test_the_gm_rolls_unseen_and_hides_a_calls_note(school):
    gm, ann = school.gm, school.ann
    await ann.refused("roll", what="1d6", hidden=True)
    rolled = await gm.run("roll", 4, what="1d6+30", hidden=True)
    assert ("**34**" in rolled.private, rolled.public) == (True, "")
    assert b"34" not in await ann.download("log export")
    assert "**34**" in (await gm.press("Reveal")).public

    await gm.run("call", what="1d6", note="poisoned milk", hidden=True)
    assert "poisoned" in (await gm.run("turn")).private
    seen = (await ann.run("turn")).private + (await ann.press("Roll for Sniffles", 2)).private
    assert "poisoned" not in seen + (await ann.download("me export")).decode()
    assert not showing(ann, "poisoned")


@pytest.fixture
async def slow(school):
    school.dice.seed(1)
    await school.gm.run("campaign settings", setting="deadline", value="1 day")
    return school


async def test_a_cue_awaits_a_post_or_a_roll_from_each(slow):
    gm, ann, ben = slow.gm, slow.ann, slow.ben
    assert (await gm.run("cue", text="The door creaks.")).pinged == {ann.id, ben.id}
    assert "What do you do?" in (await ann.run("turn")).private
    assert not (await ann.run("say", text="I hide.")).pinged
    assert "a post from Bruiser" in (await gm.run("turn")).private
    assert (await slow.wait(hours=19)).pinged == {ben.id}
    assert (await ben.run("roll", what="1d6")).pinged == {gm.id}
    assert not (await slow.wait(days=3)).public
    lobby = slow.guild.create_text_channel("lobby")
    assert "what happens next" in (await gm.at(lobby).run("turn")).private
    await gm.run("say", text="It was the wind.")
    assert "Nothing here is waiting" in (await gm.run("turn")).private

    await gm.run("cue", who="Bruiser")
    assert "No word from **Bruiser**" in (await slow.wait(hours=25)).public
    await gm.run("cue")
    await ann.run("say", text="Still hiding.")
    assert gm.id in (await ben.run("me away", until="1 week")).pinged
    assert (await gm.run("cue")).pinged == {ann.id}


async def test_a_cue_can_be_added_to_passed_on_and_called_off(slow):
    gm, ann, ben = slow.gm, slow.ann, slow.ben
    await gm.run("cue")
    await gm.run("cue", who="Sniffles", text="And you hear a sneeze.")
    await ben.run("say", text="((busy until tonight))")
    assert not (await ann.press("Pass")).pinged
    assert "a post from Bruiser" in (await gm.run("turn")).private
    await gm.press("Stop waiting")
    assert not (await slow.wait(days=3)).public
    await gm.run("cue")
    await gm.run("combat start", who="Sniffles")
    assert "What do you do?" not in (await ben.run("turn")).private


async def test_one_silent_player_never_pauses_the_table_and_the_gm_is_offered_help(slow):
    gm, ann, ben = slow.gm, slow.ann, slow.ben
    for _ in range(2):
        await gm.run("call", what="1d6")
        await ann.press("Roll for Sniffles")
    said = await slow.wait(days=30)
    assert said.public.count("The deadline has passed") == 2
    assert ("paused" in said.public, "missed two deadlines" in said.public) == (False, True)

    await ann.is_refused(ann.press("Options for the GM"))
    await gm.press("Options for the GM")
    assert "is away" in (await gm.pick("Mark them away", "Away for 1 week")).public
    assert f"{ann.mention} plays **Bruiser**" in (await gm.pick("Lend Bruiser", "Sniffles")).public
    await gm.press("Set standing orders")
    assert "The GM has set" in (await gm.pick("If I don't", "If I don't declare: attack")).public
    assert b"attack" in await ben.download("me export")


async def test_a_task_has_deadlines_and_does_not_wait_for_the_absent(slow):
    gm, ann, ben = slow.gm, slow.ann, slow.ben
    await gm.run("task start", name="Tug", what="str", goal=900, who="Sniffles", against="Bruiser")
    await ann.run("task roll")
    assert (await slow.wait(hours=19)).pinged == {ben.id}
    assert "Bruiser · Strength" in (await slow.wait(hours=6)).public
    # The next round has a whole day again.
    assert not (await slow.wait(hours=16)).public

    await ben.run("me away", until="1 week")
    rolled = await ann.run("task roll")
    assert ("Bruiser · Strength" in rolled.public, ben.id in rolled.pinged) == (True, False)
    assert "paused" in (await slow.wait(days=3)).public


async def test_turn_lists_what_is_owed_in_every_campaign_and_away_covers_them_all(slow):
    gm, ann = slow.gm, slow.ann
    other, lobby = (slow.guild.create_text_channel(name) for name in ("other", "lobby"))
    await gm.at(other).run("campaign start", name="Soonville", game="battleforce")
    await gm.at(other).run("campaign settings", setting="deadline", value="1 hour")
    await ann.at(other).run("character create", name="Red", template="john")
    await gm.run("cue")
    await gm.at(other).run("call", what="1d6")

    owed = (await ann.at(lobby).run("turn")).private
    assert (
        owed.index("**Soonville**: a roll")
        < owed.index(f"/{other.id}")
        < owed.index("**Hometown**: a post")
    )
    assert text_of((await ann.actor.user.slash("turn")).response.message) == owed
    assert "Soonville" in (await ann.run("turn")).private.splitlines()[-1]
    assert "Soonville" not in (await slow.ben.at(lobby).run("turn")).private

    away = await ann.at(lobby).run("me away", until="3 days", everywhere=True)
    assert "Soonville and Hometown" in away.private
    assert showing(ann, "is away")
    assert showing(ann.at(other), "is away")
    assert "Nothing is waiting" in (await ann.at(lobby).run("turn")).private
    assert "is back" in (await slow.wait(days=4)).public
