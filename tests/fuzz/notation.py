"""Fuzzes /roll, /odds and deeds with atheris, which needs installing. From the project's root:

python -m tests.fuzz.notation -max_total_time=600 -timeout=10
"""

import sys

import atheris

with atheris.instrument_imports(include=["rules", "bot"]):
    from tests.support.notation import PIECES, check_any_deed, check_any_text


def one_input(data):
    """Raw text, or pieces of notation, since raw bytes seldom get past the first check."""
    mode, rest = data[0] if data else 0, data[1:]
    text = rest.decode(errors="replace")
    if mode & 1:
        text = "".join(PIECES[byte % len(PIECES)] for byte in rest)
    check_any_deed(text)
    check_any_text(
        ("{2d6," if mode & 64 else "") + "2d" * bool(mode & 2) + text,
        difficulty=7 if mode & 12 == 12 else None,
        modifier=-2 if mode & 48 == 48 else 0,
    )


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=220", "-len_control=5"], one_input)
    atheris.Fuzz()
