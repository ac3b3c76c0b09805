import pytest
from hypothesis import settings

from tests.support import databases

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def scratch(tmp_path):
    database = databases.scratch(tmp_path / "data" / "heropool.sqlite3")
    yield database
    database.drop()
