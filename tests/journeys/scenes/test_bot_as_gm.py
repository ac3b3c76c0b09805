import pytest

from tests.support import scripts
from tests.support.following import first_highlighted, follow
from tests.support.world import labels_of

FORK = """
[fork]
title = "Fork"
text = "**Two** ways, @everyone."
notes = "Both are traps."
choices = [{ label = "Left", to = "left" }, { label = "Right", to = "right" }]
[left]
title = "The left way"
ending = "victory"
[right]
title = "The right way"
ending = "defeat"
"""


async def gather(world, *players, **options):
    await players[0].run("campaign start", run_by="bot", **options)
    for player, hero in zip(players, ("bruiser", "scout", "sniffles"), strict=False):
        await player.run("character create", name=hero.title(), template=hero)


@pytest.fixture
async def at_the_fork(school):
    scripts.put_in(school, FORK)
    await school.gm.run("campaign status")
    await school.gm.press("Hand to Heropool")
    school.opening = await school.ann.press("Begin our own")
    return school


@pytest.mark.parametrize("pace", ["post", pytest.param("live", marks=pytest.mark.thorough)])
async def test_the_first_highlighted_button_leads_to_the_end(world, pace):
    world.dice.seed(1)
    await world.ann.run("campaign start", run_by="bot", pace=pace)
    assert first_highlighted((await world.ann.run("turn")).message) == "New character"
    await world.ann.run("character create", name="Bruiser", template="bruiser")
    for _ in range(300):
        _, reply = await follow(world.ann)
        assert "⚠️" not in reply.private
        if "The end." in reply.public:
            break
    assert {"The story as a book", "That scene again"} <= set(labels_of(world.ann.sees[-1]))
    (book,) = (await world.ann.press("The story as a book")).message.attachments
    assert b"The end." in await book.read()
    assert "🎬" in (await world.ann.press("That scene again")).public


async def test_whoever_started_it_has_the_settings_and_no_secret(world):
    ann, ben = world.ann, world.ben
    await gather(world, ann, ben)
    world.dice.seed(1)
    assert "10 minutes" in (await ben.press("Begin")).public
    assert (
        "1 hour" in (await ann.run("campaign settings", setting="deadline", value="1 hour")).public
    )
    await ben.refused("campaign settings", setting="deadline", value="off")
    for command, options in (
        ("adventure", {"scene": "tankbot"}),
        ("campaign export", {}),
        ("npc add", {"template": "tankbot"}),
        ("combat end", {}),
    ):
        assert "GM" in await ann.refused(command, **options)
    assert "### Playing with no GM" in (await ann.run("help")).private
    assert not await ann.offered("adventure", "scene")
    assert "GM: Heropool" in (await ann.run("campaign status")).private
    assert "is away" in (await ann.run("me away", until="3 days")).public


async def test_a_vote_is_decided_by_its_deadline_over_a_restart(at_the_fork):
    world, opening = at_the_fork, at_the_fork.opening
    assert r"> \*\*Two\*\* ways" in opening.public
    assert "traps" not in opening.public
    assert opening.pinged == {world.ben.id}
    assert "Right: Sniffles" in (await world.ann.press("Right")).public
    assert first_highlighted((await world.ann.run("turn")).message) == "Say…"
    assert first_highlighted((await world.ben.run("turn")).message) == "Left"
    await world.restart()
    assert (await world.wait(minutes=8)).pinged == {world.ben.id}
    ending = (await world.wait(minutes=3)).public
    assert "The right way" in ending
    assert "not your day" in ending


async def test_another_result_keeps_the_choice_at_the_bottom(at_the_fork):
    rolled = await at_the_fork.ann.run("roll", 3, what="1d6")
    assert {"Left", "Right"} <= set(labels_of(rolled.message))


