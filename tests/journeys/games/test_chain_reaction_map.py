async def test_the_map_is_the_nine_sections(world):
    gm = world.gm
    world.dice.seed(4)
    await gm.run("campaign start", game="chain-reaction")
    assert "its own table of nine sections" in await gm.refused("map new", plan="@../..!")
    assert "no fight in this channel" in await gm.refused("map show")
    await gm.run("skirmish company")
    await gm.run("skirmish start")
    shown = await gm.run("map show")
    assert shown.message.attachments[0].description.startswith("Map of nine sections")
    assert shown.private == (await gm.run("skirmish map")).private
