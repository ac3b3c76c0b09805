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
