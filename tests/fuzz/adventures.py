"""Fuzzes the reader of adventures with atheris, which needs installing first. From the root:

python -m tests.fuzz.adventures -max_total_time=60 -timeout=60
"""

import random
import sys
from collections import Counter

import atheris

with atheris.instrument_imports(include=["rules.core.transfer", "rules.core.scenes"]):
    from tests.support.adventure_files import LOST_PROPERTY, spoiled, try_as_adventure

PIECES = [*"[]{}=,.#\"'\\\n\r\t “’-0", '"""', "[[", "```", "nan", "1979-05-27", "\\u0000", "9" * 30]
TALLY = Counter()


def spliced(rng, data):
    sound = LOST_PROPERTY.encode()
    start = rng.randrange(len(sound))
    piece = data if rng.random() < 0.2 else rng.choice(PIECES).encode()
    return sound[:start] + piece + sound[start + rng.randrange(3) :]


def one_input(data):
    rng = random.Random(data)
    file = spliced(rng, data) if rng.random() < 0.3 else spoiled(rng, LOST_PROPERTY)
    TALLY["accepted" if try_as_adventure(file, rng.randrange(100)) else "refused"] += 1
    if TALLY.total() % 100 == 0:
        print(dict(TALLY), flush=True)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=60", "-len_control=0"], one_input)
    atheris.Fuzz()
