import pytest

from tests.support.world import text_of


@pytest.fixture
async def fight(school):
    await school.gm.run("npc add", template="average-demon", count=2)
    await school.gm.run("combat start")
    return school


@pytest.fixture
async def bidding(fight):
    await fight.ann.run("combat status")
    await fight.gm.run("declare strike", target="Bruiser", character="demons")
    await fight.ann.run("declare shoot", target="Demon 1")
    await fight.ben.run("declare dodge")
    return fight


async def test_the_books_bidding_example_by_slash_commands(world):
    gm, ann = world.gm, world.ann
    await gm.run("campaign start")
    await ann.run("character create", name="Sniffles", template="sniffles")
    await gm.run("npc add", template="average-demon")
    await gm.run("combat start")
    await ann.run("declare other", what="agility+climb vs 6")
    await gm.run("declare other", what="6d vs 8")

    await ann.run("bid", dice=1)
    assert (await gm.run("bid", dice=2)).pinged == {ann.id}
    await ann.run("bid", dice=3, rush=3)
    closed = await gm.run("bid", dice=0)
    assert "Hero pool: 5 dice" in closed.public
    assert "1st Sniffles" in closed.public
    assert "Hero pool: **5 dice**" in world.card
    assert "4d left" in world.card

    rolled = await ann.press("Roll 2d", 10, 7, 10, 9)
    assert "Agility 3d + Climb 0d − bid 1d vs 9 (6 + rush 3)" in rolled.public
    assert "**2 successes**" in rolled.public
    assert "**5 dice**" in (await ann.run("hero claim")).public


async def test_three_rounds_by_buttons_alone_with_a_restart_during_bidding(world):
    gm, ann = world.gm, world.ann
    await gm.run("campaign start", name="Hometown")

    # Well Being 3d, Strength 2d, Agility 3d, Dexterity 3d, and 2 Hero Points.
    await ann.press("New character")
    await ann.press("Build my own")
    await ann.fill(70, 70, 40, 40, 70, 70, 30, 30, 30, 30, 60, 60, 2, name="Pip")
    await ann.pick("Choose an age", "10")
    await ann.press("Next")
    await ann.pick("Take a ready spread", "Sharpshooter")
    await ann.press("Next")
    await ann.press("Next")
    for nature, side in (("Morality", "Selfish"), ("Method", "Rebel"), ("Drive", "Militant")):
        await ann.pick(nature, side)
    await ann.press("Next")
    await ann.press("Finish")

    await gm.press("GM tools")
    await gm.pick("Add NPCs", "Average Demon ×2")
    assert (await gm.press("Start a fight")).pinged == {ann.id}

    # Round 1: Pip outbids the demons, claims the hero pool and wounds Demon 1.
    await gm.press("Declare")
    await gm.press("Submit")
    assert "Demon 1: strike Pip (Claws) · 7d vs 5" in (await ann.press("Declare")).private
    await ann.press("Submit")
    await gm.press("Bid", on=world.prompt)
    await gm.press("Bid 1")
    await ann.press("Bid", on=world.prompt)
    await world.restart()
    await ann.press("Bid 2")
    await gm.press("Pass", 8, 3)
    assert "Hero pool: **4 dice**" in world.card
    await ann.press("Claim 4 hero dice")
    await ann.pick("Keep hero dice", "Roll 6d and keep 3", 9, 9, 9, 2, 2, 2, 6)
    hit = await ann.press("Torso −2", 8)
    assert "**7 damage** to Demon 1's torso: **Flesh wound**" in hit.public
    await ann.press("Block 3")
    assert "torso wound 1d" in (await gm.press("Roll 5d", 7, 7, 7, 7, 7)).public
    missed = await gm.press("Roll 6d", 2, 2, 2, 2, 2, 2)
    assert "**Demon 1** can only defend" in missed.public
    assert missed.pinged == {ann.id}

    # Round 2: the same again, and Demon 1 falls before it can dodge.
    assert "Round 2" in world.card
    await gm.press("Same as last round")
    await ann.press("Same as last round")
    await gm.press("Pass")
    await ann.press("Bid", on=world.prompt)
    await ann.press("Bid 1")
    assert "**Demon 1** is down" in (await ann.press("Roll 6d", 9, 2, 2, 2, 2, 2, 1, 2)).public
    await ann.press("No block")
    await gm.press("Roll 7d", 2, 2, 2, 2, 2, 2, 2)

    # Round 3: Demon 2 gets a claw in first, and Pip answers with a head shot.
    assert "Down: Demon 1" in world.card
    await gm.press("Declare")
    await gm.pick("Action", "Strike: Claws")
    await gm.press("Submit")
    await ann.press("Same as last round")
    assert "shoot Demon 2" in world.card
    await ann.press("Pass")
    await gm.press("Bid", on=world.prompt)
    await gm.press("Bid 1")
    await ann.press("No block")
    clawed = await gm.press("Roll 6d", 5, 2, 2, 2, 2, 2, 9)
    assert "**6 damage** to Pip's left leg: **Injured**" in clawed.public
    last = await ann.press("Roll 7d", 9, 9, 2, 2, 2, 2, 2, 10, 4)
    assert "**8 damage** to Demon 2's head" in last.public
    assert "over** after 3 rounds" in (await gm.press("End the fight")).public

    assert world.prompts == []
    sheet = (await ann.press("Sheet")).private
    for line in ("Rifle **4d** (101)", "1 Hero Point", "left leg: Injured (6 damage)"):
        assert line in sheet


