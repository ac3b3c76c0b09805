import asyncio
from types import SimpleNamespace

from bot.app.alarm import Alarm


async def test_stopping_lets_a_read_finish_and_plays_no_deadline():
    done = []

    async def read(work):
        await asyncio.sleep(0.01)
        done.append("read")
        return SimpleNamespace(at=0, campaign=1, guild=1)

    async def write(work, locks):
        done.append("write")

    alarm = Alarm(SimpleNamespace(read=read, write=write), None, lambda: 1, None, None)
    alarm.ring()
    await alarm.stop()
    assert done == ["read"]
