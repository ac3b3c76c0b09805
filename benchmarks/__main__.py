"""Runs the benchmarks that are named, or else all of them."""

import asyncio
import sys

from benchmarks import delivery, load, maps, neighbours, size, story

PARTS = (
    *(load.busy, load.postgres, load.alone, load.by_post, size.stored, size.crowded),
    story.search,
    neighbours.neighbours,
    delivery.behind,
    maps.maps,
)
BENCHMARKS = {each.__name__: each for each in PARTS}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}")
for name in sys.argv[1:] or BENCHMARKS:
    asyncio.run(BENCHMARKS[name]())
