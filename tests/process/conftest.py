import asyncio
import os
import shutil
import sqlite3
import sysconfig
from contextlib import closing

import pytest

from tests.support.loopback import TOKEN, Loopback
from tests.support.wire import check_request

# CI points this at the command installed from the wheel.
COMMAND = os.environ.get("HEROPOOL_COMMAND") or shutil.which(
    "heropool", path=sysconfig.get_path("scripts")
)


class Host:
    """Runs the real `heropool` command in an empty folder, pointed at the loopback server."""

    def __init__(self, folder, discord):
        self.folder, self.discord = folder, discord
        self.database = folder / "data" / "heropool.sqlite3"
        self.processes = []

    async def launch(self, *arguments, **settings):
        ours = {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": self.discord.api_url,
            "DISCORD_GATEWAY_URL": self.discord.gateway_url,
            "DATABASE_URL": f"sqlite+aiosqlite:///{self.database}",
            # No window may open.
            "BROWSER": shutil.which("true") or "",
        }
        with (self.folder / "log").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                COMMAND,
                *arguments,
                cwd=self.folder,
                env=os.environ | ours | settings,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
        self.processes.append(process)
        return process

    async def start(self, **settings):
        self.discord.connected.clear()
        process = await self.launch("run", **settings)
        try:
            await asyncio.wait_for(self.discord.connected.wait(), 60)
        except TimeoutError:
            pytest.fail(f"The bot never connected:\n{self.log}")
        return process

    async def kill(self):
        for process in self.processes:
            if process.returncode is None:
                process.kill()
            await process.communicate()

    @property
    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    def query(self, sql):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(sql).fetchall()


@pytest.fixture
async def discord():
    server = Loopback()
    await server.start()
    yield server
    await server.stop()
    for request in server.requests:
        check_request(*request)


@pytest.fixture
async def host(tmp_path, discord):
    host = Host(tmp_path, discord)
    yield host
    await host.kill()
    assert " ERROR " not in host.log
    assert "Traceback" not in host.log
    assert TOKEN not in host.log