async def test_the_gms_draft_has_a_line_for_each_npc(fight):
    gm = fight.gm
    await gm.press("Declare")
    both = await gm.pick("Target", "Bruiser")
    assert both.private.count("strike Bruiser") == 2
    spread = (await gm.press("Spread targets")).private
    assert "**Demon 1**: strike Sniffles" in spread
    assert "**Demon 2**: strike Bruiser" in spread

    await gm.pick("Who to change", "Change: Demon 2")
    await gm.press("Something else")
    await gm.fill(what="eat the chalk")
    await gm.press("Submit")
    assert "**Demon 2** · unhurt\n> -# eat the chalk" in fight.card
    assert "Waiting for Sniffles and Bruiser to declare" in fight.card
    assert "what do you do" in (await fight.ann.press("My turn")).private


async def test_the_card_is_edited_during_a_round(bidding):
    await bidding.ann.run("bid", dice=2, rush=2)
    (card,) = bidding.prompts
    assert "1st **Sniffles** · bid 2, rushing +2" in text_of(card)
    assert f"to bid or pass. {bidding.ben.mention} {bidding.gm.mention}" in text_of(card)
    own = (await bidding.ben.run("combat status")).private
    assert own.splitlines() == [row.removeprefix("> ") for row in text_of(card).splitlines()]


async def test_a_limit_stays_private_and_what_it_reveals_cannot_be_taken_back(bidding):
    ann, ben = bidding.ann, bidding.ben
    await ann.press("Bid", on=bidding.prompt)
    await ann.press("Other bid")
    assert "up to 5" in (await ann.fill(dice="1", up_to="5")).private
    assert (await ben.run("bid", dice=1, up_to=2)).result.ephemeral
    assert "**Sniffles** bids **2**" in (await ben.run("bid", dice=2)).public
    assert "revealed" in await ben.refused("undo")

    await bidding.gm.run("log recent")
    await bidding.gm.press("Bid", on=bidding.prompt)
    assert not [m for m in bidding.gm.sees if "up to 5" in text_of(m) or "limit" in text_of(m)]
    assert bidding.query("SELECT DISTINCT audience FROM entry WHERE move LIKE '%Bid'") == [
        ("user",)
    ]


async def test_a_stale_button_says_what_is_awaited_now(bidding):
    refusal = await bidding.ann.is_refused(bidding.ann.press("Declare"))
    assert "Now waiting for Sniffles, Bruiser, Demon 1 and Demon 2 to bid" in refusal
    stranger = bidding.person("cat")
    assert "no character in this fight" in await stranger.is_refused(stranger.press("Pass"))
    assert "for the GM" in await stranger.is_refused(stranger.press("GM tools"))


