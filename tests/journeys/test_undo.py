async def test_the_gm_steps_back_through_moves_and_the_log_keeps_them(school):
    start = school.documents()
    await school.ann.run("roll", 9, 9, 9, 9, 9, what="rifle")
    middle = school.documents()
    await school.ann.run("character edit", field="hero points", value="+1")

    assert "Hero Points" in (await school.gm.run("undo")).public
    assert school.documents() == middle
    await school.restart()
    assert "5 successes" in (await school.gm.run("undo")).public
    assert school.documents() == start

    moves = school.query("SELECT move, undone FROM entry ORDER BY id")[-4:]
    assert moves == [("core.Roll", 1), ("core.EditCharacter", 1), ("app.Undo", 0), ("app.Undo", 0)]
    log = (await school.ben.run("log recent")).private
    assert (log.count("(undone)"), log.count("↩️")) == (2, 2)


async def test_a_player_takes_back_only_their_own_last_move_and_only_without_dice(school):
    ann, ben = school.ann, school.ben
    await ann.run("character edit", field="money", value="5")
    await ben.run("character edit", field="money", value="7")
    assert "Sniffles · Money" in (await ann.run("undo")).public
    assert "$7" in (await ben.run("character sheet")).private

    await ann.run("roll", 2, what="1d")
    assert "rolled dice" in await ann.refused("undo")
    assert "nothing of yours" in await school.person("cat").refused("undo")


async def test_undo_refuses_where_a_later_move_changed_the_same_thing(school):
    await school.ann.run("character edit", field="money", value="5")
    await school.gm.run("character edit", field="money", value="+1", character="Sniffles")
    assert "later move" in await school.ann.refused("undo")
    await school.gm.run("undo")
    assert "Money: 0 → **5**" in (await school.ann.run("undo")).public


async def test_undo_never_leaves_two_characters_with_one_name(school):
    await school.ann.run("character edit", field="name", value="Jeff")
    await school.ben.run("character edit", field="name", value="Sniffles")
    assert "later move" in await school.ann.refused("undo")


async def test_undo_keeps_to_its_channel(school):
    thread = await school.thread("side")
    await school.ann.run("character edit", field="money", value="5")
    await school.ben.at(thread).run("character edit", field="money", value="7")
    assert f"<#{thread.id}>" in await school.ben.refused("undo")
    assert "Sniffles" in (await school.gm.run("undo")).public


async def test_undoing_a_secret_roll_keeps_the_secret(school):
    await school.ann.run("roll", 9, what="1d", secret=True, note="hush")
    assert "hush" not in (await school.gm.run("undo")).public
    assert "undone" in await school.ann.is_refused(school.ann.press("Reveal"))


async def test_a_prompt_comes_back_with_its_button_and_ids_are_not_reused(school):
    first = await school.gm.run("call", what="1d", who="Sniffles")
    await school.ann.press("Roll for", 2)
    await school.gm.run("undo")
    assert "1 success" in (await school.ann.press("Roll for", 9)).public

    await school.gm.run("undo")
    await school.gm.run("undo")
    await school.gm.run("call", what="2d", who="Sniffles")
    stale = school.ann.press("Roll for", on=first.message)
    assert "no longer wanted" in await school.ann.is_refused(stale)


async def test_only_the_last_200_moves_keep_their_earlier_values(school):
    school.query("UPDATE campaign SET last_step = 200")
    await school.ann.run("character edit", field="money", value="5")
    assert school.query("SELECT step FROM undo_step ORDER BY step") == [(2,), (201,)]
