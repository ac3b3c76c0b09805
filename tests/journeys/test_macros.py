from bot.store import macros
from rules.names import fold


async def test_a_personal_macro_follows_its_user_everywhere(world):
    ann, dm = world.ann, world.ann.actor.user
    assert "None yet" in (await ann.run("macro list")).private
    saved = await ann.run("macro save", name="Fire Ball", what="2d6+1 burn")
    assert ("rolls 2d6+1 burn" in saved.private, saved.public) == (True, "")
    assert (await ann.run("roll", 3, 4, what="fireball", modifier=1)).public == (
        "🎲 2d6 + 1 + 1 · burn · Fire Ball\n**9**\n[3 4] + 1 + 1"
    )
    assert await ann.offered("roll", "what", "fi") == ["Fire Ball"]
    assert "**3**: 2.8%" in (await ann.run("odds", what="Fire Ball")).private
    await world.ben.refused("roll", what="Fire Ball")

    await world.restart()
    await dm.slash("macro save", name="pot shot", what="dex+drive vs 7")
    world.dice.load(1, 1)
    assert "**3**" in (await dm.slash("roll", what="FIRE BALL")).response.content

    await world.gm.run("campaign start")
    await ann.run("character create", name="Sniffles", template="sniffles")
    shot = await ann.run("roll", 2, 7, 3, 8, what="pot shot")
    assert "Dexterity 3d + Drive 1d vs 7 · pot shot" in shot.public
    assert (await ann.offered("odds", "what"))[:2] == ["Fire Ball", "pot shot"]
    assert await ann.offered("roll", "what", "2d6") == []

    assert "It was 2d6+1" in (await ann.run("macro save", name="fireball", what="8d6")).private
    assert await ann.offered("macro delete", "name", "f") == ["fireball"]
    assert "Did you mean fireball" in await ann.refused("macro delete", name="fire")
    assert "It was 8d6" in (await ann.run("macro delete", name="Fireball")).private
    assert "fireball" not in (await ann.run("macro list")).private

    for name in ("d20", "5d", "rifle vs 7", "a+b", "x" * 33):
        assert "can't name a macro" in await ann.refused("macro save", name=name, what="d6")
    assert "stops short" in await ann.refused("macro save", name="oops", what="2d6+")


async def test_the_campaigns_macros_are_the_gms_and_everyone_can_roll_them(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    spot = {"name": "spot", "what": "observation vs 7", "campaign": True}
    assert "Only the GM" in await ann.refused("macro save", **spot)
    assert "campaign's macro **spot**" in (await gm.run("macro save", **spot)).public
    assert (await ann.offered("roll", "what", "spo"))[0] == "spot"
    assert (await gm.offered("call", "what", "spo"))[0] == "spot"
    assert "Observation 0d vs 7 · spot" in (await ann.run("roll", 7, 2, what="Spot")).public

    # Ben's own comes first, except when the GM calls; and it is not looked up a second time.
    await ben.run("macro save", name="spot", what="d6")
    await ben.run("macro save", name="loop", what="loop")
    assert "yours is used instead" in (await ben.run("macro list")).private
    assert "1d6 · spot" in (await ben.run("roll", 3, what="spot")).public
    assert "no skill" in await ben.refused("roll", what="loop")
    assert "**observation vs 7** · spot" in (await gm.run("call", what="spot")).public
    assert "vs 7 · spot" in (await ben.press("Roll for Bruiser", 3, 3)).public

    assert "Only the GM" in await ben.refused("macro delete", name="spot", campaign=True)
    await gm.run("macro delete", name="spot", campaign=True)
    await ann.refused("roll", what="spot")
    await gm.run("undo")
    assert "observation vs 7" in (await ann.run("macro list")).private


async def test_a_full_list_is_paged_and_dice_cost_no_look_up(school, monkeypatch):
    ann = school.ann
    for name in (f"macro {number}" for number in range(100)):
        row = (ann.id, fold(name), name, "d6 # " + "*" * 190)
        school.query("INSERT INTO macro VALUES (?, ?, ?, ?)", *row)
    assert "room for 100" in await ann.refused("macro save", name="one more", what="d6")
    assert "It was" in (await ann.run("macro save", name="macro 7", what="d8")).private
    assert (await ann.run("macro list")).private.count("**macro ") == 100
    assert "Rifle" in await ann.offered("roll", "what")

    asked, of_user = [], macros.of_user
    monkeypatch.setattr(macros, "of_user", lambda db, user: asked.append(user) or of_user(db, user))
    school.dice.seed(1)
    for what in ("2d6+3", "d20 stealth", "5d", "dex+drive", "rifle vs 7", "macro 7"):
        await ann.run("roll", what=what)
    assert asked == [ann.id]
