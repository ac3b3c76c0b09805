"""What an earlier version stored must open whole."""

import json
import sqlite3
from contextlib import aclosing, closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from bot.app import timers_due
from bot.app.owing import everywhere
from bot.app.pipeline import Pipeline
from bot.app.scene import Origin, load_scene, scene_of, with_prep
from bot.app.story.search import search
from bot.app.undo import undo
from bot.hosting.backups import restore
from bot.store.database import Database
from bot.store.queries import campaigns, documents, macros, people, posted
from bot.store.queries.story import seen
from bot.ui.games.freeform.sheet import sheet_lines
from bot.ui.screens import my_turn, results
from rules.core.approvals import RuleOnRequests
from rules.core.characters.builder import TurnDraftPage, building
from rules.core.characters.moves import UseCharacter
from rules.core.combat.moves import MovePast
from rules.core.maps.field import require_field
from rules.core.maps.view import view_of
from rules.core.model import Event
from rules.core.registry import models_of
from rules.core.scenes import library
from rules.core.scenes.moves import Choose, StartScene
from rules.core.scenes.votes import vote_in
from rules.core.story.posts import post_in
from tests.support.databases import SqliteScratch
from tests.support.dice import SeededDice

_interactions = count(10**6)
each_format = pytest.mark.parametrize("number", [1, 3, 4, 5, 6, 7, 8, 9])


def load(path, number):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(Path(__file__).with_name(f"format-{number}.sql").read_text("utf-8"))
    return SqliteScratch(path)


@pytest.fixture
def original(tmp_path, number):
    return load(tmp_path / "original.sqlite3", number)


@pytest.fixture
async def database(scratch, original, number):
    if scratch.path:
        load(scratch.path, number)
    else:
        await restore(scratch.url, original.path)
    async with aclosing(Database(scratch.url)) as database:
        await database.open()
        yield database


@pytest.fixture
async def scenes(database, original):
    """Every campaign, as its GM sees it."""

    async def read(db):
        rows = [
            await campaigns.by_id(db, id_) for (id_,) in original.query("SELECT id FROM campaign")
        ]
        return [await scene_of(db, row, row.gm_id, row.channel_id) for row in rows]

    return await database.read(read)


def by_gm(scene):
    return Origin(
        next(_interactions), scene.user, scene.channel, at=0, guild=scene.campaign.guild_id
    )


async def says(saving):
    return results.text_of((await saving).entry.events)


def holds(new, old):
    """Whether everything stored is still there; newer fields may be too."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def in_todays_shape(kind, body):
    """Heavy Ordnance's draft once had a shape of its own."""
    if kind != "draft" or "rolls" not in body:
        return body
    pages = ["attributes", "skills", "sub-skills", "abilities", "nature", "finish"]
    work = {"sheet": body["sheet"], "rolls": body["rolls"]}
    return {
        "user": body["user"],
        "name": body["name"],
        "page": pages.index(body["page"]),
        "work": work,
    }


@each_format
async def test_every_document_opens_whole(database, scenes, original):
    by_id = {scene.campaign.id: scene for scene in scenes}
    stored = original.query("SELECT campaign_id, kind, key, body FROM document")
    assert len({kind for _, kind, _, _ in stored}) >= 12
    for campaign, kind, key, body in stored:
        # A retired character or someone's draft is read only when it is asked for.
        asked = await database.read(
            partial(documents.at, campaign=campaign, addresses=[(kind, key)])
        )
        table = by_id[campaign].including(asked).table
        opened = table.get(models_of(table.game)[kind], key)
        assert holds(opened.model_dump(mode="json"), in_todays_shape(kind, json.loads(body)))


@each_format
async def test_every_logged_event_can_still_be_read_out(database, scratch, original):
    def events(of):
        rows = of.query("SELECT events, private_events FROM entry ORDER BY id")
        return [event for row in rows for column in row for event in json.loads(column)]

    assert len({each["event"] for each in events(original)}) > 50
    for now, then in zip(events(scratch), events(original), strict=True):
        event = Event.restore(now)
        assert holds(event.stored(), then)
        assert results.text_of([event]) or then["event"] == "core.Awaiting"


