"""Topics that only a GM may read, and Heavy Ordnance's setting and appendices."""

import pytest

from bot.ui.games import GAME_UIS
from bot.ui.screens.help import topics
from rules.heavy_ordnance.state.stats import ATTRIBUTES, SKILLS
from tests.support.world import parts_of

SECRETS = GAME_UIS["heavy-ordnance"].gm_help_topics


def offers_a_secret(reply):
    controls = str(list(parts_of(reply.message)))
    return any(title in controls for title in SECRETS)


@pytest.mark.parametrize("game", GAME_UIS)
def test_no_title_is_both_a_gms_and_everyones(game):
    assert not topics(game).keys() & GAME_UIS[game].gm_help_topics.keys()


async def test_anyone_reads_the_premise_and_what_each_stat_is_for(world):
    assert "meat loaf" in (await world.ann.run("help", topic="setting")).private
    for topic, stats in (("Attributes", ATTRIBUTES), ("Skills", SKILLS)):
        page = (await world.ann.pick("More help", topic)).private
        assert [each for each in stats if each not in page] == []
    assert "### Privacy" in (await world.ann.pick("Still more help", "Privacy")).private


async def test_the_gm_reads_the_secret_by_command_search_and_button(school):
    gm = school.gm
    assert "The secret" in await gm.offered("help", "topic", "rift")
    for title, text in SECRETS.items():
        reply = await gm.run("help", topic=title)
        assert (text in reply.private, reply.public) == (True, "")
    assert "Close the rift" in (await gm.press("GM: Ending the invasion")).private


async def test_a_player_is_offered_no_secret_and_is_refused_it(school):
    ann = school.ann
    assert not offers_a_secret(await ann.run("help"))
    for typed in ("", "secret", "plot", "rift", "dinosaurs"):
        assert not SECRETS.keys() & set(await ann.offered("help", "topic", typed))
    for typed in (*SECRETS, "plot"):
        assert "for the GM" in await ann.refused("help", topic=typed)
    assert "no help topic" in await ann.refused("help", topic="dinosaurs")


async def test_a_button_stops_working_for_someone_who_is_no_longer_the_gm(school):
    assert offers_a_secret(await school.gm.run("help"))
    await school.gm.run("campaign gm", member=school.ben.actor)
    assert "for the GM" in await school.gm.is_refused(school.gm.press("GM: The secret"))


async def test_a_gm_has_no_secrets_outside_a_campaign_of_that_game(school):
    gm = school.gm.at(school.guild.create_text_channel("elsewhere"))
    assert not offers_a_secret(await gm.run("help"))
    assert "for the GM" in await gm.refused("help", topic="The secret")

    await gm.run("campaign start", game="hero-world")
    await gm.run("help")
    assert not offers_a_secret(await gm.pick("Help with another game", "Heavy Ordnance"))
