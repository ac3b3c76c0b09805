async def test_a_player_has_several_characters_and_one_is_active(school):
    ann = school.ann
    await ann.run("character create", name="Zoë O'Neil", template="Class Clown")
    assert "Zoë" in (await ann.run("roll", 5, what="strength")).public
    await ann.run("character use", character="sniff")
    assert "Sniffles" in (await ann.run("roll", 5, what="strength")).public
    assert "Zoë" in (await ann.run("roll", 5, what="str", character="zoe o’neil")).public

    await ann.run("character list")
    assert "now plays **Zoë O'Neil**" in (await ann.pick("Play another", "Zoë")).public


async def test_only_the_owner_and_the_gm_act_for_a_character(school):
    edit = {"field": "rifle", "value": "+5", "character": "Sniffles"}
    assert "You play Bruiser" in await school.ben.refused("character edit", **edit)
    assert "not your" in await school.ben.refused("roll", what="rifle", character="Sniffles")
    assert await school.ben.offered("character edit", "character") == ["Bruiser"]
    changed = await school.gm.run("character edit", **edit)
    assert changed.public == "✏️ Sniffles · Rifle: 30 (2d) → **35 (2d)**"


async def test_anyone_can_read_a_players_sheet(school):
    sheet = (await school.ben.run("character sheet", character="sniffles")).private
    for line in ("Dexterity **3d** (68)", "Alchemy +2d", "2 Hero Points", "1 hit point", "M16"):
        assert line in sheet


async def test_a_retired_character_can_come_back(school):
    await school.ann.run("character retire")
    assert "no character" in await school.ann.refused("character sheet")
    await school.ann.run("character use", character="Sniffles")
    assert "Sniffles" in (await school.ann.run("character sheet")).private


async def test_bad_names_and_templates_are_refused(school):
    create = school.ben.refused
    assert "is taken" in await create("character create", name="SNIFFLES", template="scout")
    assert "Did you mean scout" in await create("character create", name="Al", template="scuot")
    assert "letter or digit" in await create("character create", name="---", template="scout")
