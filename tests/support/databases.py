"""A database for one test: an SQLite file, or a new one on the server at TEST_POSTGRES_URL."""

import asyncio
import json
import os
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext

import asyncpg
import pytest

POSTGRES = os.environ.get("TEST_POSTGRES_URL", "").rstrip("/")
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES_URL is not set")
needs_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="It is about SQLite's file")

_TABLES = (
    *("campaign", "seat", "document", "entry", "undo_step"),
    *("card", "macro", "timer", "person", "set_aside"),
    *("post", "note_words", "message", "place", "picture", "seen", "member"),
)
# asyncpg needs a loop, and the test's own is busy running the test.
_ASIDE = ThreadPoolExecutor(1)
_LOOP = asyncio.new_event_loop()


def _wait_for(make):
    async def made():
        return await make()

    return _ASIDE.submit(_LOOP.run_until_complete, made()).result()


class _Scratch:
    def sheets(self):
        """Each stored character's sheet by name, oldest first."""
        rows = self.query("SELECT body FROM document WHERE kind = 'character'")
        characters = sorted((json.loads(body) for (body,) in rows), key=lambda each: each["id"])
        return {each["name"]: each["sheet"] for each in characters}

    def dump(self):
        with self.kept_open():
            return {t: sorted(self.query(f"SELECT * FROM {t}"), key=repr) for t in _TABLES}


class SqliteScratch(_Scratch):
    def __init__(self, path):
        self.path, self.url = path, f"sqlite+aiosqlite:///{path}"
        self._kept = None

    def query(self, sql, *values):
        with self.kept_open(), self._kept as db:
            return db.execute(sql, values).fetchall()

    def _connect(self):
        (db := sqlite3.connect(self.path)).text_factory = lambda text: text.decode(errors="replace")
        return closing(db)

    @contextmanager
    def kept_open(self):
        """For many queries, as connecting is most of what one costs."""
        outer = self._kept
        try:
            with nullcontext(outer) if outer else self._connect() as self._kept:
                yield
        finally:
            self._kept = outer

    @contextmanager
    def locked(self):
        with self._connect() as db:
            db.execute("BEGIN IMMEDIATE")
            yield

    def drop(self):
        pass


class PostgresScratch(_Scratch):
    path = None

    def __init__(self) -> None:
        self.name = f"heropool_test_{secrets.token_hex(6)}"
        self.url = f"{POSTGRES}/{self.name}"
        self._on_server(f"CREATE DATABASE {self.name}")
        self._db = _wait_for(lambda: asyncpg.connect(self.url, statement_cache_size=0))

    def _on_server(self, sql):
        server = _wait_for(lambda: asyncpg.connect(f"{POSTGRES}/postgres"))
        _wait_for(lambda: server.execute(sql))
        _wait_for(server.close)

    def query(self, sql, *values):
        for number in range(1, len(values) + 1):
            sql = sql.replace("?", f"${number}", 1)
        return [tuple(row) for row in _wait_for(lambda: self._db.fetch(sql, *values))]

    def kept_open(self):
        return nullcontext()

    @contextmanager
    def locked(self):
        self.query("BEGIN")
        self.query("LOCK TABLE entry IN EXCLUSIVE MODE")
        try:
            yield
        finally:
            self.query("ROLLBACK")

    def drop(self) -> None:
        _wait_for(self._db.close)
        self._on_server(f"DROP DATABASE {self.name} WITH (FORCE)")


def scratch(path):
    return PostgresScratch() if POSTGRES else SqliteScratch(path)
