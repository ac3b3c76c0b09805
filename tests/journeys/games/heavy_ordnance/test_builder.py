import json

import pytest

from tests.support.wire import walk

# The book's Sniffles: six pairs of d100, then the d3 for Hero Points.
SNIFFLES_DICE = (38, 20, 17, 23, 64, 73, 73, 27, 48, 32, 63, 69, 2)
SNIFFLES_SKILLS = (
    "rifle 30, pistol 30, heavy weapons 10, chemistry 30, explosives 30, drive 10, research 10, "
    "dodge 30, hand to hand 10, computer operations 10"
)


@pytest.fixture
async def cat(school):
    """A newcomer on the builder's skills page."""
    cat = school.person("cat")
    await cat.run("character create", *SNIFFLES_DICE, name="Jeff")
    await cat.pick("Choose an age", "11")
    await cat.press("Next")
    return cat


async def choose_nature(player):
    for nature, side in (("Morality", "Charitable"), ("Method", "Conformist"), ("Drive", "Pac")):
        await player.pick(nature, side)
    await player.press("Next")


async def test_the_books_sniffles_built_step_by_step_equals_the_template(school, cat):
    await cat.press("Type my own")
    await cat.fill(skills=SNIFFLES_SKILLS)
    await cat.press("Next")
    await cat.press("Type my own")
    await cat.fill(exceptional="Alchemy 2d", detrimental="sneezing 1, Short Sighted 1d, wedgie -1")
    await cat.press("Next")
    await choose_nature(cat)
    await cat.press("Name, height")
    await cat.fill(name="Jeff Smith", height="5'2\"", weight="90 lbs")
    assert "**Jeff Smith** is ready" in (await cat.press("Finish")).public

    bodies = [json.loads(body) for (body,) in school.query("SELECT body FROM document")]
    sheets = {body["name"]: body["sheet"] for body in bodies}
    assert sheets["Jeff Smith"] == sheets["Sniffles"]
    shown = (await cat.run("character sheet")).private
    for stat in ("Perception **2d** (40)", "Endurance **2d** (30)", "Dexterity **3d** (68)"):
        assert stat in shown


async def test_closing_the_builder_or_restarting_never_rolls_again(school, cat):
    await cat.press("Type my own")
    await school.restart()
    await cat.fill(skills="30 rifle; dodge: 2d\nclimb=10 swim 10")
    again = await cat.run("character create", name="Jeffrey")
    assert "120 pips unspent" in again.private
    assert "rolled 38 and 20" in (await cat.press("Back")).private
    assert "nothing of yours" in await cat.refused("undo")


@pytest.mark.parametrize(
    ("typed", "because"),
    [
        ("rifle 101", "Try 100"),
        ("rifle 100, pistol 100, dodge 5", "Take off 5"),
        ("rifle -5", "Try 0"),
        ("rifle 30, rifle 30", "listed twice"),
        ("rifel 30", "Did you mean Rifle"),
        ("rifle", "needs a name and a number"),
        ("strength 30", "no skill called"),
    ],
)
async def test_a_refused_list_of_skills_is_offered_again_to_fix(cat, typed, because):
    await cat.press("Type my own")
    assert because in await cat.is_refused(cat.fill(skills=typed))
    form = (await cat.press("Type my own")).result.modal
    assert typed in [part.get("value") for part in walk(form["components"])]


async def test_no_step_can_be_skipped_and_starred_skills_add_one(cat):
    assert "spread of skills" in await cat.is_refused(cat.press("Next"))
    await cat.pick("Take a ready spread", "Exchange student")
    assert "Sub-skills" in (await cat.press("Next")).private
    await cat.press("Type sub-skills")
    assert "30 pips to share" in await cat.is_refused(cat.fill(sub_skills="french 31"))
    await cat.press("Type sub-skills")
    await cat.fill(sub_skills="french 30")
    await cat.press("Next")
    await cat.pick("Take a ready set", "Sugar fiend")
    await cat.press("Next")
    assert "Morality, Method and Drive first" in await cat.is_refused(cat.press("Next"))
    await choose_nature(cat)
    await cat.pick("Starting weapon", "Uzi")
    await cat.press("Finish")

    rolled = await cat.run("roll", 6, 2, 2, 2, 2, 2, 2, what="french+sugar rush vs 9")
    assert "Linguistics 2d + Sugar Rush 2d vs 6 (9 − French 3)" in rolled.public


async def test_a_ready_character_by_buttons(school):
    cat = school.person("cat")
    await cat.press("New character")
    await cat.press("Scout")
    assert "From the Scout template" in (await cat.fill(name="Pip")).public
    assert "Always Prepared" in (await cat.press("Sheet")).private


async def test_a_newer_draft_does_not_block_the_gms_undo(school, cat):
    await cat.pick("Take a ready spread", "Sharpshooter")
    await cat.press("Next")
    await cat.press("Next")
    await choose_nature(cat)
    await cat.press("Finish")
    await cat.run("character create", *[50] * 12, 1, name="Second")
    assert "**Jeff** is ready" in (await school.gm.run("undo")).public
    assert "rolled 50 and 50" in (await cat.run("character create", name="Second")).private
