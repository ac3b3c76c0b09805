"""`heropool backup` and `heropool restore`."""

import asyncio
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import copies, schema
from bot.store.database import Database, failing_as
from bot.store.errors import StorageError
from rules.text import counted


async def back_up(database_url: str, file: Path) -> None:
    async with aclosing(Database(database_url)) as database:
        if await asyncio.to_thread(file.exists):
            raise StorageError(f"{file} exists already. Name a new file.")
        if not await database.revision():
            raise StorageError(f"There is no database to back up at {database.place}.")
        await database.back_up(file)
    print(f"Copied {database.place} to {file}")


def _spare_copy(file: Path, spare: Path) -> None:
    """The file itself is only ever read."""
    with failing_as(f"Can't read {file}"):
        copies.copy_file(file, spare)
        with copies.sqlite_file(spare) as connection:
            if schema.revision_of(connection) is None:
                raise StorageError(f"{file} is not a Heropool database.")
            schema.upgrade(connection)


async def restore(database_url: str, file: Path) -> None:
    with TemporaryDirectory(prefix="heropool-restore-") as folder:
        _spare_copy(file, spare := Path(folder) / "spare.sqlite3")
        async with aclosing(Database(database_url)) as database:
            with failing_as(f"Can't restore into {database.place}"):
                # Before opening it, which would migrate a database that is then refused.
                if await database.revision():
                    await database.read(lambda db: db.run_sync(copies.require_empty))
                await database.open()
                count = await database.write(lambda db: db.run_sync(copies.copy_from_file, spare))
    print(f"Copied {counted(count, 'campaign')} from {file} into {database.place}")
