import pytest

from tests.support.fighting import Arena
from tests.support.tabletop import ANN, BEN, Tabletop


@pytest.fixture
def top():
    """Ann plays Sniffles and Ben plays Scout."""
    top = Tabletop()
    top.create(ANN, "Sniffles", "sniffles")
    top.create(BEN, "Scout", "scout")
    return top


@pytest.fixture
def arena():
    return Arena()
