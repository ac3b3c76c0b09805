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
