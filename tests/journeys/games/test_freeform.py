"""A table makes a game of its own, and plays it."""

import json

from tests.support.world import labels_of

PLAN = "##########/#........#/#........#/#........#/##########"


async def make_the_rules(world):
    gm = world.gm
    started = await gm.run("campaign start", game="freeform", pace="post")
    assert labels_of(started.message)[0] == "Set the rules"
    await gm.press("Set the rules")
    await gm.press("Make my own")
    assert "**Cool**: a number, starting at 1" in (await gm.fill(name="Cool", start="1")).public
    await gm.run("freeform field", name="Blade", start="d6")
    await gm.run("freeform field", name="Guard", formula="6 + max(Cool, 1)")
    await gm.run("freeform field", name="Grit", start="full", formula="5 + Cool")
    assert "circle" in await gm.refused("freeform field", name="Cool", formula="Guard")

    await gm.press("Rolls")
    await gm.press("Add a roll")
    await gm.fill(
        name="Try", roll="2d6 + ?", bands="6-: Trouble\n7-9: At a cost\n10+: Yes", usual="yes"
    )
    await gm.press("Fights")
    await gm.press("Initiative and damage")
    await gm.fill(initiative="Cool", track="grit", move="6")
    await gm.press("Add an action")
    await gm.fill(name="Cut", roll="2d6 + Cool", against="Guard", damage="Blade", reach="close")


async def test_a_game_of_ones_own_is_fought_by_post_on_a_map(world):
    gm, ann, ben = world.gm, world.ann, world.ben
    await make_the_rules(world)
    await ann.run("character create", name="Vesper")
    await ann.press("Cool, Blade")
    assert "Guard **9**" in (await ann.fill(fcool="3", fblade="d8")).private
    await ann.press("Finish")
    await ben.run("character create", name="Moss", template="blank")

    assert "**10: Yes**" in (await ann.run("roll", 3, 4, what="cool")).public
    assert "**8**" in (await ben.run("roll", 3, 4, what="2d6+cool")).public
    # 2d6 makes 7 or more in 21 throws of 36.
    assert "Yes (10 or more): 58.3%" in (await ann.run("odds", what="cool")).private
    assert await ann.offered("roll", "what", "co") == ["Cool"]

    await gm.run("npc create", name="Wight", stats="cool 0, grit 9")
    await gm.run("map new", plan=PLAN)
    for name, square in (("Vesper", "B2"), ("Moss", "B4"), ("Wight", "E2")):
        await gm.run("map place", character=name, square=square)
    await gm.run("campaign settings", setting="npcs", value="on")
    await gm.run("campaign settings", setting="deadline", value="1 day")
    await gm.run("campaign settings", setting="resolver", value="last to declare")
    await ben.run("orders")
    await ben.pick("If I don't declare", "If I don't declare: attack")
    await gm.run("combat start")
    await ann.press("My turn")
    await ann.press("Submit")
    await world.restart()

    # Vesper hits for 5, Moss misses, and the Wight hits Vesper for 2.
    world.dice.load(2, 2, 5, 1, 1, 6, 6, 2)
    report = (await world.wait(hours=25)).public
    assert "**Vesper** moves 4 yards to **D2**, then uses Cut on Wight: **Hit**" in report
    assert "Played by standing orders: **Moss**" in report
    assert "**Wight** takes **5** damage" in report
    assert "4/9" not in report + world.card
    assert "**Vesper** · at D2 · Grit 6/8" in world.card

    await ben.press("My turn")
    await ben.press("Submit")
    await ann.press("My turn")
    assert "**Wight is down.**" in (await ann.press("Submit", 6, 6, 4)).public


async def test_rules_are_changed_undone_and_moved_to_another_campaign(world):
    gm, ann = world.gm, world.ann
    await make_the_rules(world)
    await ann.run("character create", name="Vesper", template="blank")
    await ann.run("character edit", field="cool", value="3")
    file = await gm.download("freeform export")

    assert "replace" in await gm.refused("freeform preset", preset="pool")
    await gm.run("freeform preset", preset="pool", replace=True)
    assert "Kept from earlier rules: " in (await ann.run("character sheet")).private
    await gm.run("undo")
    assert "Cool **3**" in (await ann.run("character sheet")).private

    there = gm.at(world.guild.create_text_channel("annex"))
    await there.run("campaign start", game="freeform")
    spoiled = ("ours.toml", file.replace(b"5 + Cool", b"5 + Col"))
    assert "Did you mean “Cool”" in await there.refused("freeform import", file=spoiled)
    await there.run("freeform import", file=("ours.toml", file))
    bodies = world.query("SELECT body FROM document WHERE kind = 'settings'")
    ours, theirs = (json.loads(body)["rules"] for (body,) in bodies)
    assert ours == theirs


async def test_a_preset_starts_a_table_and_a_forgotten_player_leaves_nothing(world):
    gm, ann = world.gm, world.ann
    await gm.run("campaign start", game="freeform")
    await gm.press("Set the rules")
    await gm.press("2d6 with bands")
    await ann.press("New character")
    await ann.press("Daredevil")
    await ann.fill(name="Zorblax")
    await ann.run("character edit", field="look", value="A purple cape")
    await ann.run("character sheet")
    assert "**9: It works, at a cost**" in (await ann.pick("Roll", "Bold", 3, 4)).public
    assert b"A purple cape" in await ann.download("me export")

    await ann.run("me forget")
    await ann.press("Forget")
    assert not [word for word in ("Zorblax", "purple cape") if word in str(world.dump())]
    assert "**Bold**" in (await gm.run("freeform rules")).private


async def test_with_no_actions_a_turn_leads_with_saying_what_you_do(world):
    gm, ann = world.gm, world.ann
    await gm.run("campaign start", game="freeform")
    await gm.run("freeform field", name="Cool, Hard", start="1")
    await ann.run("character create", name="Vesper", template="blank")
    await gm.run("npc add", template="blank", name="Wight")
    await gm.run("combat start")
    assert labels_of((await ann.press("Act")).message)[0] == "Something else…"
    await ann.press("Something else")
    assert labels_of((await ann.fill(what="Stare it down", roll="2d6+hard")).message)[0] == "Go"
    assert "**8**" in (await ann.press("Go", 3, 4)).public
