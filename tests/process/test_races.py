"""Many people at the same moment."""

import asyncio

GM, PLAYERS = 11, range(101, 151)


async def at_once(sending):
    sent = [await each for each in sending]
    return await asyncio.gather(*(each.answered() for each in sent))


async def test_simultaneous_bids_all_count_and_one_of_fifty_claims_wins(
    host, channel, scratch, sheets
):
    await host.start()
    await channel.run(GM, "campaign start")
    await at_once(
        channel.send(user, "character create", name=f"Kid {user}", template="sniffles")
        for user in PLAYERS
    )
    await channel.run(GM, "combat start")
    await at_once(channel.send(user, "declare other", what="5d") for user in PLAYERS)
    bids = await at_once(channel.send(user, "bid", dice=user % 3) for user in PLAYERS)
    assert not [each.text for each in bids if each.is_refusal]
    while "to bid" in (status := (await channel.run(GM, "combat status")).text):
        await channel.run(GM, "combat next")
    assert f"Hero pool: **{sum(user % 3 for user in PLAYERS)} dice**" in status
    before = sum(sheet["hero_points"] for sheet in sheets().values())

    claims = await at_once(channel.send(user, "hero claim") for user in PLAYERS)

    refusals = [each for each in claims if "has already claimed" in each.text]
    assert len(refusals) == 49, claims[1].text
    assert all(each.private for each in refusals)
    assert sum(sheet["hero_points"] for sheet in sheets().values()) == before - 1
    assert scratch.query("SELECT count(*) FROM entry WHERE move LIKE '%.Claim'") == [(1,)]


async def test_a_repeat_or_a_double_press_applies_once(host, discord, channel, scratch, sheets):
    ann, ben = PLAYERS[:2]
    await host.start()
    # Whoever is first starts the campaign.
    started = await at_once(channel.send(GM, "campaign start") for _ in range(5))
    assert sum(not each.is_refusal for each in started) == 1
    for user, name in ((ann, "Sniffles"), (ben, "Scout")):
        await channel.run(user, "character create", name=name, template=name)

    interaction = await channel.send(ann, "character edit", field="money", value="+5")
    await channel.deliver(interaction)
    await channel.run(ann, "character edit", field="money", value="+1")
    assert sheets()["Sniffles"]["money"] == 6
    assert discord.count(f"POST /interactions/{interaction.id}/") == 1

    await channel.run(GM, "call", what="dex")
    await discord.until(lambda: "Roll for Sniffles" in channel.shown[-1].buttons)
    button = channel.shown[-1].buttons["Roll for Sniffles"]
    discord.lag = 0.2
    first, second = await channel.press(ann, button), await channel.press(ann, button)
    await first.answered()
    await discord.until(lambda: second.acknowledged_after)
    assert second.deferred
    assert (await (await channel.press(ann, button)).answered()).is_refusal
    moves = [move for (move,) in scratch.query("SELECT move FROM entry")]
    assert moves.count("core.AnswerCall") == 1


async def test_after_a_rush_the_card_is_true(host, discord, channel):
    await host.start()
    await channel.run(GM, "campaign start")
    await channel.run(GM, "npc add", template="average-demon", count=2)
    await channel.run(GM, "combat start")
    await channel.until_showing("Round 1")

    rolls = [channel.send(user, "roll", what="5d") for user in range(100, 300)]
    rolls.insert(100, channel.send(GM, "combat remove", character="Demon 2"))
    assert not [each for each in await at_once(rolls) if each.is_refusal]

    def cards():
        now = (each.message["content"] for each in discord.shown[channel.id])
        return [text[text.index("> ###") :] for text in now if "Waiting for" in text]

    await discord.until(lambda: len(cards()) == 1 and "Demon 2" not in cards()[0])
    assert "Demon 1" in cards()[0]
