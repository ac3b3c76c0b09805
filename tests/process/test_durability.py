"""What only a real process can show: kills and races."""

GM, ANN, BEN = 11, 12, 13


async def set_up(discord):
    await discord.run(GM, "campaign start")
    await discord.run(ANN, "character create", name="Sniffles", template="sniffles")
    await discord.run(BEN, "character create", name="Scout", template="scout")


async def test_an_answered_move_survives_kill_9(host, discord):
    await host.start()
    await set_up(discord)
    await discord.run(ANN, "character edit", field="rifle", value="61")
    await host.kill()

    await host.start()
    assert "Rifle **3d** (61)" in (await discord.run(ANN, "character sheet")).text


async def test_a_saved_result_that_never_arrived_is_posted_after_a_restart(host, discord):
    await host.start()
    await set_up(discord)
    discord.stalled = True
    interaction = await discord.send(ANN, "roll", what="5d", note="lost in the post")
    await discord.until(lambda: "lost in the post" in str(discord.requests))
    await host.kill()
    discord.stalled = False
    discord.posts.clear()

    await host.start()
    await discord.until(lambda: "lost in the post" in str(discord.posts))
    [(entry,)] = host.query(f"SELECT id FROM entry WHERE interaction_id = {interaction}")
    assert discord.posts[-1]["nonce"] == str(entry)


async def test_a_repeated_interaction_applies_once(host, discord):
    await host.start()
    await set_up(discord)
    interaction = await discord.send(ANN, "character edit", field="money", value="+5")
    await discord.send(ANN, "character edit", interaction, field="money", value="+5")
    await discord.run(ANN, "character edit", field="money", value="+1")

    assert "$6" in (await discord.run(ANN, "character sheet")).text


async def test_of_two_simultaneous_claims_one_wins(host, discord):
    await host.start()
    await set_up(discord)
    await discord.run(GM, "combat start")
    await discord.run(ANN, "declare other", what="3d", bid=2)
    await discord.run(BEN, "declare other", what="4d", bid=0)

    sent = [await discord.send(user, "hero claim") for user in (ANN, BEN)]
    answers = [await discord.answer(interaction) for interaction in sent]

    (refusal,) = [answer for answer in answers if "has already claimed" in answer.text]
    assert refusal.private
    points = (
        "SELECT json_extract(body, '$.sheet.hero_points') FROM document WHERE kind = 'character'"
    )
    assert sorted(host.query(points)) == [(1,), (2,)]
    assert host.query("SELECT count(*) FROM entry WHERE move LIKE '%.Claim'") == [(1,)]


async def test_bidding_goes_on_after_kill_9(host, discord):
    await host.start()
    await set_up(discord)
    await discord.run(GM, "combat start")
    await discord.run(ANN, "declare dodge")
    await discord.run(BEN, "declare other", what="4d")
    await discord.run(ANN, "bid", dice=2)
    await host.kill()

    await host.start()
    await discord.run(BEN, "bid", dice=1)
    assert "Hero pool: **3 dice**" in (await discord.run(GM, "combat status")).text
