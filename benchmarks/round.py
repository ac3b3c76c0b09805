"""Times the moves of a round, through the pipeline and an SQLite file, with their screens drawn."""

import asyncio
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.app import campaigns
from bot.app.pipeline import Pipeline
from bot.app.scene import Origin, Scene
from bot.store.database import Database
from bot.ui import catch_up, fight_screens, results
from rules.core.character_moves import CreateCharacter
from rules.core.fight_moves import MovePast, StartFight
from rules.core.npc_moves import AddNpcs
from rules.core.play import Move
from rules.dice import SystemDice
from rules.heavy_ordnance.plans import SubmitPlan

GM, CHANNEL = 1, 1
PLAYERS = range(2, 6)
_interactions = count(1)


def _origin(user: int) -> Origin:
    return Origin(next(_interactions), user, CHANNEL, at=0, guild=1)


async def _timed(pipeline: Pipeline, user: int, move: Move, times: list[float]) -> Scene:
    start = time.perf_counter()
    saved = await pipeline.play(_origin(user), move)
    results.public_note(saved)
    fight_screens.status(saved.scene)
    catch_up.my_turn(saved.scene)
    times.append(time.perf_counter() - start)
    return saved.scene


async def _one_round(pipeline: Pipeline, combatants: int) -> list[float]:
    await pipeline.change(_origin(GM), partial(campaigns.start, "", "heavy-ordnance"))
    for player in PLAYERS:
        await pipeline.play(
            _origin(player), CreateCharacter(name=f"Kid {player}", template="scout")
        )
    for _ in range(2):
        demons = AddNpcs(template="average-demon", count=(combatants - len(PLAYERS)) // 2)
        await pipeline.play(_origin(GM), demons)
    times: list[float] = []
    scene = await _timed(pipeline, GM, StartFight(), times)
    declare = scene.table.fights[0].prompt
    for user in (GM, *PLAYERS):
        scene = await _timed(pipeline, user, SubmitPlan(prompt=declare.id if declare else 0), times)
    while (prompt := scene.table.fights[0].prompt) and prompt.kind not in ("declare", "lull"):
        if prompt.round > 1:
            break
        scene = await _timed(pipeline, GM, MovePast(), times)
    return times


async def main() -> None:
    for combatants in (10, 100):
        with TemporaryDirectory() as folder:
            database = Database(f"sqlite:///{Path(folder) / 'bench.sqlite3'}")
            await database.open()
            try:
                times = await _one_round(Pipeline(database, SystemDice()), combatants)
            finally:
                await database.close()
        print(
            f"{combatants} combatants: {len(times)} moves, "
            f"median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
        )


if __name__ == "__main__":
    asyncio.run(main())
