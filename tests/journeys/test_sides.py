"""Allies, bystanders and hidden gear, as the table meets them."""

import pytest

from rules.games import GAMES


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_sides_are_given_shown_changed_and_undone(world, game):
    gm, ann, foe = world.gm, world.ann, next(iter(game.sheets.foes))
    world.dice.seed(1)
    await gm.start(game.key, pace="post")
    await ann.run("character create", name="Robin", template=next(iter(game.sheets.heroes)))
    added = await gm.run("npc add", template=foe, name="Pip", side="bystander")
    assert added.public == "🎭 **Pip** is here, as a bystander."
    await gm.run("npc add", template=foe, name="Pal", side="ally")
    await gm.run("npc add", template=foe, name="Thug", count=2)
    await gm.run("combat start")
    for shown in (world.card, (await ann.run("npc list")).private):
        assert "**Pip** · bystander" in shown
        assert "**Pal** · ally" in shown
    assert "⏳ **Pip**" not in world.card
    if maps := {"one-bullet": "onebullet map", "chain-reaction": "skirmish map"}.get(game.key):
        assert "bystander" in (await ann.run(maps)).private

    await ann.refused("npc side", character="thugs", side="ally")
    changed = await gm.run("npc side", character="thugs", side="ally")
    assert "**Thug 1 and Thug 2** are now allies." in changed.public
    assert "**Thug 2** · ally" in world.card
    await gm.run("undo")
    assert "**Thug 2** · ally" not in world.card


async def test_the_list_changes_a_side_and_keeps_the_hidden_hidden(school):
    gm = school.gm
    await gm.run("npc add", template="average-demon", count=2)
    made = await gm.run("npc create", name="Spy", stats="str 3", hidden=True, side="ally")
    assert not made.public
    await gm.run("npc list")
    await gm.pick("Change a side", "Every Demon")
    await school.restart()
    changed = await gm.press("Bystander")
    assert changed.public == "🎭 **Demon 1 and Demon 2** are now bystanders."
    assert "**Demon 2** · bystander" in changed.private

    await gm.pick("Change a side", "Spy")
    await gm.press("Back")
    await gm.pick("Change a side", "Spy")
    changed = await gm.press("Foe")
    assert not changed.public
    assert "**Spy** · hidden" in changed.private
    assert not (await gm.run("undo")).public
    assert "Spy" not in (await school.ann.run("npc list")).private


async def test_a_shot_at_a_demon_who_gives_up_goes_to_the_next_and_not_the_classmate(school):
    gm, ann = school.gm, school.ann
    school.dice.seed(1)
    await gm.run("campaign settings", setting="pace", value="post")
    await gm.run("npc create", name="Classmate", stats="well 2", side="bystander")
    await gm.run("npc add", template="average-demon", count=2)
    await gm.run("combat start")
    await ann.run("declare shoot", target="Demon 1")
    changed = await gm.run("npc side", character="Demon 1", side="bystander")
    assert "calls off an attack by **Sniffles**" in changed.public
    report = (await gm.run("combat next")).public
    assert "Demon 2" in report
    assert "Classmate" not in report
    assert "Demon 1" not in report


async def test_with_no_foe_the_draft_asks_for_a_target(school):
    ann = school.ann
    await school.gm.run("combat start")
    await ann.press("Declare")
    assert "No foe is left" in (await ann.pick("Action", "Shoot")).private
    await ann.is_refused(ann.press("Submit"))
    await ann.pick("Target", "Bruiser")
    assert "shoot Bruiser" in (await ann.press("Submit")).private


async def test_hidden_gear_is_nowhere_for_players_until_it_is_revealed(school):
    gm, ann = school.gm, school.ann

    async def seen_by(person):
        return [
            "Doom Ray" in where
            for where in (
                (await person.run("homebrew list")).private,
                await person.offered("gear give", "item", "doom"),
                await person.offered("gear buy", "item", "doom"),
                await person.offered("homebrew remove", "name"),
            )
        ]

    added = await gm.run("homebrew gun", name="Doom Ray", damage="d8", price=1, hidden=True)
    assert "Doom Ray" in added.private
    assert not added.public
    await gm.run("npc create", name="Boss", stats="str 4", gear="Doom Ray")
    assert all(await seen_by(gm))
    assert not any(await seen_by(ann))
    assert b"Doom Ray" not in await ann.download("me export")
    assert not await ann.offered("homebrew reveal", "name")
    assert "Doom Ray" not in await ann.refused("gear buy", item="Doom Rey")

    await gm.run("homebrew list")
    assert "New gear: **Doom Ray**" in (await gm.pick("Reveal to the players", "Doom")).public
    assert all(await seen_by(ann))
    await gm.run("undo")
    assert await gm.offered("homebrew reveal", "name") == ["Doom Ray"]
    assert "Doom Ray" in (await gm.run("homebrew reveal", name="doom")).public
