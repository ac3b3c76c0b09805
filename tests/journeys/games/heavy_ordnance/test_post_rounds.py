"""Heavy Ordnance rounds at the `post` pace: what is sealed, spent, shown and undone."""

import re

import pytest

from tests.support.world import labels_of


@pytest.fixture
async def post(school):
    """A demon that can't be hurt has declared a harmless action. Ann and Ben are awaited."""
    gm = school.gm
    school.dice.seed(1)
    await gm.run("campaign settings", setting="pace", value="post")
    await gm.run("npc create", name="Demon", stats="dex 2, skin 60", gear="claws, m16")
    await gm.run("combat start")
    await gm.run("declare other", what="gloat")
    return school


def hero_points(world):
    """Sniffles starts with 2, and Bruiser with 1."""
    return [sheet["hero_points"] for sheet in world.database.sheets().values()][:2]


async def open_to_the_gm(world):
    return [world.card, *[await world.gm.download(f"{e} export") for e in ("log", "campaign")]]


async def test_rival_claims_roll_off_and_undo_gives_the_round_back_whole(post):
    gm = post.gm
    await post.ann.run("declare shoot", target="Demon", bid=1, claim=1)
    await post.ben.run("declare shoot", target="Demon", bid=2, claim=3)
    declared = post.documents()

    # A tie at 4 is rolled again.
    report = (await gm.run("combat next", 4, 4, 2, 9)).public
    assert "Bruiser and Sniffles roll off for it. **Bruiser** claims it." in report
    assert hero_points(post) == [2, 0]

    assert "###" not in (await gm.run("undo")).public
    assert post.documents() == declared
    await gm.run("combat next", 10, 1)
    assert hero_points(post) == [1, 1]


async def test_only_an_order_spends_a_hero_point(post):
    gm = post.gm
    await gm.run("declare shoot", target="Sniffles", weapon="m16", modifier=9, bid=3)
    report = (await gm.run("combat next")).public
    assert re.search(r"hero pool of \*\*3 dice.*Sniffles\*\* took", report, re.DOTALL)
    assert hero_points(post) == [2, 1]

    await gm.run("undo")
    await post.ann.run("orders")
    await post.ann.pick("Hero pool", "Claim the pool to dodge")
    post.dice.seed(1)
    assert "Sniffles spends hero dice to dodge" in (await gm.run("combat next")).public
    assert hero_points(post) == [1, 1]


async def test_a_typed_bid_is_sealed_even_from_the_gm_and_even_once_undone(post):
    gm, ann = post.gm, post.ann
    assert "Declare an action first" in await ann.refused("bid", dice=1)
    assert "sealed with your action" in await ann.refused("hero claim")
    await ann.run("declare shoot", target="Demon")
    before = await open_to_the_gm(post)

    for dice in (2, 3):
        sealed = await ann.run("bid", dice=dice)
        assert (f"bid {dice}" in sealed.private, sealed.public) == (True, "")
    assert "bid 3" in (await ann.run("undo")).private
    assert await open_to_the_gm(post) == before
    assert "Sniffles bids 2" in (await gm.run("combat next")).public


async def test_same_as_last_round_takes_the_drafts_bid_and_not_last_rounds_claim(post):
    gm, ann = post.gm, post.ann
    await ann.run("declare shoot", target="Demon", claim=2)
    await gm.run("combat next")
    await gm.press("Same as last round")

    assert "Your last move" not in (await ann.run("turn")).private
    await ann.pick("Sealed bid", "Bid 2")
    assert (await ann.press("Same as last round")).private.endswith("bid 2")
    assert "Sniffles bids 2" in (await gm.run("combat next")).public
    assert hero_points(post) == [2, 1]


async def test_someone_reeling_is_not_awaited_but_can_still_seal_a_claim(post):
    gm = post.gm
    await gm.run("overrule", character="Sniffles", defend_only=2)
    await gm.run("combat next")
    assert (await gm.press("Same as last round")).pinged == {post.ben.id}
    await post.ann.run("declare dodge", bid=1, claim=1)
    await gm.run("combat next")
    assert hero_points(post) == [1, 1]


