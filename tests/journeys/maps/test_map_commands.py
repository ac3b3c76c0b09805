from tests.support.maps import TWO_ROOMS

PLAN = TWO_ROOMS.strip().replace("\n", "/")


async def test_exploring_by_the_menu_and_measuring(school):
    gm, ann = school.gm, school.ann
    await gm.run("npc add", template="average-demon")
    made = await gm.run("map new", plan=PLAN)
    assert ("A map is laid out" in made.public, "**Demon 1** at **I3**" in made.private) == (
        True,
        True,
    )

    shown = (await ann.press("Map")).private
    assert ("**Sniffles** at **B2**" in shown, "Demon" in shown) == (True, False)
    assert (await ann.run("map measure", start="Sniffles", end="d4")).private.startswith(
        "**5.7 yards**, clear"
    )
    assert (await ann.run("map measure", start="B3", end="H3")).private.startswith(
        "**12 yards**, blocked"
    )
    assert "unexplored" in (await ann.run("map measure", start="F2", end="H2")).private
    assert "no figure in sight" in await ann.refused("map measure", start="B2", end="Demon 1")
    assert await ann.offered("map measure", "end") == ["Sniffles", "Bruiser", "Teacher's desk"]

    await ann.run("turn")
    await ann.press("Map")
    moved = await ann.pick("Move Sniffles", "Through the door")
    assert "Now in sight: **Demon 1**" in moved.public
    assert "**Demon 1** at **I3**" in moved.private
    assert "revealed" in await ann.refused("undo")


async def test_each_of_the_gms_changes_can_be_undone(school):
    gm = school.gm
    states = [school.documents()]
    for command, options in (
        ("new", {"plan": PLAN}),
        ("place", {"character": "Bruiser", "square": "G2"}),
        ("door", {"square": "E3", "state": "locked"}),
        ("wall", {"start": "C3", "end": "C4"}),
        ("cover", {"square": "D4", "level": "high", "name": "Cupboard"}),
        ("reveal", {}),
        ("close", {}),
    ):
        await gm.run(f"map {command}", **options)
        assert school.documents() not in states[1:]
        states.append(school.documents())
    for earlier in reversed(states[:-1]):
        await gm.run("undo")
        assert school.documents() == earlier


async def test_the_live_prompt_has_the_partys_picture_and_the_last_one_loses_it(school):
    gm, ann = school.gm, school.ann
    school.dice.seed(1)
    await gm.run("npc add", template="average-demon")
    await gm.run("map new", plan=PLAN)
    await gm.run("combat start")
    (picture,) = school.prompt.attachments
    assert picture.description.endswith("Sniffles at B2; Bruiser at B3.")
    assert ("`Sn` at B2" in school.card, "**Demon 1** · out of sight" in school.card) == (
        True,
        True,
    )

    await gm.run("map door", square="E3", state="open")
    assert "Demon 1 at I3" in school.prompt.attachments[0].description
    for _ in range(3):
        await ann.run("roll", what="2d6")
        pictured = [each for each in gm.sees if each.attachments and not each.flags.ephemeral]
        assert pictured == [school.prompt]

    await gm.run("map close")
    assert not [each for each in gm.sees if each.attachments and not each.flags.ephemeral]


async def test_without_attach_files_the_prompt_goes_on_with_no_picture(school):
    await school.gm.run("map new", plan=PLAN)
    await school.deny(attach_files=True)
    await school.gm.run("combat start")
    await school.ann.run("declare dodge")
    assert ("✅ **Sniffles**" in school.card, len(school.prompts)) == (True, 1)
