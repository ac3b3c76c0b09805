"""/me export and /me forget."""

import io
import json
import random
import zipfile
from contextlib import aclosing, suppress
from functools import partial
from itertools import count

import pytest

from bot.app import campaigns, history
from bot.app.pipeline import Pipeline
from bot.app.privacy import forgetting, user_export
from bot.app.scene import Origin, load_scene
from bot.store.database import Database
from bot.ui.jobs.showing import can_show
from bot.ui.screens import my_turn, results, tracker
from rules.core.characters.moves import CreateCharacter
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.moves import StartFight
from rules.games import GAMES
from rules.refusal import Refusal
from tests.support.dice import SeededDice
from tests.support.random_play import random_move
from tests.support.tabletop import CHANNEL, GM

ANNS_WORDS = [
    *("Sniffles", "Snuffy", "my little secret", "Boo to you", "vault the fence"),
    *("zapper", "Europe/Oslo", "Half-built", "a plain note"),
]


@pytest.fixture
async def history_made(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    school.dice.seed(3)
    await ann.run("macro save", name="zapper", what="2d6")
    await ann.run("me timezone", zone="Oslo")
    await ann.run("roll", what="rifle", note="my little secret", secret=True)
    await gm.run("undo")
    await ann.run("roll", what="2d6", note="a plain note")
    await ann.run("say", text="Boo to you")
    await gm.run("undo")
    await gm.run("character edit", character="Sniffles", field="name", value="Snuffy")
    await ann.run("character edit", field="money", value="4321")
    await ann.run("character edit", field="money", value="7")
    await ann.run("character create", name="Half-built")
    await gm.run("call", what="dex")
    await ben.run("roll", what="5d", note="for Ben's eyes", secret=True)
    await gm.run("npc add", template="average-demon")
    await gm.run("campaign settings")
    await gm.pick("Deadline", "1")
    await gm.run("combat start")
    await gm.run("declare strike", target="snuffy", character="Demon")
    await ann.run("declare other", what="vault the fence", bid=0)
    await ben.run("declare dodge")
    await gm.run("combat next")
    await ann.run("character lend", member=ben.actor, until="3 days")
    return school


async def forget(person):
    await person.run("me forget")
    return await person.press("Forget me")


async def test_an_export_has_all_of_theirs_and_nobody_elses(history_made):
    data = await history_made.ann.download("me export")
    file = json.loads(data)
    assert not [words for words in ANNS_WORDS if words not in data.decode()]
    assert "for Ben's eyes" not in data.decode()
    (campaign,) = file["campaigns"]
    assert {each["kind"] for each in campaign["records"]} >= {"character", "draft", "loan"}
    earlier = [each["body"] for each in campaign["undo_history"] if each["kind"] == "character"]
    assert 4321 in [each["sheet"]["money"] for each in earlier]
    assert {each["owner"] for each in earlier} == {history_made.ann.id}
    moves = history_made.query("SELECT count(*) FROM entry WHERE user_id = ?", history_made.ann.id)
    assert [(len(campaign["moves"]),)] == moves


async def test_a_big_export_is_zipped(history_made, monkeypatch):
    plain = await history_made.ann.download("me export")
    monkeypatch.setattr(user_export, "MOST_BYTES", len(plain) - 1)
    archive = zipfile.ZipFile(io.BytesIO(await history_made.ann.download("me export")))
    assert archive.read("heropool-me.json") == plain


async def test_forgetting_leaves_no_trace_and_the_others_play_on(history_made):
    world, traces = history_made, [*ANNS_WORDS, str(history_made.ann.id)]
    assert not [each for each in traces if each not in str(world.dump())]
    await world.ann.run("me forget")
    assert not [each for each in traces if each not in str(world.dump())]

    assert "A player has left for good" in (await world.ann.press("Forget me")).public
    rows = [str(row).lower() for rows in world.dump().values() for row in rows]
    assert not [row for row in rows for each in traces if each.lower() in row]
    if path := world.database.path:
        on_disk = b"".join(file.read_bytes() for file in path.parent.iterdir())
        assert not [each for each in traces if each.encode() in on_disk]
    assert json.loads(await world.ann.download("me export"))["campaigns"] == []

    assert "Snuffy" not in world.card
    assert b"for Ben" in await world.gm.download("log export")
    assert "strike Someone" in (await world.ben.run("log recent")).private
    assert (await world.gm.run("combat next")).public
    assert await world.gm.download("campaign export")
    await world.ann.run("character create", name="Sniffles", template="sniffles")


async def test_undo_cannot_make_a_fight_await_someone_forgotten(school):
    await school.gm.run("combat start")
    await forget(school.ann)
    assert "nothing in this channel" in await school.gm.refused("undo")
    assert "dodge" in (await school.ben.run("declare dodge")).public


async def test_a_forgotten_gms_campaign_stays_for_its_players(history_made):
    world = history_made
    assert "name a new GM" in (await forget(world.gm)).public
    assert str(world.gm.id) not in str(world.dump())
    assert "Bruiser" in (await world.ben.run("character sheet")).private
    await world.wait(days=5)
    await world.person("mod", manage_channels=True).run("campaign gm", member=world.ben.actor)
    assert "over" in (await world.ben.run("combat end")).public


async def test_a_campaign_of_theirs_alone_is_deleted_and_an_ended_one_stays_silent(school):
    den = school.guild.create_text_channel("den")
    await school.ann.at(den).run("campaign start", name="Solo")
    await school.gm.run("campaign end")
    assert not (await forget(school.ann)).public
    assert school.query("SELECT name FROM campaign") == [("Hometown",)]
    assert str(school.ann.id) not in str(school.dump())


@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_forgetting_in_the_middle_of_any_game(scratch, game, pace):
    ann, ben, rng, ids = 10**17 + 1, 10**17 + 2, random.Random(pace), count(1)

    def by(user):
        return Origin(next(ids), user, CHANNEL, at=0, guild=9)

    async def play(moves):
        for _ in range(moves):
            user, move = random_move(rng, (await pipeline.read(by(GM), load_scene)).table)
            with suppress(Refusal):
                saved = await pipeline.play(by(user), move)
                results.public_note(saved.entry)
                tracker.status(saved.scene)
                my_turn.my_turn(saved.scene)

    async with aclosing(Database(scratch.url)) as database:
        await database.open()
        pipeline = Pipeline(database, SeededDice(1))
        await pipeline.change(by(GM), partial(campaigns.start, "", game.key, pace, False))
        for user, name in ((ann, "Zorblax"), (ben, "Bruiser")):
            hero = next(iter(game.sheets.heroes))
            await pipeline.play(by(user), CreateCharacter(name=name, template=hero))
        await pipeline.play(by(GM), AddNpcs(template=next(iter(game.sheets.foes)), count=2))
        await pipeline.play(by(GM), StartFight())
        await play(25)

        await forgetting.forget(
            pipeline, by(ann), can_show, lambda saved: results.public_note(saved.entry)
        )

        assert not [each for each in (str(ann), "Zorblax") if each in str(scratch.dump())]
        assert results.log_panel(await pipeline.read(by(GM), history.recent))
        await play(25)
