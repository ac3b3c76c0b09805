"""The sqlite3 connection that aiosqlite and the quick statements share."""

import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import aclosing
from pathlib import Path

import pytest

from bot.store.database import Database
from bot.store.errors import Unavailable
from bot.store.quick import DIRECT

ROOT = Path(__file__).parents[3]
LEFT_OPEN = """
import asyncio
from bot.store.database import Database

database = Database("sqlite://")
asyncio.run(database.open())
"""


@pytest.mark.parametrize("url", ["sqlite://", "sqlite:///:memory:", "sqlite:///{}/a.db?timeout=1"])
async def test_each_connection_has_its_own_underneath(url, tmp_path):
    async def both_ways(db):
        # Only the connection that made a temporary table can see it.
        db.info[DIRECT].execute("CREATE TEMP TABLE seen AS SELECT 7")
        found = (await db.exec_driver_sql("SELECT * FROM seen")).all()
        db.info[DIRECT].execute("DROP TABLE seen")
        return found

    async with aclosing(Database(url.format(tmp_path))) as database:
        await database.open()
        work = [database.write(both_ways), *(database.read(both_ways) for _ in range(3))]
        assert await asyncio.gather(*work) == [[(7,)]] * 4


async def test_the_pragmas_hold_until_it_is_closed(tmp_path):
    async def direct_of(db):
        return db.info[DIRECT]

    expected = {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1, "busy_timeout": 0}
    expected["fullfsync"] = 1
    async with aclosing(Database(f"sqlite:///{tmp_path}/a.db")) as database:
        direct = await database.write(direct_of)
        found = {name: direct.execute(f"PRAGMA {name}").fetchone()[0] for name in expected}
        assert (found, direct.isolation_level) == (expected, None)
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        direct.execute("SELECT 1")


async def test_a_urls_options_reach_sqlite(tmp_path):
    earlier = set(threading.enumerate())
    async with aclosing(Database(f"sqlite:///file:{tmp_path}/a.db?mode=rw&uri=true")) as database:
        # Without `mode=rw` the missing file would be created.
        with pytest.raises(Unavailable, match="unable to open"):
            await database.read(lambda db: db.exec_driver_sql("SELECT 1"))
    # When it can't connect, aiosqlite does not wait for its thread, which still needs the loop.
    for thread in set(threading.enumerate()) - earlier:
        thread.join(10)


def test_a_database_left_open_does_not_block_the_exit():
    ended = subprocess.run([sys.executable, "-c", LEFT_OPEN], cwd=ROOT, timeout=60, check=False)
    assert ended.returncode == 0