async def test_someone_reeling_seals_a_block_and_a_claim_by_buttons(post):
    gm, ann = post.gm, post.ann
    await gm.run("overrule", character="Sniffles", defend_only=2)
    await gm.run("combat next")
    await gm.run("declare strike", target="Sniffles", weapon="claws", bid=1)
    await ann.run("turn")
    draft = await ann.press("Declare or change")
    assert ("Reeling" in draft.private, "Something else…" in labels_of(draft.message)) == (
        True,
        False,
    )
    await ann.pick("Sealed block", "Block with 1")
    await ann.pick("Sealed claim", "Claim the hero pool at 1+")
    sealed = await ann.press("Submit")
    assert ("block with 1" in sealed.private, sealed.public) == (True, "")
    await gm.run("combat next")
    assert hero_points(post) == [1, 1]


async def test_a_player_can_ask_to_be_waited_for(post):
    gm, ann = post.gm, post.ann
    await ann.run("orders")
    await ann.tick("Stop the round", "Wait for me to block")
    await gm.run("declare strike", target="Sniffles", weapon="claws", bid=1)
    await ann.run("declare dodge")

    stopped = await gm.run("combat next")
    assert ("to block or not" in stopped.public, stopped.pinged) == (True, {ann.id})
    assert "Round 2" in (await ann.press("Block 2")).public


async def test_the_pace_changes_for_a_fight_in_a_thread_and_keeps_its_declarations(school):
    school.dice.seed(1)
    thread = await school.thread("gym")
    gm, ann, ben = (each.at(thread) for each in (school.gm, school.ann, school.ben))
    await school.gm.press("GM tools")
    await school.gm.press("Settings")
    await school.gm.pick("Pace", "post")
    await gm.run("combat start")
    await ann.run("declare dodge")
    assert "to resolve" in (await ben.run("declare dodge")).public

    await school.gm.pick("Pace", "live")
    assert "Sniffles and Bruiser to bid" in (await gm.run("turn")).private
    await school.gm.pick("Pace", "post")
    await ann.run("bid", dice=1)
    await ben.run("bid", dice=0)
    await ann.press("Roll")
    assert "Round 2" in (await ben.press("Roll")).public
    await ann.run("declare dodge")
    assert "to resolve" in (await ben.run("declare dodge")).public


async def test_coming_back_early_does_not_wipe_the_catch_up(post):
    gm, ann = post.gm, post.ann
    await ann.run("me away", until="2 weeks")
    assert "away until" in (await gm.run("campaign status")).private
    await gm.run("say", text="The bell rings. [[2d vs 7]]")
    await gm.run("combat next")
    await gm.press("Same as last round")
    await post.wait(weeks=1)

    await ann.run("me away", until="back")
    screen = await ann.run("turn")
    story = ("bell rings", "Round 1", "by default: **Sniffles", "How you stand", "what do you do")
    assert re.search(".*".join(map(re.escape, story)), screen.private, re.DOTALL)
    assert ("2d vs 7: " in screen.private, "Fortune" in screen.private) == (True, False)
    assert "Submit" in labels_of(screen.message)

    # Someone who sits the round out is offered no draft.
    await ann.press("Submit")
    assert "Declare or change" in labels_of((await ann.run("turn")).message)
    await gm.run("combat remove", character="Sniffles")
    await gm.run("combat add", character="Sniffles", surprised=True)
    assert "Declare or change" not in labels_of((await ann.run("turn")).message)


async def test_a_draft_left_open_for_90_days_still_submits(post):
    await post.ann.press("My turn")
    await post.wait(days=90)
    await post.restart()
    await post.ann.pick("Action", "Dodge")
    assert "**Sniffles**: dodge" in (await post.ann.press("Submit")).private
    await post.ben.press("Declare", on=post.prompt)
    await post.ben.press("Submit")
    await post.gm.press("Resolve…")
    await post.gm.press("Make a ruling")
    ruled = await post.gm.fill(who="Bruiser", name="Rusty", dice="-1d", rounds="1")
    assert "Rusty (−1d" in ruled.public
    assert "Round 1" in (await post.gm.press("Resolve the round")).public
