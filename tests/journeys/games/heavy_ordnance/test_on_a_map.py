"""A fight on a map, by buttons alone once it has begun."""

from tests.support.maps import TWO_ROOMS
from tests.support.wire import SELECT
from tests.support.world import parts_of

PLAN = TWO_ROOMS.strip().replace("\n", "/")


def menu(reply, placeholder):
    menus = (each for each in parts_of(reply.message) if each["type"] == SELECT)
    options = next((e["options"] for e in menus if e["placeholder"] == placeholder), [])
    return {each["label"]: each.get("description", "") for each in options}


async def begin(school, **settings):
    """The party is at B2 and B3, and two demons are beyond the door at I3 and I4."""
    school.dice.seed(3)
    await school.gm.run("character edit", character="Sniffles", field="well being", value="150")
    for setting, value in settings.items():
        await school.gm.run("campaign settings", setting=setting, value=value)
    await school.gm.run("npc add", template="average-demon", count=2)
    await school.gm.run("map new", plan=PLAN)
    await school.gm.run("combat start")


async def test_a_fight_by_post(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await begin(school, pace="post")
    assert (
        "**Demon 1**: move toward Bruiser (up to 10 yards)" in (await gm.press("Declare")).private
    )
    await gm.press("Submit")
    assert ("out of sight" in school.card, "toward" in school.card) == (True, False)

    draft = await ann.press("Declare")
    assert "Demon" not in str(parts_of(draft.message))
    draft = await ann.pick("Move", "To Teacher's desk")
    assert "**Sniffles**: step to Teacher's desk (C2), then dodge" in draft.private
    await ann.press("Submit")
    await ben.press("Declare")
    await ben.press("Move to a square…")
    assert "**Bruiser**: step to B4, then dodge" in (await ben.fill(where="b4")).private
    await ben.press("Submit")
    await gm.press("Resolve…")
    report = (await gm.press("Resolve the round")).public
    assert ("come into sight, and close in on Bruiser" in report, "steps" in report) == (
        True,
        False,
    )
    assert "at C2" in school.card

    # The fullest drafts, with every sealed menu, must fit Discord's limits.
    await gm.press("Declare")
    await gm.pick("Who to change", "Change: Demon 1")
    await gm.press("Submit")
    draft = await ann.press("Declare")
    assert {"Demon 1", "Demon 2"} <= set(targets := menu(draft, "Target"))
    # From C2 to E3, past the corner of the doorway.
    assert targets["Demon 1"].startswith("4 yards · point blank · low cover · 95% to hit")
    await ann.pick("Target", "Demon 1")
    await ann.press("Submit")
    await ben.press("Declare")
    await ben.press("Submit")
    await gm.press("Resolve…")
    assert "rushes" in (await gm.press("Resolve the round")).public


async def test_a_live_fight(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await begin(school)
    await gm.press("Declare")
    await gm.pick("Action", "Wait")
    await gm.press("Submit")
    for each in (ann, ben):
        await each.press("Declare")
        await each.pick("Move", "Through the door")
        moved = await each.press("Submit")
    assert "opens a door and runs" in moved.public
    assert "**Demon 1 and Demon 2** into sight" in moved.public

    await gm.press("Same as last round")
    await ben.press("Declare")
    await ben.pick("Action", "Wait")
    await ben.press("Submit")
    await ann.press("Declare")
    await ann.pick("Target", "Demon 1")
    assert (
        "step away from Demon 1, then shoot"
        in (await ann.pick("Move", "Away from Demon 1")).private
    )
    await ann.press("Submit")
    assert "steps to" in (await ann.press("Pass")).public
    assert "shoots at Demon 1" in (await ann.press("Roll")).public


async def test_commands_take_squares_and_keep_a_foes_goal_private(school):
    gm, ann = school.gm, school.ann
    await begin(school)
    assert await ann.offered("declare shoot", "target") == ["Bruiser"]
    assert "Demon 1" not in await ann.offered("declare spray", "target")
    offered = await ann.offered("declare move", "to")
    assert offered == ["cover", "Sniffles", "Bruiser", "Teacher's desk", "Flee"]
    assert "needs a square" in await ann.refused("declare move")
    assert "/map place" in await gm.refused("combat zone", name="Gym")

    await ann.run("declare dodge", step="cover")
    assert "step into cover, then dodge" in school.card
    foes = await gm.run("declare move", to="G2", character="Demon 1")
    assert foes.message.flags.ephemeral
    assert ("to G2" in foes.private, "G2" in foes.public + school.card) == (True, False)
