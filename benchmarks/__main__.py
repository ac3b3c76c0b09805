"""Runs the benchmarks that are named, or else all of them."""

import asyncio
import sys

from benchmarks import load, size

BENCHMARKS = {each.__name__: each for each in (load.busy, load.alone, size.stored, size.crowded)}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}")
for name in sys.argv[1:] or BENCHMARKS:
    asyncio.run(BENCHMARKS[name]())
