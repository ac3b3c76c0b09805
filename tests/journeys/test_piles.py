"""What people have piled up is left in the database until it is asked for."""

import json

import pytest

from bot.app import retired
from bot.app.transfer import exporting
from bot.store.queries import documents
from bot.store.queries.documents import Stored
from bot.store.tables import EntryRow, core
from rules.core.characters import dormant
from rules.core.model import Event
from rules.core.transfer import campaigns
from tests.support.world import Person


async def retire_many(world, owner, names):
    """Copies of Bruiser, oldest first, each with a standing order."""
    ((campaign, last_id),) = world.query("SELECT id, last_id FROM campaign")
    ((text,),) = world.query("SELECT body FROM document WHERE kind = 'character' AND key = '2'")
    rows = {}
    for id_, name in enumerate(names, last_id + 1):
        own = {"id": id_, "name": name, "owner": owner.id, "active": False, "retired": True}
        body = json.dumps(json.loads(text) | own, separators=(",", ":"))
        rows["character", str(id_)] = Stored(0, body)
        rows["orders", str(id_)] = Stored(0, json.dumps({"id": id_, "answers": {"bid": "2"}}))
    await world.bot.database.write(lambda db: documents.write(db, campaign, rows, {}))
    world.query(f"UPDATE campaign SET last_id = {last_id + len(names)}")


@pytest.fixture
async def piled(school):
    school.dice.seed(0)
    await retire_many(school, school.ann, ["Granny Smith", *["Old"] * 229])
    return school


@pytest.fixture
def fetched(monkeypatch):
    """The kind of each document that is read from the database."""
    kinds, by_address = [], documents._by_address

    def counted(rows):
        found = by_address(rows)
        kinds.extend(kind for kind, _ in found)
        return found

    monkeypatch.setattr(documents, "_by_address", counted)
    return kinds


def retired_in(world, campaign):
    query = f"SELECT body FROM document WHERE kind = 'character' AND campaign_id = {campaign}"
    return [each for (body,) in world.query(query) if (each := json.loads(body))["retired"]]


async def test_a_roll_reads_neither_the_retired_nor_other_peoples_drafts(piled, fetched):
    await piled.ben.run("character create", name="Unfinished")
    fetched.clear()
    await piled.ann.run("roll", 4, what="1d6")
    assert [kind for kind in fetched if kind != "settings"] == ["character"] * 2


async def test_a_keystroke_reads_a_few_of_the_retired_and_finds_the_oldest(piled, fetched):
    ann = piled.ann
    assert await ann.offered("character use", "character", "old") == ["Old"]
    assert fetched.count("character") == 2 + 25
    for command in ("character use", "character export"):
        assert await ann.offered(command, "character", "gr smi") == ["Granny Smith"]
    assert await piled.gm.offered("character give", "character", "granny") == ["Granny Smith"]
    assert "Granny Smith" not in await piled.ben.offered("character use", "character", "granny")
    assert await ann.offered("character use", "character", "%_\0 x" * 40) == []
    assert "finds any older ones" in (await ann.run("character list")).private


async def test_the_oldest_can_be_exported_given_brought_back_and_each_undone(piled):
    gm, ann, ben = piled.gm, piled.ann, piled.ben
    before = piled.documents()
    assert b"Granny Smith" in await ann.download("character export", character="granny smith")
    await ann.run("character use", character="granny")
    assert "Granny Smith" in (await ann.run("roll", 4, what="1d6")).public
    query = "SELECT dormant_name FROM document WHERE kind = 'orders' AND key = '3'"
    assert piled.query(query) == [("",)]
    await ann.run("character retire")
    await gm.run("character give", character="Granny Smith", member=ben.actor)
    assert await ben.offered("character use", "character", "granny") == ["Granny Smith"]
    for _ in range(4):
        await gm.run("undo")
    assert piled.documents() == before


async def test_a_loan_can_run_out_after_its_character_has_retired(school):
    await school.ann.run("character lend", member=school.ben.actor, until="1 hour")
    await school.ann.run("character retire")
    await school.wait(hours=2)
    assert school.query("SELECT key FROM document WHERE kind = 'loan'") == []


async def test_at_the_limit_a_player_can_retire_and_bring_back_but_make_no_more(piled, monkeypatch):
    monkeypatch.setattr(dormant, "MOST_RETIRED", 230)
    new = {"name": "New", "template": "bruiser"}
    assert "230 retired" in await piled.ann.refused("character create", **new)
    assert "has retired" in (await piled.ann.run("character retire")).public
    assert "Old" in (await piled.ann.run("character use", character="Old")).public
    assert "New" in (await piled.ben.run("character create", **new)).public


async def test_a_campaign_moves_with_the_newest_retired_that_fit(piled, monkeypatch):
    whole = json.loads(await piled.gm.download("campaign export"))["documents"]
    assert sum(each["kind"] == "character" for each in whole) == 232

    monkeypatch.setattr(exporting, "MOST_RETIRED", 200)
    reply = await piled.gm.run("campaign export")
    assert "oldest 30 retired characters did not fit" in reply.private
    (file,) = reply.message.attachments
    guild = piled.env.create_guild()
    member = guild.add_member(piled.env.create_user("host"))
    host = Person(piled, member, guild.create_text_channel("elsewhere"))
    await host.run("campaign import", file=(file.filename, await file.read()))
    await host.press("Import here")
    assert sorted(each["id"] for each in retired_in(piled, 2)) == list(range(33, 233))
    assert "Old" in (await host.run("character use", character="Old")).public


def test_the_retired_and_their_orders_are_not_counted_as_records():
    bodies = [
        *(("character", {"id": n, "retired": n > 1}) for n in (1, 2, 3)),
        *(("orders", {"id": n}) for n in (1, 2)),
    ]
    filed = [campaigns.Filed(kind=kind, body=body) for kind, body in bodies]
    file = campaigns.CampaignFile(game="", name="", channel=1, last_id=3, documents=filed)
    assert campaigns.counted_records(file) == 2


async def test_the_retired_are_in_their_players_export_and_are_forgotten(piled):
    ann = piled.ann
    assert 2 * retired.AT_ONCE < 230
    await ann.run("character create", name="Unfinished")
    (campaign,) = json.loads(await ann.download("me export"))["campaigns"]
    kinds = [each["kind"] for each in campaign["records"]]
    assert [kinds.count(kind) for kind in ("character", "orders", "draft")] == [231, 230, 1]
    await ann.run("me forget")
    await ann.press("Forget")
    everything = repr(piled.dump()).lower()
    for trace in (str(ann.id), "granny", "sniffles", "unfinished", "'orders'"):
        assert trace not in everything
    assert len(retired_in(piled, 1)) == 231


@pytest.mark.parametrize("command", ["turn", "log recent"])
async def test_a_screen_reads_the_log_by_its_size(school, monkeypatch, command):
    school.dice.seed(0)
    await school.gm.run("roll", what="1000d6")
    names = [each.name for each in core(EntryRow).c if each.name not in ("id", "interaction_id")]
    columns = ", ".join(names)
    copy = f"INSERT INTO entry ({columns}) SELECT {columns} FROM entry ORDER BY id DESC LIMIT 1"
    for _ in range(60):
        school.query(copy)
    sizes, restore = [], Event.restore
    monkeypatch.setattr(Event, "restore", lambda e: sizes.append(len(json.dumps(e))) or restore(e))
    await school.ann.run(command)
    assert sum(sizes[:-1]) < 128 * 1024 < 15 * max(sizes)
