"""What /me forget leaves for the others."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from rules.core.mending.redaction import Traces
from rules.core.play import FORGOTTEN
from rules.games import GAMES
from tests.journeys.test_user_export import forget
from tests.support.databases import needs_sqlite


def left_of(world, *traces):
    rows = [str(row) for rows in world.dump().values() for row in rows]
    return [row for row in rows if any(str(each).lower() in row.lower() for each in traces)]


async def moved_elsewhere(world, exporter):
    file = ("old.json", await exporter.download("campaign export"))
    host = world.person("host").at(world.guild.create_text_channel("elsewhere"))
    assert "⚠️" not in (shown := await host.run("campaign import", file=file)).private, shown
    return host, await host.press("Import here")


async def test_a_campaign_with_several_people_forgotten_can_be_imported(school):
    await school.ann.run("character create", name="Spare", template="sniffles")
    await school.gm.run("npc add", template="average-demon")
    await school.gm.run("combat start")
    await school.gm.run("declare strike", target="Bruiser", character="Demon")
    await forget(school.ann)
    await forget(school.gm)
    await school.person("mod", manage_channels=True).run("campaign gm", member=school.ben.actor)
    host, arrived = await moved_elsewhere(school, school.ben)
    assert "**Bruiser**" in arrived.public
    assert "Bruiser" in (await host.run("log recent")).private


async def test_others_keep_names_that_contain_the_forgotten_one(school):
    await school.ann.run("character create", name="Demon", template="sniffles")
    await school.gm.run("npc add", template="average-demon", count=2)
    await school.ben.run("character edit", field="name", value="Sniffles Junior")
    await school.ben.run("roll", 9, what="1d")
    await school.gm.run("combat damage", character="Demon 1", amount=1, location="chest")
    await forget(school.ann)
    log = (await school.gm.download("log export")).decode()
    assert "Sniffles Junior" in log
    assert "Demon 1" in log
    assert "Someone" not in log


async def test_the_games_own_words_stay_in_others_moves(school):
    school.dice.seed(1)
    await school.ann.run("roll", what="Rifle")
    await school.gm.run("character edit", character="Sniffles", field="Rifle", value="40")
    await forget(school.ann)
    assert "Rifle" in (await school.gm.run("log recent")).private


async def test_what_waited_for_approval_goes_too(school):
    ann, gm = school.ann, school.gm
    await gm.run("campaign settings", setting="strict", value="on")
    await ann.run("character edit", field="name", value="Zorblax")
    await ann.run("character import", file=("s.txt", b"Name: Quuxo\nRifle: 30"))
    await ann.press("Send")
    await gm.run("campaign approvals")
    await gm.press("Approve")
    await ann.run("character edit", field="name", value="Wibble", character="Zorblax")
    await school.ben.run("character edit", field="money", value="50")
    await gm.run("character edit", field="money", value="50", character="Bruiser")
    await school.ben.run("gear pay", to="Zorblax", amount=5)
    await forget(ann)
    assert not left_of(school, ann.id, "Zorblax", "Quuxo", "Wibble")
    await gm.run("campaign approvals")
    assert "50" in (await gm.press("Approve")).public


@needs_sqlite
async def test_a_reader_does_not_keep_their_words_on_disk(school):
    await school.ann.run("say", text="Boo to you")
    path = school.database.path
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entry").fetchall()
        flush = school.bot.database.flush_deleted

        async def while_reading():
            asyncio.get_running_loop().call_later(0.05, reader.rollback)
            await flush()

        school.bot.database.flush_deleted = while_reading
        await forget(school.ann)
        assert not [file for file in path.parent.iterdir() if b"Boo to you" in file.read_bytes()]


@pytest.mark.parametrize("game", ["heavy-ordnance", "battleforce"])
async def test_words_typed_in_a_draft_leave_the_rounds_report(world, game):
    gm, ann, sheets = world.gm, world.ann, GAMES[game].sheets
    world.dice.seed(1)
    await gm.run("campaign start", game=game, pace="post")
    await ann.run("character create", name="Zorblax", template=next(iter(sheets.heroes)))
    await gm.run("npc add", template=next(iter(sheets.foes)))
    await gm.run("combat start")
    if game == "battleforce":
        await ann.press("Declare")
        await ann.press("Something else")
        await ann.fill(what="juggle  three eels", roll="")
        await ann.press("Submit")
    else:
        await ann.run("declare other", what="juggle  three eels", bid=0)
    assert "three eels" in (await gm.run("combat next")).public
    await forget(ann)
    assert not left_of(world, "three eels", "Zorblax")


async def test_moves_and_events_that_no_class_reads_any_more_are_cleaned(school):
    ann, ben = school.ann, school.ben
    file = json.loads(await school.gm.download("campaign export"))
    old = {"channel": file["channel"], "at": 1, "move": "core.DoSomethingElse"}
    host = school.gm.at(school.guild.create_text_channel("elsewhere"))
    told = {"event": "core.DidSomethingElse", "name": "Sniffles", "what": "juggle three eels"}
    file["log"] = [
        old | {"user": ann.id, "input": {"deed": "juggle three eels"}},
        old | {"user": ben.id, "input": {"at": ["sniffles", ann.id]}, "events": [told]},
        old | {"user": ben.id, "move": "core.Roll", "input": {"request": "Sniffles", "by": ann.id}},
    ]
    await host.run("campaign import", file=("old.json", json.dumps(file).encode()))
    await host.press("Import here")
    await host.run("character give", character="Sniffles", member=ann.actor)
    assert left_of(school, "three eels")
    await forget(ann)
    assert not left_of(school, ann.id, "Sniffles", "three eels")


def test_an_event_that_cannot_be_shown_loses_their_traces_all_the_same():
    traces = Traces(7, names={"Zorblax"}, others=set(), typed={"three eels"})
    gone = {"event": "core.Gone", "by": 7, "lines": [{"text": "Zorblax juggles three eels"}]}
    assert traces.off_event(gone, is_sound=lambda _: False) == {
        "event": "core.Gone",
        "by": FORGOTTEN,
        "lines": [{"text": "Someone juggles …"}],
    }


async def test_what_others_say_of_them_stays(school):
    await school.ben.run("say", text="Sniffles owes me a soda")
    await forget(school.ann)
    assert b"Sniffles owes me a soda" in await school.gm.download("log export")
