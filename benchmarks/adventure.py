"""Simple players play Heavy Ordnance's adventure under the bot, with no Discord or database."""

import argparse
from collections.abc import Sequence
from statistics import mean

from benchmarks.report import report
from rules.core.scenes.library import book_of
from rules.heavy_ordnance.game import HEAVY_ORDNANCE
from tests.support.adventuring import Run, play_through

RUNS, MOST_PLAYERS = 500, 6
PACES = ("live", "post")


def _report_party(players: int, runs: Sequence[Run]) -> None:
    detail = (
        f"{len(runs)} runs; {mean(each.deaths for each in runs):.2f} deaths a run; "
        f"{mean(each.presses for each in runs) / players:.0f} presses a player"
    )
    report(f"Won by a party of {players}", mean(bool(e.won) for e in runs), detail, at_least=0.5)


def adventure(count: int = RUNS) -> None:
    """A run's number is its seed, and gives it its party and pace."""
    every: dict[int, Run] = {}
    for players in range(1, min(MOST_PLAYERS, count) + 1):
        runs = {
            seed: play_through(HEAVY_ORDNANCE, players, seed, PACES[turn % len(PACES)])
            for turn, seed in enumerate(range(players - 1, count, MOST_PLAYERS))
        }
        _report_party(players, list(runs.values()))
        every |= runs
    report("Won in all", mean(bool(e.won) for e in every.values()), f"{count} runs", at_least=0.5)
    endless = [f"seed {seed}" for seed, run in every.items() if run.won is None]
    report("Runs with no ending", len(endless), ", ".join(endless), at_most=0)
    visited = {name for run in every.values() for name in run.visited}
    unseen = [name for name in book_of(HEAVY_ORDNANCE).scenes if name not in visited]
    report("Scenes never visited", len(unseen), ", ".join(unseen), at_most=0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=RUNS)
    if (asked := parser.parse_args().runs) < 1:
        parser.error("It takes at least one run.")
    adventure(asked)
