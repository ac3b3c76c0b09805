"""Settings, the GM's overrules and home-made rules, through Discord."""

import pytest

from tests.support.world import text_of


@pytest.fixture
async def strict(school):
    await school.gm.run("campaign settings", setting="strict", value="on")
    return school


async def test_a_strict_table_approves_changes_and_uncalled_pips_in_one_batch(strict):
    gm, ann = strict.gm, strict.ann
    assert "to approve" in (await ann.run("character edit", field="pistol", value="+30")).public
    await ann.run("gear give", item="LAW")
    await ann.run("gear money", amount=1000)
    assert "awaits the GM" in (await ann.run("roll", *[9] * 5, what="rifle")).public
    assert "Try 150" in await ann.refused("character edit", field="pistol", value="151")
    await gm.run("call", what="drive", who="Sniffles")
    assert "Drive 10 → 11" in (await ann.press("Roll for", *[9] * 4)).public
    waiting = (await ann.run("character sheet")).private
    assert "Pistol **2d** (30)" in waiting
    assert "LAW" not in waiting

    await gm.press("Review")
    await gm.pick("Reject one", "Reject (3)")
    assert "approves 3 changes" in (await gm.press("Approve all")).public
    sheet = (await ann.run("character sheet")).private
    assert all(line in sheet for line in ("Pistol **3d** (60)", "Rifle **2d** (31)", "M72 LAW"))
    assert "$" not in sheet


async def test_an_approval_covers_only_what_the_gm_saw_and_what_still_applies(strict):
    gm, ann = strict.gm, strict.ann
    await ann.run("gear give", item="Uzi")
    await ann.run("gear give", item="Uzi")
    await gm.run("campaign approvals")
    await ann.run("gear money", amount=5)
    approved = await gm.press("Approve all")
    assert "approves 1 change" in approved.public
    assert "already carries" in approved.public
    assert "Money" in approved.private


