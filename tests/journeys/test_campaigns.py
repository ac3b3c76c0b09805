import discord


async def test_a_channel_holds_one_campaign(school):
    assert "already played" in await school.ann.refused("campaign start")
    status = (await school.ann.run("campaign status")).private
    assert all(word in status for word in ("Hometown", school.gm.mention, "Sniffles", "Blankley"))
    elsewhere = school.ann.at(school.guild.create_text_channel("lounge"))
    assert "/campaign start" in await elsewhere.refused("character sheet")


async def test_a_thread_plays_in_its_parents_campaign_unless_it_has_its_own(school):
    thread = await school.thread("detention")
    ann = school.ann.at(thread)
    assert "Sniffles" in (await ann.run("roll", 5, what="strength")).public
    assert "Only its GM" in await ann.refused("campaign start")

    await school.person("mod", manage_channels=True).at(thread).run("campaign start", name="Side")
    assert "Side" in (await ann.run("campaign status")).private
    assert "no character" in await ann.refused("character sheet")


async def test_linking_and_unlinking_channels(school):
    gym, yard = map(school.guild.create_text_channel, ("gym", "yard"))
    assert "Only the GM" in await school.ann.refused("campaign link", channel=gym)
    await school.gm.run("campaign link", channel=gym)
    await school.gm.at(yard).run("campaign link", channel=school.channel)
    for channel in (gym, yard):
        assert "Sniffles" in (await school.ann.at(channel).run("character sheet")).private

    await school.gm.at(gym).run("campaign unlink")
    assert "no campaign" in await school.ann.at(gym).refused("character sheet")
    assert "own channel" in await school.gm.refused("campaign unlink")
    assert "not linked" in await school.gm.refused("campaign unlink", channel=gym)


async def test_only_a_free_channel_that_the_gm_can_post_in_is_linked(school):
    silent = {school.gm.actor: discord.PermissionOverwrite(send_messages=False)}
    news = school.guild.create_text_channel("news", overwrites=silent)
    taken = school.guild.create_text_channel("taken")
    await school.ann.at(taken).run("campaign start")
    assert "can post in" in await school.gm.refused("campaign link", channel=news)
    assert "already played" in await school.gm.refused("campaign link", channel=taken)


async def test_the_gm_or_a_moderator_replaces_the_gm(school):
    ann, gm = school.ann, school.gm
    assert "Manage Channels" in await ann.refused("campaign gm", member=ann.actor)
    await gm.run("campaign settings", setting="ranges", value="off")
    await gm.run("campaign gm", member=ann.actor)
    assert "Only the GM" in await gm.refused("campaign end")
    assert "only the GM" in await gm.refused("undo")

    await school.person("mod", manage_channels=True).run("campaign gm", member=gm.actor)
    assert "Only the GM" in await ann.refused("campaign rename", name="Mine")
    assert "Ours" in (await gm.run("campaign rename", name="Ours")).public


async def test_settings_by_menu_and_by_command(school):
    await school.gm.run("campaign settings")
    await school.gm.press("House rules")
    assert "Injured → **Serious**" in (await school.gm.pick("NPCs down at", "Serious")).public
    assert "**NPCs down at:** Serious" in (await school.ann.run("campaign settings")).private
    offered = await school.gm.offered("campaign settings", "value", setting="ranges")
    assert offered == ["on", "off"]
    refusal = await school.ann.refused("campaign settings", setting="ranges", value="off")
    assert "Only the GM" in refusal


async def test_an_ended_campaign_is_kept_and_its_buttons_stay_its_own(school):
    await school.gm.run("call", what="1d")
    await school.gm.run("campaign end")
    await school.ben.run("campaign start", name="Second")
    assert "no longer played" in await school.ann.is_refused(school.ann.press("Roll for Sniffles"))

    await school.ben.run("campaign end")
    assert "Only the GM" in await school.ann.refused("campaign resume")
    await school.gm.run("campaign resume", name="hometown")
    assert "Sniffles" in (await school.ann.press("Roll for Sniffles", 5)).public


async def test_deleting_asks_first_and_leaves_nothing(school):
    assert "Only the GM" in await school.ann.refused("campaign delete")
    await school.gm.run("campaign delete")
    assert school.documents()
    assert "deleted" in (await school.gm.press("Delete for good")).private
    for table in ("campaign", "seat", "document", "entry", "undo_step"):
        assert school.query(f"SELECT * FROM {table}") == []
