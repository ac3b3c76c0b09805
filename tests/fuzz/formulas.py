"""Fuzzes Freeform's formulas, rolls and files with atheris, which needs installing. From the root:

python -m tests.fuzz.formulas -max_total_time=600 -timeout=30
"""

import random
import sys

import atheris

with atheris.instrument_imports(include=["rules.freeform", "rules.notation"]):
    from tests.support.own_game import PIECES, SAMPLE, check_any_file, check_any_formula


def one_input(data):
    """Raw text or pieces of formulas: typed, or spliced into a sound file."""
    mode, rest = data[0] if data else 0, data[1:]
    text = rest.decode(errors="replace")
    if mode & 3:
        text = "".join(PIECES[byte % len(PIECES)] for byte in rest[:20])
    if mode < 224:
        check_any_formula(text, mode >> 2)
        return
    rng = random.Random(data)
    start = rng.randrange(len(SAMPLE))
    check_any_file((SAMPLE[:start] + text + SAMPLE[start + rng.randrange(4) :]).encode())


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=220", "-len_control=20"], one_input)
    atheris.Fuzz()