@pytest.mark.parametrize("number", [1])
async def test_play_goes_on_and_old_moves_can_be_undone(database, scenes):
    pipeline, scene = Pipeline(database, SeededDice(1)), scenes[0]
    assert "Bidding is closed" in await says(pipeline.play(by_gm(scene), MovePast()))
    approval = RuleOnRequests(approve=True, first=0, last=10**6)
    assert "Money: 0 → **5**" in await says(pipeline.play(by_gm(scene), approval))
    for _ in range(2):
        await pipeline.change(by_gm(scene), undo)
    assert "strike Bruiser" in await says(pipeline.change(by_gm(scene), undo))


@pytest.mark.parametrize("number", [3])
async def test_every_game_goes_on_with_its_deadlines_and_preferences(
    database, scenes, scratch, original
):
    pipeline, fighting = Pipeline(database, SeededDice(1)), [s for s in scenes if s.table.fights]
    assert len({scene.campaign.game for scene in fighting}) == 5
    for scene in fighting:
        assert my_turn.my_turn(scene).blocks
        assert "1d20" in await says(pipeline.change(by_gm(scene), undo))
        assert await says(pipeline.play(by_gm(scene), MovePast()))

    [(campaign, end)] = original.query(
        "SELECT campaign_id, due_at FROM timer WHERE kind = 'loan' ORDER BY 1 LIMIT 1"
    )
    loans = f"SELECT key FROM document WHERE kind = 'loan' AND campaign_id = {campaign}"
    assert scratch.query(loans)
    for _ in original.query("SELECT * FROM timer"):
        await database.write(partial(timers_due.fire, campaign, end, pipeline.dice))
    assert not scratch.query(loans)
    [(owner,)] = original.query("SELECT user_id FROM macro")
    assert await database.read(lambda db: macros.of_user(db, owner)) == [("fireball", "8d6")]
    assert (await database.read(lambda db: people.one(db, owner))).timezone == "Europe/Lisbon"


@pytest.mark.parametrize("number", [4])
async def test_a_half_built_character_goes_on_from_its_page(database, scenes):
    pipeline, origin = Pipeline(database, SeededDice(1)), replace(by_gm(scenes[0]), user=5)
    theirs = await pipeline.read(origin, load_scene)
    assert building(theirs.table, 5).page()[1].key == "skills"
    now = building((await pipeline.play(origin, TurnDraftPage(page=3))).scene.table, 5)
    assert (now.page()[1].key, now.work.sheet.age) == ("abilities", 11)
    assert now.work.sheet.skills == {"Rifle": 60, "Dodge/Dive": 30}


@pytest.mark.parametrize("number", [3, 5])
async def test_those_who_had_retired_are_set_aside_and_can_be_brought_back(
    database, scenes, original
):
    query = "SELECT campaign_id, body FROM document WHERE kind = 'character'"
    stored = [(campaign, json.loads(body)) for campaign, body in original.query(query)]
    campaign, old = next((campaign, each) for campaign, each in stored if each["retired"])
    scene = next(each for each in scenes if each.campaign.id == campaign)
    assert ("character", str(old["id"])) not in scene.stored
    origin = replace(by_gm(scene), user=old["owner"])
    back = Pipeline(database, SeededDice(1)).play(origin, UseCharacter(character=old["name"]))
    assert (await back).scene.table.character(old["id"]).active


@pytest.mark.parametrize("number", [5])
async def test_damaged_bytes_and_the_bots_application_are_kept(database, scratch, original):
    for query in ("SELECT user_id, body FROM set_aside", "SELECT application_id FROM campaign"):
        assert scratch.query(query) == original.query(query) != []


