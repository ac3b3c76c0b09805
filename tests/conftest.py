import gc
import os
import sys

import pytest
from hypothesis import settings

from tests.support import databases

# Each worker and child process imports the bot, and must not have to compile it too.
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def scratch(tmp_path):
    database = databases.scratch(tmp_path / "data" / "heropool.sqlite3")
    yield database
    database.drop()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """A journey spends much of its time waiting, on the disk or for simcord to settle."""
    return min(2 * (os.cpu_count() or 1), 12)


def pytest_collection_finish():
    """Walking all that is imported, again and again, would be much of the suite's time."""
    gc.freeze()
