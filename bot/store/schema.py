"""Creates a database, or brings it up to date."""

import re
from importlib.resources import files
from pkgutil import iter_modules

import sqlalchemy as sa

from bot.store import tables
from bot.store.errors import StorageError
from migrations import versions

# Each migration's file is named for its revision, as in v2_macros.py.
LATEST = max(int(re.findall(r"\d+", each.name)[0]) for each in iter_modules(versions.__path__))

_version = sa.Table(
    "alembic_version",
    sa.MetaData(),
    sa.Column("version_num", sa.String(32), nullable=False),
    sa.PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def revision_of(connection: sa.Connection) -> str | None:
    has_one = sa.inspect(connection).has_table(_version.name)
    return connection.scalar(sa.select(_version)) if has_one else None


def is_behind(revision: str | None) -> bool:
    if revision not in (None, *map(str, range(1, LATEST + 1))):
        raise StorageError("This database is from a newer Heropool. Upgrade Heropool to open it.")
    return revision != str(LATEST)


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    # Alembic takes 13 MB, which a bot with nothing to migrate is spared.
    from alembic import command
    from alembic.config import Config

    if not connection.in_transaction():
        # Or Alembic would commit by itself.
        connection.begin()
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)


def upgrade(connection: sa.Connection) -> None:
    if (revision := revision_of(connection)) is None:
        tables.METADATA.create_all(connection, checkfirst=False)
        _version.create(connection, checkfirst=True)
        connection.execute(sa.insert(_version).values(version_num=str(LATEST)))
    elif is_behind(revision):
        migrate(connection)
