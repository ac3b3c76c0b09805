"""Whether the biggest files hold other tables up."""

import asyncio
from collections.abc import AsyncIterator, Awaitable

from benchmarks.report import report
from benchmarks.rig import Rig, running
from benchmarks.size import long_log, table_in
from tests.loopback.messages import Interaction, Said
from tests.loopback.table import Step, Table

BYSTANDERS, PAUSE = 10, 1


class _Bystanders:
    def __init__(self, rig: Rig, tables: list[Table]) -> None:
        self._rig, self._scripts = rig, [table.play() for table in tables]
        self.acknowledged: list[float] = []
        self.own: list[float] = []
        self.megabytes = 0.0

    async def _play(self, script: AsyncIterator[Step], slow: Interaction) -> None:
        while not slow.answer.done():
            self.acknowledged.append((await self._rig.do(await anext(script))).acknowledged)
            await asyncio.sleep(PAUSE)

    async def _watch_memory(self, slow: Interaction) -> None:
        while not slow.answer.done():
            self.megabytes = max(self.megabytes, self._rig.process.memory_info().rss / 1e6)
            await asyncio.sleep(0.02)

    async def play_during(self, name: str, sending: Awaitable[Interaction]) -> Said:
        slow = await sending
        await asyncio.gather(
            self._watch_memory(slow), *(self._play(script, slow) for script in self._scripts)
        )
        if (said := slow.answer.result()).is_refusal:
            raise RuntimeError(f"The bot refused: {said.text}")
        self.own.append(slow.acknowledged_after or 0)
        print(f"{name}: {slow.answered_after:.0f} s, and {self.megabytes:.0f} MB at most so far")
        return said


async def bulky() -> None:
    async with running(memory=None) as rig:
        table, files = await table_in(rig, long_log), rig.discord.files
        here, there, gm = table.channel, table.channel.new_channel(), table.gm
        others = [Table(rig.discord, number + 1) for number in range(BYSTANDERS)]
        await rig.do_all(each.opening() for each in others)
        crowd = _Bystanders(rig, others)

        await crowd.play_during("Export", here.send(gm, "campaign export"))
        (file,) = (each for *_, body in rig.discord.requests for each in files.sent_with(body))
        preview = await crowd.play_during("Preview", there.send(gm, "campaign import", file=file))
        message = rig.discord.message(there.id) | {"attachments": [files.attach(file)]}
        await crowd.play_during("Import", there.press(gm, preview.buttons["Import here"], message))
        await crowd.play_during("Transcript", here.send(gm, "log export"))
    report("Slowest acknowledgement of a big file, seconds", max(crowd.own), at_most=2)
    report("Slowest at another table meanwhile, seconds", max(crowd.acknowledged), at_most=2)