async def test_sealed_bids_show_only_together(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await gm.run("campaign settings", setting="bidding", value="sealed")
    await gm.run("combat start")
    await ann.run("declare dodge")
    await ben.run("declare shoot", target="Sniffles")
    sealed = await ann.run("bid", dice=4, rush=2)
    assert sealed.result.ephemeral
    assert "Leave out up_to" in await ben.refused("bid", dice=1, up_to=2)
    await ben.press("Bid", on=school.prompt)
    await gm.run("log recent")
    for viewer in (gm, ben):
        assert not [m for m in viewer.sees if "bid 4" in text_of(m) or "rushing" in text_of(m)]

    opened = (await ben.press("Bid 2")).public
    assert "1st Sniffles (bid 4, rushing +2)" in opened
    assert "Hero pool: 6 dice" in opened
    assert "revealed" in await ben.refused("undo")


async def test_a_disaster_offers_the_gm_a_jam_which_a_reload_clears(school):
    gm, ann = school.gm, school.ann
    await gm.run("combat start", surprised="Bruiser")
    await ann.run("declare shoot", target="Bruiser", bid=0)
    assert "Round 2" in (await ann.press("Roll 5d", 1, 7, 4, 4, 9, 2, 4, 1, 5)).public
    assert "Only the GM" in await ann.is_refused(ann.press("GM: jam it"))
    await gm.press("GM: jam it")
    assert "is jammed" in await ann.refused("declare shoot", target="Bruiser")
    assert "reload (M16)" in (await ann.press("Declare")).private
    await ann.press("Submit")
    assert "clears the M16" in (await gm.run("combat next", 2, 1)).public


async def test_the_gms_rulings_are_on_the_record_and_on_the_card(school):
    gm = school.gm
    await gm.run("combat start")
    await gm.run("combat zone", name="Gym")
    await gm.run("combat zone", name="Stage", yards=20, cover=4, who="Bruiser")
    await school.ann.run("gear cover", points=2, covers="legs, head")
    await gm.run("combat effect", character="Sniffles", name="Slimed", rounds=2, dice=-1)
    await school.ann.run("declare shoot", target="Bruiser")
    ruled = await gm.run("overrule", character="Sniffles", difficulty=8)
    assert "The GM rules for **Sniffles**: difficulty 8" in ruled.public
    for line in ("Slimed (−1d, 2 rounds)", "cover 4 (below the waist)", "20 yards", "4d vs 8"):
        assert line in school.card
    assert "difficulty 8" in (await school.ben.run("log recent")).private


async def test_splitting_a_pool_by_buttons(school):
    gm, ann = school.gm, school.ann
    await gm.run("npc add", template="average-demon")
    await gm.run("combat start", surprised="Demon, Bruiser")
    await ann.press("Declare")
    await ann.pick("Split the pool", "Dodge")
    assert "shoot Demon 1 (M16) & dodge" in (await ann.press("Submit")).private
    await ann.press("Pass")
    await ann.press("Share differently")
    await ann.pick("Share the dice", "1d & 4d", 1, 9, 9, 9, 2, 2, 9)
    placed = await ann.press("−1 to action 2")
    assert "(1) **0 successes** · (2) **2 successes**" in placed.public


async def test_a_split_pool_keeps_its_target_menu_and_says_what_it_has_to_share(school):
    gm, ann = school.gm, school.ann
    await gm.run("npc add", template="average-demon", count=2)
    await gm.run("combat start", who="Sniffles, Demons")
    await ann.press("Declare")
    await ann.pick("Action", "Strike: Fists")
    await ann.pick("Split the pool", "Dodge")
    # Strength 20 and Hand to Hand 10 are a die each, and so fewer than Dodge's five.
    draft = (await ann.pick("Target", "Demon 2")).private
    assert ("strike Demon 2" in draft, "only 2d in all" in draft) == (True, True)
    await ann.press("Submit")
    await gm.run("declare strike", target="Sniffles", character="Demons", bid=0)
    school.dice.seed(1)
    assert "A share of 1d vs 6" in (await ann.run("bid", dice=1)).public


async def test_home_made_npcs_and_templates(school):
    gm = school.gm
    await gm.run("homebrew weapon", name="Yardstick", bonus=2, difficulty=5)
    await gm.run("homebrew skill", name="Detention", attribute="will")
    made = await gm.run(
        "npc create",
        name="Mrs Watkins",
        stats="dex 4, melee 3d, detention 5, skin 1",
        gear="yardstick",
    )
    assert made.result.ephemeral
    await gm.run("combat damage", character="Mrs Watkins", amount=1, location="head")
    await gm.run("npc save", character="Mrs Watkins", name="Teacher")
    await gm.run("npc add", template="teacher", count=2)
    sheet = (await gm.run("character sheet", character="Teacher 2")).private
    assert all(
        line in sheet for line in ("Detention **5d**", "Skin stops 1", "Unhurt", "Yardstick")
    )
    struck = await gm.run("declare strike", *[2] * 7, target="Sniffles", character="Teacher 1")
    assert "7d vs 5" in struck.public
    assert "Yardstick" in (await school.ann.run("homebrew list")).private

    await gm.run("npc forget", template="Teacher")
    assert "no NPC template" in await gm.refused("npc add", template="teacher")


async def test_an_approval_means_the_gun_that_the_gm_was_shown(strict):
    await strict.ann.run("gear give", item="M60")
    await strict.ann.run("gear ammo", clips=1)
    assert "2 changes to approve" in (await strict.gm.run("turn")).private
    await strict.gm.press("Review")
    assert "M16: 60 → **90**" in (await strict.gm.press("Approve all")).public


async def test_declaring_outside_a_fight_is_no_way_round_a_strict_table(strict):
    assert "to approve" in (await strict.ann.run("declare other", *[9] * 5, what="rifle")).public
    assert "Rifle **2d** (30)" in (await strict.ann.run("character sheet")).private