@pytest.mark.parametrize("number", [3])
async def test_old_posts_are_found_and_old_players_are_known(database, scenes, original):
    pipeline = Pipeline(database, SeededDice(1))
    rows = original.query(
        "SELECT campaign_id, user_id, events FROM entry WHERE NOT undone ORDER BY id"
    )
    said = [(*row[:2], e) for row in rows for e in json.loads(row[2]) if e["event"] == "core.Said"]
    campaign, writer, post = said[0]
    origin = replace(by_gm(next(e for e in scenes if e.campaign.id == campaign)), user=writer)
    sought = partial(search, post["text"].split()[0].upper(), post["name"], 0, lambda _: True)
    assert post_in((await pipeline.read(origin, sought)).posts[0].events).text == post["text"]
    assert campaign in [each.id for each in (await pipeline.read(origin, everywhere)).campaigns]

    # They are not shown again what came before their last move.
    last = original.query(
        "SELECT max(id) FROM entry WHERE public AND user_id = ? AND channel_id = ?",
        writer,
        origin.channel,
    )
    marks = await database.read(lambda db: seen.marks(db, campaign, writer))
    assert [(marks[origin.channel],)] == last


@pytest.mark.parametrize("number", [7])
async def test_a_map_and_the_results_on_a_prompt_are_kept(database, scenes, original):
    ((campaign, channel, message, entries),) = original.query("SELECT * FROM card")
    card = await database.read(partial(posted.card, campaign=campaign, channel=channel))
    assert card == (message, json.loads(entries))
    assert card.entries
    view = view_of(require_field(scenes[-1].table, channel), sees_all=True)
    assert (view.name, len(view.tokens)) == ("Gym", 4)


@pytest.mark.parametrize("number", [3])
async def test_each_fights_message_is_still_known(database, scratch, original):
    query = "SELECT campaign_id, channel_id, message_id FROM card"
    assert sorted(scratch.query(query)) == sorted(original.query(query)) != []


@pytest.mark.parametrize("number", [6])
async def test_the_storys_tables_are_kept(database, scratch, original):
    for columns, table in (
        ("entry_id, readers, words", "post"),
        ("key, words", "note_words"),
        ("message_id, entry_id, sender", "message"),
        ("channel_id, name, last_post", "place"),
        ("key, data", "picture"),
        ("user_id, channel_id, entry_id", "seen"),
        ("user_id, campaign_id", "member"),
    ):
        query = f"SELECT {columns} FROM {table}"
        assert sorted(scratch.query(query)) == sorted(original.query(query)) != []


@pytest.mark.parametrize("number", [8])
async def test_the_bots_vote_goes_on_and_a_gms_scenes_can_be_started(database, scenes):
    pipeline = Pipeline(database, SeededDice(1))
    by_bot, by_a_person = sorted(scenes, key=lambda each: each.campaign_id)[-2:]
    vote = vote_in(by_bot.table, by_bot.channel)
    assert (by_bot.table.is_bot_run, vote.votes) == (True, {1: 0})
    decided = await pipeline.play(replace(by_gm(by_bot), user=83), Choose(vote=vote.id, option=0))
    assert "The queue" in results.text_of(decided.entry.events)

    own = library.prepared((await pipeline.read(by_gm(by_a_person), with_prep)).table)
    assert (own.title, len(own.scenes), len(own.maps)) == ("The Lost Property Office", 5, 2)
    fight = StartScene(scene="office", anyway=True)
    assert "The Clerk" in await says(pipeline.play(by_gm(by_a_person), fight))


@pytest.mark.parametrize("number", [9])
async def test_a_game_of_the_tables_own_goes_on(database, scenes):
    pipeline, scene = Pipeline(database, SeededDice(1)), max(scenes, key=lambda e: e.campaign_id)
    sheet = sheet_lines(scene.table, scene.table.characters[0].sheet)
    for part in ("Defence **14**", "HP **1/16**", "Stress **2/5**", "earlier rules: Luck 4"):
        assert part in sheet
    assert "Knight · Strike → Ogre" in await says(pipeline.play(by_gm(scene), MovePast()))
