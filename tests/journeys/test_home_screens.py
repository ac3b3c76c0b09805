"""My turn and GM tools lead to everything else, in every game."""

import pytest

from rules.core.settings import Settings
from rules.games import GAMES
from tests.support.wire import BUTTON, SELECT
from tests.support.world import labels_of, parts_of

HOMES = {"My turn", "GM tools"}
# Discord's limit, and what a catch-up and other campaigns can add to My turn.
MOST_COMPONENTS, CATCH_UP = 40, 7


def first_button(reply):
    button = next(part for part in parts_of(reply.message) if part["type"] == BUTTON)
    return button["label"], button["style"] == 1


async def begin(world, game, pace="live"):
    world.dice.seed(1)
    await world.gm.start(game.key, pace=pace)
    await world.ann.run("character create", name="Ann", template=next(iter(game.sheets.heroes)))
    await world.gm.run("npc add", template=next(iter(game.sheets.foes)), name="Foe", count=2)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_fight_from_the_two_home_screens(world, game):
    gm, ann = world.gm, world.ann
    await begin(world, game, "post")
    assert first_button(await world.ben.run("turn")) == ("New character", True)
    assert first_button(await ann.run("turn")) == ("Say…", True)
    assert first_button(await gm.run("turn")) == ("GM tools", True)
    assert first_button(await gm.press("GM tools")) == ("Start a fight", True)
    # A setting takes three components, and there is room for two more.
    assert len(parts_of((await gm.press("Settings")).message)) <= MOST_COMPONENTS - 2 * 3
    if len(game.settings().described()) > len(Settings().described()):
        await gm.press("House rules")

    await gm.run("combat start")
    for person, label in ((gm, "GM tools"), (ann, "More")):
        assert label in labels_of((await person.run("turn")).message)
    await gm.press("GM tools")
    await gm.press("Wounds")
    await gm.press("Damage or heal…")
    await gm.fill(who="Ann", amount="1")
    ended = await gm.run("combat end")
    assert "**Ann** is hurt" in ended.public
    assert {"Wounds", *HOMES} <= set(labels_of(ended.message))


async def test_no_screen_behind_them_is_a_dead_end(school):
    behind = {
        school.ann: ("More", "Gear, Hero Points, First aid, Characters, NPCs, Help, Reminders"),
        school.gm: ("GM tools", "Rest, Awards, Wounds, NPCs, Players, Settings, Campaign"),
    }
    for person, (home, labels) in behind.items():
        for label in labels.split(", "):
            await person.run("turn")
            await person.press(home)
            assert HOMES & set(labels_of((await person.press(label)).message)), label


async def test_the_fullest_draft_leaves_room_for_the_catch_up(world):
    gm = world.gm
    await begin(world, GAMES["heavy-ordnance"], "post")
    await gm.run("campaign settings", setting="deadline", value="1 day")
    await gm.run("character create", name="Own", template="scout")
    await gm.run("combat start")
    await gm.run("combat next")
    await gm.run("declare strike", target="Own", character="Foe 1")
    await gm.run("turn")
    draft = await gm.pick("Who to change", "Change: Own")
    assert sum(part["type"] == SELECT for part in parts_of(draft.message)) == 7
    assert len(parts_of(draft.message)) <= MOST_COMPONENTS - CATCH_UP


async def test_a_players_forms_do_what_the_commands_do(school):
    ann = school.ann
    await ann.run("turn")
    await ann.press("Roll…")
    assert "**9**" in (await ann.fill(6, 2, what="2d6+1")).public
    await ann.run("turn")
    await ann.press("More")
    await ann.press("Gear")
    await ann.press("Hand over…")
    assert "hands Bruiser **M16**" in (await ann.fill(item="m16", to="bru")).public
    await ann.press("My turn")
    await ann.press("More")
    await ann.press("Away…")
    assert "is away until" in (await ann.fill(until="3 days")).public
    await ann.press("More")
    assert "is back" in (await ann.press("I am back")).public


async def test_a_second_character_says_that_it_takes_over(school):
    ann = school.ann
    await ann.run("character list")
    choice = await ann.press("New character")
    # A form that is cancelled can be opened again only from a button.
    assert not [part for part in parts_of(choice.message) if part["type"] == SELECT]
    await ann.press("Scout")
    assert "take over from **Sniffles**" in (await ann.fill(name="Pip")).public
    assert "now plays **Sniffles**" in (await ann.press("Keep playing Sniffles")).public


async def test_a_campaign_by_post_points_at_its_settings(world):
    started = await world.gm.run("campaign start", pace="post")
    for setting in ("Deadline", "Resolved by", "NPCs play themselves"):
        assert f"**{setting}**" in started.public
    assert "Settings" in labels_of(started.message)


async def test_a_request_to_join_is_no_change(school):
    gm, cat = school.gm, school.person("cat")
    await gm.run("campaign settings", setting="joining", value="approval")
    await cat.run("character create", name="Cat", template="scout")
    await cat.press("Ask to join")
    assert "1 person asks to join." in (await gm.run("turn")).private
    await gm.press("Review")
    assert "approves 1 request to join" in (await gm.press("Approve all")).public


async def test_after_an_import_the_status_names_those_still_to_give(school):
    file = await school.gm.download("campaign export")
    gm = school.gm.at(school.guild.create_text_channel("annex"))
    preview = await gm.run("campaign import", file=("campaign.json", file))
    await gm.press(labels_of(preview.message)[0])
    status = (await gm.run("campaign status")).private
    assert "Not being played now: **Sniffles and Bruiser**" in status
    assert ("/character give" in status, "Nobody has" in status) == (True, False)


async def test_resolve_asks_about_the_gms_own_draft(world):
    gm = world.gm
    await begin(world, GAMES["heavy-ordnance"], "post")
    await gm.run("combat start")
    await gm.run("turn")
    await gm.pick("Action", "Dodge")
    await gm.press("The round")
    await gm.press("Make a ruling…")
    assert "Rusty (−1d" in (await gm.fill(who="ann", name="Rusty", dice="-1d", rounds="1")).public
    await gm.press("The round")
    assert "not submitted" in await gm.is_refused(gm.press("Resolve the round"))
    assert "duck and weave" in (await gm.press("Submit it and go on")).public


@pytest.mark.parametrize(
    ("key", "press", "then"),
    [
        ("one-bullet", "First aid for Ben", "first aid"),
        ("hero-world", "Rest the party", "rest"),
        ("battleforce", "Rest a month", "epic"),
    ],
)
async def test_each_game_offers_its_own_help_after_a_fight(world, key, press, then):
    gm, game = world.gm, GAMES[key]
    await begin(world, game, "post")
    await world.ben.run("character create", name="Ben", template=next(iter(game.sheets.heroes)))
    await gm.run("combat start")
    await gm.run("combat damage", character="Ben", amount=2)
    ended = await gm.run("combat end")
    assert then in (await gm.press(press, on=ended.message)).public.lower()


async def test_a_dead_figure_is_called_dead(world):
    await begin(world, GAMES["chain-reaction"], "post")
    await world.gm.run("combat start")
    assert (
        "**Ann** is dead" in (await world.gm.run("combat damage", character="Ann", amount=3)).public
    )