async def test_undo_restores_wounds_pips_points_and_prompts_exactly(bidding):
    gm, ann = bidding.gm, bidding.ann
    await ann.run("bid", dice=1)
    states = [bidding.documents()]
    for step in (
        gm.run("combat next", 5, 4),
        ann.press("Claim 1 hero die"),
        ann.press("Roll 5d", 9, 9, 9, 9, 2, 1),
        ann.press("Head", 8),
    ):
        await step
        states.append(bidding.documents())
    assert "Down: Demon 1" in bidding.card

    for earlier in reversed(states[:-1]):
        undone = await gm.run("undo")
        assert bidding.documents() == earlier
    assert "Waiting for Bruiser, Demon 1 and Demon 2 to bid" in undone.public
    assert "Down" not in bidding.card
    await bidding.ben.press("Pass")
    assert "**Bruiser** · passed" in bidding.card


async def test_a_player_takes_back_a_declaration_until_someone_builds_on_it(fight):
    await fight.ann.run("declare dodge")
    assert "to declare" in (await fight.ann.run("undo")).public
    assert "dodge" not in fight.card
    await fight.ann.run("declare dodge")
    await fight.ben.run("declare dodge")
    assert "later move" in await fight.ann.refused("undo")


async def test_a_character_in_a_fight_cannot_be_unmade(fight):
    assert "later move" in await fight.ben.refused("undo")


async def test_hidden_npcs_stay_out_of_sight_until_they_join(fight):
    gm, ann = fight.gm, fight.ann
    added = await gm.run("npc add", template="librarian-demon", hidden=True)
    assert (added.result.ephemeral, added.public) == (True, "")
    assert "Librarian" not in (await ann.run("npc list")).private
    assert "Librarian" not in await ann.refused("declare shoot", target="Libraria")
    for command, option in (("declare shoot", "target"), ("combat add", "character")):
        assert "Librarian" not in await ann.offered(command, option)
    assert "Librarian" not in (await gm.run("roll", 5, what="1d", character="Librarian")).public

    await gm.press("GM tools")
    await gm.pick("Bring into the fight", "Librarian")
    assert "Librarian" in await ann.offered("declare shoot", "target")
    assert "the GM's" in await ann.refused("character sheet", character="Librarian")
    assert "Writing **4d**" in (await gm.run("character sheet", character="Librarian")).private


async def test_each_thread_holds_its_own_fight(fight):
    thread = await fight.thread("roof")
    gm = fight.gm.at(thread)
    await fight.gm.run("combat remove", character="Bruiser")
    await gm.run("npc add", template="mini-demon")
    assert "Bruiser and Mini Demon 1" in (await gm.run("combat start")).public
    assert f"awaited in <#{thread.id}>" in (await fight.ben.run("turn")).private
    await fight.ben.at(thread).run("declare dodge")
    assert "Bruiser" not in fight.card
    assert f"<#{fight.channel.id}>" in await gm.refused("combat add", character="Sniffles")


async def test_a_deleted_card_is_posted_again(fight):
    await fight.person("mod", manage_messages=True).actor.delete(fight.prompt)
    await fight.ann.run("declare dodge")
    assert "dodge" in fight.card


async def test_awards_and_improvement(school):
    ann = school.ann
    award = await school.gm.run("hero award", reason="Achieving the mission")
    assert "Sniffles (now 3) and Bruiser (now 2)" in award.public
    assert "**4 pips**" in (await ann.run("hero improve", 4)).public
    await ann.press("Place pips")
    assert "Well Being 29 → 30, **now 2d**" in (await ann.fill(pips="well being 1")).public
    assert "Rifle 30 → 33" in (await ann.run("hero spend", pips="rifle 3")).public


async def test_a_hundred_combatants_with_long_names_fit_discords_limits(school):
    gm = school.gm
    school.dice.seed(1)
    for letter in "*_":
        await gm.run("npc add", template="mini-demon", count=49, name="🐸" + f"{letter}x" * 27)
    await gm.run("combat start")
    await gm.run("npc add", template="librarian-demon")
    assert "100 combatants at most" in await gm.refused("combat add", character="Librarian")
    await gm.run("npc list")
    await gm.press("GM tools")
    await gm.press("Declare")
    await gm.press("Submit")
    await gm.run("combat next")
    await gm.press("Bid", on=school.prompt)
    assert "Bidding is closed" in (await gm.run("combat next")).public
    await gm.run("log recent")


