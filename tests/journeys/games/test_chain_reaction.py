# What a code block on a card shows at 390 pixels.
PHONE_LETTERS = 24
WOODS = [5] * 9
# Red in 5 at Rep 4, then white in 1 and blue in 3, both at Rep 1.
PEFS = [5, 1, 4, 6, 1, 3, 1, 1, 3, 1, 1]


async def test_from_the_builder_to_victory(world):
    gm, ann = world.gm, world.ann
    await gm.run("campaign start", game="chain-reaction")
    await ann.run("character create", name="Mira")
    await ann.pick("Rep", "Rep 5")
    await ann.press("Next")
    await ann.tick("Guns, bows", "Bow")
    await ann.tick("Hand weapons", "Hatchet")
    assert "**Hatchet** ×2" in (await ann.tick("Spares", "A second Hatchet")).private
    await ann.press("Next")
    assert "unusable with a shield" in (await ann.pick("Shield", "Shield: small modern")).private
    await ann.pick("Shield", "Shield: none")
    assert "**Mira** is ready" in (await ann.press("Finish")).public
    assert "Hit: 33.3%" in (await ann.run("odds", what="bow+cover")).private
    assert "Pass 1d6: snap fire" in (await ann.run("roll", 3, 6, what="in sight")).public

    secret = await gm.run("skirmish force", colour="red", template="bandit")
    assert "Bandit" in secret.private
    assert not secret.public
    await gm.pick("Add to blue", "Boss")
    assert "Boss" not in (await gm.press("Clear blue")).private
    assert "(stand-in)" in (await gm.run("skirmish tables", table="PEF resolution")).private
    await gm.pick("Replace a row", "Replace: pass 0")
    assert "**false alarm** (your own)" in (await gm.pick("New result", "false alarm")).private
    await gm.pick("Table", "Base weapons")
    await gm.pick("Replace a row", "Replace: Pistol")
    await gm.press("Type figures for Pistol")
    assert "like 48/2/3" in await gm.is_refused(gm.fill(result="far"))
    await gm.press("Type figures for Pistol")
    assert "12/2/1 → **18/2/2**" in (await gm.fill(result="18/2/2")).public
    assert "**12/2/1** (stand-in)" in (await gm.press("Back to the stand-in")).private

    start = await gm.run("skirmish start", *WOODS, *PEFS)
    assert "red PEF is in **5**, at Rep 4" in start.public
    assert start.pinged == {ann.id}
    assert "?r" in world.card
    await gm.run("skirmish terrain", section=5, terrain="clear")

    # The Bandit is slow to fire, her arrow stuns him, and only she is active next round.
    await ann.press("Act")
    await ann.pick("Action", "Enter by 8")
    entered = await ann.press("Go", 1, 1, 5, 6, 6, 6, 1, 2, 2, 6, 4, 6)
    assert "red PEF in 5 is **Bandit 1**" in entered.public
    assert "Bandit 1 is **stunned**" in entered.public
    assert "Bow will be ready when next active" in entered.public
    assert "Bandit 1 **does not fire**°" in entered.public
    assert "6 + Rep 5 = 11" in entered.public
    assert "In Sight" not in entered.public
    assert "In Sight (stand-in): 5 6 vs Rep 4" in (await ann.press("Every die")).private
    assert max(map(len, world.card.split("```")[1].split("\n> "))) <= PHONE_LETTERS
    drawn = await ann.run("skirmish map")
    assert "**5** centre, clear · 🟪 B Bandit 1" in drawn.private
    assert "5 clear, 1 enemy figure" in drawn.message.attachments[0].description

    assert "50.0% to hit" in (await ann.press("Act")).private
    shot = await ann.run("skirmish attack", 4, 2, 1, 1, 4, 6, target="bandit")
    assert "Bandit 1 is **out of the fight**" in shot.public
    await gm.run("undo")
    await ann.press("Act")
    await ann.pick("Action", "Charge")
    # From the centre she sees both corners, which are false alarms.
    charge = await ann.press("Go", 6, 6, 6, 6, 1, 2, 3, 4, 4, 4, 4, 5, 5, 5, 3)
    assert "**Mira wins**°\n-# Successes: 3 to 0" in charge.public
    assert "company wins" in charge.public
    assert "💀" not in charge.public
    assert "over** after 2 rounds" in charge.public


async def test_alone_against_the_bot_by_buttons(world):
    gm = world.gm
    world.dice.seed(4)
    await gm.run("campaign start", game="chain-reaction")
    await gm.press("GM tools")
    assert "stand-in company" in (await gm.press("Start the scenario")).public
    await gm.run("skirmish move", section=7, character="party")
    await gm.run("skirmish place", character="Captain", section=5, facing="west")
    for _ in range(30):
        await gm.press("Act")
        if "The fight is over" in (last := await gm.press("Go")).public:
            break
    assert "wins:**" in last.public
    assert "Captain 2" in (await world.ann.press("Raise a company")).public
    assert "Captain 3" in (await world.ben.run("skirmish company")).public
    assert "Only the GM" in await world.ann.is_refused(world.ann.press("GM: play again"))
    assert "Captain 2" in (await gm.press("GM: play again")).public
