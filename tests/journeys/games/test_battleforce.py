async def test_from_the_first_command_to_the_end_of_a_fight(world):
    gm, ann, ben = world.gm, world.ann, world.ben
    await gm.run("campaign start", game="battleforce")
    await ann.run("character create", name="John", template="john")

    await ben.run("character create", name="Mira")
    assert "scores first" in await ben.is_refused(ben.press("Next"))
    await ben.press("Type scores")
    await ben.fill(Muscle="6", Agility="2", Psyche="4", Skills="Axes 2")
    await ben.press("Next")
    await ben.tick("The book's gear", "Boiled leather")
    await ben.press("Type gear")
    shown = await ben.fill(Weapons="Axe +1 (Muscle Axes)", Armour="Boiled leather")
    assert "Axe: **AV 9**" in shown.private
    assert "**DV 6**" in shown.private
    assert "**Mira** is ready" in (await ben.press("Finish")).public

    assert "38.3%" in (await ann.run("odds", what="eagle vs dv 8")).private
    assert "**Failure** · 12 vs 12" in (await ann.run("roll", 9, what="agility vs 12")).public
    assert "/battleforce" in await ann.refused("declare dodge")

    await gm.run("npc add", template="mutant-raider", count=2)
    start = await gm.run("combat start", 20, 15, 10, 5)
    assert start.pinged == {ann.id}
    assert "not the moment" in await ben.refused("battleforce attack", target="Raider 1")

    await ann.press("Act")
    await ann.pick("Target", "Raider 2")
    assert (
        "**Miss, on a tie**\n-# Attack: d20 10 + AV 6 = 16"
        in (await ann.press("Go", 10, 10)).public
    )
    assert "stage 4 critical" in (await ann.press("Epic hit")).public
    assert "**Raider 2** is down" in (await gm.press("Takes them out")).public

    await ben.run("battleforce attack", 12, 3, target="raider")
    assert "takes **7** damage" in (await gm.pick("Damage", "7 damage")).public
    await gm.press("Act")
    assert "Raider 1 attacks John (Lead pipe)" in (await gm.press("Go", 2, 9)).public
    assert "Round 2" in world.card
    assert "7 damage" in world.card

    # John's target is gone, so the same attack goes to the other raider.
    assert "John attacks Raider 1" in (await ann.press("Same as last round", 19, 2)).public
    await gm.press("Takes them out")
    await gm.run("undo")
    assert "is down" in (await gm.press("Takes them out")).public
    assert "over** after 2 rounds" in (await gm.press("End the fight")).public

    await gm.press("GM tools")
    await gm.pick("Count an evil deed", "John")
    assert "needing 9" in (await ann.run("battleforce retreat", 8)).public
    assert "Karma is back to 0** · d20 10" in (await ann.press("Another month", 10)).public
    assert "Epic Story Points **1** of 1" in (await ann.run("character sheet")).private
    assert "Karma is back to 0" in (await ann.run("log recent")).private


async def test_a_missed_deadline_for_damage_leaves_the_gm_the_next_round(world):
    gm = world.gm
    await gm.run("campaign start", game="battleforce", pace="post")
    await gm.run("campaign settings", setting="deadline", value="1 day")
    await world.ann.run("character create", name="John", template="john")
    await gm.run("npc add", template="mutant-raider", name="Raider")
    await gm.run("combat start")
    await world.ann.run("battleforce attack", target="Raider")
    assert "how much damage" in (await gm.run("combat next", 20, 1, 20, 1)).public

    lapse = await world.wait(hours=25)
    assert "Played by default" not in lapse.public
    assert ("Waiting for Raider" in lapse.public, lapse.pinged) == (True, {gm.id})