@pytest.fixture
async def duel(school):
    await school.gm.run("npc add", template="average-demon", name="Teacher")
    await school.gm.run("combat start", who="Sniffles, Teacher")
    return school


async def test_an_unarmed_child_throws_a_book_and_claims_during_bidding_by_buttons(duel):
    gm, ann = duel.gm, duel.ann
    await ann.run("gear drop", item="M16")
    assert await ann.offered("declare throw", "weapon", "book") == ["Improvised weapon"]
    await ann.press("Declare")
    assert "3d vs 6" in (await ann.pick("Action", "Throw: Improvised weapon")).private
    await ann.press("Submit")
    await gm.run("declare other", what="2d", character="Teacher", bid=0)

    claimed = await ann.press("Claim the hero pool")
    assert "will claim the hero pool when bidding closes" in claimed.public
    assert "claims the hero pool: **1 die**" in (await ann.run("bid", dice=1)).public
    thrown = (await ann.press("Roll 3d", 9, 6, 2, 10)).public
    assert "throws their improvised weapon at Teacher" in thrown
    assert "**1 damage** to Teacher's head" in thrown


async def test_a_scratch_is_tended_from_the_draft(duel):
    gm, ann = duel.gm, duel.ann
    await gm.run("character edit", character="Sniffles", field="Well Being", value="60")
    await gm.run("combat damage", character="Sniffles", amount=1, location="left arm")
    await ann.run("declare other", what="whimper")
    await gm.run("declare other", 2, 1, what="gloat", character="Teacher")

    assert "may also treat your Scratch" in (await ann.press("Declare")).private
    assert "treat Sniffles & dodge" in (await ann.pick("Action", "Treat: Sniffles")).private
    await ann.press("Submit")
    ended = await gm.run("declare other", what="gloat", character="Teacher")
    assert "**Sniffles** is patched up" in ended.public


async def test_a_bipod_is_set_up_and_a_launcher_loaded_from_the_draft(duel):
    gm, ann = duel.gm, duel.ann
    for item in ("M60", "M79", "tear gas"):
        await ann.run("gear give", item=item)
    await ann.press("Declare")
    loading = await ann.pick("Action", "Reload: M79 with M651 tear gas")
    assert "reload (M79, M651 tear gas)" in loading.private
    assert "set up (M60, bipod)" in (await ann.pick("Action", "Set up: M60")).private
    await ann.press("Submit")
    ended = await gm.run("declare other", 2, 1, what="gloat", character="Teacher")
    assert "sets the M60 up on its bipod" in ended.public
    await ann.press("Declare")
    assert "10 rounds" in (await ann.pick("Action", "Burst of 10: M60")).private


@pytest.mark.parametrize(
    ("item", "action", "faces", "told"),
    [
        ("LAW", "Shoot: M72 LAW", (2, 2, 2, 2), "flies on, and hurts nobody"),
        ("stun grenade", "Throw: M84", (6, 2, 2), "dazes **Teacher**"),
    ],
)
async def test_a_round_by_post_tells_of_ordnance_and_a_sealed_claim(
    duel, item, action, faces, told
):
    gm, ann = duel.gm, duel.ann
    await gm.run("campaign settings", setting="Pace", value="post")
    await ann.run("gear give", item=item)
    await gm.run("declare other", what="1d", character="Teacher", bid=1)
    assert "sealed with your action" in await ann.refused("hero claim")
    await ann.run("turn")
    await ann.pick("Action", action)
    await ann.press("Submit")
    claimed = await ann.run("hero claim")
    assert ("Kept secret" in claimed.private, claimed.public) == (True, "")
    report = (await gm.run("combat next", *faces, 2)).public
    assert "**Sniffles** claims it" in report
    assert told in report
