"""Copying a whole database: to a backup, and from one into either kind of database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

import sqlalchemy as sa

from bot.store import lenient, schema
from bot.store.errors import StorageError
from bot.store.tables import METADATA

# A row can be a picture.
_ROWS_AT_ONCE = 100
# Ids that must not come round again in the copy. Buttons hold the first two.
_COUNTED = ("campaign", "entry", "set_aside")
# Which commands Discord has is worked out again at the next start.
_NOT_COPIED = ("alembic_version", "command_sync")


def _connect(path: Path, read_only: bool) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}"
    connection = sqlite3.connect(address, uri=True)
    connection.text_factory = lenient.as_text
    return connection


@contextmanager
def sqlite_file(path: Path, read_only: bool = False) -> Iterator[sa.Connection]:
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: _connect(path, read_only),
        poolclass=sa.NullPool,
        hide_parameters=True,
        json_deserializer=lenient.as_json,
    )
    with engine.begin() as connection:
        yield connection


@contextmanager
def whole_or_not_at_all(file: Path) -> Iterator[Path]:
    """Gives a path to write, which takes the file's name once it is on disk."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, prefix=file.name, suffix=".part", delete=False) as new:
        part = Path(new.name)
    try:
        yield part
        with part.open("rb+") as written:
            os.fsync(written.fileno())
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)


def damage_in(path: Path) -> str:
    """What SQLite finds wrong with a file, if anything."""
    with closing(_connect(path, read_only=True)) as db:
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    return "" if verdict == "ok" else " ".join(verdict.split())


def copy_file(source: Path, target: Path) -> None:
    """Safe while the bot is writing to it."""
    with closing(_connect(source, True)) as live, closing(_connect(target, False)) as copy:
        live.backup(copy)
        # One file, with no -wal beside it.
        copy.execute("PRAGMA journal_mode=DELETE")
    if damage := damage_in(target):
        raise StorageError(f"The database {source} is damaged: {damage}")


def _last_id(db: sa.Connection, table: str) -> int:
    if db.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    return db.scalar(sa.text(query), {"name": table}) or 0


def _set_last_id(db: sa.Connection, table: str, last: int) -> None:
    values = {"name": table, "last": last}
    if db.dialect.name == "sqlite":
        db.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        db.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    else:
        db.execute(sa.text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values)


def _tables(file: sa.Connection) -> list[sa.Table]:
    """Read off the SQLite side, as the format may be an older one than the code's."""
    metadata = sa.MetaData()
    metadata.reflect(file, only=lambda name, _: name not in _NOT_COPIED)
    for table in metadata.sorted_tables:
        for column in table.c:
            # SQLite's own types don't all carry over, and its INTEGER has 64 bits.
            whole = isinstance(column.type, sa.Integer)
            column.type = sa.BigInteger() if whole else column.type.as_generic()
    return metadata.sorted_tables


def _copy_rows(tables: list[sa.Table], source: sa.Connection, target: sa.Connection) -> None:
    for table in tables:
        query = sa.select(table).execution_options(yield_per=_ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(sa.insert(table), [dict(row) for row in rows])
    for name in {table.name for table in tables}.intersection(_COUNTED):
        if last := max(_last_id(source, name), _last_id(target, name)):
            _set_last_id(target, name, last)


def copy_into_file(source: sa.Connection, path: Path) -> None:
    with sqlite_file(path) as file:
        schema.migrate(file, schema.revision_of(source) or "head")
        _copy_rows(_tables(file), source, file)


def require_empty(target: sa.Connection) -> None:
    """In whatever format it is."""
    ours = set(sa.inspect(target).get_table_names()) & set(METADATA.tables) - set(_NOT_COPIED)
    if any(target.scalar(sa.select(sa.exists().select_from(sa.table(name)))) for name in ours):
        raise StorageError(
            "DATABASE_URL names a database that has data in it. Name a new one to restore into."
        )


def copy_from_file(target: sa.Connection, path: Path) -> int:
    """Gives the number of campaigns. Both must be in the same format."""
    with sqlite_file(path, read_only=True) as file:
        require_empty(target)
        _copy_rows(_tables(file), file, target)
        return int(file.exec_driver_sql("SELECT count(*) FROM campaign").scalar_one())
