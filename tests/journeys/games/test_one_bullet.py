from tests.support.star_dice import faces
from tests.support.world import parts_of


async def test_from_the_first_command_to_the_end_of_a_fight(world):
    gm, ann, ben = world.gm, world.ann, world.ben
    await gm.run("campaign start", game="one-bullet")
    await ann.run("character create", name="Vega", template="rifleman")

    await ben.run("character create", name="Moth")
    assert "Main weapon" not in (await ben.press("Next")).private
    await ben.press("Type traits")
    await ben.fill(first="Deadeye", second="Sly", languages="Korean")
    await ben.pick("First trait", "First trait helps: sniper rifle")
    await ben.press("Next")
    assert "Main weapon: **Sniper rifle**" in (await ben.pick("Main weapon", "Sniper")).private
    assert "**Moth** is ready" in (await ben.press("Finish")).public

    assert "does not fit" in await ben.refused("onebullet loadout", attachments="red dot")
    await ben.run("onebullet loadout")
    assert "only item" in await ben.is_refused(ben.tick("Items", "Rocket", "Binoculars"))
    await ben.pick("Attachment", "Full metal jacket")
    assert "Full metal jacket" in (await ben.press("Take this loadout")).public

    assert "80.2%" in (await ben.run("odds", what="sniper rifle")).private
    rolled = await ben.run("roll", *faces("KSB"), what="stealth+sly+power vs 2")
    assert "**Success** · 2 stars, needing 2\n-# 💀⭐⚪ 3 dice: Wisdom 2, Sly +1" in rolled.public

    await gm.run("npc add", template="soldier", count=2)
    assert (await gm.run("combat start", *faces("SSB SB BB BB"))).pinged == {ann.id}
    await gm.press("Map")
    await gm.pick("Start afresh", "Compound")
    await gm.pick("Put someone", "Soldier 2")
    assert "at Yard (F5), standing and still" in (await gm.pick("Place", "At Yard")).public
    assert "Sandbags (D8) · low cover" in world.card

    await ann.press("Act")
    await ann.pick("Target", "Soldier 1")
    assert "cannot hit Soldier 1" in (await ann.tick("Extras", "GM's call: 1 harder")).private
    assert "**25.9%** to hit" in (await ann.pick("Body part", "At the head")).private
    shot = (await ann.press("Go", *faces("SBB"))).public
    assert "**Miss**\n-# 1 star, needing 2" in shot
    assert "Difficulty 2 (head +1, GM's call +1) needs 2 stars" in shot

    shot = await ben.run("onebullet shoot", *faces("MBBB"), target="Soldier 2")
    assert "good twist" in shot.public
    assert "**Soldier 2** is down" in shot.public
    await gm.press("Act")
    await gm.pick("Target", "Vega")
    assert "wounded (Life 2 of 5)" in (await gm.press("Go", *faces("S"))).public

    await ann.press("Act")
    await ann.pick("Action", "Throw")
    assert "**Soldier 1** is down" in (await ann.press("Go", *faces("SSS SB"))).public
    await gm.run("undo")
    assert "Soldier 1" in world.card
    await ann.run("onebullet act", *faces("SSS BB"), action="throw", target="Sandbags")
    assert "over** after 2 rounds" in (await gm.press("End the fight")).public

    assert "grenades **2** of 3" in (await ann.run("character sheet")).private
    await gm.press("GM tools")
    await gm.press("Hospital")
    sheet = (await ann.run("character sheet")).private
    assert "grenades **3** of 3" in sheet
    assert "Life **5** of 5" in sheet
    assert "Vega throws at Sandbags" in (await ann.run("log recent")).private


async def test_a_round_by_post_takes_one_visit_each(world):
    gm, ann, ben = world.gm, world.ann, world.ben
    await gm.run("campaign start", game="one-bullet", pace="post")
    await ann.run("character create", name="Vega", template="rifleman")
    await ben.run("character create", name="Moth", template="sniper")
    # A vest would leave a cultist's knife no dice.
    await ann.run("onebullet loadout", armour="pyro")
    await gm.run("npc add", template="cultist", count=2)
    await gm.run("combat start")
    await gm.run("onebullet act", action="knife", target="Vega", character="cultists")

    assert "Cultist 1: knife Vega" in (await ann.run("turn")).private
    await ann.pick("Target", "Cultist 1")
    await ann.press("Submit")
    await ben.run("onebullet shoot", target="Cultist 1")
    await gm.press("Resolve…")
    # Initiative; Cultist 2 stabs, unopposed; Vega fells Cultist 1; Moth turns on the other.
    report = (await gm.press("Resolve the round", *faces("SBB B BB SS SB SBB SSSBB"))).public
    assert "and hits the torso for **3 damage**. **Cultist 1 is down.**" in report
    assert "**Moth** switches target, then shoots at Cultist 2" in report
    assert "**Vega** took **1 damage** and has 4 of 5 Life left." in report
    assert "Difficulty 1 (injury +1) needs 1 star" in (await ann.press("Every die")).private
    assert "over** after 1 round" in (await gm.press("End the fight")).public


async def test_a_menu_marks_only_what_the_whole_group_has_chosen(world):
    def marked(reply):
        options = (o for part in parts_of(reply.message) for o in part.get("options", ()))
        return [option["label"] for option in options if option.get("default")]

    gm = world.gm
    await gm.run("campaign start", game="one-bullet", pace="post")
    await world.ann.run("character create", name="Vega", template="rifleman")
    await gm.run("npc add", template="soldier", count=2)
    await gm.run("combat start")
    await gm.press("My turn")
    await gm.pick("Who to change", "Change: Soldier 1")
    assert "At the head" in marked(await gm.pick("Body part", "At the head"))
    together = marked(await gm.pick("Who to change", "Change: Everyone"))
    assert together == ["Change: Everyone", "Shoot", "Vega", "Stay put"]