async def test_a_gm_takes_the_table_back_in_mid_scene(at_the_fork):
    gm, ann, ben = at_the_fork.gm, at_the_fork.ann, at_the_fork.ben
    assert "traps" not in (await gm.run("turn")).private
    await gm.run("campaign status")
    await gm.press("Be the GM")
    await gm.run("turn")
    assert "Both are traps" in (await gm.press("This scene")).private
    await ann.press("Left")
    decided = await ben.press("Left")
    assert decided.pinged == {gm.id}
    assert "left way" not in decided.public
    assert "The left way" in (await gm.press("Next scene")).public


async def test_the_bot_takes_over_a_fight_that_was_waiting_for_the_gm(school):
    await school.gm.run("npc add", template="average-demon")
    await school.gm.run("combat start")
    assert "Demon 1" in school.card.partition("Waiting for")[2]
    await school.gm.run("campaign status")
    await school.gm.press("Hand to Heropool")
    assert "Waiting for Sniffles and Bruiser to declare" in school.card


async def test_the_bot_allows_no_attack_on_a_friend(at_the_fork):
    reply = await at_the_fork.ann.run("declare shoot", target="Bruiser")
    assert "damage" not in reply.public
    assert not at_the_fork.query("SELECT * FROM document WHERE kind = 'fight'")


async def test_scenes_in_a_circle_wait_for_a_press(school):
    scripts.put_in(school, '[round]\ntitle = "Round"\nnext = "round"')
    await school.gm.run("campaign status")
    await school.gm.press("Hand to Heropool")
    assert 1 < (await school.ann.press("Begin our own")).public.count("Round") < 20
    assert (await follow(school.ann))[0] == "Go on"


async def test_players_whose_gm_is_silent_are_offered_the_bot(school):
    await school.wait(days=6)
    assert "silent" not in (await school.ann.run("turn")).private
    await school.wait(days=2)
    assert "silent for over 7 days" in (await school.ann.run("turn")).private
    assert (await school.ann.press("Let Heropool run it")).pinged == {school.gm.id}
    agreed = (await school.ben.press("Let Heropool run it")).public
    assert "Heropool is now the GM" in agreed
    assert "Begin" in labels_of(school.ben.sees[-1])
    await school.gm.run("campaign status")
    assert "is now the GM" in (await school.gm.press("Be the GM")).public


async def test_or_a_new_gm_unless_the_old_one_speaks_up(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await school.wait(days=8)
    await ann.run("turn")
    await ann.press("I will be GM")
    await gm.run("roll", 1, what="1d6")
    await ben.is_refused(ben.press("Agree"))
    await school.wait(days=8)
    # Ann's vote was before the GM spoke, so it is void.
    assert "1 of 2" in (await ben.press("Agree")).public
    await ann.run("turn")
    assert f"{ann.mention} is now the GM" in (await ann.press("I will be GM")).public
    assert f"Co-GM: {gm.mention}" in (await gm.run("campaign status")).private
    await gm.refused("campaign delete")
    assert "silent" not in (await ben.run("turn")).private


async def test_a_passer_by_can_not_take_a_quiet_campaign_over(world):
    await world.gm.run("campaign start")
    await world.ben.run("character create", name="Bruiser", template="bruiser")
    await world.wait(days=8)
    await world.ann.run("character create", name="Scout", template="scout")
    assert "silent" not in (await world.ann.run("turn")).private
    offer = (await world.ben.run("turn")).message
    taken = await world.ben.press("I will be GM", on=offer)
    assert world.gm.id in taken.pinged


async def test_players_replace_the_silent_owner_of_a_table_that_the_bot_runs(at_the_fork):
    world, ann = at_the_fork, at_the_fork.ann
    await ann.run("campaign status")
    assert "silent for 7 days" in await ann.is_refused(ann.press("Replace a silent owner"))
    await world.wait(days=8)
    await ann.press("Replace a silent owner")
    assert f"{ann.mention} is now the GM" in (await world.ben.press("Agree")).public


async def test_an_adventure_comes_to_another_channel(at_the_fork):
    ann = at_the_fork.ann.at(await at_the_fork.thread("annex"))
    assert "The adventure is in" in (await ann.run("turn")).private
    await ann.press("Bring it here")
    assert (await follow(ann))[0] == "Left"
