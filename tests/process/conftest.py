import pytest

from tests.loopback.channel import Channel
from tests.loopback.host import Host
from tests.loopback.rigged import ForkingHost, RiggedBot
from tests.loopback.server import TOKEN, Loopback
from tests.support.wire import check_request

# These are about the interpreter's own start or end, which a forked bot skips.
_FROM_COLD = ("test_start.py", "test_sigterm")


@pytest.fixture
def check():
    """What each of the bot's requests must pass."""
    return check_request


@pytest.fixture
async def discord(check):
    server = Loopback()
    await server.start()
    yield server
    await server.stop()
    for request in server.requests:
        check(*request)


@pytest.fixture
def channel(discord):
    return Channel(discord)


@pytest.fixture
def expected_errors():
    """Add the words of any ERROR that the test means to cause."""
    return []


@pytest.fixture
async def host(request, tmp_path, discord, scratch, expected_errors):
    is_cold = any(name in request.node.nodeid for name in _FROM_COLD)
    host = (Host if is_cold else ForkingHost)(tmp_path, discord, scratch.url)
    yield host
    await host.kill()
    errors = [line for line in host.log.splitlines() if " ERROR " in line]
    assert not [e for e in errors if not any(words in e for words in expected_errors)], host.log
    assert "Traceback" not in host.log or expected_errors
    assert TOKEN not in host.log


@pytest.fixture
async def rigged(host):
    bot = RiggedBot(host)
    try:
        await bot.until_connected()
        yield bot
    finally:
        bot.kill()
    # Such as a message that was never posted, and so never checked.
    assert " WARNING bot.ui" not in host.log, host.log


@pytest.fixture
def sheets(scratch):
    return scratch.sheets
