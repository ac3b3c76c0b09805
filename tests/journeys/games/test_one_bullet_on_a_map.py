from tests.support.star_dice import faces

# A yard, and through the door at E3 a hall. The soldier is at K3, behind crates.
PLAN = "##############/#@..#........#/#@..+....%!..#/#...#........#/##############"


async def ready(world):
    await world.gm.run("campaign start", game="one-bullet")
    await world.ann.run("character create", name="Vega", template="rifleman")
    await world.ben.run("character create", name="Moth", template="rifleman")
    await world.gm.run("npc add", template="soldier")
    await world.gm.run("map new", plan=PLAN)
    await world.gm.run("combat start", *faces("SSS SSB BB"))


async def test_a_rescue_by_buttons_alone(world):
    gm, ann, ben = world.gm, world.ann, world.ben
    await ready(world)
    assert "**Soldier 1** · out of sight" in world.card

    assert "**Vega**: keep watch" in (await ann.press("Act")).private
    await ann.pick("Move", "Through the door")
    told = (await ann.press("Go", *faces("BB"))).public
    assert "**Vega** opens a door and moves 9 yards to **F3**" in told
    assert ("Now in sight: **Soldier 1**" in told, "**Miss**" in told) == (True, True)

    assert "18 yards · low cover" in (await ben.press("Act")).private
    await ben.press("Move to a square")
    assert "👣 4 yards, to D3." in (await ben.fill(where="d3")).private
    await ben.press("Go", *faces("BB"))

    await gm.press("Act")
    await gm.pick("Body part", "At the head")
    assert "**Vega** is critical" in (await gm.press("Go", *faces("SSB"))).public

    await ben.press("Act")
    assert "Carrying starts next turn" in (await ben.pick("Action", "Carry Vega")).private
    assert "**Moth** gets a grip on Vega" in (await ben.press("Go")).public
    await gm.press("Act")
    await gm.pick("Action", "Wait")
    await gm.press("Go")

    told = (await ben.press("Same as last round")).public
    assert ("**Moth** lifts Vega" in told, "**Vega** is **safe**" in told) == (True, True)
    assert "Vega" not in (await ben.press("Map")).private


async def test_the_games_own_screens_lead_to_the_map_and_its_light(world):
    gm, ann = world.gm, world.ann
    await ready(world)
    shown = (await ann.run("onebullet map")).private
    assert ("**Vega** at **B2**" in shown, "K3" in shown) == (True, False)
    assert "Soldier 1" not in await ann.offered("onebullet act", "move")

    await gm.press("GM tools")
    assert "People see 4 yards" in (await gm.press("Make it dark")).private
    await gm.press("GM tools")
    await gm.press("Range and stances")
    await gm.pick("Set someone's stance", "Soldier 1")
    assert "K3" not in (await gm.pick("Stance", "Prone")).public
    assert "**Soldier 1** at **K3**" in (await gm.press("Map")).private

    await gm.run("map close")
    assert "Open ground · dark" in world.card
    assert "Soldier 1** at F7" in (await ann.press("Map")).private
