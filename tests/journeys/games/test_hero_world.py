from tests.support.world import parts_of


async def test_from_the_first_command_to_the_end_of_a_fight(world):
    gm, ann, ben = world.gm, world.ann, world.ben
    await gm.run("campaign start", game="hero-world")
    await ann.run("character create", name="Swiftwind", template="swiftwind")

    await ben.run("character create", name="Tor")
    first = await ben.press("Try for Galaga", 31)
    assert "Galaga: **no** · d100 31" in first.private
    await ben.pick("Race", "Giant")
    await ben.press("Next")
    await ben.press("Roll scores", *[3] * 15)
    assert "trainee" in await ben.is_refused(ben.press("Next"))
    await ben.press("Reroll", 5, 5, 5, 3, 3, 3, 6, 6, 6, 2, 2, 2, 4, 4, 4)
    await world.restart()
    again = await ben.run("character create", name="Tor")
    assert "Strength **16**" in again.private
    assert "back in time" in again.private
    await ben.press("Next")
    await ben.tick("Attacks and increases", "Increased Strength", "Fire Beam")
    menus = parts_of((await ben.press("Roll the rest", 1)).message)
    ticked = [o["label"] for menu in menus for o in menu.get("options", []) if o.get("default")]
    assert ticked == ["Eye Beams", "Fire Beam", "Increased Strength"]
    await ben.press("Next")
    await ben.press("Try for Karate", 41)
    await ben.press("Next")
    assert "Poor: **$70**" in (await ben.press("Roll money", 1, 7)).private
    assert "$95" in await ben.is_refused(ben.tick("Weapons", ".45", "Battle Axe"))
    await ben.tick("Weapons", "Battle Axe")
    done = (await ben.press("Finish", 2)).public
    assert "Increased Strength: **+2**" in done
    assert "1 reroll" in done

    assert "Success: 75.0%" in (await ann.run("odds", what="speed")).private
    assert "**Failure** · d20 16" in (await ann.run("roll", 16, what="speed")).public
    assert "a hit does 1d4+2" in (await ann.run("roll", 9, what="katana")).public
    assert "Failed to dodge" in (await ann.run("roll", 9, 9, what="dodge vs 16")).public

    await gm.run("npc add", template="red-demon")
    start = await gm.run("combat start", 4, 4, 2, 6, 1)
    assert "Swiftwind, Tor then Red Demon" in start.public
    assert start.pinged == {ann.id}
    await gm.press("GM tools")
    await gm.press("Go to long range")
    assert "Long range" in world.card
    assert "Air Burst" in (await ann.press("Act")).private
    assert "needs short range" in (await ann.pick("Action", "Attack: Karate")).private
    assert "%" not in (await ann.pick("Range", "At short range")).private
    cheer = await gm.run("combat effect", character="Tor", name="Cheered", rounds=1, dice=2)
    assert "Cheered (+2, 1 round)" in cheer.public
    await gm.run("undo")
    hit = (await ann.press("Go", 12, 11, 8)).public
    assert "**Hit for 8**\n-# Attack: d20 12\n-# Dodge: d20 11" in hit
    assert "**Red Demon** is badly hurt" in hit
    burn = await ben.run("heroworld attack", 15, 2, 6, target="demon", using="fire")
    assert "**Hit for 0**, against Impervious" in burn.public
    await gm.press("Go to short range")
    assert "47.5% to hit" in (await gm.press("Act")).private
    assert "**Swiftwind** has 7 of 12 HP" in (await gm.press("Go", 18, 3, 3)).public
    assert "7/12 HP" in world.card

    assert "Dodged, on a tie" in (await ann.press("Same as last round", 12, 12)).public
    await ben.press("Act")
    assert "**A knockout blow**" in (await ben.press("Go", 20, 4)).public
    await gm.run("undo")
    await ben.press("Act")
    assert "is knocked out" in (await ben.press("Go", 9, 4, 8)).public
    assert "over** after 2 rounds" in (await gm.press("End the fight")).public
    await gm.press("GM tools")
    assert "full Hit Points" in (await gm.press("Rest the party")).public
    assert "full Hit Points" in (await gm.run("heroworld rest", character="demon")).public
    assert "Hit for 8" in (await ann.run("log recent")).private


async def test_between_fights(world):
    gm, ann, ben = world.gm, world.ann, world.ben
    await gm.run("campaign start", game="hero-world")
    await ann.run("character create", name="Sol", template="sunspark")
    await ben.run("character create", name="Ember", template="ember")

    await gm.run("heroworld award", deed="hostile alien", money=700_000)
    await gm.press("GM tools")
    assert "**2 points to spend**" in (await gm.pick("Award the party", "Weak villain")).public
    assert "falls dormant" in (await gm.pick("Sunlight", "Sol")).public
    await ben.press("Spend a point")
    assert "Goes first" in (await ben.pick("Raise a score", "Agility")).private
    assert "10 → **11**" in (await ben.run("heroworld improve", score="Hit Points")).public

    await ann.run("heroworld buy")
    assert "leaving $584,925" in (await ann.pick("Buy a vehicle", "Plane")).public
    assert "**VTOL** on the Plane" in (await ann.pick("Modify the Plane", "VTOL")).public
    await ann.pick("Which vehicle", "Work on: Jeep")
    assert "to approve" in (await ann.pick("Modify the Jeep", "Smoke Screen")).public
    await gm.press("Review")
    assert "**Smoke Screen** on the Jeep" in (await gm.press("Approve all")).public
    assert "costs $500,000" in await ann.is_refused(
        ann.pick("Buy cybernetics", "🔒 Cybernetic Arm")
    )
    await ben.run("heroworld buy", item="tear gas")
    assert "3 left" in (await ben.run("heroworld drop", item="tear")).public
    assert "Loudspeaker + Smoke Screen" in (await ann.run("character sheet")).private

    await ann.press("Supergroups")
    await ann.press("Found a group")
    await ann.fill(name="*Squad*: 1")
    assert "There is a group" in await ben.refused("heroworld found", name="*squad* 1")
    assert (await ben.run("heroworld join", group="*squad")).pinged == {ann.id}
    assert "Only members" in await ben.is_refused(ben.press("Let them in"))
    assert "asks to join" in (await ann.run("turn")).private
    assert "**Ember** joins" in (await ann.press("Let them in")).public
    for voter in (ann, ben):
        await voter.run("heroworld groups")
        elected = await voter.pick("Vote for a leader", "Ember")
    assert "**Ember** now leads" in elected.public
    assert "**Sol** now leads" in (await ben.run("heroworld leave")).public
    await ben.run("heroworld groups")
    assert "joins **X-Men**" in (await ben.pick("Ask to join", "X-Men")).public
    await ben.run("heroworld groups")
    assert "leaves" in (await ben.press("Leave the group")).public

    assert "no world yet" in await ann.refused("heroworld world")
    await gm.run("heroworld world")
    assert "Desert world" in (await gm.press("Roll a new world", 1, 2, 3)).public
    assert "7,000,000,000" in (await gm.run("heroworld generate", 7, 4, type="water")).public
    assert "Only the GM" in await ann.is_refused(ann.press("Describe it"))
    await gm.press("Describe it")
    await gm.fill(map="", briefing="Calm the crabs", area="Wet")
    shown = (await ann.run("heroworld world")).private
    assert "Stop a war" in shown
    assert "Calm the crabs" in shown
