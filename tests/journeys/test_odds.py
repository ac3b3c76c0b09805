from tests.support.world import parts_of


async def test_odds_work_wherever_a_roll_does(world):
    # One die vs 6: five faces hit, and a 1 then a miss is a disaster.
    reply = await world.ann.run("odds", what="1d")
    assert "📊 1d vs 6\n**At least one success: 50.0%**\nDisaster: 5.0%" in reply.private
    assert not reply.public
    (gallery,) = [part for part in parts_of(reply.message) if "items" in part]
    assert "0: 45.0%" in gallery["items"][0]["description"]

    await world.gm.run("campaign start")
    await world.ann.run("character create", name="Sniffles", template="sniffles")
    mine = await world.ann.run("odds", what="dex+drive vs 7")
    assert "Sniffles · Dexterity 3d + Drive 1d vs 7" in mine.private
    assert "not your" in await world.ben.refused("odds", what="rifle", character="Sniffles")
    assert "Win: 50.0%" in (await world.ben.run("odds", what="1d against 0d")).private
    summed = await world.ben.run("odds", what="2d6", difficulty=7)
    assert "**Success: 58.3%**" in summed.private
    assert "**7**: 16.7% · 7 or more 58.3%" in summed.private
    # 10 of the 216 throws come to 5 or less, and none of those holds a 6.
    assert "**3 to 5**: 4.6%" in (await world.ben.run("odds", what="3d6!")).private
    assert "can't work out" in await world.ben.refused("odds", what="40d100")


async def test_the_bid_screen_shows_what_each_bid_leaves(school):
    await school.gm.run("combat start")
    await school.ann.run("declare other", what="2d vs 6")
    await school.ben.run("declare other", what="2d & 2d vs 9")
    reply = await school.ann.press("Bid")
    # Two dice vs 6 fail if the other die misses and the Fortune Die does (.5 × .5),
    # or if it hits and a 1 takes that away (.5 × .1 × .5).
    assert "**Pass: keep my dice**\n-# Leaves 2d vs 6 (72.5%)" in reply.private
    assert "**Bid 1: go first**\n-# Leaves 1d vs 6 (50.0%)" in reply.private
    assert "Leaves 1d vs 6 (50.0%) & 1d vs 9 (20.0%)" in (await school.ben.press("Bid")).private
