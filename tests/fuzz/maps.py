"""Fuzzes a reader of maps with atheris, which needs installing first. From the project's root:

python -m tests.fuzz.maps plans -max_total_time=120 -timeout=30

The others are `uvtt`, and `campaigns` for an export with maps in it.
"""

import random
import sys
from collections import Counter
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rules.core.maps", "bot.ui.jobs.maps"]):
    from rules.core.maps.layouts import LAYOUTS
    from tests.support.map_files import try_as_map, uvtt
    from tests.support.maps import TWO_ROOMS
    from tests.support.transfer import mutated, try_as_campaign

PLANS = [TWO_ROOMS, TWO_ROOMS.replace("\n", "/"), LAYOUTS["compound"].plan, ""]
PIECES = [*"#.+'*%&@!T/;,=: \t\n\r`’…ß-()", "```", "wall", "door", " = ", ", height 9", "high"]
CAMPAIGN = (Path(__file__).parents[1] / "transfer" / "campaign-format-2-maps.json").read_bytes()
TALLY = Counter()


def spliced(rng, sound, piece):
    start = rng.randrange(len(sound) + 1)
    return sound[:start] + piece + sound[start + rng.randrange(3) :]


def plans(rng, data):
    plan = rng.choice(PLANS).encode()
    for _ in range(rng.randrange(1, 5)):
        plan = spliced(rng, plan, data if rng.random() < 0.1 else rng.choice(PIECES).encode())
    return try_as_map(plan)


def exports(rng, data):
    sound = uvtt()
    return try_as_map(spliced(rng, sound, data) if rng.random() < 0.2 else mutated(rng, sound))


def campaigns(rng, data):
    return try_as_campaign(mutated(rng, CAMPAIGN), moves=4)


def one_input(data):
    TALLY["accepted" if READER(random.Random(data), data) else "refused"] += 1
    if TALLY.total() % 100 == 0:
        print(dict(TALLY), flush=True)


if __name__ == "__main__":
    READER = {"plans": plans, "uvtt": exports, "campaigns": campaigns}[sys.argv.pop(1)]
    atheris.Setup([*sys.argv, "-max_len=60", "-len_control=0"], one_input)
    atheris.Fuzz()
