"""Inputs that have broken other dice and game bots, each sent as a real slash command."""

import re

import discord

from tests.support.world import labels_of

LONG_NAME = "*🐸" * 29 + "*x"


async def test_typed_dice_are_read_as_they_were_meant(world):
    async def says(what, *faces):
        return (await world.ann.run("roll", *faces, what=what)).public

    perception = "🎲 1d20 + 4 · perception\n**15**\n[11] + 4"
    assert await says("1D20+4 perception", 11) == perception
    assert await says("  1 d 20 +  4   perception", 11) == perception
    for no_fallback in ("perceptoin 1d20", "1d20+", "1d20+4 k3", "1d6²"):
        await world.ann.refused("roll", what=no_fallback)

    pasted = ["1d20\u22122", "1d20\u00a0\u2013\u20092", "\uff11\uff44\uff12\uff10\uff0d\uff12"]
    for what in [*pasted, "\u200e\u0661d\u0662\u0660\u2014\u0662\u200b"]:
        assert await says(what, 11) == "🎲 1d20 − 2\n**9**\n[11] − 2"

    assert "**14**\n[6 5 3 ~~1~~]" in await says("4d6k3", 6, 5, 3, 1)
    assert "**3 successes**\n[7✓ 2 10✓ 6 8✓]" in await says("5d10>=7", 7, 2, 10, 6, 8)
    assert "**15** (success)" in await says("1d20+5>=15", 10)
    assert "**14** (failure)" in await says("1d20+5>=15", 9)
    assert "1d100\n**1**" in await says("d%", 1)
    assert "1d100\n**100**" in await says("d%", 100)


async def test_5d10_is_a_sum_with_a_hint_until_it_has_a_difficulty(school):
    faces = (7, 2, 9, 6, 8)
    plain = (await school.ann.run("roll", *faces, what="5d10")).public
    assert "**32**" in plain
    assert "5d rolls a pool" in plain
    for options in ({"what": "5d10 vs 7"}, {"what": "5D10", "difficulty": 7}):
        pool = await school.ann.run("roll", *faces, **options)
        assert "5d vs 7\n**3 successes** (good)" in pool.public
    noted = await school.ann.run("roll", *faces, what="5d10 vs 7 sneaking")
    assert "5d vs 7 · sneaking\n**3 successes**" in noted.public
    await school.ann.refused("roll", what="5d10 vs 7 sneaking +2")


async def test_large_rolls_keep_their_totals_or_state_the_limit(world):
    ann = world.ann
    await world.gm.run("campaign start")
    await ann.run("character create", name=LONG_NAME, template="sniffles")
    assert "1,000 dice at most" in await ann.refused("roll", what="20x 500d100")
    assert "1,000 dice at most" in await ann.refused("roll", what="9999999d999999999")
    assert "Every face" in await ann.refused("roll", what="1d1!")
    assert "**1**" in (await ann.run("roll", 1, what="1d1")).public
    assert "Cut off" in (await ann.run("roll", *[2] * 1001, what="1d2!")).public

    ones = await ann.run("roll", *[1] * 491, what="491d1", note="*" * 200)
    assert "**491**" in ones.message.content
    assert ones.public == ones.message.content

    many = await ann.run("roll", *[100] * 1000, what="20x 50d100 # " + "_" * 180, note="*" * 200)
    assert many.message.content.count("**5000**") == 20
    assert labels_of(many.message) == ["Every die"]
    assert len(re.findall(r"\b100\b", (await world.ben.press("Every die")).private)) == 1000


async def test_a_note_of_everyone_is_text_and_pings_nobody(school):
    mentions = f"@everyone <@&1> {school.gm.mention}"
    for options in ({"what": "d6", "note": mentions}, {"what": f"d6 # {mentions}"}):
        reply = await school.ann.run("roll", 3, **options)
        assert "@\u200beveryone" in reply.public
        assert school.gm.mention not in reply.public
        assert not reply.pinged
        assert not reply.message.mention_everyone


async def test_names_are_found_as_people_type_them(school):
    gm = school.gm
    for name in ("Daniel", "Dan", "O'Neil"):
        await gm.run("npc add", template="average-demon", name=name)
    for typed, found in (("Dan", "Dan"), ("dani", "Daniel"), ("O’Neil", "O'Neil")):
        reply = await gm.run("roll", 3, what="d6", character=typed)
        assert reply.public.startswith(f"🎲 {found} · ")


async def test_a_roll_in_a_thread_is_answered_there_from_the_parents_campaign(school):
    thread = await school.thread("Detention")
    before = len(school.ann.sees)
    reply = await school.ann.at(thread).run("roll", 2, 7, 3, 8, what="dex+drive vs 7")
    assert "Sniffles · Dexterity 3d + Drive 1d vs 7" in reply.public
    assert isinstance(reply.message.channel, discord.Thread)
    assert len(school.ann.sees) == before


async def test_an_effect_is_in_the_status_at_once(school):
    await school.gm.run("combat start")
    await school.gm.run("combat effect", character="Sniffles", name="Dizzy", rounds=2)
    assert "Dizzy" in (await school.ann.run("combat status")).private


async def test_removing_the_first_current_last_or_only_combatant_skips_no_turn(world):
    gm, pools = world.gm, {"Al": 5, "Bo": 4, "Cy": 3, "Di": 2, "Ed": 1}

    async def acts(name):
        assert "Round 1" in world.card
        assert name in (await gm.press("Roll", *[5] * pools[name])).public.split("\n")[0]

    await gm.run("campaign start")
    for name in pools:
        await gm.run("npc add", template="average-demon", name=name)
    await gm.run("combat start")
    for name, dice in pools.items():
        await gm.run("declare other", what=f"{dice}d", character=name)
    await gm.run("combat next")
    await acts("Al")
    await gm.run("combat remove", character="Al")
    await acts("Bo")
    for current_then_last in ("Cy", "Ed"):
        await gm.run("combat remove", character=current_then_last)
    await acts("Di")
    assert "Round 2" in world.card

    for name in ("Bo", "Di"):
        assert name in (await gm.run("combat remove", character=name)).public
    await gm.run("combat add", character="Al")
    assert "Al" in world.card


async def test_a_box_with_more_than_25_matches_offers_the_best_25(school):
    offered = await school.ben.offered("roll", "what")
    assert len(offered) == 25
    assert set(offered[:2]) == {"Hand to Hand", "Rifle"}

    await school.gm.run("npc add", template="average-demon", count=30)
    await school.gm.run("npc add", template="average-demon", name="Dem")
    offered = await school.gm.offered("roll", "character", "dem")
    assert (len(offered), offered[0]) == (25, "Dem")
