from tests.support.world import labels_of


async def test_a_sheet_roll_shows_the_result_then_every_die(school):
    reply = await school.ann.run("roll", 2, 7, 3, 8, what="dex+drive vs 7")
    assert reply.public == (
        "🎲 Sniffles · Dexterity 3d + Drive 1d vs 7\n**2 successes** (average)\nFortune 2 · 7✓ 3 8✓"
    )


async def test_a_disaster_shows_its_chain(school):
    reply = await school.ann.run("roll", 1, 7, 4, 4, 9, 2, 4, 1, 5, what="rifle")
    assert "**−1 successes** (disaster" in reply.public
    assert "2 vs 6 (−1), 4 vs 5 (−1), 1 vs 4 (−1), 5✓ vs 3" in reply.public


async def test_modifiers_and_pips_show_in_public(school):
    reply = await school.ann.run("roll", 9, 9, 9, 2, what="rifle", modifier=-1, difficulty=5)
    assert "Dexterity 3d + Rifle 2d − modifier 1d vs 5" in reply.public
    assert "Rifle 30 → 31" in reply.public


async def test_pools_roll_with_no_campaign_and_in_a_dm(world):
    assert "**1 success**" in (await world.ann.run("roll", 7, 2, what="2d vs 7")).public
    secret = await world.ann.run("roll", 7, what="1d", secret=True)
    assert (bool(secret.private), secret.public) == (True, "")
    world.dice.load(8, 8)
    assert (
        "**2 successes**" in (await world.ann.actor.user.slash("roll", what="2d")).response.content
    )
    assert "needs a character" in await world.ann.refused("roll", what="rifle")


async def test_a_note_stays_text(school):
    reply = await school.ann.run("roll", 5, what="1d", note=f"@everyone **{school.gm.mention}**")
    assert not reply.pinged
    assert rf"\*\*\<@{school.gm.id}\>\*\*" in reply.public.replace("\u200b", "")


async def test_a_secret_roll_is_for_the_roller_and_the_gm_until_revealed(school):
    ann, ben, gm = school.ann, school.ben, school.gm
    reply = await ann.run("roll", 9, 9, 9, what="stealth", secret=True, note="sneak")
    assert reply.result.ephemeral
    assert "**3 successes**" in reply.private
    assert reply.public == f"🤫 {ann.mention} rolled in secret."
    assert "only its roller and the GM" in await ben.is_refused(ben.press("View"))
    assert "sneak" not in (await ben.run("log recent")).private
    assert "**3 successes**" in (await gm.press("View")).private

    assert "**3 successes**" in (await ann.press("Reveal")).public
    assert "already" in await gm.is_refused(gm.press("Reveal"))
    assert "only the GM" in await ann.refused("undo")


async def test_the_gm_calls_for_a_roll_and_each_player_has_a_button(school):
    ann, ben = school.ann, school.ben
    call = await school.gm.run("call", what="observation vs 7")
    assert call.pinged == {ann.id, ben.id}
    assert labels_of(call.message) == ["Roll for Sniffles", "Roll for Bruiser"]

    assert "not your character" in await ben.is_refused(ben.press("Roll for Sniffles"))
    rolled = await ann.press("Roll for Sniffles", 7, 2)
    assert "Perception 2d + Observation 0d vs 7" in rolled.public
    assert "no longer wanted" in await ann.is_refused(ann.press("Roll for Sniffles"))
    await school.restart()
    assert "Bruiser" in (await ben.press("Roll for Bruiser", 3, 3)).public
    assert "Only the GM" in await ann.refused("call", what="rifle")
    assert "Did you mean Rifle" in await school.gm.refused("call", what="rifel")


async def test_a_split_pools_chain_can_go_to_another_action(school):
    ann = school.ann
    first = await ann.run("roll", 10, 7, 8, 9, 7, 2, what="drive & pistol")
    assert "Drive 10 → 11" in first.public
    assert "Only the roller" in await school.ben.is_refused(school.ben.press("Give the +1"))

    moved = await ann.press("Give the +1 to action 2")
    assert moved.public.index("**2 successes**") < moved.public.index("**3 successes**")
    sheet = (await ann.run("character sheet")).private
    assert "Drive **1d** (10)" in sheet
    assert "Pistol **2d** (31)" in sheet
    assert "already" in await ann.is_refused(ann.press("Give the +1"))


async def test_terms_autocomplete_with_the_best_25(school):
    assert (await school.ann.offered("roll", "what", "dex+dr"))[0] == "dex+Drive"
    assert "Alchemy" in await school.ann.offered("roll", "what", "alc")
    offered = await school.ben.offered("roll", "what")
    assert len(offered) == 25
    assert set(offered[:2]) == {"Hand to Hand", "Rifle"}


async def test_notation_can_be_called_for_kept_secret_and_rolled_by_a_group(school):
    gm, ann = school.gm, school.ann
    call = await gm.run("call", what="d20 luck", modifier=2, difficulty=12)
    assert "calls for **1d20 + 2 ≥ 12 luck**\n" in call.public
    assert "Sniffles · 1d20 + 2 ≥ 12 · luck\n**12** (success)" in (
        (await ann.press("Roll for Sniffles", 10)).public
    )
    assert "stops short" in await gm.refused("call", what="d20+")

    secret = await ann.run("roll", 4, 2, what="2x d6", secret=True)
    assert "**4** · [4]\n**2** · [2]" in secret.private
    assert secret.public == f"🤫 {ann.mention} rolled in secret."
    assert "**4** · [4]" in (await ann.press("Reveal")).public

    both = await gm.run("roll", 1, 6, what="d6", character="party")
    assert "Sniffles · 1d6\n**1**\n[1]\n🎲 Bruiser · 1d6\n**6**" in both.public
    assert "that is 1,002" in await gm.refused("roll", what="501d6", character="party")
