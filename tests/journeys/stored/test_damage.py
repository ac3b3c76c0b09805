"""A damaged record stays its campaign's trouble, and the GM can mend it."""

import json

import pytest

from bot.config import Config
from bot.hosting import backups, doctor
from rules.games import GAMES
from tests.journeys.stored.test_stored_format import load
from tests.support.databases import SqliteScratch, needs_sqlite
from tests.support.world import labels_of


def truncate(database, kind, holding=""):
    """Gives what is left of it."""
    found = "SELECT campaign_id, key, body FROM document WHERE kind = ? AND body LIKE ? ORDER BY 1"
    campaign, key, body = database.query(found, kind, f"%{holding}%")[0]
    cut = "UPDATE document SET body = ? WHERE campaign_id = ? AND kind = ? AND key = ?"
    database.query(cut, left := body[: len(body) // 2], campaign, kind, key)
    return left


def spoil_entries(database, move):
    spoiled = '[{"event": "core.Sa' if database.path else '[{"event": "core.Sa"}]'
    database.query("UPDATE entry SET events = ? WHERE move = ?", spoiled, move)


async def doctors_verdict(database, capsys):
    await doctor.examine(Config(database_url=database.url, discord_token=""))
    return capsys.readouterr().out.partition("PROBLEM  Token")[0]


async def repair(gm, button):
    assert "damaged" in await gm.refused("combat end")
    await gm.press("Repair")
    return await gm.press(button)


@pytest.fixture
async def fight(school):
    school.dice.seed(1)
    await school.ann.run("character edit", field="name", value="Sniffy")
    await school.gm.run("npc add", template="average-demon")
    await school.gm.run("combat start")
    await school.ann.run("declare dodge")
    return school


async def test_a_sheet_goes_back_to_its_last_good_version(school, capsys):
    gm, ann = school.gm, school.ann
    await ann.run("character edit", field="name", value="Sniffy")
    await ann.run("character edit", field="name", value="Sniffiest")
    left = truncate(school.database, "character", "Sniffiest")
    assert "character 1 ('Sniffy')" in await doctors_verdict(school.database, capsys)

    await school.restart()
    assert "damaged" in await ann.refused("roll", what="dex")
    assert await ann.offered("character sheet", "character") == []
    assert "Only the GM" in await ann.is_refused(ann.press("Repair"))
    await gm.refused("campaign export")
    offer = await gm.press("Repair")
    assert "**Sniffy**'s sheet: can go back" in offer.private
    assert "repaired" in (await gm.press("Restore")).public

    assert "Sniffy" in (await ann.run("roll", 3, what="1d6")).public
    assert school.query("SELECT user_id, body FROM set_aside") == [(ann.id, left)]
    assert "PROBLEM" not in await doctors_verdict(school.database, capsys)
    for _ in range(3):
        await gm.run("undo")
    assert list(school.database.sheets()) == ["Sniffles", "Bruiser"]


async def test_a_restored_sheet_gives_way_to_what_has_happened_since(school):
    await school.ann.run("character create", name="Pip", template="sniffles")
    truncate(school.database, "character", '"Sniffles"')
    await school.gm.refused("npc list")
    await school.gm.press("Repair")
    await school.gm.press("Restore")
    assert "Pip" in (await school.ann.run("roll", 3, what="1d6")).public
    assert "Sniffles" in (await school.ann.run("character use", character="Sniffles")).public


async def test_a_fight_goes_back_one_move_and_is_played_on(fight):
    truncate(fight.database, "fight")
    assert "Waiting for Sniffy" in (await repair(fight.gm, "Restore")).public
    assert "dodge" in (await fight.ann.run("declare dodge")).public


async def test_a_dropped_fight_leaves_its_people(fight):
    truncate(fight.database, "fight")
    await repair(fight.gm, "Drop it")
    assert "Sniffy, Bruiser and Demon 1" in (await fight.gm.run("combat start")).public


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_fight_goes_on_without_a_dropped_character(world, game):
    gm, hero = world.gm, next(iter(game.sheets.heroes))
    world.dice.seed(1)
    await gm.start(game.key)
    await world.ann.run("character create", name="Pip", template=hero)
    await world.ben.run("character create", name="Bruiser", template=hero)
    await gm.run("npc add", template=next(iter(game.sheets.foes)))
    await gm.run("combat start")
    truncate(world.database, "character", '"Pip"')
    await gm.refused("combat status")
    await gm.press("Repair")
    await gm.press("Drop it")
    for _ in range(3):
        assert (await gm.run("combat next")).public
    assert "Bruiser" in world.card
    assert "Pip" not in world.card


async def test_damaged_settings_can_only_be_dropped_if_they_are_the_first(school):
    await school.gm.run("campaign settings", setting="deadline", value="1 day")
    truncate(school.database, "settings")
    assert b"Sniffles" in await school.gm.download("log export")
    await school.gm.refused("campaign settings")
    assert labels_of((await school.gm.press("Repair")).message) == ["Drop it"]
    await school.gm.press("Drop it")
    assert "**Deadline:** off" in (await school.gm.run("campaign settings")).private


async def test_a_damaged_log_row_or_undo_step_stops_nothing_else(school, capsys):
    gm, ann = school.gm, school.ann
    await ann.run("say", text="Hello")
    spoil_entries(school.database, "core.Say")
    assert "Bruiser" in (await ann.run("log recent")).private
    assert "Sniffles" in (await ann.run("turn")).private
    assert b"Bruiser" in await ann.download("log export")
    assert json.loads(await gm.download("campaign export"))["log"][2]["user"] == school.ben.id
    await gm.run("undo")

    school.query("UPDATE undo_step SET earlier = '[[1]]' WHERE step = 2")
    verdict = await doctors_verdict(school.database, capsys)
    assert "log entry 4" in verdict
    assert "undo step 2" in verdict
    await gm.refused("undo")
    await gm.run("campaign settings")
    assert "2 damaged records" in (await gm.press("Check for damage")).private
    await gm.press("Drop them all")
    assert "PROBLEM" not in await doctors_verdict(school.database, capsys)


@pytest.mark.parametrize("lost", ["its end", "its channel"])
async def test_a_campaign_is_repaired_and_resumed_after(fight, lost):
    gm = fight.gm.at(fight.guild.create_text_channel("hall"))
    if lost == "its end":
        await fight.gm.run("campaign end")
    else:
        fight.env.backend.delete_channel(fight.channel.id)
    truncate(fight.database, "fight")
    assert "damaged" in await gm.refused("campaign resume", name="Hometown")
    assert "Hometown has 1 damaged record" in (await gm.press("Repair")).private
    assert "is repaired" in (await gm.press("Restore")).private
    assert "Waiting for Sniffy" in (await gm.run("campaign resume", name="Hometown")).public


async def test_forgetting_al_keeps_what_is_left_of_alice(school):
    await school.ann.run("character edit", field="name", value="Al")
    await school.ben.run("character edit", field="name", value="Alice")
    left = truncate(school.database, "character", "Alice")
    await school.gm.refused("npc list")
    await school.gm.press("Repair")
    await school.gm.press("Restore")
    await school.ann.run("me forget")
    await school.ann.press("Forget me")
    assert school.query("SELECT body FROM set_aside") == [(left,)]


async def test_a_user_is_exported_and_forgotten_in_spite_of_damage(fight):
    ann, elsewhere = fight.ann, fight.guild.create_text_channel("hall")
    await fight.gm.at(elsewhere).run("campaign start", name="Healthy")
    await ann.at(elsewhere).run("character create", name="Pip", template="sniffles")
    await ann.run("say", text="My own words")
    for name in ("Bru", "Bruiser"):
        await fight.ben.run("character edit", field="name", value=name)
    spoil_entries(fight.database, "core.StartFight")
    truncate(fight.database, "character", "Sniffy")
    bens = truncate(fight.database, "character", '"Bruiser"')

    damaged, healthy = json.loads(await ann.download("me export"))["campaigns"]
    assert "My own words" in json.dumps(damaged["moves"])
    assert [each["kind"] for each in damaged["damaged"]] == ["character"]
    assert healthy["records"][0]["body"]["name"] == "Pip"

    await ann.run("me forget")
    assert "You are forgotten" in (await ann.press("Forget me")).private
    stored = str(fight.dump())
    assert not [each for each in (str(ann.id), "Sniffy", 'Sniffles"', "Pip") if each in stored]
    assert (bens,) in fight.query("SELECT body FROM document")
    (left,) = json.loads(await fight.ben.download("me export"))["campaigns"][0]["damaged"]
    assert left["text"] == bens
    await fight.gm.refused("combat status")
    await fight.gm.press("Repair")
    assert "Check the sheet of **Bru**" in (await fight.gm.press("Restore")).public
    assert "dodge" in (await fight.ben.run("declare dodge")).public


async def test_forgetting_goes_on_past_a_campaign_that_is_beyond_repair(school, errors):
    ann, elsewhere = school.ann, school.guild.create_text_channel("hall")
    await school.gm.at(elsewhere).run("campaign start", name="Healthy")
    await ann.at(elsewhere).run("character create", name="Pip", template="sniffles")
    school.query("UPDATE campaign SET game = 'heavy-ord' WHERE id = 1")
    assert b"Pip" in await ann.download("me export")
    await ann.run("me forget")
    assert "not finish in 1 campaign" in (await ann.press("Forget me")).private
    assert "Pip" not in school.database.sheets()
    assert "campaign 1" in errors.pop()


@needs_sqlite
async def test_bytes_that_are_no_text_are_kept_as_they_were(school):
    spoiled = b'{"id":1,"name":"Sn\xff\xfe'
    school.query("UPDATE document SET body = CAST(? AS TEXT) WHERE key = '1'", spoiled)
    await school.gm.refused("npc list")
    await school.gm.press("Repair")
    await school.gm.press("Drop it")
    assert school.query("SELECT CAST(body AS BLOB) FROM set_aside") == [(spoiled,)]


@pytest.mark.parametrize("number", [1, 3])
async def test_an_older_database_with_damage_is_examined_and_restored(
    tmp_path, scratch, capsys, number
):
    old = load(tmp_path / "old" / "old.sqlite3", number)
    assert "PROBLEM" not in await doctors_verdict(old, capsys)
    truncate(old, "character")
    spoil_entries(old, "app.CampaignStarted")
    found = (await doctors_verdict(old, capsys)).split("\n")[2:]
    assert "character" in found[0]
    assert "log entry 1" in found[1]

    target = SqliteScratch(tmp_path / "new.sqlite3") if scratch.path else scratch
    await backups.restore(target.url, old.path)
    assert (await doctors_verdict(target, capsys)).endswith("\n".join(found))
