"""A fortnight of play at the `post` pace, on the simulated clock."""

import json
import re
from datetime import timedelta

import pytest

from tests.support.world import parts_of, text_of

SECRET_NOTE = "peeking at the answers"


@pytest.fixture
async def table(world):
    """Ann and Ben turn up, Cat is away, and Dan never says a word."""
    world.cat, world.dan = world.person("cat"), world.person("dan")
    gm = world.gm
    world.dice.seed(3)
    await gm.run("campaign start", name="Hometown", pace="post")
    await gm.run("campaign settings", setting="deadline", value="2 days")
    # Armour and thick skins all round, so that everyone lasts five rounds.
    await gm.run("homebrew armour", name="Dustbin", points=40, covers="all")
    for player in (world.ann, world.ben, world.cat, world.dan):
        await player.run("character create", name=player.actor.name.title(), template="bruiser")
        await player.run("gear give", item="Dustbin")
    await gm.run("hero award", points=5)
    await gm.run("npc create", name="Demon", stats="dex 3, str 3, skin 40", gear="claws", count=6)
    await world.cat.run("orders")
    await world.cat.pick("If I don't declare", "If I don't declare: attack")
    await world.cat.pick("Bid", "Bid 1 die")
    await world.cat.run("me away", until="3 weeks")
    return world


def everything_in(message):
    return re.sub(r"/attachments/[\d/]+", "", json.dumps([text_of(message), parts_of(message)]))


async def all_that_is_open_to(person):
    """Every public message and button, and all that they can ask the bot for."""
    seen = [everything_in(message) for message in person.sees if not message.flags.ephemeral]
    # What they have missed is shown only once.
    while "What you missed" in (await person.run("turn")).private:
        pass
    for command in ("turn", "recap", "combat status", "log recent", "log dice"):
        seen.append(everything_in((await person.run(command)).message))
    seen.append(everything_in((await person.run("character sheet", character="Ann")).message))
    seen.append((await person.download("log export")).decode())
    if person is person.world.gm:
        seen.append((await person.download("campaign export")).decode())
        seen.append((await person.download("character export", character="Ann")).decode())
    else:
        seen.append(await person.refused("campaign export"))
        seen.append(await person.refused("character export", character="Ann"))
        seen.append((await person.download("character export")).decode())
    for command, option in (("bid", "character"), ("roll", "what"), ("orders", "character")):
        seen.append(json.dumps(await person.offered(command, option)))
    return seen


async def test_five_rounds_take_one_visit_each(table):
    gm, ann, ben, cat, dan = table.gm, table.ann, table.ben, table.cat, table.dan
    began = table.env.now()
    await gm.run("combat start")
    await gm.press("Declare")
    await gm.press("Spread targets")
    declared = await gm.press("Submit")

    for round_ in range(1, 6):
        assert declared.pinged == {ann.id, ben.id, dan.id}
        await table.wait(hours=3)

        # Ann's one visit.
        screen = (await ann.press("My turn")).private
        assert "👀 Demon" in screen
        assert (f"Round {round_ - 1}\n" in screen) == (round_ > 1)
        if round_ == 2:
            await ann.run("roll", what="1d1000", note=SECRET_NOTE, secret=True)
        assert not (await ann.press("Submit")).pinged
        before = [await all_that_is_open_to(each) for each in (gm, ben) if round_ == 2]
        await ann.press("My turn")
        await ann.press("Declare or change")
        await ann.pick("Sealed bid", "Bid 2")
        await ann.pick("Sealed block", "Block with 1")
        await ann.pick("Sealed claim", "Claim the hero pool at 3")
        sealed = await ann.press("Submit")
        assert "bid 2, block with 1 die, claim a hero pool of 3" in sealed.private
        assert not sealed.public
        if before:
            assert [await all_that_is_open_to(each) for each in (gm, ben)] == before
            assert [SECRET_NOTE in "".join(seen) for seen in before] == [True, False]
            assert "block with 1 die" not in "".join(before[0] + before[1])
            menus = parts_of((await gm.run("orders", character="Cat")).message)
            chosen = [option["default"] for each in menus for option in each.get("options", ())]
            assert set(chosen) == {False}

        # Ben's, the next day.
        await table.wait(hours=20)
        done = await ben.run("declare strike", target="Demon 2", claim=1)
        assert "Waiting for Dan to declare" in table.card
        assert not done.pinged
        if round_ == 3:
            await table.restart()

        nudge = await table.wait(hours=14)
        assert (nudge.public.count("⏰"), nudge.pinged) == (1, {dan.id})
        lapse = await table.wait(hours=12)
        assert "Played by default: **Dan**" in lapse.public
        assert lapse.pinged == {gm.id}

        # The GM's one visit: a ruling, the round, some narration, and the next orders.
        await table.wait(hours=19)
        await gm.press("Resolve…")
        await gm.press("Make a ruling")
        await gm.fill(who="Demon 3", name="Slippery floor", dice="-1", rounds="1")
        report = await gm.press("Resolve the round")
        assert not report.pinged
        assert "Played by standing orders: **Cat**" in report.public
        assert "Ann bids 2 and Cat bids 1, for a hero pool of **3 dice**" in report.public
        assert "roll off for it" in report.public
        assert len(set(re.findall(r"Demon \d|Ann|Ben|Cat", report.public.partition("⏳")[0]))) == 9
        assert "Fortune" not in report.public
        assert f"Round {round_ + 1} · Declare" in table.card
        await gm.press("Narrate…")
        await gm.fill(text="The bell rings.")
        declared = await gm.press("Submit")

    assert table.env.now() - began >= timedelta(weeks=2)
    assert "Fortune" in (await dan.press("Every die")).private
    # Only a roll-off's winner pays, so five claims cost five points between them.
    anns, bens, cats, dans, *_ = (each["hero_points"] for each in table.database.sheets().values())
    assert (anns + bens, cats) == (2 * dans - 5, dans)
    assert cat.mention not in report.public
