import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from bot.store import tables
from bot.store.database import Database
from bot.store.errors import StorageError


@pytest.fixture
async def database(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'db.sqlite3'}")
    await database.open()
    yield database
    await database.close()


async def test_the_migrations_build_the_tables_that_the_code_expects(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), SQLModel.metadata)

    assert tables.core(tables.EntryRow).metadata is SQLModel.metadata
    assert await database.read(lambda db: db.run_sync(differences)) == []


async def test_commits_wait_for_the_disk(database):
    result = await database.read(lambda db: db.exec_driver_sql("PRAGMA synchronous"))
    assert result.scalar() == 2  # FULL


async def test_a_database_from_a_newer_release_is_refused(database):
    with closing(sqlite3.connect(database.path)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StorageError, match="newer"):
        await database.open()
