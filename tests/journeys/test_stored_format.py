"""What an earlier version stored must open whole."""

import json
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from bot.app.pipeline import Pipeline
from bot.app.scene import Origin, load_scene
from bot.app.undo import undo
from bot.store.database import Database
from bot.ui import results
from rules.core.approvals import RuleOnRequests
from rules.core.documents import models_of
from rules.core.fight_moves import MovePast
from rules.core.model import Event
from tests.support.dice import SeededDice

GM, CHANNEL = 1, 100
_interactions = count(10**6)


def by_gm():
    return Origin(next(_interactions), GM, CHANNEL, at=0, guild=9)


@pytest.fixture
async def database(tmp_path):
    path = tmp_path / "old.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    database = Database(f"sqlite:///{path}")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
def pipeline(database):
    return Pipeline(database, SeededDice(1))


def holds(new, old):
    """Whether everything stored is still there; newer fields may be too."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def test_every_document_opens_whole(pipeline):
    scene = await pipeline.read(by_gm(), load_scene)
    by_kind = models_of(scene.table.game)
    assert len({kind for kind, _ in scene.stored}) == 12
    for (kind, key), stored in scene.stored.items():
        opened = scene.table.get(by_kind[kind], key)
        assert holds(opened.model_dump(mode="json"), json.loads(stored.body))


async def test_every_logged_event_can_still_be_read_out(database):
    query = "SELECT events, private_events FROM entry"
    rows = await database.read(lambda db: db.exec_driver_sql(query))
    stored = [event for row in rows for column in row for event in json.loads(column)]
    assert len({each["event"] for each in stored}) > 50
    for each in stored:
        event = Event.restore(each)
        assert holds(event.stored(), each)
        assert results.text_of([event]) or each["event"] == "core.Awaiting"


async def test_play_goes_on_and_old_moves_can_be_undone(pipeline):
    async def says(saving):
        return results.text_of((await saving).entry.events)

    assert "Bidding is closed" in await says(pipeline.play(by_gm(), MovePast()))
    approval = RuleOnRequests(approve=True, first=0, last=10**6)
    assert "Money: 0 → **5**" in await says(pipeline.play(by_gm(), approval))
    for _ in range(2):
        await pipeline.change(by_gm(), undo)
    assert "strike Bruiser" in await says(pipeline.change(by_gm(), undo))
